//! Lays a route on the ground.

use crate::search::{Route, Stop};
use crate::source::{Source, simplified};

/// A path that follows the ground keeps within this many metres of it.
const GROUND_TOLERANCE: f64 = 0.05;

/// A route's heights, on a map that has them.
pub(crate) struct Draped {
    /// One for each stop.
    pub heights: Vec<f64>,
    pub surface_length: f64,
}

/// Every leg must keep to the level of its first stop. `follow_ground` adds stops where the slope changes.
pub(crate) fn drape(route: &mut Route, source: &Source, follow_ground: bool) -> Draped {
    let (ground, mut stops) = (source.ground(), Vec::new());
    let mut draped = Draped { heights: Vec::with_capacity(route.stops.len()), surface_length: 0.0 };
    let (mut profile, mut known) = (Vec::with_capacity(64), None);
    for (index, &stop) in route.stops.iter().enumerate() {
        let height = known.take().unwrap_or_else(|| ground.height_at(stop.point, stop.level));
        stops.extend(follow_ground.then_some(stop));
        draped.heights.push(height);
        let Some(next) = route.stops.get(index + 1).filter(|_| stop.link.is_none()) else { continue };
        let length = stop.point.distance(next.point);
        profile.clear();
        profile.push([0.0, height].into());
        ground.add_bends(stop.point, next.point, stop.level, &mut profile);
        // A join may be a step too.
        if next.level != stop.level {
            profile.push([length, ground.height_at(next.point, stop.level)].into());
        }
        profile.push([length, *known.insert(ground.height_at(next.point, next.level))].into());
        draped.surface_length += profile.windows(2).map(|part| part[0].distance(part[1])).sum::<f64>();
        if follow_ground {
            for point in simplified(&profile, GROUND_TOLERANCE * source.settings.units_per_meter) {
                stops.push(Stop { point: stop.point.lerp(next.point, point.x / length), ..stop });
                draped.heights.push(point.y);
            }
        }
    }
    if follow_ground {
        route.stops = stops;
    }
    draped
}
