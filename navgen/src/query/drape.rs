//! Lays a route on the ground.

use crate::search::{Route, Stop};
use crate::source::{Source, simplified};

/// A path that follows the ground keeps within this many metres of it.
const GROUND_TOLERANCE: f64 = 0.05;

/// A route's heights, on a map that has them.
pub(super) struct Draped {
    /// One for each stop.
    pub heights: Vec<f64>,
    pub surface_length: f64,
}

/// Every leg must keep to the level of its first stop. `follow_ground` adds stops where the slope changes.
pub(super) fn drape(route: &mut Route, source: &Source, follow_ground: bool) -> Draped {
    let (ground, mut stops) = (source.ground(), Vec::with_capacity(route.stops.len()));
    let mut draped = Draped { heights: Vec::with_capacity(route.stops.len()), surface_length: 0.0 };
    for (index, &stop) in route.stops.iter().enumerate() {
        stops.push(stop);
        draped.heights.push(ground.height_at(stop.point, stop.level));
        let Some(next) = route.stops.get(index + 1).filter(|_| stop.link.is_none()) else { continue };
        let mut profile = ground.profile(stop.point, next.point, stop.level);
        // A join may be a step too.
        let length = stop.point.distance(next.point);
        profile.push([length, ground.height_at(next.point, next.level)].into());
        draped.surface_length += profile.windows(2).map(|part| part[0].distance(part[1])).sum::<f64>();
        if follow_ground {
            for point in simplified(&profile, GROUND_TOLERANCE * source.settings.units_per_meter) {
                stops.push(Stop { point: stop.point.lerp(next.point, point.x / length), ..stop });
                draped.heights.push(point.y);
            }
        }
    }
    route.stops = stops;
    draped
}
