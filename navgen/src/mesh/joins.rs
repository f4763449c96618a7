//! What joined levels add to a mesh: a straight line may change level, and a corner may have a full turn of floor or more.

use std::f64::consts::TAU;

use glam::DVec2;
use rustc_hash::FxHashSet;
use smallvec::{SmallVec, smallvec};

use super::{Bounds, EdgeId, Mesh, Place, PolygonId};
use crate::bake::NONE;
use crate::lattice::{key, round};

/// A corner is a newel where its fan falls short of a full turn by less than this many radians.
const NEWEL_SLACK: f64 = 1e-3;

/// The corners with a full turn of floor or more, as at the foot of a ramp or the axis of a spiral stair. Floors lie
/// over each other there, so a direction alone does not say which way a line leaves.
#[derive(Default)]
pub(super) struct Newels {
    corners: FxHashSet<EdgeId>,
    points: FxHashSet<(i32, i32)>,
}

impl Mesh {
    /// Whether the map has a join that is enabled.
    #[inline]
    pub fn has_joins(&self) -> bool {
        !self.bake.layout.joins.is_empty()
    }

    /// The same number for polygons whose levels are joined, however indirectly: the lowest of those levels. Only a link
    /// leads from one surface to another.
    #[inline]
    pub fn surface(&self, polygon: PolygonId) -> i32 {
        self.view(polygon.0).0.surface
    }

    /// The [`surface`](Self::surface) of a level's polygons.
    pub fn surface_of(&self, level: i32) -> i32 {
        self.bake.layout.joins.surface(level)
    }

    /// The other levels that joins inside a box lead to from a level, however indirectly, lowest first. Like
    /// [`may_lead_to`](Self::may_lead_to), it goes by the lines of the joins alone.
    #[inline]
    pub fn levels_beyond(&self, level: i32, bounds: Bounds) -> impl ExactSizeIterator<Item = i32> + use<> {
        let mut levels = self.levels_within(level, bounds);
        levels.retain(|other| *other != level);
        levels.sort_unstable();
        levels.into_iter()
    }

    /// Whether a straight line from a point of one level may come to a point of another, going by the lines of the joins
    /// alone. It is quick, and ignores walls. [`sees`](Self::sees) is exact.
    #[inline]
    pub fn may_lead_to(&self, from: DVec2, from_level: i32, to: DVec2, to_level: i32) -> bool {
        from_level == to_level || (self.has_joins() && self.levels_along(from, from_level, to).contains(&to_level))
    }

    /// The levels that [`may_lead_to`](Self::may_lead_to) allows, the point's own first.
    pub(crate) fn levels_along(&self, from: DVec2, level: i32, to: DVec2) -> SmallVec<[i32; 4]> {
        self.bake.layout.joins.levels_along(self.frame().to_lattice(from), level, self.frame().to_lattice(to))
    }

    /// A level, and those that joins inside a box lead to from it.
    pub(crate) fn levels_within(&self, level: i32, bounds: Bounds) -> SmallVec<[i32; 4]> {
        let (joins, mut levels, mut at): (_, SmallVec<[i32; 4]>, _) = (&self.bake.layout.joins, smallvec![level], 0);
        let window = self.frame().bounds_to_lattice(bounds).grown(joins.reach).intersection(self.frame().window());
        while let Some(&level) = levels.get(at) {
            at += 1;
            for line in joins.within(level, window) {
                if !levels.contains(&line.beyond) {
                    levels.push(line.beyond);
                }
            }
        }
        levels
    }

    /// Tells `change` each point at which a clear straight leg enters a new level. No point means that it does so at once.
    #[inline]
    pub(crate) fn level_changes(&self, ends: [DVec2; 2], levels: [i32; 2], mut change: impl FnMut(Option<DVec2>, i32)) {
        let (frame, mut changes) = (self.frame(), SmallVec::<[(f64, i32); 4]>::new());
        let on_lattice = ends.map(|end| frame.to_lattice(end));
        if !self.bake.layout.joins.follow(on_lattice, levels, |share, level| changes.push((share, level))) {
            changes = self.trace_levels(ends, levels).unwrap_or_default();
        }
        for (share, level) in changes {
            change((share > 0.0).then(|| frame.tidy(ends[0].lerp(ends[1], share))), level);
        }
    }

    #[cold]
    fn trace_levels(&self, [a, b]: [DVec2; 2], levels: [i32; 2]) -> Option<SmallVec<[(f64, i32); 4]>> {
        // A point where walls touch, or by a thin one, is a place on each side.
        let (starts, ends) = (self.places_at(a, levels[0]), self.places_at(b, levels[1]));
        let mut pairs = starts.iter().flat_map(|&from| ends.iter().map(move |&to| (from, to)));
        let (from, to) = pairs.find(|&(from, to)| self.sees(from, to))?;
        let (mut changes, mut level, mut travelled, length) = (SmallVec::new(), levels[0], 0.0, a.distance(b));
        self.trace_ray(self.facing(from, to), b, |polygon, inside| {
            if inside > 2.0 * self.tolerance() && self.level(polygon) != level {
                level = self.level(polygon);
                changes.push((if travelled > 4.0 * self.tolerance() { travelled / length } else { 0.0 }, level));
            }
            travelled += inside;
        });
        Some(changes)
    }

    pub(crate) fn level_of_edge_slot(&self, slot: usize) -> i32 {
        self.views[self.views.partition_point(|view| view.first_side as usize <= slot) - 1].level
    }

    pub(super) fn find_newels(&mut self) {
        let mut newels = Newels::default();
        for (slot, view) in self.views.iter().enumerate() {
            for side in view.tile.on_joins().flat_map(|side| [side, view.tile.next(side)]) {
                let corner = view.adjacency[side].corner;
                if corner != NONE && self.angle_at(corner) > TAU - NEWEL_SLACK {
                    newels.corners.insert(EdgeId(corner));
                    newels.points.insert(key(self.frame().to_lattice(self.origin(self.id(slot, side)))));
                }
            }
        }
        self.newels = newels;
    }

    #[inline]
    pub(crate) fn is_newel(&self, corner: EdgeId) -> bool {
        !self.newels.corners.is_empty() && self.newels.corners.contains(&corner)
    }

    #[inline]
    pub(crate) fn has_newels(&self) -> bool {
        !self.newels.corners.is_empty()
    }

    /// Whether any level has a newel at a point.
    #[inline]
    pub(crate) fn is_newel_at(&self, point: DVec2) -> bool {
        !self.newels.points.is_empty() && self.newels.points.contains(&key(round(self.frame().to_lattice(point))))
    }

    /// A place from which a ray follows the straight line to `to`. That is `from` itself, but at a newel.
    #[inline]
    pub(crate) fn facing(&self, from: Place, to: Place) -> Place {
        self.newel_exit(from, to).unwrap_or(from)
    }

    /// The place at a newel from which a ray arrives at `to`.
    #[inline]
    pub(super) fn newel_exit(&self, from: Place, to: Place) -> Option<Place> {
        let polygons = self.is_newel_at(from.point).then(|| self.touching(self.pin(from)))?;
        polygons.into_iter().map(|polygon| Place { polygon, ..from }).find(|&start| self.ray_arrives(start, to))
    }
}
