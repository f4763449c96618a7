//! Carries the agents over into an edited world.

use glam::DVec2;
use navd_api::{EventType, MapEdit};
use navgen::mesh::{Mesh, Place, PolygonId};
use navgen::{Bounds, Result, World};

use super::refloor::Refloor;
use crate::agent::Body;
use crate::crowd::Crowd;
use crate::history::History;
use crate::line_of_sight::can_walk_straight;
use crate::motion::Breach;
use crate::navigation::{Spot, nearest_place};
use crate::outbox::Outbox;
use crate::simulation::Simulation;

impl Simulation {
    /// Pushes out the agents that the new world covers, and replans those whose way it changes.
    pub(super) fn move_to_world(&mut self, world: World, edit: &MapEdit, out: &mut Outbox) -> Result<()> {
        self.drop_unused_nav_profiles();
        let changes = world.changes_since(&self.navigation.world);
        let navigation = self.navigation.moved_to(world, edit)?;
        let has_meshes = navigation.world.has_meshes() || self.navigation.world.has_meshes();
        let refloor = has_meshes.then_some(Refloor { old: &self.navigation, new: &navigation });
        let is_renumbered =
            refloor.as_ref().is_some_and(|it| self.roster.bodies.iter().any(|body| it.level(body) != body.level));
        let roster = &mut self.roster;
        let agents = roster.bodies.iter_mut().zip(&mut roster.motors).zip(&mut roster.minds);
        for (agent, ((body, motor), mind)) in agents.enumerate() {
            if let Some(refloor) = &refloor {
                refloor.carry(motor, mind, self.ticks);
                if body.nav_profile.is_none() || motor.crossing.is_some() || body.is_dead_in_the_air() {
                    body.level = refloor.level(body);
                }
            }
            let Some(nav_profile) = body.nav_profile else { continue };
            let (navigator, before) = (navigation.navigator(nav_profile), body.position);
            if motor.crossing.is_none() && !body.is_dead_in_the_air() {
                let (old, new) = (self.navigation.navigator(nav_profile).mesh(), navigator.mesh());
                let place = match &refloor {
                    Some(refloor) => refloor.place(body, old, new),
                    None => push_out(body, old, new, navigation.extent),
                };
                body.polygon = None;
                place.inspect(|&place| body.stand_at(place, navigator.mesh()));
            }
            let is_displaced = body.position.distance(before) > navigator.mesh().tolerance();
            if is_displaced {
                let event = out.emit(EventType::Displaced, roster.directory.id(agent));
                (event.position, event.height) =
                    (Some(navigation.world.to_point(body.position)), navigation.height(body.spot()));
            }
            let Some(walk) = &mut motor.walk else { continue };
            let has_fallen = |breach: &Breach| navigation.breakables.health(&breach.obstacle).is_none();
            if is_displaced || walk.breach.as_deref().is_some_and(has_fallen) {
                walk.start_over(self.ticks);
            } else if walk.is_affected_by(&changes, body, navigator) {
                walk.replan(self.ticks);
            }
        }
        // It names floors by their numbers.
        if is_renumbered {
            self.history = History::default();
        }
        // The crowd remembers where there were no joins.
        if self.navigation.touch.has_joins() {
            self.crowd = Crowd::default();
        }
        self.navigation = navigation;
        Ok(())
    }
}

/// Where a body stands in the new mesh: if it is covered, at the nearest free point that it could have walked straight
/// to before, so that a crate dropped beside a thin wall does not squeeze it through that wall.
fn push_out(body: &Body, old: &Mesh, new: &Mesh, extent: f64) -> Option<Place> {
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
        let places = polygons.map(|polygon| nearest_in(new, polygon, body.position));
        let order = |place: &Place| {
            (place.point.distance(body.position), place.point.x, place.point.y, new.level(place.polygon))
        };
        let seen = places.filter(|&place| order(&place).0 <= range && was_in_view(place));
        seen.reduce(|best, place| if order(&place) < order(&best) { place } else { best })
    });
    // Locating it again picks the same polygon whatever order they came in.
    on_own_side.next().and_then(|place| new.locate(place.point, new.level(place.polygon))).or(nearest)
}

/// The point of a polygon's outline that is nearest to a point outside it.
pub(super) fn nearest_in(mesh: &Mesh, polygon: PolygonId, point: DVec2) -> Place {
    let on_edges = mesh.edges(polygon).map(|edge| {
        let along = edge.to - edge.from;
        edge.from + along * ((point - edge.from).dot(along) / along.length_squared()).clamp(0.0, 1.0)
    });
    let nearest = on_edges.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
    Place { point: nearest.unwrap_or(point), polygon }
}
