//! What a search is looking for, and a lower bound on the cost of getting there.

use glam::DVec2;
use smallvec::SmallVec;

use super::sweep::Cone;
use crate::geometry::nearest_on_segment;
use crate::mesh::{Mesh, Place, PolygonId};

/// Past this many beacons, measuring to each costs more than it saves.
const MOST_BEACONS: usize = 8;

/// A point that a path may make for, and the least that the rest costs from there.
#[derive(Clone, Copy)]
struct Beacon {
    point: DVec2,
    level: i32,
    rest: f64,
}

/// The goals of a search, and the entrances of links.
pub(super) struct Targets<'a> {
    /// Each goal's lattice point.
    pub goals: SmallVec<[DVec2; 1]>,
    /// Each goal's index under every polygon that it touches, sorted. Goals that are cut off are left out.
    pub by_polygon: SmallVec<[(PolygonId, u32); 4]>,
    pub entrances: &'a [(PolygonId, u32)],
    /// The polygon of the one goal, where there is nothing else to look for.
    only: Option<u32>,
    /// A bit for each polygon id modulo 64 that has a target.
    filter: u64,
    beacons: SmallVec<[Beacon; 2]>,
    /// The least cost through the targets that have no beacon.
    elsewhere: f64,
}

impl<'a> Targets<'a> {
    pub fn new(mesh: &'a Mesh, from: Place, goals: &[Place]) -> Self {
        let (points, by_polygon, beacons) = Default::default();
        let (entrances, elsewhere) = (mesh.entrances(), f64::INFINITY);
        let mut targets = Self { goals: points, by_polygon, entrances, only: None, filter: 0, beacons, elsewhere };
        let mut beacons = SmallVec::new();
        for (index, &goal) in (0..).zip(goals) {
            let goal = mesh.pin(goal);
            targets.goals.push(goal.point);
            if mesh.reaches(from.polygon, goal.polygon) {
                targets.by_polygon.extend(mesh.touching(goal).into_iter().map(|polygon| (polygon, index)));
                beacons.push(Beacon { point: goal.point, level: mesh.level(goal.polygon), rest: 0.0 });
                targets.only = (goals.len() == 1 && entrances.is_empty()).then_some(goal.polygon.0);
            }
        }
        targets.by_polygon.sort_unstable();
        targets.filter = targets.by_polygon.iter().chain(entrances).fold(0, |bits, it| bits | 1 << (it.0.0 % 64));
        targets.add(beacons);
        targets.add_links(mesh);
        targets
    }

    fn add(&mut self, beacons: SmallVec<[Beacon; 2]>) {
        if beacons.len() <= MOST_BEACONS {
            self.beacons.extend(beacons);
        } else {
            self.elsewhere = beacons.iter().fold(self.elsewhere, |least, beacon| least.min(beacon.rest));
        }
    }

    /// Adds a beacon at each link that might beat walking.
    fn add_links(&mut self, mesh: &Mesh) {
        let on_foot = |place: Place| self.estimate_from(place.point, mesh.level(place.polygon));
        let last_leg = mesh.links().iter().map(|link| link.cost + on_foot(link.to)).fold(f64::INFINITY, f64::min);
        let beacons = mesh.links().iter().filter_map(|link| {
            let rest = link.cost + on_foot(link.to).min(last_leg);
            let beacon = Beacon { point: link.from.point, level: mesh.level(link.from.polygon), rest };
            (rest < on_foot(link.from)).then_some(beacon)
        });
        self.add(beacons.collect());
    }

    #[inline(always)]
    pub fn may_be_in(&self, polygon: PolygonId) -> bool {
        self.filter >> (polygon.0 % 64) & 1 != 0
    }

    /// Whether any target is in the `count` polygons from `first` on.
    #[inline(always)]
    pub fn any_among(&self, first: u32, count: u32) -> bool {
        match self.only {
            Some(polygon) => polygon.wrapping_sub(first) < count,
            None => [&self.by_polygon[..], self.entrances].iter().any(|list| !among(list, first, count).is_empty()),
        }
    }

    /// No more than the cost from a point.
    #[inline]
    pub fn estimate_from(&self, point: DVec2, level: i32) -> f64 {
        let beacons = self.beacons.iter().filter(|beacon| beacon.level == level);
        beacons.fold(self.elsewhere, |least, beacon| lesser(least, point.distance(beacon.point) + beacon.rest))
    }

    /// No more than the cost from `eye` through a cone, whose window has these `ends` as seen from the eye.
    #[inline(always)]
    pub fn estimate_through(&self, eye: DVec2, level: i32, cone: &Cone, ends: [DVec2; 2]) -> f64 {
        let window = ends[1] - ends[0];
        let depth = ends[0].perp_dot(window);
        let on_window = |direction: DVec2| direction * (depth / direction.perp_dot(window));
        let mut least = self.elsewhere;
        if least < f64::INFINITY {
            least += nearest_on_segment(DVec2::ZERO, on_window(cone.right), on_window(cone.left)).length();
        }
        for beacon in self.beacons.iter().filter(|beacon| beacon.level == level) {
            // A target on the near side of the window is as far as its mirror image.
            let mut target = beacon.point - eye;
            let nearness = window.perp_dot(target - ends[0]);
            if nearness > 0.0 {
                target -= window.perp() * (2.0 * nearness / window.length_squared());
            }
            let is_right = cone.right.perp_dot(target) < 0.0;
            let distance = if is_right || cone.left.perp_dot(target) > 0.0 {
                let bend = on_window(if is_right { cone.right } else { cone.left });
                bend.length() + bend.distance(target)
            } else {
                target.length()
            };
            least = lesser(least, distance + beacon.rest);
        }
        least
    }
}

/// `f64::min` without its care for NaN.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

/// The entries of a sorted list for the `count` polygons from `first` on.
#[inline]
pub(super) fn among(list: &[(PolygonId, u32)], first: u32, count: u32) -> &[(PolygonId, u32)] {
    let list = &list[list.partition_point(|entry| entry.0.0 < first)..];
    &list[..list.partition_point(|entry| entry.0.0 - first < count)]
}
