//! Applies commands. All are checked first, so one that fails later is rejected alone and leaves nothing half done.

mod agents;
mod brains;
pub(crate) mod check;
mod combat;
mod edit;

use std::collections::VecDeque;

use navd_api::{Command, Event, EventType};
use navgen::{Error, ErrorKind, Result, World};

use crate::Simulation;
use crate::brains::Order;
use crate::outbox::Outbox;
use crate::steering::Steering;

/// Why a well-formed command could not apply.
#[derive(Debug)]
pub(crate) struct Rejection {
    pub code: &'static str,
    pub error: Error,
}

impl Rejection {
    fn new(code: &'static str, pointer: &str, detail: String) -> Self {
        Self { code, error: Error::invalid(pointer, detail) }
    }
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        let code = match error.kind {
            ErrorKind::Limit => "limit",
            ErrorKind::UnknownId => "unknown_id",
            _ => "invalid",
        };
        Self { code, error }
    }
}

/// The world after each `edit_map` of a request, or the unknown id that rejects it.
pub(crate) type EditedWorlds = VecDeque<Result<World>>;

impl Simulation {
    /// Checks a request. Only making an edit shows whether it is valid, so that is done here, on the side.
    pub(crate) fn prepare(&self, commands: &[Command]) -> Result<EditedWorlds> {
        let (mut world, mut worlds) = (self.terrain.world.clone(), EditedWorlds::new());
        check::each(commands, "/commands", |command| check::command(&world, &self.brains, command))?;
        self.check_capacity(commands)?;
        self.check_room_for_brains(commands)?;
        check::each(commands, "/commands", |command| {
            if let Command::EditMap(edit) = command {
                let edited = world.edit(edit);
                match &edited {
                    Ok(edited) => world = edited.clone(),
                    Err(error) if error.kind == ErrorKind::UnknownId => {}
                    Err(error) => return Err(error.clone()),
                }
                worlds.push_back(edited);
            }
            Ok(())
        })?;
        Ok(worlds)
    }

    /// Refuses commands that would take the session past its limits on agents and radii.
    fn check_capacity(&self, commands: &[Command]) -> Result<()> {
        let (world, mut count) = (&self.terrain.world, self.roster.len());
        let mut radii = Vec::new();
        check::each(commands, "/commands", |command| {
            match command {
                Command::Spawn(spawn) => {
                    count += spawn.agents.len();
                    let walkers = spawn.agents.iter().filter(|spec| spec.brain.as_deref() != Some("external"));
                    radii.extend(walkers.filter_map(|spec| spec.radius));
                }
                Command::Despawn(_) => count = count.saturating_sub(1),
                _ => {}
            }
            if count > world.limits().agents {
                return Err(Error::limit("/agents", format!("{count} agents"), "agents", world.limits().agents));
            }
            Ok(())
        })?;
        if radii.is_empty() {
            return Ok(());
        }
        let walkers = self.roster.bodies.iter().filter(|body| body.gait.is_some());
        radii.extend(walkers.map(|body| body.radius));
        radii.dedup();
        check::radii(world, radii.into_iter(), "/commands")
    }

    /// Applies commands that [`Self::prepare`] has passed.
    pub(crate) fn carry_out(&mut self, commands: &[Command], mut worlds: EditedWorlds, out: &mut Outbox) {
        for (index, command) in commands.iter().enumerate() {
            let (agent, result) = match command {
                Command::Spawn(spawn) => {
                    for spec in &spawn.agents {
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
                Command::Stop(it) => (Some(&it.agent), self.give_order(&it.agent, None)),
                Command::Damage(it) => (Some(&it.agent), self.damage(it, out)),
                Command::SetBlackboard(it) => (it.agent.as_ref(), self.set_blackboard(it)),
                Command::Noise(it) => (None, self.noise(it)),
                Command::Push(it) => (Some(&it.agent), self.push(it)),
                Command::Stun(it) => (Some(&it.agent), self.stun(it)),
                Command::EditMap(_) => {
                    (None, worlds.pop_front().map_or(Ok(()), |world| Ok(self.move_to_world(world?)?)))
                }
                _ => continue,
            };
            if let Err(rejection) = result {
                reject(out, index, agent, rejection);
            }
        }
    }

    fn give_order(&mut self, id: &str, order: Option<Order>) -> Result<(), Rejection> {
        let agent = self.find_walker(id)?;
        let mind = &mut self.roster.minds[agent];
        mind.order = order;
        if mind.brain.takes_orders() {
            self.roster.motors[agent].drop_walk();
        }
        Ok(())
    }

    fn check_target(&self, id: Option<&str>) -> Result<(), Rejection> {
        let as_target = |rejection| Rejection { code: "unknown_target", ..rejection };
        id.map_or(Ok(()), |id| self.find(id).map(drop).map_err(as_target))
    }

    fn find(&self, id: &str) -> Result<usize, Rejection> {
        let unknown = || Rejection::new("unknown_agent", "", format!("no agent has the id `{id}`"));
        self.roster.directory.by_id(id).ok_or_else(unknown)
    }

    /// Finds an agent that is alive, and that the simulation moves.
    fn find_walker(&self, id: &str) -> Result<usize, Rejection> {
        let agent = self.find(id)?;
        if self.roster.traits[agent].is_external() {
            return Err(Rejection::new("external", "", format!("`{id}` is external: only `place` moves it")));
        }
        if !self.roster.bodies[agent].is_alive() {
            return Err(Rejection::new("dead", "", format!("`{id}` is dead")));
        }
        Ok(agent)
    }
}

fn reject(out: &mut Outbox, index: usize, agent: Option<&String>, rejection: Rejection) {
    out.events.push(Event {
        kind: EventType::CommandRejected,
        agent: agent.cloned(),
        index: Some(index),
        code: Some(rejection.code.into()),
        detail: Some(rejection.error.detail),
        ..Event::default()
    });
}
