//! Finding points on the mesh, and moving points onto it.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use super::{Bounds, Edge, EdgeId, Mesh, Place, PolygonId};
use crate::bake::NONE;
use crate::geometry::{nearest_on_segment, orient, segment_distance};
use crate::lattice::ROUNDER;

/// The part of the tolerance that locating uses. The rest is left for rays that start from what it finds.
const LOCATE_SHARE: f64 = 0.75;
/// Past this many polygons, a walk remembers them in a set rather than a list.
const SHORT_WALK: usize = 32;

impl Mesh {
    /// The place of a point that is in free space, or outside it by no more than rounding.
    #[inline]
    pub fn locate(&self, point: DVec2, level: i32) -> Option<Place> {
        let polygon = self.polygon_at(point, level, false).or_else(|| {
            Some(self.nearest_wall(point, level, LOCATE_SHARE * self.tolerance(), |_| true, |_| true)?.polygon)
        });
        Some(Place { point, polygon: polygon.or_else(|| self.polygon_over_join(point, level))? })
    }

    /// The polygon of a point that is only just across a join. Each mesh draws a join through vertices of its own, so a
    /// point on one's border may be over another's.
    #[cold]
    fn polygon_over_join(&self, point: DVec2, level: i32) -> Option<PolygonId> {
        let (joins, frame) = (&self.bake.layout.joins, self.frame());
        joins.within(level, Bounds::around(frame.to_lattice(point), joins.reach + 1.0)).next()?;
        let border = self.nearest_wall(point, level, 2.0 * joins.reach * frame.step, |_| true, |_| true)?;
        let ray = self.raycast(border, point);
        Some(ray.end.polygon).filter(|&polygon| ray.normal.is_none() && self.level(polygon) != level)
    }

    /// Every place that [`locate`](Self::locate) might give. They differ where obstacles touch, and on a wall of no width.
    pub(crate) fn places_at(&self, point: DVec2, level: i32) -> SmallVec<[Place; 4]> {
        let within = LOCATE_SHARE * self.tolerance();
        let near = self.polygons_in(level, Bounds::around(point, within));
        let holding = near.filter(|&polygon| self.clamp(polygon, point).distance(point) <= within);
        holding.map(|polygon| Place { point, polygon }).collect()
    }

    /// The nearest point of free space, if it is no further than `within`.
    pub fn nearest(&self, point: DVec2, level: i32, within: f64) -> Option<Place> {
        self.locate(point, level).or_else(|| self.nearest_wall(point, level, within, |_| true, |_| true))
    }

    /// As [`nearest`](Self::nearest), but a point that is free in `walls` does not jump over one of them.
    pub(crate) fn snap(&self, point: DVec2, level: i32, within: f64, walls: Option<&Self>) -> Option<Place> {
        self.locate(point, level).or_else(|| {
            let start = walls.and_then(|walls| Some((walls, walls.locate(point, level)?)));
            let is_in_view = |end| start.is_none_or(|(walls, start)| walls.raycast(start, end).normal.is_none());
            self.nearest_wall(point, level, within, |_| true, is_in_view)
        })
    }

    /// The nearest point on `level` that can be reached from `from`.
    pub(crate) fn nearest_reachable(&self, from: PolygonId, point: DVec2, level: i32) -> Option<Place> {
        let islands = self.links.islands_from(self.island(from));
        let is_reachable = |island| islands.contains(&island);
        let here = self.locate(point, level).filter(|place| is_reachable(self.island(place.polygon)));
        here.or_else(|| self.nearest_wall(point, level, f64::INFINITY, is_reachable, |_| true))
    }

    /// Whether a level has floor at a point: free space, or space under a shut door.
    #[inline]
    pub fn has_floor_at(&self, point: DVec2, level: i32) -> bool {
        self.polygon_at(point, level, true).is_some()
    }

    /// The polygon that holds the point, counting shut ones if asked.
    #[inline]
    pub(crate) fn polygon_at(&self, point: DVec2, level: i32, even_shut: bool) -> Option<PolygonId> {
        let slot = self.bake.tiling.slot(level, self.bake.tiling.tile_at(self.frame().to_lattice(point)))?;
        let view = &self.views[slot];
        if view.sides.is_empty() {
            return None;
        }
        let near = view.tile.locator.at(point).iter().map(|&polygon| polygon as usize);
        let mut holding = near.filter(|&polygon| self.holds(PolygonId(self.id(slot, polygon)), point));
        holding.find(|&polygon| even_shut || view.is_open(polygon)).map(|polygon| PolygonId(self.id(slot, polygon)))
    }

