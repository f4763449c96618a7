//! The outline of navd's baked free space, so that peers search the very same space.

use std::collections::BTreeMap;

use glam::DVec2;
use navgen::mesh::Mesh;

/// Closed rings of wall, without the vertices that navd's tiles leave along straight stretches.
#[derive(Clone, Debug)]
pub struct Walls {
    pub(super) rings: Vec<Vec<DVec2>>,
}

impl Walls {
    /// The walls of a mesh of one level.
    pub fn of(mesh: &Mesh) -> Self {
        let edges = mesh.polygons().flat_map(|polygon| mesh.edges(polygon));
        let mut onward: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for wall in edges.filter(|edge| edge.twin.is_none()) {
            onward.entry(key(wall.from)).or_default().push(wall.to);
        }
        let junctions: Vec<_> = onward.iter().filter(|(_, ends)| ends.len() > 1).map(|(&key, _)| key).collect();
        let needless = |before: DVec2, vertex: DVec2, after: DVec2| {
            let aside = (after - before).normalize().perp_dot(vertex - before).abs();
            let between = (vertex - before).dot(after - vertex) > 0.0;
            between && aside <= mesh.tolerance() && junctions.binary_search(&key(vertex)).is_err()
        };

        let mut rings = Vec::new();
        for start in onward.keys().copied().collect::<Vec<_>>() {
            let mut ring: Vec<DVec2> = Vec::new();
            let mut at = start;
            while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
                if matches!(ring[..], [.., before, vertex] if needless(before, vertex, next)) {
                    ring.pop();
                }
                ring.push(next);
                at = key(next);
            }
            // The walk could not judge the two vertices beside the ring's join.
            for _ in 0..2 {
                if matches!(ring[..], [after, _, .., before, vertex] if needless(before, vertex, after)) {
                    ring.pop();
                }
                if !ring.is_empty() {
                    ring.rotate_left(1);
                }
            }
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        Self { rings }
    }

    /// Whether every corner is a whole number, as on a map made of cells.
    pub(super) fn follow_a_grid(&self) -> bool {
        self.rings.iter().flatten().all(|corner| corner.fract() == DVec2::ZERO)
    }
}

/// Joins the lines of one kind that run straight on from each other where no third meets them.
pub(super) fn straightened(mut lines: Vec<([DVec2; 2], bool)>, tolerance: f64) -> Vec<([DVec2; 2], bool)> {
    let mut meeting: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for (line, (ends, _)) in lines.iter().enumerate() {
        ends.iter().for_each(|&end| meeting.entry(key(end)).or_default().push(line));
    }
    let mut is_gone = vec![false; lines.len()];
    for vertex in meeting.keys().copied().collect::<Vec<_>>() {
        let [one, other] = meeting[&vertex][..] else { continue };
        let (first, second) = if key(lines[one].0[1]) == vertex { (one, other) } else { (other, one) };
        let (([before, middle], kind), ([start, after], next_kind)) = (lines[first], lines[second]);
        let is_straight = (after - before).normalize().perp_dot(middle - before).abs() <= tolerance / 4.0;
        if middle == start
            && key(middle) == vertex
            && kind == next_kind
            && is_straight
            && (middle - before).dot(after - middle) > 0.0
        {
            (lines[first].0[1], is_gone[second]) = (after, true);
            meeting.entry(key(after)).or_default().iter_mut().filter(|it| **it == second).for_each(|it| *it = first);
        }
    }
    lines.into_iter().zip(is_gone).filter(|(_, is_gone)| !is_gone).map(|(line, _)| line).collect()
}

pub(super) fn key(point: DVec2) -> [u64; 2] {
    // Adding zero makes -0 and 0 one key.
    (point + 0.0).to_array().map(f64::to_bits)
}
