//! Finds free ground for a body that an edit has covered.

use glam::DVec2;
use navgen::Bounds;
use navgen::mesh::{Mesh, Place, PolygonId};

use crate::agent::Body;
use crate::line_of_sight::can_walk_straight;
use crate::navigation::{Spot, nearest_place};

/// Where a body stands in the new mesh: if it is covered, at the nearest free point that it could have walked straight
/// to before, so that a crate dropped beside a thin wall does not squeeze it through that wall.
pub(super) fn push_out(body: &Body, old: &Mesh, new: &Mesh, extent: f64) -> Option<Place> {
    let nearest = nearest_place(new, body.spot());
    let distance = nearest.map(|place| place.point.distance(body.position));
    let Some(start) = body.place().filter(|_| distance.map_or(old.has_joins(), |it| it > new.tolerance())) else {
        return nearest;
    };
    let was_in_view = |place: Place| can_walk_straight(old, start, Spot::of(place, new));
    if nearest.is_some_and(was_in_view) {
        return nearest;
    }
    // With no room left on its own level, it may still step onto one that was joined to it.
    let first_range = 2.0 * distance.unwrap_or(extent / 1024.0 + old.tolerance()) + body.radius;
    let ranges = std::iter::successors(Some(first_range), |&range| (range < extent).then_some(2.0 * range));
    let mut on_own_side = ranges.filter_map(|range| {
        let around = Bounds::around(body.position, range);
        let levels = [body.level].into_iter().chain(old.levels_beyond(body.level, around));
        let polygons = levels.flat_map(|level| new.polygons_in(level, around));
        let is_fit = |place: Place| place.point.distance(body.position) <= range && was_in_view(place);
        nearest_on_outlines(new, polygons, body.position, is_fit)
    });
    on_own_side.next().and_then(|spot| new.locate(spot.point, spot.level)).or(nearest)
}

/// Takes from each polygon's outline the place that is nearest to a point, and gives the nearest of those that are fit.
/// It names no polygon, so that the order in which they come cannot matter.
pub(super) fn nearest_on_outlines(
    mesh: &Mesh,
    polygons: impl Iterator<Item = PolygonId>,
    point: DVec2,
    is_fit: impl Fn(Place) -> bool,
) -> Option<Spot> {
    let places = polygons.map(|polygon| nearest_in(mesh, polygon, point)).filter(|&place| is_fit(place));
    let order = |spot: Spot| (spot.point.distance(point), spot.point.x, spot.point.y, spot.level);
    places.map(|place| Spot::of(place, mesh)).reduce(|best, spot| if order(spot) < order(best) { spot } else { best })
}

/// The point of a polygon's outline that is nearest to a point outside it.
fn nearest_in(mesh: &Mesh, polygon: PolygonId, point: DVec2) -> Place {
    let on_edges = mesh.edges(polygon).map(|edge| {
        let along = edge.to - edge.from;
        edge.from + along * ((point - edge.from).dot(along) / along.length_squared()).clamp(0.0, 1.0)
    });
    let nearest = on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
    Place { point: nearest.unwrap_or(point), polygon }
}
