//! Levels as floors in space: which floor a point is on, whether two spots share one, and how far apart they are.
//!
//! Level numbers say little where a map has joins, so two that differ do not show that a floor lies between.

use glam::{DVec2, DVec3};
use navgen::{Bounds, Navigator};

use crate::line_of_sight::{can_touch, may_share_floor, walk_straight};
use crate::navigation::{Navigation, Spot};
use crate::triggers::Whereabouts;

/// The level of a goal that has no floor at its height, and so cannot be reached.
pub(crate) const NO_FLOOR: i32 = i32::MIN;

/// A floor as a client names it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Floor {
    Level(i32),
    Height(f64),
}

impl Floor {
    /// A height counts before a level.
    pub fn of(level: i32, height: Option<f64>) -> Self {
        height.map_or(Self::Level(level), Self::Height)
    }

    /// The same, where neither need be given.
    pub fn given(level: Option<i32>, height: Option<f64>) -> Option<Self> {
        height.map(Self::Height).or(level.map(Self::Level))
    }

    /// That of one of a list's points, if each has its own.
    pub fn in_list(levels: Option<&[i32]>, heights: Option<&[f64]>, index: usize) -> Option<Self> {
        Self::given(levels.and_then(|all| all.get(index)).copied(), heights.and_then(|all| all.get(index)).copied())
    }

    /// Where a body at a point stands, unless no floor is at its height.
    pub fn spot_at(self, point: DVec2, navigator: &Navigator) -> Option<Spot> {
        let (point, level) = match self {
            Self::Level(level) => navigator.site_of(point, level, None, None)?,
            Self::Height(height) => navigator.site_of(point, 0, Some(height), None)?,
        };
        Some(Spot { point, level })
    }
}

impl Navigation {
    /// The ground's height, on a map with heights.
    #[inline]
    pub fn height(&self, spot: Spot) -> Option<f64> {
        self.world.height_at(spot.point, spot.level)
    }

    /// A spot at the ground's height, or at 0 on a map with no heights.
    #[inline]
    pub fn in_space(&self, spot: Spot) -> DVec3 {
        spot.point.extend(self.height(spot).unwrap_or(0.0))
    }

    /// A spot as triggers need it.
    pub fn whereabouts(&self, spot: Spot) -> Whereabouts {
        Whereabouts { point: spot.point, level: spot.level, height: self.height(spot).unwrap_or(0.0) }
    }

    /// The distance in space.
    #[inline]
    pub fn distance(&self, from: Spot, to: Spot) -> f64 {
        self.in_space(from).distance(self.in_space(to))
    }

    /// Whether the floor of one spot goes straight on to the other, walls aside.
    #[inline]
    pub fn share_floor(&self, from: Spot, to: Spot) -> bool {
        // A join may be drawn on past where it holds, so between floors that lie over each other only a ray can tell.
        from.level == to.level
            || (may_share_floor(&self.touch, from, to)
                && (!self.are_stacked(from, to) || can_touch(self, from, to, 0.0)))
    }

    /// The same, or whether joins within `range` of the first lead to the other's level, as stairs round a corner do.
    pub fn share_floor_within(&self, from: Spot, to: Spot, range: f64) -> bool {
        self.share_floor(from, to) || self.levels_around(from, range).any(|level| level == to.level)
    }

    /// Whether a sound that is near enough carries between two spots. With no heights to go by, it reaches the next
    /// levels, and the joined ones that lie beside its own.
    pub fn within_earshot(&self, from: Spot, to: Spot) -> bool {
        let are_joined = || self.touch.surface_of(from.level) == self.touch.surface_of(to.level);
        from.level.abs_diff(to.level) <= 1
            || self.world.has_heights()
            || (are_joined() && (!self.are_stacked(from, to) || self.share_floor(from, to)))
    }

    /// The spot of something that need not stand on a floor, such as a player who jumps or a noise.
    pub fn spot_near(&self, point: DVec2, floor: Floor) -> Spot {
        let level = match floor {
            Floor::Level(level) => self.unhindered.level_of(point, level, None, Some(self.meter)).unwrap_or(level),
            Floor::Height(height) => {
                let underfoot = self.unhindered.level_at(point, height, Some(self.meter));
                underfoot.unwrap_or_else(|| self.world.nearest_level(point, height))
            }
        };
        Spot { point, level }
    }

    /// A point on the floor that goes on from a spot, if that floor comes `within` some distance of it.
    pub fn floor_ahead(&self, from: Spot, point: DVec2, within: f64) -> Option<Spot> {
        let start = self.touch.locate(from.point, from.level);
        if let Some(end) = start.and_then(|start| walk_straight(&self.touch, start, point)) {
            return Some(Spot { point, level: self.touch.level(end.polygon) });
        }
        let round_corner = self.levels_around(from, from.point.distance(point) + self.meter);
        self.nearest_floor(from, point, within, [from.level].into_iter().chain(round_corner))
    }

    /// A point that is given with no floor, for something that comes from a spot. It keeps its level on a map with no
    /// joins, and otherwise follows the floor.
    pub fn follow_floor(&self, from: Spot, point: DVec2) -> Spot {
        let elsewhere = || {
            let (levels, surface) = (self.world.levels().iter().copied(), self.touch.surface_of(from.level));
            self.nearest_floor(from, point, self.meter, levels.filter(|&level| self.touch.surface_of(level) == surface))
        };
        let found = self.touch.has_joins().then(|| self.floor_ahead(from, point, self.meter).or_else(elsewhere));
        found.flatten().unwrap_or(Spot { point, ..from })
    }

    /// Whether either of two spots on different levels has the other's floor over or under it.
    fn are_stacked(&self, one: Spot, other: Spot) -> bool {
        self.touch.has_floor_at(one.point, other.level) || self.touch.has_floor_at(other.point, one.level)
    }

    /// The other levels that joins within `range` of a spot lead to.
    fn levels_around(&self, spot: Spot, range: f64) -> impl Iterator<Item = i32> {
        self.touch.levels_beyond(spot.level, Bounds::around(spot.point, range))
    }

    /// Of some levels, the one whose floor is nearest to a point, and of those the most like that of `from`.
    fn nearest_floor(&self, from: Spot, point: DVec2, within: f64, levels: impl Iterator<Item = i32>) -> Option<Spot> {
        let height = self.in_space(from).z;
        let ranked = levels.filter_map(|level| {
            let place = self.touch.nearest(point, level, within)?;
            let spot = Spot { point, level: self.touch.level(place.polygon) };
            // Distances are never negative, so their bits sort as they do.
            let [gap, climb] = [place.point.distance(point), (self.in_space(spot).z - height).abs()].map(f64::to_bits);
            Some((gap, spot.level != from.level, climb, spot.level.abs_diff(from.level), spot.level))
        });
        ranked.min().map(|(.., level)| Spot { point, level })
    }
}
