//! Questions about the heights of baked floors. Points and heights are in the plane.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::atlas::REACH;
use super::boxes::Cuboid;
use super::rules::TOUCH;
use super::scene::Plane;
use super::tile::{Bend, Tread, within};
use super::{Cell, Floors};
use crate::geometry::{Bounds, Ring};
use crate::lattice::boolean;
use crate::lattice::offset::grow;

/// A stretch of a line that is shorter than this many lattice steps only brushes the floor there.
pub(crate) const BRIEF: f64 = 32.0;
/// In lattice steps.
const OVERRUN: f64 = 8.0;
/// A search for the nearest floor looks this many times further each round.
const WIDENING: f64 = 8.0;
/// The side of the lattice.
const WHOLE: f64 = (1 << 26) as f64;
pub(super) const ANY_HEIGHT: [f64; 2] = [f64::NEG_INFINITY, f64::INFINITY];

/// The point of a floor that is nearest in plan to some point, in lattice steps.
#[derive(Clone, Copy)]
struct Foot {
    level: i32,
    point: DVec3,
    gap: f64,
    plane: Plane,
}

impl Foot {
    /// Settles ties, so that the order of a search does not.
    fn order(&self) -> (i32, [f64; 3]) {
        (self.level, [-self.point.z, self.point.x, self.point.y])
    }
}

impl Cell {
    /// Visits its triangles of floor that may meet a box, with their levels.
    #[inline]
    pub(super) fn treads<'a>(&'a self, plan: Bounds, heights: [f64; 2], mut visit: impl FnMut(i32, Tread<'a>)) {
        self.tile().relief.near(Cuboid::over(plan, heights), |sheet, tread| {
            self.levels[sheet as usize].into_iter().for_each(|level| visit(level, tread));
        });
    }
}

impl Floors {
    #[inline]
    pub(super) fn to_steps(&self, point: DVec2) -> DVec2 {
        (point - self.rules.origin) / self.rules.unit
    }

    /// Visits the triangles of floor that may meet a box, with their levels.
    #[inline]
    fn treads<'a>(&'a self, plan: Bounds, heights: [f64; 2], mut visit: impl FnMut(i32, Tread<'a>)) {
        self.index.near(Cuboid::column(plan), |cell| self.cells[cell].treads(plan, heights, &mut visit));
    }

    /// Of the feet `within` a distance, the one with the least rank, which starts with a distance that is no less than
    /// its gap, but for rounding.
    #[inline]
    fn best_foot(
        &self,
        point: DVec2,
        heights: [f64; 2],
        within: f64,
        rank: impl Fn(&Foot) -> Option<(f64, f64)>,
    ) -> Option<Foot> {
        let mut reach = TOUCH;
        loop {
            let mut best: Option<(Foot, (f64, f64))> = None;
            let mut consider = |level: i32, tread: Tread| {
                if tread.is_beyond(point, reach) {
                    return;
                }
                let nearest = tread.nearest(point);
                let (plane, gap) = (*tread.plane, nearest.distance(point));
                let foot = Foot { level, point: nearest.extend(plane.at(nearest)), gap, plane };
                if let Some(rank) = rank(&foot)
                    && best.is_none_or(|best| (rank, foot.order()) < (best.1, best.0.order()))
                {
                    best = Some((foot, rank));
                }
            };
            if !self.atlas.get().is_some_and(|atlas| reach <= REACH && atlas.treads(point, heights, &mut consider)) {
                self.treads(Bounds::around(point, reach), heights, consider);
            }
            let is_last = reach >= within.min(2.0 * (WHOLE + point.abs().max_element()));
            if is_last || best.is_some_and(|(_, rank)| rank.0 <= reach) {
                return best.map(|(foot, _)| foot).filter(|foot| foot.gap <= within.max(TOUCH));
            }
            reach = best.map_or((reach * WIDENING).max(self.rules.crack), |(_, rank)| rank.0).min(within);
        }
    }

