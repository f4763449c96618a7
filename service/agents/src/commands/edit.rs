//! Carries the agents over into an edited world.

use navd_api::{EventType, MapEdit};
use navgen::{Result, World};

use super::push_out::push_out;
use super::refloor::Refloor;
use crate::crowd::Crowd;
use crate::history::History;
use crate::motion::Breach;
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
            self.scratch.crowd = Crowd::default();
        }
        self.navigation = navigation;
        Ok(())
    }
}
