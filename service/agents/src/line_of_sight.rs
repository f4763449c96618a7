//! Every question about a straight line. Nothing else in the crate casts a ray, but for `line_of_fire`.

use glam::{DVec2, DVec3};
use navgen::mesh::{Mesh, Place, PolygonId};

use crate::navigation::{Navigation, Spot};

/// Where an agent looks from, and is seen.
#[derive(Clone, Copy)]
pub(crate) struct Eye {
    pub spot: Spot,
    /// Above the ground. It matters only among meshes.
    pub height: f64,
}

impl Eye {
    pub fn in_space(self, navigation: &Navigation) -> DVec3 {
        let Spot { point, level } = self.spot;
        point.extend(navigation.world.height_at(point, level).unwrap_or(0.0) + self.height)
    }
}

/// Where a straight line meets a wall.
pub(crate) struct WallHit {
    pub place: Place,
    /// Of length 1, into free space.
    pub normal: DVec2,
}

/// The wall that stops a straight line, if one does.
#[inline]
pub(crate) fn first_wall(mesh: &Mesh, from: Place, to: DVec2) -> Option<WallHit> {
    let ray = mesh.raycast(from, to);
    ray.normal.map(|normal| WallHit { place: ray.end, normal })
}

/// Whether two spots are on one level, or the line between them crosses joins that lead from the one to the other.
#[inline]
pub(crate) fn may_share_floor(mesh: &Mesh, from: Spot, to: Spot) -> bool {
    mesh.may_lead_to(from.point, from.level, to.point, to.level)
}

/// How far a straight walk towards a point gets.
pub(crate) fn walk_towards(mesh: &Mesh, from: Place, to: DVec2) -> Place {
    mesh.raycast(from, to).end
}

/// Where a straight walk to a point ends, if it gets there. The point may lie on a wall.
pub(crate) fn walk_straight(mesh: &Mesh, from: Place, to: DVec2) -> Option<Place> {
    trace_walk(mesh, from, to, |_, _| ())
}

/// As [`walk_straight`], telling `visit` each polygon on the way and the length inside it.
pub(crate) fn trace_walk(mesh: &Mesh, from: Place, to: DVec2, visit: impl FnMut(PolygonId, f64)) -> Option<Place> {
    let ray = mesh.trace_ray(from, to, visit);
    (ray.normal.is_none() || ray.end.point.distance(to) <= mesh.tolerance()).then_some(ray.end)
}

/// Whether a straight walk reaches a spot, and not the floor above or below it.
///
/// At a newel [`Mesh::sees`] may leave by any of the floors that meet there. A body leaves by the one that it is on.
pub(crate) fn can_walk_straight(mesh: &Mesh, from: Place, to: Spot) -> bool {
    walk_straight(mesh, from, to.point).is_some_and(|end| {
        let is_on_join = || mesh.locate(to.point, to.level).is_some_and(|to| mesh.sees(end, to));
        mesh.level(end.polygon) == to.level || (mesh.has_joins() && is_on_join())
    })
}

/// A quick test that [`can_see`] never contradicts. In space, any floor may be seen from any other.
#[inline]
pub(crate) fn may_see(navigation: &Navigation, from: Spot, to: Spot) -> bool {
    navigation.solids.is_some() || may_share_floor(&navigation.sight, from, to)
}

/// Whether nothing blocks the sight from one eye to another. `leeway` is as in [`is_clear`].
pub(crate) fn can_see(navigation: &Navigation, from: Eye, to: Eye, leeway: f64) -> bool {
    match &navigation.solids {
        Some(solids) => solids.is_clear(from.in_space(navigation), to.in_space(navigation)),
        None => is_clear(&navigation.sight, from.spot, to.spot, leeway),
    }
}

/// Whether a line of sight along the surface, which is known to be clear, ends on the floor of `to`.
pub(crate) fn comes_to_floor(navigation: &Navigation, from: Spot, to: Spot, leeway: f64) -> bool {
    if navigation.sight.has_joins() { is_clear(&navigation.sight, from, to, leeway) } else { from.level == to.level }
}

/// Whether nothing blocks a blow, which runs along the surface, and which a fence stops too.
pub(crate) fn can_touch(navigation: &Navigation, from: Spot, to: Spot, leeway: f64) -> bool {
    is_clear(&navigation.touch, from, to, leeway)
}

/// Whether the straight line from one spot stays in a mesh, and comes to the other's floor. An end that lies in a wall,
/// as a client's agent may, counts from the nearest free point within `leeway`.
fn is_clear(mesh: &Mesh, from: Spot, to: Spot, leeway: f64) -> bool {
    let is_near_end = |end: Place| end.point.distance(to.point) <= leeway;
    let reaches = |start: Place| {
        if !mesh.has_joins() {
            // Here a point on a wall of no width is seen from both sides.
            let ends_in_wall = |hit: WallHit| is_near_end(hit.place) && mesh.locate(to.point, to.level).is_none();
            return first_wall(mesh, start, to.point).is_none_or(ends_in_wall);
        }
        let comes_close = || {
            let end = walk_towards(mesh, start, to.point);
            is_near_end(end) && may_share_floor(mesh, Spot::of(end, mesh), to)
        };
        mesh.locate(to.point, to.level).map_or_else(comes_close, |end| mesh.sees(start, end))
    };
    may_share_floor(mesh, from, to) && mesh.nearest(from.point, from.level, leeway).is_some_and(reaches)
}
