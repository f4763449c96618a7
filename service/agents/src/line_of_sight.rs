//! Every question about a straight line. Nothing else in the crate casts a ray.

use glam::DVec2;
use navgen::mesh::{Mesh, Place};

use crate::navigation::{Navigation, Spot};

/// Where a straight line meets a wall.
pub(crate) struct WallHit {
    pub point: DVec2,
    /// Of length 1, into free space.
    pub normal: DVec2,
}

/// The wall that stops a straight line, if one does.
#[inline]
pub(crate) fn first_wall(mesh: &Mesh, from: Place, to: DVec2) -> Option<WallHit> {
    let ray = mesh.raycast(from, to);
    ray.normal.map(|normal| WallHit { point: ray.end.point, normal })
}

/// Whether a straight walk reaches a point, which may lie on a wall.
pub(crate) fn can_walk_straight(mesh: &Mesh, from: Place, to: DVec2) -> bool {
    first_wall(mesh, from, to).is_none_or(|hit| hit.point.distance(to) <= mesh.tolerance())
}

/// Whether nothing blocks the sight from one spot to another. `leeway` is as in [`is_clear`].
pub(crate) fn can_see(navigation: &Navigation, from: Spot, to: Spot, leeway: f64) -> bool {
    is_clear(&navigation.sight, from, to, leeway)
}

/// The same for a blow, which a fence stops too.
pub(crate) fn can_touch(navigation: &Navigation, from: Spot, to: Spot, leeway: f64) -> bool {
    is_clear(&navigation.touch, from, to, leeway)
}

/// Whether two spots are on one level, and the straight line between them stays in a mesh. An end that lies in a wall,
/// as a client's agent may, counts from the nearest free point within `leeway`.
fn is_clear(mesh: &Mesh, from: Spot, to: Spot, leeway: f64) -> bool {
    let start = || mesh.locate(from.point, from.level).or_else(|| mesh.nearest(from.point, from.level, leeway));
    let ends_in_wall =
        |hit: WallHit| hit.point.distance(to.point) <= leeway && mesh.locate(to.point, to.level).is_none();
    from.level == to.level && start().is_some_and(|start| first_wall(mesh, start, to.point).is_none_or(ends_in_wall))
}
