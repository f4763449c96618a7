//! What a place can see, found by following cones of sight from polygon to polygon.

use glam::DVec2;
use smallvec::SmallVec;

use crate::mesh::{Edge, Mesh, Place, PolygonId};
use crate::search::cone::Cone;

/// A place to look from.
pub(crate) struct Eye<'a> {
    mesh: &'a Mesh,
    /// On the mesh's lattice, so that tests of sides are exact.
    pub point: DVec2,
    /// The polygons that it touches: more than one if it is on a portal or a vertex.
    pub polygons: SmallVec<[PolygonId; 4]>,
    /// Their edges that face it.
    windows: SmallVec<[(Edge, Cone); 8]>,
    pending: Vec<(Edge, Cone)>,
}

impl<'a> Eye<'a> {
    pub fn new(mesh: &'a Mesh, place: Place) -> Self {
        let pinned = mesh.pin(place);
        let (point, polygons) = (pinned.point, mesh.touching(pinned));
        let edges = polygons.iter().flat_map(|&polygon| mesh.edges(polygon));
        let windows = edges.filter_map(|edge| Some((edge, Cone::through(point, edge.from, edge.to)?))).collect();
        Self { mesh, point, polygons, windows, pending: Vec::new() }
    }

    /// Calls `meet` with each edge seen within `sector`, counter-clockwise, and the cone in which it is seen. Where
    /// that gives true for a portal, what lies beyond comes next. The sector must be less than half a turn.
    pub fn sweep(&mut self, sector: Cone, mut meet: impl FnMut(&Edge, Cone) -> bool) {
        self.pending.extend(self.windows.iter().filter_map(|(edge, cone)| Some((*edge, cone.overlap(&sector)?))));
        self.pending.sort_by(|(_, a), (_, b)| sector.turn_to(b.right).total_cmp(&sector.turn_to(a.right)));
        while let Some((edge, cone)) = self.pending.pop() {
            let (true, Some(twin)) = (meet(&edge, cone), edge.twin) else { continue };
            // The far edges, counter-clockwise from the one that follows the portal.
            let mut far: SmallVec<[Edge; 8]> = self.mesh.edges(self.mesh.polygon_of(twin)).collect();
            let entry = far.iter().position(|edge| edge.id == twin).unwrap_or(0);
            far.rotate_left(entry);
            let seen = |edge: &Edge| Some((*edge, cone.overlap(&Cone::through(self.point, edge.from, edge.to)?)?));
            self.pending.extend(far[1..].iter().rev().filter_map(seen));
        }
    }
}
