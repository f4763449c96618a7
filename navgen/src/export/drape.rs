//! Lays a navmesh's polygons on the ground. One may span a hill or a stair, so it is cut where the slope changes.

use glam::{DVec2, DVec3};
use navd_api::{Navmesh, NavmeshPolygon};

use crate::geometry::{Bounds, Ring, ring_sides};
use crate::source::Ground;
use crate::{Result, World, budget};

/// What is narrower than this many lattice steps is rounding.
const SLIVER: f64 = 4.0;

/// Convex pieces of a polygon, counter-clockwise and with heights as `z`, that keep about within `tolerance` of the
/// ground. The map must have heights.
pub(super) fn drape(
    navmesh: &Navmesh,
    polygon: &NavmeshPolygon,
    world: &World,
    tolerance: f64,
) -> Result<Vec<Vec<DVec3>>> {
    let ring: Ring =
        polygon.vertices.iter().map(|&it| world.to_plane(navmesh.vertices[it], "")).collect::<Result<_>>()?;
    let (ground, sliver) = (world.source().ground(), SLIVER * world.source().layout.frame.step);
    let floor = Floor { ground, level: polygon.level, tolerance, sliver };
    let mut facets = ground.facets(polygon.level, Bounds::of(ring.iter().copied()));
    facets.iter_mut().filter(|[a, b, c]| (b - a).cross(c - a).z < 0.0).for_each(|facet| facet.reverse());
    let (mut pieces, mut pending) = (Vec::new(), vec![(ring, facets)]);
    while let Some((ring, mut facets)) = pending.pop() {
        world.check_cancelled()?;
        budget::reserve(size_of_val(&facets[..])).and(budget::grow(&mut pieces, 1))?;
        facets.retain(|facet| floor.overlaps(&ring, &facet.map(DVec3::truncate)));
        let lifted = floor.lift(&ring);
        match (!floor.is_flat(&lifted, &facets)).then(|| floor.cut(&ring, &mut facets)).flatten() {
            Some([a, b]) => {
                pending.extend([(left_part(&ring, a, b), facets.clone()), (left_part(&ring, b, a), facets)])
            }
            None => pieces.push(lifted),
        }
    }
    Ok(pieces)
}

/// Points up out of a piece, and is twice as long as the piece's area.
pub(super) fn normal(piece: &[DVec3]) -> DVec3 {
    piece.windows(2).map(|side| (side[0] - piece[0]).cross(side[1] - piece[0])).sum()
}

struct Floor<'a> {
    ground: &'a Ground,
    level: i32,
    tolerance: f64,
    sliver: f64,
}

impl Floor<'_> {
    fn overlaps(&self, ring: &[DVec2], facet: &[DVec2]) -> bool {
        let reaches_into = |a: &[DVec2], b: &[DVec2]| ring_sides(b).all(|side| depth(a, side) > self.sliver);
        reaches_into(ring, facet) && reaches_into(facet, ring)
    }

    /// At a stair's edge the ground has two heights, and a piece takes the one that its inside leads to.
    fn lift(&self, ring: &[DVec2]) -> Vec<DVec3> {
        let (middle, height) =
            (ring.iter().sum::<DVec2>() / ring.len() as f64, |at| self.ground.height_at(at, self.level));
        let central = height(middle);
        let lift = |&corner: &DVec2| {
            let (own, led_to) = (height(corner), 2.0 * height(corner.midpoint(middle)) - central);
            corner.extend(if (own - led_to).abs() <= 2.0 * self.tolerance { own } else { led_to })
        };
        ring.iter().map(lift).collect()
    }

    fn is_flat(&self, piece: &[DVec3], facets: &[[DVec3; 3]]) -> bool {
        let normal = normal(piece);
        let is_near = |corner: &DVec3| normal.dot(corner - piece[0]).abs() <= self.tolerance * normal.z;
        piece.iter().chain(facets.as_flattened()).all(is_near)
    }

    /// A facet's side whose line parts the ring about evenly. Facets that have none are dropped.
    fn cut(&self, ring: &[DVec2], facets: &mut Vec<[DVec3; 3]>) -> Option<[DVec2; 2]> {
        let axis = Bounds::of(ring.iter().copied()).size().max_position();
        while !facets.is_empty() {
            let (half, place) = (facets.len() / 2, |facet: &[DVec3; 3]| facet.iter().sum::<DVec3>()[axis]);
            facets.select_nth_unstable_by(half, |a, b| place(a).total_cmp(&place(b)));
            let plan = facets[half].map(DVec3::truncate);
            let sides = ring_sides(&plan).map(|[a, b]| (depth(ring, [a, b]).min(depth(ring, [b, a])), [a, b]));
            match sides.filter(|side| side.0 > self.sliver).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((_, side)) => return Some(side),
                None => drop(facets.swap_remove(half)),
            }
        }
        None
    }
}

/// How far a ring reaches to the left of a line.
fn depth(ring: &[DVec2], [a, b]: [DVec2; 2]) -> f64 {
    let along = (b - a).normalize_or_zero();
    // A side of no length bounds nothing.
    if along == DVec2::ZERO { f64::MAX } else { ring.iter().map(|&it| along.perp_dot(it - a)).fold(f64::MIN, f64::max) }
}

/// The part of a convex ring to the left of a line. Both parts get the very same new corners.
fn left_part(ring: &[DVec2], a: DVec2, b: DVec2) -> Ring {
    let (middle, along) = (a.midpoint(b), b - a);
    let (side, mut part) = (|point: DVec2| along.perp_dot(point - middle), Vec::new());
    for [from, to] in ring_sides(ring) {
        part.extend((side(from) >= 0.0).then_some(from));
        part.extend((side(from) * side(to) < 0.0).then(|| from.lerp(to, side(from) / (side(from) - side(to)))));
    }
    part.dedup();
    part
}
