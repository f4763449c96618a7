//! Alliances, fixed targets and orders for groups.

use navd_api::{MoveGroupCommand, SetTargetCommand, SetTeamsCommand};
use navgen::Navigator;

use super::rejection::{Rejection, reject};
use crate::actions::{MarchOrder, Order, Summons};
use crate::digest::Digest;
use crate::floors::{Floor, NO_FLOOR};
use crate::navigation::Spot;
use crate::outbox::{Drill, Outbox};
use crate::sides::Alliances;
use crate::simulation::Simulation;
use crate::squads::plan_march;

impl Simulation {
    pub(super) fn set_teams(&mut self, command: &SetTeamsCommand) -> Result<(), Rejection> {
        (self.alliances, self.teams) = (Alliances::new(&command.teams)?.into(), None);
        for (body, settings) in self.roster.bodies.iter_mut().zip(&self.roster.settings) {
            body.side = self.alliances.side_of(&settings.team);
        }
        Ok(())
    }

    pub(super) fn set_target(&mut self, command: &SetTargetCommand) -> Result<(), Rejection> {
        let agent = self.find_walker(&command.agent)?;
        self.check_target(command.target_agent.as_deref())?;
        let target = command.target_agent.as_deref().map(|id| self.find(id)).transpose()?;
        if let Some(dead) = target.filter(|&target| !self.roster.bodies[target].is_alive()) {
            return Err(Rejection::new(
                "dead",
                "/target_agent",
                format!("`{}` is dead", self.roster.directory.id(dead)),
            ));
        }
        self.roster.minds[agent].perception.assign(target.map(|target| self.roster.directory.labels[target].serial));
        Ok(())
    }

    /// Those who cannot take an order are rejected alone. `index` is the command's place in its request.
    pub(super) fn move_group(
        &mut self,
        command: &MoveGroupCommand,
        index: usize,
        out: &mut Outbox,
    ) -> Result<(), Rejection> {
        let find = |id| self.find_walker(id).map_err(|rejection| reject(out, index, Some(id), rejection)).ok();
        let members: Vec<_> = command.agents.iter().map(String::as_str).filter_map(find).collect();
        let Some(navigator) = self.navigator_of_largest(&members) else { return Ok(()) };
        let point = self.navigation.world.to_plane(command.to, "/to")?;
        let floor = Floor::given(command.to_level, command.to_height).unwrap_or(Floor::Level(0));
        let goal = Spot { point, level: floor.spot_at(point, navigator).map_or(NO_FLOOR, |spot| spot.level) };
        let MoveGroupCommand { formation, facing, spacing, speed, .. } = *command;
        self.march(&members, goal, Drill { formation, facing, spacing, speed }, index, |_| None);
        Ok(())
    }

    /// Gives each member its part, and gives the search steps that this took. `index` tells apart the groups that are
    /// sent at one time.
    pub(super) fn march(
        &mut self,
        members: &[usize],
        goal: Spot,
        drill: Drill,
        index: usize,
        summons: impl Fn(usize) -> Option<Summons>,
    ) -> u64 {
        let Some(navigator) = self.navigator_of_largest(members) else { return 0 };
        let bodies: Vec<_> = members.iter().map(|&agent| &self.roster.bodies[agent]).collect();
        let plan = plan_march(&self.navigation, navigator, &bodies, goal, drill);
        let speeds = members.iter().map(|&agent| self.roster.settings[agent].max_speed).filter(|&speed| speed > 0.0);
        let speed = speeds.chain(drill.speed).reduce(f64::min).unwrap_or(0.0);
        let group = Digest::of(&(self.ticks, index, bodies[0].key, goal.point)).hash() as u32;
        for (&agent, (stations, room)) in members.iter().zip(plan.members) {
            let order = MarchOrder::new(group, stations.into(), room, speed, plan.facing);
            self.replace_order(agent, Some(Order::March(MarchOrder { summons: summons(agent), ..order }.into())));
        }
        plan.work
    }

    fn navigator_of_largest(&self, members: &[usize]) -> Option<&Navigator> {
        let largest = members.iter().map(|&agent| &self.roster.bodies[agent]).max_by_key(|body| body.radius.to_bits());
        largest?.nav_profile.map(|profile| self.navigation.navigator(profile))
    }
}
