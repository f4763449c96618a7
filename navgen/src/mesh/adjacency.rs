//! How polygons join: across seams and joins, round vertices, and not into what is shut.

use std::f64::consts::PI;
use std::iter::successors;
use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::stats::TileVertices;
use super::{Bounds, Mesh};
use crate::bake::NONE;
use crate::geometry::{fan_angle, orient};

/// What a side of a polygon leads to in one mesh.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Adjacency {
    /// The id of the same side in the polygon beyond, or [`NONE`] for a wall.
    pub twin: u32,
    /// Where the side starts at a corner, the id of the wall that leaves that corner; else [`NONE`].
    pub corner: u32,
}

/// Which zones of a tile are open, and what they touch in other tiles.
#[derive(Default)]
pub(super) struct ZoneStates {
    pub zones: Vec<bool>,
    /// A zone here, and the slot and zone that it shares a side with, open or not.
    pub seam: Vec<(u32, u32, u32)>,
    /// The vertices of the open polygons, counted on first use.
    pub vertices: OnceLock<TileVertices>,
}

impl Mesh {
    /// Works out each slot's adjacency again inside its `stale` box. Those that come out as they were stay shared.
    pub(super) fn join(&mut self, stale: &[Bounds]) {
        let mut earlier = Vec::new();
        for slot in (0..stale.len()).filter(|&slot| !stale[slot].is_empty()) {
            let (mut adjacency, seam) = self.twins(slot);
            let view = &mut self.views[slot];
            for ((adjacent, old), side) in adjacency.iter_mut().zip(view.adjacency.iter()).zip(view.sides.iter()) {
                adjacent.corner = if stale[slot].contains(side.from) { NONE } else { old.corner };
            }
            earlier.push((slot, std::mem::replace(&mut view.adjacency, adjacency.into())));
            view.states = Arc::new(ZoneStates { zones: view.states.zones.clone(), seam, vertices: OnceLock::new() });
        }
        for (slot, old) in earlier {
            let corners = self.corner_sides(slot, stale[slot]);
            let adjacency = Arc::make_mut(&mut self.views[slot].adjacency);
            corners.into_iter().for_each(|(side, corner)| adjacency[side].corner = corner);
            if old[..] == adjacency[..] {
                self.views[slot].adjacency = old;
            }
        }
    }

    fn twins(&self, slot: usize) -> (Vec<Adjacency>, Vec<(u32, u32, u32)>) {
        let (view, first_id) = (&self.views[slot], self.id(slot, 0));
        let tile = &view.tile;
        let within = |&twin: &u32| Adjacency { twin: if twin == NONE { NONE } else { first_id + twin }, corner: NONE };
        let mut adjacency: Vec<Adjacency> = tile.twins.iter().map(within).collect();
        if view.states.zones.contains(&false) {
            let shut = (0..tile.polygons.len()).filter(|&polygon| !view.is_open(polygon));
            for side in shut.flat_map(|polygon| tile.polygons[polygon].sides()) {
                adjacency[side].twin = NONE;
                adjacency.get_mut(tile.twins[side] as usize).into_iter().for_each(|twin| twin.twin = NONE);
            }
        }

        let mut seam = Vec::new();
        for side in tile.seam.iter().map(|&(_, side)| side as usize).chain(tile.on_joins()) {
            let Some((other, twin)) = self.bake.across((slot, side)) else { continue };
            let (zone, other_zone) = (tile.zone_of_side(side), self.views[other].tile.zone_of_side(twin));
            seam.push((zone as u32, other as u32, other_zone as u32));
            if view.is_zone_open(zone) && self.views[other].is_zone_open(other_zone) {
                adjacency[side].twin = self.id(other, twin);
            }
        }
        seam.sort_unstable();
        seam.dedup();
        (adjacency, seam)
    }

    /// The sides of a tile that start at a corner inside a box, each with the corner's id.
    ///
    /// Each fan of polygons about a vertex is judged alone, so nothing passes where two obstacles only touch.
    fn corner_sides(&self, slot: usize, within: Bounds) -> Vec<(usize, u32)> {
        let (mut corners, first_id) = (Vec::new(), self.id(slot, 0));
        let is_here = |id: u32| (id >> self.shift) as usize == slot;
        let sides = (first_id..).zip(self.views[slot].sides.iter().zip(self.views[slot].adjacency.iter()));
        for (id, _) in sides.filter(|(_, (side, adjacent))| within.contains(side.from) && !is_here(adjacent.twin)) {
            let leaving = self.fan_clockwise(id).last().unwrap_or(id);
            if self.twin(leaving).is_some() {
                continue;
            }
            let start = corners.len();
            let mut last = leaving;
            for side in self.fan_counter_clockwise(leaving) {
                corners.extend(is_here(side).then(|| ((side - first_id) as usize, leaving)));
                last = side;
            }
            // Across joins a fan may be a full turn or more, which its two walls alone do not show.
            if orient(self.origin(self.previous(last)), self.origin(id), self.origin(self.next(leaving))) >= 0.0
                && !(self.has_joins() && self.angle_at(leaving) > 1.5 * PI)
            {
                corners.truncate(start);
            }
        }
        corners
    }

    /// The angle of the free space at the start of a wall.
    pub(super) fn angle_at(&self, wall: u32) -> f64 {
        let point = self.origin(wall);
        let angle = |side| fan_angle(self.origin(self.next(side)) - point, self.origin(self.previous(side)) - point);
        self.fan_counter_clockwise(wall).map(angle).sum()
    }

    /// The sides that leave the same vertex as `first`, from it clockwise up to a wall or once round.
    pub(crate) fn fan_clockwise(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        successors(Some(first), move |&side| Some(self.next(self.twin(side)?)).filter(|&side| side != first))
    }

    /// The sides that leave the same vertex as `first`, from it counter-clockwise up to a wall or once round.
    pub(crate) fn fan_counter_clockwise(&self, first: u32) -> impl Iterator<Item = u32> + '_ {
        successors(Some(first), move |&side| self.twin(self.previous(side)).filter(|&side| side != first))
    }

    #[inline]
    pub(crate) fn twin(&self, side: u32) -> Option<u32> {
        let (view, number) = self.view(side);
        Some(view.adjacency[number].twin).filter(|&twin| twin != NONE)
    }

    #[inline]
    pub(crate) fn origin(&self, side: u32) -> DVec2 {
        let (view, number) = self.view(side);
        view.sides[number].from
    }

    #[inline]
    pub(crate) fn next(&self, side: u32) -> u32 {
        let (view, number) = self.view(side);
        let here = &view.sides[number];
        if here.position + 1 == here.count { side - u32::from(here.position) } else { side + 1 }
    }

    #[inline]
    pub(crate) fn previous(&self, side: u32) -> u32 {
        let (view, number) = self.view(side);
        let here = &view.sides[number];
        if here.position == 0 { side + u32::from(here.count) - 1 } else { side - 1 }
    }
}