    /// The height of a level's floor at a point, or at the nearest that has one.
    #[inline]
    pub fn height_at(&self, point: DVec2, level: i32) -> Option<f64> {
        let [low, high] = self.storeys.get(&level)?.heights;
        if low == high {
            return Some(low);
        }
        let heights = [low / self.rules.unit - TOUCH, high / self.rules.unit + TOUCH];
        let (point, mut under) = (self.to_steps(point), None);
        // On the edge of a step, it is the upper tread's.
        let mut consider = |tread: Tread| {
            if tread.holds(point) {
                under = Some(tread.plane.at(point).max(under.unwrap_or(f64::NEG_INFINITY)));
            }
        };
        if !self.atlas.get().is_some_and(|atlas| atlas.treads_on(level, point, &mut consider)) {
            self.treads(Bounds::around(point, 0.0), heights, |own, tread| {
                if own == level {
                    consider(tread);
                }
            });
        }
        let rank = |foot: &Foot| (foot.level == level).then_some((foot.gap, 0.0));
        let beside = || Some(self.best_foot(point, heights, f64::INFINITY, rank)?.point.z);
        // Adding zero turns -0 into 0.
        Some(under.or_else(beside)? * self.rules.unit + 0.0)
    }

    /// The plane of a level's floor that is nearest to a point, `within` a distance. All three are on the lattice.
    pub(super) fn plane_near(&self, point: DVec2, level: i32, within: f64) -> Option<Plane> {
        let heights = self.storeys.get(&level)?.heights.map(|height| height / self.rules.unit);
        let rank = |foot: &Foot| (foot.level == level).then_some((foot.gap, 0.0));
        Some(self.best_foot(point, [heights[0] - TOUCH, heights[1] + TOUCH], within, rank)?.plane)
    }

    /// The level that a body at this height stands on, between the heights of `feet`, and the point of that floor. That
    /// is `point` itself unless the floor is only beside it, and another floor of its level is nearer.
    pub fn footing(&self, point: DVec2, height: f64, feet: [f64; 2], within: f64) -> Option<(DVec2, i32)> {
        let (unit, at) = (self.rules.unit, self.to_steps(point));
        let [low, high] = feet.map(|height| height / unit);
        let rank = |foot: &Foot| {
            (low..=high).contains(&foot.point.z).then_some((foot.gap.max(TOUCH), (foot.point.z - height / unit).abs()))
        };
        let foot = self.best_foot(at, [low, high], within / unit, rank)?;
        let is_nearer = |other: &Foot| (other.level == foot.level && other.gap < foot.gap).then_some((other.gap, 0.0));
        let is_mistaken = foot.gap > TOUCH && self.best_foot(at, ANY_HEIGHT, foot.gap, is_nearer).is_some();
        Some((if is_mistaken { self.rules.to_plane(foot.point.truncate()) } else { point }, foot.level))
    }

    /// The lowest level that has floor at a point, or else nearest to it `within` a distance.
    pub fn lowest_level(&self, point: DVec2, within: f64) -> Option<i32> {
        let rank = |foot: &Foot| Some((foot.gap.max(TOUCH), f64::from(foot.level)));
        Some(self.best_foot(self.to_steps(point), ANY_HEIGHT, within / self.rules.unit, rank)?.level)
    }

    /// The level for a body that stood at this point and height: of a floor at that height, there or close by, or else
    /// of the highest below it.
    pub fn level_after(&self, point: DVec2, height: f64) -> Option<i32> {
        let (point, height, rules) = (self.to_steps(point), height / self.rules.unit, &self.rules);
        let find = |heights: [f64; 2], within: f64| {
            let rank = |foot: &Foot| (foot.gap.max(TOUCH), (foot.point.z - height).abs());
            self.best_foot(point, heights, within, |it| {
                (heights[0]..=heights[1]).contains(&it.point.z).then(|| rank(it))
            })
        };
        let beside = find([height - rules.step, height + rules.step], rules.height / 2.0);
        Some(beside.or_else(|| find([f64::NEG_INFINITY, height], 0.0))?.level)
    }

    /// The level whose floor is nearest to a point in space.
    pub fn nearest_level(&self, point: DVec2, height: f64) -> Option<i32> {
        let point = self.to_steps(point).extend(height / self.rules.unit);
        let rank = |foot: &Foot| Some((foot.point.distance(point), f64::from(foot.level)));
        Some(self.best_foot(point.truncate(), ANY_HEIGHT, f64::INFINITY, rank)?.level)
    }

