//! What can be seen from a place once new obstacles stand: what the index's beams show and they do not hide, and their
//! own corners.

use glam::DVec2;
use smallvec::SmallVec;

use super::Index;
use super::query::{Lookout, SCRATCH};
use crate::geometry::{Bounds, segments_cross};
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};
use crate::search::Stop;
use crate::search::lead::Bend;
use crate::source::Region;
use crate::visibility::Cone;
use crate::visibility::sweep::Hand;
use crate::visibility::visible_corners::VisibleCorners;

/// Past this many, the beams of the new corners are not kept.
const MOST_BEAMS: usize = 20_000;

/// The space that has closed on a mesh with no joins, since its index was built.
pub(super) struct Obstructions {
    /// The index's pockets that they reach into, where a path may now bend on its way elsewhere.
    pockets: Vec<bool>,
    /// Those of the corners in the closed regions, by the polygon of the edited mesh that each falls on.
    beams: Vec<(PolygonId, Bend, Cone)>,
    /// Each closed region, with the walls in it that the index does not know.
    walls: Vec<(Region, Vec<[DVec2; 2]>)>,
}

impl Obstructions {
    pub fn new(index: &Index, mesh: &Mesh, closed: &[Region]) -> Option<Self> {
        let polygons_of = |mesh: &Mesh, region: &Region| mesh.polygons_in(region.level, region.bounds);
        let mut corners: Vec<EdgeId> = Vec::new();
        for region in closed {
            let edges = polygons_of(mesh, region).flat_map(|polygon| mesh.edges(polygon));
            corners
                .extend(edges.filter(|edge| region.bounds.contains(edge.from)).filter_map(|it| mesh.corner_at(it.id)));
        }
        corners.sort_unstable();
        corners.dedup();
        let (mut beams, mut visible) = (Vec::new(), VisibleCorners::default());
        for corner in corners {
            for hand in [Hand::Right, Hand::Left] {
                let bend = Bend { point: mesh.origin(corner.0), hand };
                let falls = visible.approaches(mesh, corner, hand);
                beams.extend(falls.map(|(polygon, [right, left])| (polygon, bend, Cone { right, left })));
            }
            if beams.len() > MOST_BEAMS {
                return None;
            }
        }
        beams.sort_by_key(|beam| beam.0);
        beams.shrink_to_fit();
        let known = closed.iter().flat_map(|region| polygons_of(&index.mesh, region));
        let pockets = index.beams.groups_of(known.map(|polygon| index.mesh.polygon_slot(polygon)));
        let walls = closed.iter().map(|&region| (region, new_walls(&index.mesh, mesh, region))).collect();
        Some(Self { pockets, beams, walls })
    }

    /// Whether a leg goes through one of their walls. That is far quicker than a ray, but may miss one that it grazes.
    #[inline]
    pub fn plainly_cross(&self, from: Stop, to: DVec2) -> bool {
        let (level, from) = (from.level, from.point);
        let near = self.walls.iter().filter(|(it, _)| it.bounds.meets_segment(from, to) && it.level == level);
        near.flat_map(|(_, walls)| walls).any(|&wall| segments_cross(wall, [from, to]))
    }

    /// The first bends from a place of the edited mesh. `known` has that place and the goal on the index's own.
    pub fn bends(
        &self,
        index: &Index,
        mesh: &Mesh,
        closed: &[Region],
        place: Place,
        known: [Place; 2],
    ) -> Option<Vec<Bend>> {
        let (eye, lookout) = (mesh.pin(place), Lookout::new(&index.mesh, index.mesh.pin(known[0])));
        let mut bends = SCRATCH.with_borrow_mut(|scratch| {
            let seen = &mut scratch.seen[0];
            let is_seen =
                eye.point == lookout.eye.point && index.look_up_beams(&lookout, known[1].polygon, &self.pockets, seen);
            let point = |offset: DVec2| eye.point - offset * mesh.frame().step;
            let bends = seen.iter().map(|it| Bend { point: point(it.offset.as_dvec2()), hand: it.label.hand() });
            is_seen.then(|| bends.collect::<Vec<_>>())
        })?;
        let (view, level) =
            (Bounds::of(bends.iter().map(|bend| bend.point).chain([eye.point])), mesh.level(eye.polygon));
        let near = closed.iter().filter(|region| region.level == level && region.bounds.overlaps(view));
        let near: SmallVec<[Bounds; 8]> = near.map(|region| region.bounds).collect();
        if !near.is_empty() {
            bends.retain(|&Bend { point, .. }| {
                !near.iter().any(|bounds| bounds.meets_segment(eye.point, point))
                    || (!near.iter().any(|bounds| bounds.contains(point)) && mesh.raycast(eye, point).normal.is_none())
            });
        }
        for polygon in mesh.touching(eye) {
            let later = &self.beams[self.beams.partition_point(|beam| beam.0 < polygon)..];
            for &(_, bend, cone) in later.iter().take_while(|beam| beam.0 == polygon) {
                // From a corner there is no heading to itself.
                if bend.point == eye.point {
                    return None;
                }
                bends.extend(cone.contains(eye.point - bend.point).then_some(bend));
            }
        }
        Some(bends)
    }

    pub fn memory(&self) -> usize {
        self.pockets.len()
            + size_of_val(&self.beams[..])
            + self.walls.iter().map(|it| size_of_val(&it.1[..])).sum::<usize>()
    }
}

/// The walls of a region that have free space behind them on the `older` mesh. Each is moved a hair into its obstacle, so
/// that a leg which bends at its end does not cross it.
fn new_walls(older: &Mesh, mesh: &Mesh, Region { level, bounds }: Region) -> Vec<[DVec2; 2]> {
    let edges = mesh.polygons_in(level, bounds).flat_map(|polygon| mesh.edges(polygon));
    let walls = edges.filter(|edge| edge.twin.is_none() && bounds.contains(edge.from.midpoint(edge.to))).map(|wall| {
        let along = (wall.to - wall.from).normalize_or_zero() * (4.0 * mesh.tolerance());
        [wall.from + along - along.perp(), wall.to - along - along.perp()]
    });
    walls.filter(|[from, to]| older.has_floor_at(from.midpoint(*to), level)).collect()
}
