//! The size of a mesh. Each tile is counted once, so after an edit only the changed ones are.

use navd_api::MapStats;
use rustc_hash::FxHashSet;

use super::Mesh;
use crate::lattice::key;

/// The distinct vertices of a tile's open polygons.
pub(super) struct TileVertices {
    inside: usize,
    /// Other tiles may have these too.
    on_border: Vec<(i32, i32)>,
}

impl Mesh {
    pub(crate) fn stats(&self) -> MapStats {
        let (mut inside, mut on_borders) = (0, FxHashSet::default());
        for (slot, view) in self.views.iter().enumerate() {
            let vertices = view.states.vertices.get_or_init(|| self.tile_vertices(slot));
            inside += vertices.inside;
            on_borders.extend(vertices.on_border.iter().map(|&vertex| (self.bake.level_of(slot), vertex)));
        }
        MapStats {
            area: self.open_zones().fold(0.0, |area, zone| area + zone.area),
            islands: self.island_count,
            polygons: self.open_zones().map(|zone| zone.polygons as usize).sum(),
            vertices: inside + on_borders.len(),
        }
    }

    fn tile_vertices(&self, slot: usize) -> TileVertices {
        let (view, square) = (&self.views[slot], self.bake.square(slot));
        let open = view.sides.iter().filter(|side| view.is_open(side.polygon as usize));
        let all: FxHashSet<(i32, i32)> = open.map(|side| key(self.frame().to_lattice(side.from))).collect();
        let (low, high) = (key(square.min), key(square.max));
        let is_on_border = |&(x, y): &(i32, i32)| x == low.0 || x == high.0 || y == low.1 || y == high.1;
        let on_border: Vec<_> = all.iter().copied().filter(is_on_border).collect();
        TileVertices { inside: all.len() - on_border.len(), on_border }
    }
}
