//! Joins baked tiles into a mesh, redoing only what differs from an earlier one.

use std::sync::Arc;

use super::adjacency::ZoneStates;
use super::links::Links;
use super::{Bounds, Mesh, View};
use crate::bake::{Bake, Tile};
use crate::source::Source;
use crate::{Error, ErrorKind, Result, budget};

impl Mesh {
    /// `walls` is the mesh of radius 0, unless this is it.
    pub(crate) fn assemble(
        source: &Source,
        bake: Arc<Bake>,
        avoid: Vec<String>,
        earlier: Option<&Self>,
        walls: Option<&Self>,
    ) -> Result<Self> {
        let earlier = earlier.filter(|earlier| earlier.bake.layout.matches(&bake.layout));
        let shift = (bake.tiles.len() as u32).leading_zeros();
        if bake.tiles.iter().any(|baked| baked.tile.sides.len() >> shift > 0) {
            let detail = format!("one small part of the map has more than {} edges", 1u32 << shift);
            return Err(Error::new(ErrorKind::Limit, "", detail));
        }
        let (views, islands, links) = (Vec::with_capacity(bake.tiles.len()), Vec::new(), Links::default());
        let (island_count, polygon_slots, edge_slots, newels) = Default::default();
        let mut mesh =
            Self { bake, avoid, shift, views, islands, island_count, polygon_slots, edge_slots, links, newels };
        let stale = mesh.view_tiles(source, earlier);
        mesh.join(&stale);
        mesh.find_newels();
        mesh.find_islands();
        mesh.links = Links::land(&mesh, source, walls);
        budget::check().map(|()| mesh)
    }

    /// Fills in the views, and gives for each slot the box in which its adjacency must be worked out again.
    fn view_tiles(&mut self, source: &Source, earlier: Option<&Self>) -> Vec<Bounds> {
        let may_differ = self.slots_with_switches(earlier);
        let (mut stale, mut zones) = (vec![Bounds::EMPTY; may_differ.len()], 0);
        for (slot, baked) in self.bake.tiles.iter().enumerate() {
            let tile = &baked.tile;
            let kept = earlier.map(|earlier| &earlier.views[slot]).filter(|view| Arc::ptr_eq(&view.tile, tile));
            let mut view = kept.cloned().unwrap_or_else(|| View::unjoined(tile));
            if kept.is_none() || may_differ[slot] {
                let open = self.open_zones_of(tile, source);
                let changed = if kept.is_none() {
                    self.square(slot)
                } else {
                    let switched = (0..open.len()).filter(|&zone| open[zone] != view.is_zone_open(zone));
                    switched.fold(Bounds::EMPTY, |bounds, zone| bounds.union(tile.zones[zone].bounds))
                };
                for other in self.neighborhood(slot).filter(|&other| self.square(other).overlaps(changed)) {
                    stale[other] = stale[other].union(changed.intersection(self.square(other)));
                }
                if open != view.states.zones {
                    view.states = Arc::new(ZoneStates { zones: open, ..ZoneStates::default() });
                }
            }
            view.level = self.bake.level_of(slot);
            view.surface = self.bake.layout.joins.surface(view.level);
            (view.first_polygon, view.first_side, view.first_zone) =
                (self.polygon_slots as u32, self.edge_slots as u32, zones);
            self.polygon_slots += tile.polygons.len();
            self.edge_slots += tile.sides.len();
            zones += tile.zones.len() as u32;
            self.views.push(view);
        }
        stale
    }

    /// The slots whose polygons may share a vertex with this one's.
    fn neighborhood(&self, slot: usize) -> impl Iterator<Item = usize> + '_ {
        self.bake.levels_with(slot).into_iter().flat_map(move |level| self.bake.around(slot, level))
    }

    /// A slot's tile, in the plane.
    fn square(&self, slot: usize) -> Bounds {
        self.frame().bounds_to_plane(self.bake.square(slot))
    }

    /// For each slot, whether a door or an avoided area in it may have been switched since `earlier`.
    fn slots_with_switches(&self, earlier: Option<&Self>) -> Vec<bool> {
        let layout = &self.bake.layout;
        let differences =
            earlier.filter(|it| it.avoid == self.avoid).and_then(|it| layout.differences(&it.bake.layout));
        let mut may_differ = vec![differences.is_none(); self.bake.tiles.len()];
        for piece in differences.into_iter().flatten().map(|difference| difference.piece) {
            // A door's radius reaches across joins.
            let near = piece.bounds.grown(self.bake.config.margin(layout) + 1.0);
            let levels = layout.joins.joined_to(piece.level).chain([piece.level]);
            levels.flat_map(|level| self.bake.slots_in(level, near)).for_each(|slot| may_differ[slot] = true);
        }
        may_differ
    }

    fn open_zones_of(&self, tile: &Tile, source: &Source) -> Vec<bool> {
        let is_open = tile.faces.iter().map(|face| {
            !face.doors.ids().any(|door| source.is_enabled(door))
                && !face.area_type.as_deref().is_some_and(|area_type| self.is_avoided(area_type))
        });
        let is_open: Vec<bool> = is_open.collect();
        tile.zones.iter().map(|zone| is_open[zone.face as usize]).collect()
    }
}

impl View {
    fn unjoined(tile: &Arc<Tile>) -> Self {
        let (sides, tile) = (tile.sides.clone(), tile.clone());
        let (adjacency, states) = Default::default();
        Self { sides, adjacency, tile, states, first_polygon: 0, first_side: 0, first_zone: 0, level: 0, surface: 0 }
    }
}
