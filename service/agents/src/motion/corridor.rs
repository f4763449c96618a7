//! Gives a path its width. A shortest path touches every corner, so a crowd that kept to it would pass in single file.
//! Each agent instead rounds a corner on a circle, its lane, which leaves room for those abreast of it on the inside.

use glam::DVec2;
use navgen::mesh::Mesh;

use super::path::{Corner, Follower, Path};
use crate::line_of_sight::first_wall;

/// The widest lane, in leeways.
const WIDEST: f64 = 32.0;

impl Path {
    /// 1 if it turns left at the next corner, -1 if right, and 0 if that is an end.
    #[inline]
    pub(super) fn bend(&self) -> i8 {
        let turn =
            |onward: Corner| (self.corner.point - self.previous.point).perp_dot(onward.point - self.corner.point);
        self.onward().map_or(0, |onward| if turn(onward) > 0.0 { 1 } else { -1 })
    }

    /// Turns the offset to the next corner onto the tangent of the circle round it.
    pub(super) fn along_lane(&self, offset: DVec2, lane: f64) -> DVec2 {
        let sine = (lane / offset.length()).min(1.0);
        DVec2::new((1.0 - sine * sine).sqrt(), -f64::from(self.bend()) * sine).rotate(offset)
    }

    /// Takes the lane that the agent's neighbours leave it, as far as the walls allow.
    #[inline]
    pub(super) fn choose_lane(&mut self, mesh: &Mesh, follower: &Follower) {
        let Follower { body, place, leeway, .. } = *follower;
        let (abreast, corner) = (f64::from(body.contact_state.avoidance.lane), self.corner);
        // Any other path was planned with the agent's clearance.
        let margin = if self.is_detour { follower.settings.clearance - body.radius } else { 0.0 };
        self.lane = 0.0;
        if abreast.max(margin) <= 0.0 || self.onward().is_none() {
            return;
        }
        let width = f64::from(*self.width.get_or_insert_with(|| width_at(mesh, corner, WIDEST * leeway) as f32));
        // Those for whom there is no lane make for the middle.
        let lane = if abreast > width { width / 2.0 } else { abreast }.max(margin.min(width / 2.0));
        let offset = corner.point - place.point;
        let to_tangent = (1.0 - (lane * lane / offset.length_squared()).min(0.75)).sqrt();
        if first_wall(mesh, place, place.point + self.along_lane(offset, lane) * to_tangent).is_none() {
            self.lane = lane as f32;
        }
    }

    /// Keeps the lane and the width for the next corner only if it is part of the same bend.
    pub(super) fn carry_lane_on(&mut self, leeway: f64) {
        if self.onward().is_none() || self.previous.point.distance_squared(self.corner.point) > leeway * leeway {
            (self.lane, self.width) = (0.0, None);
        }
    }
}

/// The distance from a corner to the nearest wall that faces it.
fn width_at(mesh: &Mesh, corner: Corner, most: f64) -> f64 {
    let Some(place) = mesh.locate(corner.point, corner.level) else { return 0.0 };
    // Most corridors are narrow, and a short look costs far less.
    let mut widths = [most / 4.0, most].into_iter().filter_map(|range| {
        let mut width = range;
        mesh.walls_near(place, range, |wall| {
            let ((along, length), offset) = ((wall.to - wall.from).normalize_and_length(), corner.point - wall.from);
            if along.perp_dot(offset) > 4.0 * mesh.tolerance() {
                width = width.min(offset.distance(along * along.dot(offset).clamp(0.0, length)));
            }
        });
        (width < range).then_some(width)
    });
    widths.next().unwrap_or(most)
}