    /// Adds the points of (distance, height) at which a level's floor changes its slope between `a` and `b`.
    pub fn add_bends(&self, a: DVec2, b: DVec2, level: i32, profile: &mut Vec<DVec2>) {
        // It looks a little beyond both ends, either of which may be on the very edge of a step.
        let beyond = (b - a).normalize_or_zero() * (OVERRUN * self.rules.unit);
        let (a, b, mut bends) = (a - beyond, b + beyond, SmallVec::<[Bend; 32]>::new());
        let (from, to, overrun) = (self.to_steps(a), self.to_steps(b), beyond.length());
        if !self.atlas.get().is_some_and(|atlas| atlas.bends(level, from, to, |bend| bends.push(bend))) {
            bends.clear();
            self.index.along(from, to, |cell| {
                let cell = &self.cells[cell];
                let is_wanted = |sheet: u32| cell.levels[sheet as usize] == Some(level);
                cell.tile().relief.bends(from, to, is_wanted, |bend| bends.push(bend));
            });
        }
        // No share is negative, so their bits sort as they do.
        bends.sort_unstable_by_key(|bend| bend.share.to_bits());
        let (length, brief) = (a.distance(b), BRIEF / from.distance(to));
        for together in bends.chunk_by(|a, b| f64::from(b.share - a.share) <= brief) {
            let [first, last] = [0, together.len() - 1].map(|at| f64::from(together[at].share));
            let distance = (first * length - overrun).min(length - 2.0 * overrun).max(0.0);
            // Rounding leaves slivers at a step, in no sure order, and each would count as a step down and up.
            // At an end of the line, whose own height the profile has, only the side away from that end counts.
            let is_inner = [first > brief, last < 1.0 - brief];
            let count = together.iter().map(|bend| bend.heights.iter().flatten().count()).sum::<usize>();
            if count > 2 || (count > 1 && is_inner != [true; 2]) {
                let beside = [first - brief / 2.0, last + brief / 2.0].into_iter().zip(is_inner).filter(|it| it.1);
                let heights = beside.filter_map(|(share, _)| self.height_at(a.lerp(b, share), level));
                profile.extend(heights.map(|height| DVec2::new(distance, height)));
                continue;
            }
            for side in 0..2 {
                let height = together.iter().filter_map(|bend| bend.heights[side]).reduce(f64::max);
                profile.extend(height.map(|height| DVec2::new(distance, height * self.rules.unit)));
            }
        }
    }

    /// The triangles of a level's floor that may meet a box.
    pub fn facets(&self, level: i32, window: Bounds) -> Vec<[DVec3; 3]> {
        let (window, mut facets) = (Bounds::of([window.min, window.max].map(|it| self.to_steps(it))), Vec::new());
        self.treads(window, ANY_HEIGHT, |own, tread| {
            let corner = |at: DVec2| self.rules.to_plane(at).extend(tread.plane.at(at) * self.rules.unit);
            facets.extend((own == level).then(|| tread.plan.map(corner)));
        });
        facets
    }

    /// For each level that has floor in `window` between two heights, all of that window but this floor. Both are on
    /// the lattice.
    pub fn outside_span(&self, window: Bounds, span: [f64; 2]) -> Vec<(i32, Vec<Ring>)> {
        let (window, noise) = (window.grown(2.0 * TOUCH), self.rules.noise);
        let span = [span[0] / self.rules.unit - noise, span[1] / self.rules.unit + noise];
        let mut by_level = BTreeMap::<i32, Vec<Ring>>::new();
        self.treads(window, span, |level, tread| {
            let part = within(&tread.plan, |at| tread.plane.at(tread.plan[at]), span);
            by_level.entry(level).or_default().push(part.to_vec());
        });
        // Growing the floor closes the gaps that rounding leaves in it.
        let outside =
            |floor: &[Ring]| boolean::difference(&[window.corners().to_vec()], &grow(boolean::union(floor), TOUCH));
        by_level.into_iter().map(|(level, floor)| (level, outside(&floor))).collect()
    }
}
