//! Starts a session and applies commands to it.
//!
//! All are checked first, so one that fails later is rejected alone and leaves nothing half done.

mod agents;
mod check;
mod combat;
mod edit;
mod muster;
mod push_out;
mod refloor;
mod rejection;
mod shots;
mod siege;
mod squads;

use navd_api::{Command, Event, EventType, SessionRequest};
use navgen::{Result, World};

use crate::actions::Order;
use crate::brains::Library;
use crate::outbox::Outbox;
use crate::sides::Alliances;
use crate::simulation::Simulation;
use crate::steering::Steering;
use crate::validate;
use check::{EditedWorlds, check_agents};
use rejection::{Rejection, reject};

impl Simulation {
    /// Starts a session from a request's `seed`, `tick_rate`, `brains`, `teams` and `agents`.
    pub fn new(world: World, request: &SessionRequest) -> Result<Self> {
        let brains = Library::new(&request.brains, &world)?;
        check_agents(&world, &brains, &request.agents)?;
        brains.check_room(request.agents.iter().filter_map(|spec| spec.brain.as_deref()), "/agents")?;
        let walkers = request.agents.iter().filter(|spec| spec.brain.as_deref() != Some("external"));
        validate::radii(&world, walkers.filter_map(|spec| spec.radius), "/agents")?;
        let mut simulation = Self::empty(
            world,
            brains,
            Alliances::new(&request.teams)?,
            request.seed.unwrap_or(0),
            request.tick_rate.unwrap_or(30.0),
        )?;
        validate::each(&request.agents, "/agents", |spec| simulation.spawn(spec).map_err(|rejection| rejection.error))?;
        simulation.remember();
        Ok(simulation)
    }

    /// Applies commands in order. If any is malformed, nothing changes. One that cannot apply gives a
    /// `command_rejected` event, and the rest go on.
    pub fn apply(&mut self, commands: &[Command]) -> Result<Vec<Event>> {
        let worlds = self.prepare(commands)?;
        let mut out = Outbox::default();
        self.carry_out(commands, worlds, &mut out)?;
        self.sweep(&mut out);
        Ok(self.publish(out))
    }

    /// Applies commands that [`Self::prepare`] has passed.
    fn carry_out(&mut self, commands: &[Command], mut worlds: EditedWorlds, out: &mut Outbox) -> Result<()> {
        let breakages = self.breakages;
        for (index, command) in commands.iter().enumerate() {
            out.make_room()?;
            let (agent, result) = match command {
                Command::Spawn(spawn) => {
                    for spec in &spawn.agents {
                        out.make_room()?;
                        match self.spawn(spec) {
                            Ok(()) => _ = out.emit(EventType::Spawned, &spec.id),
                            Err(rejection) => reject(out, index, Some(&spec.id), rejection),
                        }
                    }
                    continue;
                }
                Command::Despawn(it) => (Some(&it.agent), self.find(&it.agent).map(|agent| self.despawn(agent, out))),
                Command::Place(it) => (Some(&it.agent), self.place(it)),
                Command::Configure(it) => (Some(&it.agent), self.configure(it, out)),
                Command::MoveTo(it) => {
                    let is_known = self.check_target(it.target_agent.as_deref());
                    (Some(&it.agent), is_known.and_then(|()| self.give_order(&it.agent, Some(Order::move_to(it)))))
                }
                Command::Patrol(it) => (Some(&it.agent), self.give_order(&it.agent, Some(Order::patrol(it)))),
                Command::Steer(it) => {
                    let steerings: Box<_> = it.behaviors.iter().cloned().map(Steering::new).collect();
                    let is_known = steerings.iter().try_for_each(|steering| self.check_target(steering.target_agent()));
                    (Some(&it.agent), is_known.and_then(|()| self.give_order(&it.agent, Some(Order::Steer(steerings)))))
                }
                Command::Hold(it) => (Some(&it.agent), self.give_order(&it.agent, Some(Order::hold(it.yields)))),
                Command::Stop(it) => (Some(&it.agent), self.give_order(&it.agent, None)),
                Command::Damage(it) => (Some(&it.agent), self.damage(it, out)),
                Command::SetBlackboard(it) => (it.agent.as_ref(), self.set_blackboard(it)),
                Command::Noise(it) => (None, self.noise(it)),
                Command::Push(it) => (Some(&it.agent), self.push(it)),
                Command::Stun(it) => (Some(&it.agent), self.stun(it)),
                Command::EditMap(edit) => {
                    // The worlds were made ahead, from one in which no earlier command had broken anything.
                    let world = worlds.pop_front().filter(|_| self.breakages == breakages);
                    let world = world.unwrap_or_else(|| self.navigation.world.edit(edit));
                    (None, world.and_then(|world| self.move_to_world(world, edit, out)).map_err(Into::into))
                }
                Command::Shoot(it) => (it.by.as_ref(), self.shoot(it, out)),
                Command::Blast(it) => (it.by.as_ref(), self.blast(it, out)),
                Command::DamageObstacle(it) => (it.by.as_ref(), self.damage_obstacle(it, out)),
                Command::SetTeams(it) => (None, self.set_teams(it)),
                Command::SetTarget(it) => (Some(&it.agent), self.set_target(it)),
                Command::Follow(it) => {
                    let (is_known, order) =
                        (self.check_target(Some(&it.target_agent)), Order::Follow(it.clone().into()));
                    (Some(&it.agent), is_known.and_then(|()| self.give_order(&it.agent, Some(order))))
                }
                Command::MoveGroup(it) => (None, self.move_group(it, index, out)),
                _ => continue,
            };
            if let Err(rejection) = result {
                reject(out, index, agent.map(String::as_str), rejection);
            }
        }
        Ok(())
    }

    fn give_order(&mut self, id: &str, order: Option<Order>) -> Result<(), Rejection> {
        self.find_walker(id).map(|agent| self.replace_order(agent, order))
    }

    fn replace_order(&mut self, agent: usize, order: Option<Order>) {
        let mind = &mut self.roster.minds[agent];
        mind.order = order;
        if mind.brain.takes_orders() {
            self.roster.motors[agent].drop_walk();
        }
    }
}
