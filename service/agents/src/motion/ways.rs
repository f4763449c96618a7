//! The different ways between two places.
//!
//! Each way but the best is the shortest through some corner that it bends round. That makes it taut, so it differs from
//! the others by the side on which it passes an obstacle, and not by a needless swerve.

use glam::DVec2;
use navgen::mesh::{Corner, Mesh, Place};
use navgen::{Navigator, Route};
use rustc_hash::FxHashSet;

use crate::navigation::Spot;
use crate::vector::nearest_on;

/// A way costs at most this many times the best.
pub(super) const LONGEST: f64 = 1.5;
const MOST_WAYS: usize = 4;
/// The most polygons that are looked through for corners.
const MOST_POLYGONS: usize = 4096;
/// The most corners that are tried, where all share two searches and where each needs its own.
const MOST_CORNERS: [usize; 2] = [512, 32];

/// One way.
pub(super) struct Way {
    /// The corner that makes it differ from the best. None for that one.
    pub via: Option<Spot>,
    pub cost: f64,
    legs: Vec<[DVec2; 2]>,
}

impl Way {
    fn new(via: Option<Spot>, routes: &[&Route]) -> Self {
        let legs = routes.iter().flat_map(|route| route.stops.windows(2)).map(|leg| [leg[0].point, leg[1].point]);
        Self { via, cost: routes.iter().map(|route| route.cost).sum(), legs: legs.collect() }
    }

    /// How near it comes to a point.
    pub fn distance(&self, point: DVec2) -> f64 {
        self.legs.iter().map(|&leg| distance_to(leg, point)).fold(f64::INFINITY, f64::min)
    }
}

/// The cheapest first. Each strays by more than `apart` from those before it.
pub(super) fn ways(navigator: &Navigator, [start, goal]: [Place; 2], apart: f64, work: &mut u64) -> Vec<Way> {
    let Some(best) = navigator.route(start, &[goal]) else { return Vec::new() };
    *work += best.work;
    let (mesh, bound, mut ways) = (navigator.mesh(), LONGEST * best.cost, vec![Way::new(None, &[&best])]);
    let mut corners = corners_between(mesh, [start, goal], bound / navigator.least_multiplier(), work);
    corners.retain(|corner| ways[0].distance(corner.place.point) > apart);
    let stride = corners.len().div_ceil(MOST_CORNERS[usize::from(!navigator.shares_searches())]).max(1);
    let corners: Vec<_> = corners.into_iter().step_by(stride).collect();
    let places: Vec<_> = corners.iter().map(|corner| corner.place).collect();
    let [back, onwards] = [start, goal].map(|end| navigator.routes_to(&places, end));
    *work += back.iter().chain(&onwards).flatten().map(|route| route.work).sum::<u64>();

    let taut = corners.iter().zip(back.iter().zip(&onwards)).filter_map(|(corner, (back, onwards))| {
        let routes = [back.as_ref()?, onwards.as_ref()?];
        let is_fit = routes[0].cost + routes[1].cost <= bound && bends_round(corner, routes)?;
        is_fit.then(|| Way::new(Some(Spot::of(corner.place, mesh)), &routes))
    });
    let mut taut: Vec<_> = taut.collect();
    taut.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    for way in taut {
        let differs = way.via.is_some_and(|via| ways.iter().all(|other| other.distance(via.point) > apart));
        if differs && ways.len() < MOST_WAYS {
            ways.push(way);
        }
    }
    ways
}

/// The corners that a walk of `length` between two places could pass.
fn corners_between(mesh: &Mesh, [start, goal]: [Place; 2], length: f64, work: &mut u64) -> Vec<Corner> {
    let is_near = |leg: [DVec2; 2]| distance_to(leg, start.point) + distance_to(leg, goal.point) <= length;
    let (mut polygons, mut corners, mut done) = (vec![start.polygon, goal.polygon], Vec::new(), 0);
    polygons.dedup();
    let mut seen: FxHashSet<_> = polygons.iter().copied().collect();
    while let Some(&polygon) = polygons.get(done).filter(|_| done < MOST_POLYGONS) {
        corners.extend(mesh.corners_of(polygon).filter(|corner| is_near([corner.place.point; 2])));
        let portals = mesh.edges(polygon).filter(|edge| is_near([edge.from, edge.to])).filter_map(|edge| edge.twin);
        polygons.extend(portals.map(|twin| mesh.polygon_of(twin)).filter(|&beyond| seen.insert(beyond)));
        done += 1;
    }
    *work += done as u64;
    corners
}

/// Whether a corner's wall lies in the angle between two routes that leave it.
fn bends_round(corner: &Corner, routes: [&Route; 2]) -> Option<bool> {
    let towards = |point: DVec2| (point - corner.place.point).normalize_or_zero();
    let (one, other) = (towards(routes[0].stops.get(1)?.point), towards(routes[1].stops.get(1)?.point));
    let (wall, turn) = (towards(corner.walls[0]) + towards(corner.walls[1]), one.perp_dot(other));
    Some(turn * one.perp_dot(wall) > 0.0 && turn * wall.perp_dot(other) > 0.0)
}

fn distance_to(leg: [DVec2; 2], point: DVec2) -> f64 {
    point.distance(nearest_on(leg, point))
}
