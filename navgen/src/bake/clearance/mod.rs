//! Keeps a radius from walls near joins, where a wall on one level takes room from another.
//!
//! A level cannot be shrunk alone there, as its joins would shrink too, nor with its neighbours, which may lie over it.
//! So each wall and corner of the radius 0 mesh gives a [stamp](stamps), the convex shape that it keeps clear. A stamp is
//! flooded across that mesh from where it starts, and taken from just the floors that it reaches.

mod stamps;
mod surface;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashSet;

use self::stamps::Stamp;
use self::surface::{PolygonAt, Surface};
use super::regions::{Overlay, Regions};
use super::{Bake, Face};
use crate::geometry::{Bounds, Ring};
use crate::lattice::boolean;
use crate::lattice::clip::clip;
use crate::source::Role;
use crate::{Cancel, Result};

/// Rings for each of the levels at work.
type ByLevel = Vec<Vec<Ring>>;

/// The regions of some joined `levels`, ascending, inside `window`. `radius` is in lattice steps.
pub(super) fn regions(
    base: &Bake,
    levels: &[i32],
    window: Bounds,
    radius: f64,
    cancel: &Cancel,
) -> Result<Vec<Regions>> {
    let surface = Surface(base);
    let polygons: Vec<Vec<PolygonAt>> = levels.iter().map(|&level| surface.polygons_in(level, window)).collect();
    let stamper = Stamper { surface, levels, window };
    let (mut floors, mut walls) = (stamper.empty(), stamper.empty());
    let mut overlays = BTreeMap::<(Role, Arc<str>), ByLevel>::new();
    for (index, &polygon) in polygons.iter().enumerate().flat_map(|(index, it)| it.iter().map(move |it| (index, it))) {
        cancel.check()?;
        let (outline, Face { area_type, doors }) = (surface.outline(polygon), surface.face(polygon));
        let names = area_type.iter().map(|name| (Role::Area, name));
        for (role, name) in names.chain(doors.ids().map(|name| (Role::Obstacle, name))) {
            overlays.entry((role, name.clone())).or_insert_with(|| stamper.empty())[index].push(outline.clone());
        }
        floors[index].push(outline);
        for side in surface.sides(polygon) {
            let Some(beyond) = surface.beyond(side) else {
                stamps::of_wall(surface, side, None, radius).for_each(|stamp| stamper.press(&stamp, &mut walls));
                continue;
            };
            for door in surface.face(beyond).doors.ids().filter(|door| !doors.contains(door)) {
                let rings = overlays.entry((Role::Obstacle, door.clone())).or_insert_with(|| stamper.empty());
                stamps::of_wall(surface, side, Some(door), radius).for_each(|stamp| stamper.press(&stamp, rings));
            }
        }
    }
    let on_level = |index: usize| {
        cancel.check()?;
        let present = overlays.iter().filter(|(_, rings)| !rings[index].is_empty());
        let overlay = |((role, name), rings): (&(Role, Arc<str>), &ByLevel)| Overlay {
            role: *role,
            name: name.clone(),
            region: boolean::union_by_halves(&rings[index], UNITED_AT_ONCE),
        };
        let walls = boolean::union_by_halves(&walls[index], UNITED_AT_ONCE);
        let floor = boolean::difference(&boolean::union(&floors[index]), &walls);
        Ok(Regions { floor, overlays: present.map(overlay).collect(), ..Regions::default() })
    };
    (0..levels.len()).map(on_level).collect()
}

/// Stamps that are wide beside their walls all cross each other, so they are united a few at a time.
const UNITED_AT_ONCE: usize = 128;

struct Stamper<'a> {
    surface: Surface<'a>,
    levels: &'a [i32],
    window: Bounds,
}

impl Stamper<'_> {
    fn empty(&self) -> ByLevel {
        vec![Vec::new(); self.levels.len()]
    }

    /// Adds a stamp to the levels that it reaches.
    fn press(&self, stamp: &Stamp, onto: &mut ByLevel) {
        let (surface, bounds) = (self.surface, Bounds::of(stamp.padded.iter().copied()).intersection(self.window));
        let Some(&first) = stamp.starts.first().filter(|_| !bounds.is_empty()) else { return };
        let (ring, own) = (clip(stamp.padded.clone(), self.window), surface.level(first));
        let mut add = |level: i32, rings: Vec<Ring>| {
            self.levels.binary_search(&level).into_iter().for_each(|index| onto[index].extend(rings.iter().cloned()));
        };
        if !surface.has_join_in(own, bounds) {
            return add(own, vec![ring]);
        }
        let (reached, beside) = self.flood(stamp);
        let mut levels: Vec<i32> = reached.iter().map(|&polygon| surface.level(polygon)).collect();
        levels.sort_unstable();
        levels.dedup();
        for level in levels {
            // A part of the level may lie under the stamp and yet be far from it on foot.
            let mut others = surface.polygons_in(level, bounds);
            others.retain(|polygon| !reached.contains(polygon));
            let is_under = |&polygon: &PolygonAt| stamp.overlaps(&surface.outline(polygon));
            if others.iter().any(is_under) {
                others.retain(|polygon| !beside.contains(polygon) || is_under(polygon));
                let others: Vec<Ring> = others.into_iter().map(|polygon| surface.outline(polygon)).collect();
                add(level, boolean::difference(std::slice::from_ref(&ring), &boolean::union(&others)));
            } else {
                add(level, vec![ring.clone()]);
            }
        }
    }

    /// The polygons that can be walked to without leaving a stamp, and those beside them.
    fn flood(&self, stamp: &Stamp) -> (FxHashSet<PolygonAt>, FxHashSet<PolygonAt>) {
        let (mut reached, mut beside) = (FxHashSet::from_iter(stamp.starts.iter().copied()), FxHashSet::default());
        let mut pending = stamp.starts.to_vec();
        while let Some(polygon) = pending.pop() {
            for side in self.surface.sides(polygon) {
                let (Some(beyond), ends): (_, [DVec2; 2]) = (self.surface.beyond(side), self.surface.ends(side)) else {
                    continue;
                };
                if !(self.window.meets_segment(ends[0], ends[1]) && stamp.overlaps(&ends)) {
                    beside.insert(beyond);
                } else if reached.insert(beyond) {
                    pending.push(beyond);
                }
            }
        }
        (reached, beside)
    }
}