    /// Whether a point is in a polygon or on its border.
    #[inline]
    pub fn holds(&self, polygon: PolygonId, point: DVec2) -> bool {
        self.all_sides(polygon, |from, to| orient(from, to, point) >= 0.0)
    }

    /// Whether a point is inside a polygon by more than about `margin`.
    #[inline]
    pub(crate) fn holds_well(&self, polygon: PolygonId, point: DVec2, margin: f64) -> bool {
        self.all_sides(polygon, |from, to| orient(from, to, point) > margin * (to - from).abs().element_sum())
    }

    /// Whether the ends of each side pass a test. It tries them all, as where to stop would be a coin toss.
    #[inline(always)]
    pub(crate) fn all_sides(&self, polygon: PolygonId, test: impl Fn(DVec2, DVec2) -> bool) -> bool {
        let sides = self.sides(polygon).1;
        let (mut from, mut is_passed) = (sides[sides.len() - 1].from, true);
        for side in sides {
            is_passed &= test(std::mem::replace(&mut from, side.from), side.from);
        }
        is_passed
    }

    /// As [`Frame::rounded`](crate::source::Frame::rounded) for a point on the map, with no call into the maths library.
    #[inline]
    pub(crate) fn rounded(&self, point: DVec2) -> DVec2 {
        let raised = self.frame().to_lattice(point) + 0.5;
        let nearest = raised + ROUNDER - ROUNDER;
        self.frame().to_plane(nearest - DVec2::select(nearest.cmpgt(raised), DVec2::ONE, DVec2::ZERO))
    }

    /// The polygons of a level that may meet the box, once each.
    pub fn polygons_in(&self, level: i32, bounds: Bounds) -> impl Iterator<Item = PolygonId> + use<> {
        self.polygons_of_islands_in(level, bounds, |_| true).into_iter()
    }

    fn polygons_of_islands_in(&self, level: i32, bounds: Bounds, is_wanted: impl Fn(u32) -> bool) -> Vec<PolygonId> {
        let mut polygons = Vec::new();
        for slot in self.bake.slots_in(level, self.frame().bounds_to_lattice(bounds)) {
            let (tile, islands) = (&self.views[slot].tile, self.islands_of(&self.views[slot]));
            let counts = |zone: usize| {
                islands[zone] != NONE && tile.zones[zone].bounds.overlaps(bounds) && is_wanted(islands[zone])
            };
            if (0..islands.len()).any(counts) {
                let near = tile.locator.within(bounds).map(|polygon| polygon as usize);
                let wanted = near.filter(|&polygon| counts(tile.polygons[polygon].zone as usize));
                polygons.extend(wanted.map(|polygon| PolygonId(self.id(slot, polygon))));
            }
        }
        polygons.sort_unstable();
        polygons.dedup();
        polygons
    }

    /// The nearest acceptable point on the edge of a level's wanted islands, or on a wall that is across its joins from
    /// the point. It is looked for in ever larger boxes.
    fn nearest_wall(
        &self,
        point: DVec2,
        level: i32,
        within: f64,
        is_wanted: impl Fn(u32) -> bool,
        is_acceptable: impl Fn(DVec2) -> bool,
    ) -> Option<Place> {
        let whole = self.frame().bounds_to_plane(self.frame().window());
        let gap = whole.distance(point);
        let mut beyond_gap = self.frame().span() / 1024.0;
        loop {
            let is_last = gap + beyond_gap >= within || beyond_gap > whole.size().length();
            let reach = if is_last { within } else { gap + beyond_gap };
            let mut candidates = Vec::new();
            let near = Bounds::around(point, reach);
            let levels = self.levels_within(level, near);
            for polygon in levels.into_iter().flat_map(|level| self.polygons_of_islands_in(level, near, &is_wanted)) {
                let leaves_level = |twin: EdgeId| self.level(polygon) == level && self.view(twin.0).0.level != level;
                let walls = self.edges(polygon).filter(|edge| edge.twin.is_none_or(leaves_level));
                let feet = walls.map(|wall| self.foot(point, &wall)).map(|foot| (foot.distance(point), foot));
                candidates.extend(feet.filter(|foot| foot.0 <= reach).map(|(far, foot)| (far, foot, polygon)));
            }
            candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
            let found = candidates.into_iter().find(|&(_, foot, polygon)| {
                self.may_lead_to(point, level, foot, self.level(polygon)) && is_acceptable(foot)
            });
            if found.is_some() || is_last {
                return found.map(|(_, point, polygon)| Place { point, polygon });
            }
            beyond_gap *= 2.0;
        }
    }

