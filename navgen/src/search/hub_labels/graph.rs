//! The corners of a mesh, joined by the straight lines that are tangent at both ends.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec2;

use crate::bake::NONE;
use crate::mesh::{EdgeId, Mesh};
use crate::parallel;
use crate::search::tangency::{Heading, Pass};
use crate::visibility::sweep::{Hand, Turn};
use crate::visibility::visible_corners::{Everything, VisibleCorners};
use crate::{Cancel, Result};

/// A straight line from one pass to another.
#[derive(Clone, Copy)]
pub(super) struct Tangent {
    pub to: Pass,
    pub heading: Heading,
    pub length: f64,
}

/// The graph that every shortest path follows between its first bend and its last.
pub(super) struct CornerGraph {
    /// Each corner's id in the mesh.
    pub ids: Vec<EdgeId>,
    pub points: Vec<DVec2>,
    /// Headings say nothing of a turn round a newel. So one has a single pass, and a path may leave it in any direction.
    pub is_newel: Vec<bool>,
    /// Each corner's number, by the slot of its edge.
    numbers: Vec<u32>,
    /// Where each pass's tangents start. Those of one pass are sorted with the sharpest turn first.
    starts: Vec<u32>,
    tangents: Vec<Tangent>,
}

impl CornerGraph {
    /// `None` where it would take more than `budget` bytes.
    pub fn new(mesh: &Mesh, budget: usize, cancel: &Cancel) -> Result<Option<Self>> {
        let ids: Vec<EdgeId> = mesh.corner_edges().collect();
        let points: Vec<DVec2> = ids.iter().map(|id| mesh.origin(id.0)).collect();
        let mut numbers = vec![NONE; mesh.edge_slots()];
        (0..).zip(&ids).for_each(|(number, &id)| numbers[mesh.edge_slot(id)] = number);

        let (found, most) = (AtomicUsize::new(0), budget / size_of::<Tangent>());
        let lines = parallel::map_with(&ids, &mut parallel::states(VisibleCorners::stoppable), |visible, &id| {
            cancel.check()?;
            let mut lines = Vec::new();
            if found.load(Ordering::Relaxed) <= most {
                find_lines(mesh, id, &numbers, visible, &mut lines);
                found.fetch_add(lines.len(), Ordering::Relaxed);
            }
            Ok(lines)
        })?;
        if found.into_inner() > most {
            return Ok(None);
        }

        let is_newel: Vec<bool> = ids.iter().map(|&id| mesh.is_newel(id)).collect();
        let single = |pass: Pass| pass.or_only(is_newel[pass.corner()]);
        let both_ways = |(from, to): (Pass, Pass)| {
            [(from, to), (to.reversed(), from.reversed())].map(|(from, to)| (single(from), single(to)))
        };
        let mut lines: Vec<(Pass, Pass)> = lines.into_iter().flatten().flat_map(both_ways).collect();
        lines.sort_unstable();
        lines.dedup();
        let mut graph =
            Self { starts: vec![0; 2 * ids.len() + 1], ids, points, is_newel, numbers, tangents: Vec::new() };
        lines.chunk_by(|a, b| a.0 == b.0).for_each(|lines| graph.add(lines));
        for pass in 1..graph.starts.len() {
            graph.starts[pass] = graph.starts[pass].max(graph.starts[pass - 1]);
        }
        Ok(Some(graph))
    }

    /// Adds all the lines from one pass.
    fn add(&mut self, lines: &[(Pass, Pass)]) {
        let (from, first) = (lines[0].0, self.tangents.len());
        self.tangents.extend(lines.iter().map(|&(_, to)| {
            let along = self.points[to.corner()] - self.points[from.corner()];
            Tangent { to, heading: Heading::of(along), length: along.length() }
        }));
        let reference = self.tangents[first].heading;
        self.tangents[first..].sort_by_key(|it| std::cmp::Reverse(reference.turn_to(it.heading, from.hand())));
        self.starts[from.0 as usize + 1] = self.tangents.len() as u32;
    }

    #[inline]
    pub fn tangents(&self, from: Pass) -> &[Tangent] {
        &self.tangents[self.starts[from.0 as usize] as usize..self.starts[from.0 as usize + 1] as usize]
    }

    /// The line from `eye` to a corner that a sweep from there has found.
    pub fn tangent_to(&self, mesh: &Mesh, eye: DVec2, turn: &Turn) -> Tangent {
        let (corner, along) = (self.numbers[mesh.edge_slot(EdgeId(turn.corner))], turn.point - eye);
        let to = Pass::new(corner, turn.hand).or_only(self.is_newel[corner as usize]);
        Tangent { to, heading: Heading::of(along), length: along.length() }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }
}

/// Finds the lines from one corner. Corners in a row are joined one to the next, so that paths along them share hubs.
fn find_lines(mesh: &Mesh, id: EdgeId, numbers: &[u32], visible: &mut VisibleCorners, lines: &mut Vec<(Pass, Pass)>) {
    let pass = |corner: u32, hand| Pass::new(numbers[mesh.edge_slot(EdgeId(corner))], hand);
    let (point, place) = (mesh.origin(id.0), |corner: u32| mesh.corner(EdgeId(corner)).place);
    if mesh.is_newel(id) {
        visible.look_around(mesh, place(id.0), &mut Everything);
        let others = visible.turns.iter().filter(|turn| turn.corner != id.0);
        return lines.extend(others.map(|turn| (pass(id.0, Hand::Right), pass(turn.corner, turn.hand))));
    }
    for hand in [Hand::Right, Hand::Left] {
        visible.look_behind(mesh, id, hand);
        visible.turns.sort_unstable_by(|a, b| {
            let (a, b) = (a.point - point, b.point - point);
            (a.perp_dot(b) + 0.0).total_cmp(&0.0).then(a.length_squared().total_cmp(&b.length_squared()))
        });
        for row in visible.turns.chunk_by(|a, b| (a.point - point).perp_dot(b.point - point) == 0.0) {
            let mut last = (id.0, hand);
            for turn in row {
                // Past a newel a row goes on over two floors.
                if mesh.has_joins() && last.0 != id.0 && !mesh.sees(place(last.0), place(turn.corner)) {
                    last = (id.0, hand);
                }
                lines.extend((last.0 != turn.corner).then(|| (pass(last.0, last.1), pass(turn.corner, turn.hand))));
                last = (turn.corner, turn.hand);
            }
        }
    }
}
