//! The polygons of a bake as one surface, on the lattice and with every door open.

use crate::bake::{Bake, Face, SideAt, Tile};
use crate::geometry::{Bounds, Ring};
use crate::lattice::Segment;

/// A slot, and the number of a polygon in its tile.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct PolygonAt(usize, usize);

#[derive(Clone, Copy)]
pub(super) struct Surface<'a>(pub &'a Bake);

impl<'a> Surface<'a> {
    fn tile(self, slot: usize) -> &'a Tile {
        &self.0.tiles[slot].tile
    }

    /// The polygons of a level that may meet a box, in order.
    pub fn polygons_in(self, level: i32, bounds: Bounds) -> Vec<PolygonAt> {
        let (in_plane, mut polygons) = (self.0.layout.frame.bounds_to_plane(bounds), Vec::new());
        for slot in self.0.slots_in(level, bounds).filter(|&slot| !self.tile(slot).polygons.is_empty()) {
            polygons.extend(self.tile(slot).locator.within(in_plane).map(|polygon| PolygonAt(slot, polygon as usize)));
        }
        polygons.sort_unstable();
        polygons.dedup();
        polygons
    }

    pub fn has_join_in(self, level: i32, bounds: Bounds) -> bool {
        let joins = &self.0.layout.joins;
        joins.within(level, bounds.grown(joins.reach + 1.0)).next().is_some()
    }

    /// How far from a join a floor may end and still be on it.
    pub fn reach(self) -> f64 {
        self.0.layout.joins.reach
    }

    pub fn level(self, PolygonAt(slot, _): PolygonAt) -> i32 {
        self.0.level_of(slot)
    }

    pub fn face(self, PolygonAt(slot, polygon): PolygonAt) -> &'a Face {
        let tile = self.tile(slot);
        &tile.faces[tile.zones[tile.polygons[polygon].zone as usize].face as usize]
    }

    pub fn sides(self, PolygonAt(slot, polygon): PolygonAt) -> impl Iterator<Item = SideAt> {
        self.tile(slot).polygons[polygon].sides().map(move |side| (slot, side))
    }

    pub fn outline(self, polygon: PolygonAt) -> Ring {
        self.sides(polygon).map(|side| self.ends(side)[0]).collect()
    }

    pub fn ends(self, (slot, side): SideAt) -> Segment {
        self.tile(slot).ends(side).map(|end| self.0.layout.frame.to_lattice(end))
    }

    pub fn polygon_of(self, (slot, side): SideAt) -> PolygonAt {
        PolygonAt(slot, self.tile(slot).sides[side].polygon as usize)
    }

    pub fn next(self, (slot, side): SideAt) -> SideAt {
        (slot, self.tile(slot).next(side))
    }

    fn previous(self, side: SideAt) -> SideAt {
        self.sides(self.polygon_of(side)).find(|&other| self.next(other) == side).unwrap_or(side)
    }

    /// The walls before and after a wall.
    pub fn walls_beside(self, wall: SideAt) -> [SideAt; 2] {
        [Self::previous, Self::next].map(|step| {
            let mut side = step(self, wall);
            while let Some(twin) = self.across(side) {
                side = step(self, twin);
            }
            side
        })
    }

    pub fn across(self, side: SideAt) -> Option<SideAt> {
        self.0.across(side)
    }

    pub fn beyond(self, side: SideAt) -> Option<PolygonAt> {
        self.across(side).map(|twin| self.polygon_of(twin))
    }
}
