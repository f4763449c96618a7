//! The goals of a search over the mesh, by polygon.

use crate::mesh::{EdgeId, Mesh, Place, PolygonId};

/// Places to find, and which polygons hold them.
pub(crate) struct Goals<'a> {
    mesh: &'a Mesh,
    places: &'a [Place],
    /// A polygon and a goal's index, sorted.
    by_polygon: Vec<(PolygonId, u32)>,
    /// The slots of the polygons that hold a goal or the entrance of a link, sorted.
    of_interest: Vec<usize>,
}

impl<'a> Goals<'a> {
    /// Those of `places` that can be reached from `from`, under their indices there.
    pub fn reachable(mesh: &'a Mesh, from: Place, places: &'a [Place]) -> Self {
        let polygons = places.iter().map(|goal| goal.polygon).zip(0..);
        let mut by_polygon: Vec<_> = polygons.filter(|&(polygon, _)| mesh.reaches(from.polygon, polygon)).collect();
        by_polygon.sort_unstable();
        let mut of_interest: Vec<_> =
            by_polygon.iter().chain(mesh.entrances()).map(|&(polygon, _)| mesh.polygon_slot(polygon)).collect();
        of_interest.sort();
        Self { mesh, places, by_polygon, of_interest }
    }

    pub fn count(&self) -> usize {
        self.by_polygon.len()
    }

    /// The goals in a polygon, with their indices.
    #[inline]
    pub fn within(&self, polygon: PolygonId) -> impl Iterator<Item = (u32, Place)> {
        let first = self.by_polygon.partition_point(|&(other, _)| other < polygon);
        let here = self.by_polygon[first..].iter().take_while(move |&&(other, _)| other == polygon);
        here.map(|&(_, index)| (index, self.places[index as usize]))
    }

    /// Whether `edge` is the only way into some polygons that have neither a goal nor a link.
    #[inline]
    pub fn rule_out(&self, edge: EdgeId) -> bool {
        let pocket = self.mesh.pocket(edge);
        let first_inside = || self.of_interest.get(self.of_interest.partition_point(|&slot| slot < pocket.start));
        !pocket.is_empty() && first_inside().is_none_or(|&slot| slot >= pocket.end)
    }
}
