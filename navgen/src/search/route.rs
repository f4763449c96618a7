//! A way across a mesh, as a search gives it.

use glam::DVec2;

use crate::geometry::{nearest_on_segment, orient};
use crate::mesh::{EdgeId, Mesh, Place};

/// A point on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stop {
    /// Where it is, in the plane.
    pub point: DVec2,
    /// Its level. On a join that is either of the two, and a route has no stop where it only crosses one.
    pub level: i32,
    /// The index in [`Mesh::links`] of the link that leads from here to the next stop.
    pub link: Option<u32>,
}

impl Stop {
    #[inline]
    pub(crate) fn at(mesh: &Mesh, place: Place) -> Self {
        Self { point: place.point, level: mesh.level(place.polygon), link: None }
    }

    pub(super) fn at_corner(mesh: &Mesh, corner: EdgeId) -> Self {
        Self { point: mesh.frame().tidy(mesh.origin(corner.0)), level: mesh.level(mesh.polygon_of(corner)), link: None }
    }
}

/// A way from a place to a goal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// From the start to the goal.
    pub stops: Vec<Stop>,
    /// With terrain and links.
    pub cost: f64,
    /// The index of the goal that it ends at.
    pub goal: usize,
    /// The steps that the search took. It depends on nothing but the map and the question.
    pub work: u64,
}

impl Route {
    /// A route through these stops where every unit of length costs 1.
    pub(crate) fn on_plain_ground(mesh: &Mesh, stops: Vec<Stop>) -> Self {
        let mut route = Self { stops, cost: 0.0, goal: 0, work: 0 };
        route.drop_needless_stops(mesh);
        let links = route.stops.iter().filter_map(|stop| stop.link);
        route.cost = links.fold(route.length(), |cost, link| cost + mesh.links()[link as usize].cost);
        route
    }

    /// The distance walked, without links.
    pub fn length(&self) -> f64 {
        let legs = self.stops.windows(2).filter(|leg| leg[0].link.is_none());
        legs.fold(0.0, |length, leg| length + leg[0].point.distance(leg[1].point))
    }

    /// Drops repeated stops, and bends that only rounding made. The ends of the route and of its links stay put.
    pub(crate) fn drop_needless_stops(&mut self, mesh: &Mesh) {
        let same = (1.5 * mesh.tolerance()).powi(2);
        let (stops, mut kept) = (&mut self.stops, 0);
        for index in 1..stops.len() {
            let (last, stop) = (stops[kept], stops[index]);
            let is_free = kept > 0 && last.link.is_none() && stops[kept - 1].link.is_none();
            let is_fixed = stop.link.is_some() || index + 1 == stops.len();
            let is_close = last.link.is_none() && last.point.distance_squared(stop.point) <= same;
            let is_straight = || is_straight(mesh, [stops[kept - 1].point, last.point, stop.point]);
            if is_close && !is_fixed {
                // The two corners at the end of a wall of no width are one.
                if is_free {
                    stops[kept].point = mesh.frame().tidy(last.point.midpoint(stop.point));
                }
                continue;
            }
            let replaces = if is_free { is_close || is_straight() } else { is_close && last.point == stop.point };
            kept += usize::from(!replaces);
            stops[kept] = stop;
        }
        stops.truncate(kept + 1);
    }

    /// Adds a stop wherever a join is crossed, and gives each stop the level of the leg that leaves it.
    pub(crate) fn stop_at_joins(&mut self, mesh: &Mesh) {
        if !mesh.has_joins() {
            return;
        }
        let mut stops = Vec::with_capacity(self.stops.len() + 8);
        for leg in self.stops.windows(2) {
            let first = stops.len();
            stops.push(leg[0]);
            if leg[0].link.is_none() {
                mesh.level_changes([leg[0].point, leg[1].point], [leg[0].level, leg[1].level], |point, level| {
                    match point {
                        Some(point) => stops.push(Stop { point, level, link: None }),
                        None => stops[first].level = level,
                    }
                });
            }
        }
        stops.extend(self.stops.last());
        self.stops = stops;
    }
}

/// Whether only rounding makes a bend at the second of three points.
#[inline]
pub(super) fn is_straight(mesh: &Mesh, [before, bend, after]: [DVec2; 3]) -> bool {
    let straight = (mesh.tolerance() / 4.0).powi(2);
    // The first test is only quicker than the second.
    orient(before, after, bend).powi(2) <= 4.0 * straight * before.distance_squared(after)
        && nearest_on_segment(bend, before, after).distance_squared(bend) <= straight
        && !mesh.is_newel_at(bend)
}
