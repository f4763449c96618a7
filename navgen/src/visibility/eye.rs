//! The edges that a place can see, in the order of their angles.

use glam::DVec2;
use smallvec::SmallVec;

use super::Cone;
use super::sweep::{self, Visitor, Window};
use crate::mesh::{Edge, EdgeId, Mesh, Place, PolygonId};

/// A place to look from.
pub(crate) struct Eye<'a> {
    mesh: &'a Mesh,
    /// On the mesh's lattice, so that tests of sides are exact.
    pub point: DVec2,
    /// The polygons that it touches: more than one if it is on a portal or a vertex.
    pub polygons: SmallVec<[PolygonId; 4]>,
    /// Their edges that face it.
    facing: SmallVec<[(EdgeId, Cone); 8]>,
    pending: Pending,
}

/// The edges still to be met, the next one last. Their cones are not cut to the sector, whose sides are off the lattice.
#[derive(Default)]
struct Pending(Vec<(EdgeId, Cone)>);

impl<'a> Eye<'a> {
    pub fn new(mesh: &'a Mesh, place: Place) -> Self {
        let pinned = mesh.pin(place);
        Self::within(mesh, pinned.point, mesh.touching(pinned))
    }

    /// One that looks out of only these of the polygons that touch a lattice point.
    pub fn within(mesh: &'a Mesh, point: DVec2, polygons: SmallVec<[PolygonId; 4]>) -> Self {
        let edges = polygons.iter().flat_map(|&polygon| mesh.edges(polygon));
        let facing = edges.filter_map(|edge| Some((edge.id, Cone::through(point, edge.from, edge.to)?))).collect();
        Self { mesh, point, polygons, facing, pending: Pending::default() }
    }

    /// Calls `meet` with each edge seen within `sector`, counter-clockwise, and the cone in which it is seen. Where
    /// that gives true for a portal, what lies beyond comes next. The sector must be less than half a turn.
    pub fn sweep(&mut self, sector: Cone, mut meet: impl FnMut(&Edge, Cone) -> bool) {
        let start = |cone: &Cone| cone.overlap(&sector).map(|seen| sector.turn_to(seen.right));
        self.pending.0.extend(self.facing.iter().filter(|(_, cone)| start(cone).is_some()));
        self.pending.0.sort_by(|(_, a), (_, b)| start(b).unwrap_or(0.0).total_cmp(&start(a).unwrap_or(0.0)));
        while let Some((id, cone)) = self.pending.0.pop() {
            let (Some(seen), edge) = (cone.overlap(&sector), self.mesh.edge(id)) else { continue };
            let (true, Some(twin)) = (meet(&edge, seen), edge.twin) else { continue };
            let (window, first) = (Window { right: cone.right, left: cone.left, entry: twin.0 }, self.pending.0.len());
            sweep::advance(self.mesh, self.point, window, &mut self.pending);
            self.pending.0[first..].reverse();
        }
    }
}

impl Visitor for Pending {
    fn side(&mut self, side: EdgeId, cone: Cone) {
        self.0.push((side, cone));
    }
}