    /// The point of a wall that is nearest to `point`, taking the wall where the user put it.
    fn foot(&self, point: DVec2, wall: &Edge) -> DVec2 {
        nearest_on_segment(point, self.frame().tidy(wall.from), self.frame().tidy(wall.to))
    }

    /// The point of a polygon that is nearest to `point`.
    pub(crate) fn clamp(&self, polygon: PolygonId, point: DVec2) -> DVec2 {
        let outside = self.edges(polygon).filter(|edge| orient(edge.from, edge.to, point) < 0.0);
        let feet = outside.map(|edge| nearest_on_segment(point, edge.from, edge.to));
        feet.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    }

    /// A lattice point by the place that is truly inside the mesh. Tests of sides are exact from there.
    #[inline]
    pub(crate) fn pin(&self, place: Place) -> Place {
        let point = self.rounded(place.point);
        if self.holds(place.polygon, point) { Place { point, ..place } } else { self.pin_by_search(place) }
    }

    #[cold]
    fn pin_by_search(&self, place: Place) -> Place {
        let (point, step) = (self.clamp(place.polygon, place.point), self.frame().step);
        let mut polygons = Vec::new();
        self.walk(
            place.polygon,
            |edge| segment_distance(point, edge.from, edge.to) <= 3.0 * step,
            |it| polygons.push(it),
        );
        let center = self.frame().rounded(point);
        let offsets = (-2..=2).flat_map(|x| (-2..=2).map(move |y| DVec2::new(x.into(), y.into())));
        let inside = offsets.map(|offset| center + offset * step).filter_map(|point| {
            Some(Place { point, polygon: *polygons.iter().find(|&&polygon| self.holds(polygon, point))? })
        });
        // The tip of a very sharp wedge holds no lattice point but its vertex.
        let vertices = self.edges(place.polygon).map(|edge| Place { point: edge.from, ..place });
        let by_distance = |a: &Place, b: &Place| a.point.distance(point).total_cmp(&b.point.distance(point));
        inside.chain(vertices).min_by(by_distance).unwrap_or(place)
    }

    /// The polygons that a pinned place is in or on the border of, its own first.
    #[inline]
    pub(crate) fn touching(&self, pinned: Place) -> SmallVec<[PolygonId; 4]> {
        let is_between = |from: DVec2, to: DVec2| {
            let (a, b) = (from - pinned.point, to - pinned.point);
            a.perp_dot(b) == 0.0 && a.dot(b) <= 0.0
        };
        if self.all_sides(pinned.polygon, |from, to| !is_between(from, to)) {
            return smallvec![pinned.polygon];
        }
        let mut polygons = SmallVec::new();
        self.walk(pinned.polygon, |edge| is_between(edge.from, edge.to), |polygon| polygons.push(polygon));
        polygons
    }

    /// Visits the walls that come within `distance` of a place, but for those that are behind other walls.
    pub fn walls_near(&self, place: Place, distance: f64, mut visit: impl FnMut(Edge)) {
        let is_near = |edge: &Edge| {
            nearest_on_segment(place.point, edge.from, edge.to).distance_squared(place.point) <= distance * distance
        };
        self.walk(place.polygon, is_near, |polygon| {
            self.edges(polygon).filter(|edge| edge.twin.is_none() && is_near(edge)).for_each(&mut visit);
        });
    }

    /// Visits, once each, the polygons that can be walked to across the edges that `crosses` allows.
    #[inline]
    pub(super) fn walk(&self, start: PolygonId, crosses: impl Fn(&Edge) -> bool, mut visit: impl FnMut(PolygonId)) {
        let mut found: SmallVec<[PolygonId; SHORT_WALK]> = smallvec![start];
        let (mut later, mut at) = (rustc_hash::FxHashSet::default(), 0);
        while let Some(&polygon) = found.get(at) {
            visit(polygon);
            at += 1;
            for twin in self.edges(polygon).filter_map(|edge| edge.twin.filter(|_| crosses(&edge))) {
                let next = self.polygon_of(twin);
                let is_early = found[..found.len().min(SHORT_WALK)].contains(&next);
                if !is_early && (found.len() < SHORT_WALK || later.insert(next)) {
                    found.push(next);
                }
            }
        }
    }
}
