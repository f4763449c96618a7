//! Judges a whole request before any of it is applied.

use std::collections::VecDeque;

use navd_api::{AgentSpec, Command, SetBlackboardCommand};
use navgen::{Error, ErrorKind, Result, World};

use crate::agent::Settings;
use crate::brains::Library;
use crate::sides::Alliances;
use crate::simulation::Simulation;
use crate::validate;

/// The world after each `edit_map` of a request, or the unknown id that rejects it.
pub(super) type EditedWorlds = VecDeque<Result<World>>;

impl Simulation {
    /// Whether [`Self::apply`] would take these commands. Errors point into `/commands`.
    pub fn check(&self, commands: &[Command]) -> Result<()> {
        self.prepare(commands).map(drop)
    }

    /// Whether a step of these commands and this many ticks is within the limits. Errors point at `/ticks`.
    pub fn check_ticks(&self, ticks: u64, commands: &[Command]) -> Result<()> {
        let limits = self.world().limits();
        if ticks > limits.ticks {
            return Err(Error::limit("/ticks", format!("{ticks} ticks"), "ticks", limits.ticks));
        }
        let spawns = commands.iter().map(|command| if let Command::Spawn(it) = command { it.agents.len() } else { 0 });
        let agents = self.roster.len() + spawns.sum::<usize>();
        if ticks.saturating_mul(agents as u64) > limits.agent_ticks {
            return Err(Error::limit(
                "/ticks",
                format!("{agents} agents for {ticks} ticks"),
                "agent_ticks",
                limits.agent_ticks,
            ));
        }
        Ok(())
    }

    /// Checks a request. Only making an edit shows whether it is valid, so that is done here, on the side.
    pub(super) fn prepare(&self, commands: &[Command]) -> Result<EditedWorlds> {
        let (mut world, mut worlds) = (self.navigation.world.clone(), EditedWorlds::new());
        validate::each(commands, "/commands", |command| check_command(&world, &self.brains, command))?;
        self.check_capacity(commands)?;
        self.check_room_for_brains(commands)?;
        validate::each(commands, "/commands", |command| {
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
        let (world, mut count) = (&self.navigation.world, self.roster.len());
        let mut radii = Vec::new();
        validate::each(commands, "/commands", |command| {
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
        let walkers = self.roster.bodies.iter().filter(|body| body.nav_profile.is_some());
        radii.extend(walkers.map(|body| body.radius));
        radii.dedup();
        validate::radii(world, radii.into_iter(), "/commands")
    }

    fn check_room_for_brains(&self, commands: &[Command]) -> Result<()> {
        let mut added = Vec::new();
        for command in commands {
            match command {
                Command::Spawn(spawn) => added.extend(spawn.agents.iter().filter_map(|spec| spec.brain.as_deref())),
                Command::Configure(change) => added.extend(change.brain.as_deref()),
                _ => {}
            }
        }
        if added.is_empty() || self.brains.definitions.is_empty() {
            return Ok(());
        }
        self.brains.check_room(self.roster.settings.iter().map(|it| it.brain.as_str()).chain(added), "/commands")
    }
}

fn check_command(world: &World, brains: &Library, command: &Command) -> Result<()> {
    match command {
        Command::Spawn(spawn) => check_agents(world, brains, &spawn.agents),
        Command::Place(place) => {
            validate::point(world, place.position, "/position")?;
            validate::height(world, place.height, "/height")?;
            validate::facing(place.facing)?;
            validate::vector(place.velocity, "/velocity")
        }
        Command::Configure(change) => brains.find(change.brain.as_deref()).and_then(|_| validate::settings(change)),
        Command::SetBlackboard(change) => check_set_blackboard(world, brains, change),
        Command::MoveTo(order) => validate::move_to(world, order),
        Command::Patrol(order) => validate::patrol(world, order),
        Command::Steer(order) => validate::behaviors(world, order.behaviors.iter()),
        Command::Damage(damage) => {
            validate::height(world, damage.from_height, "/from_height")?;
            validate::amount(damage.amount, "/amount").and(validate::point(world, damage.from, "/from"))
        }
        Command::Noise(noise) => {
            validate::height(world, noise.height, "/height")?;
            validate::amount(noise.range, "/range").and(validate::point(world, noise.position, "/position"))
        }
        Command::Push(push) => {
            validate::amount(push.duration, "/duration").and(validate::vector(push.velocity, "/velocity"))
        }
        Command::Stun(stun) => validate::amount(stun.duration, "/duration"),
        Command::Shoot(shot) => validate::shoot(world, shot),
        Command::Blast(blast) => validate::blast(world, blast),
        Command::DamageObstacle(damage) => validate::amount(damage.amount, "/amount"),
        Command::SetTeams(change) => Alliances::new(&change.teams).map(drop),
        Command::SetTarget(change) => validate::not_itself(&change.agent, change.target_agent.as_deref()),
        Command::Follow(order) => validate::follow(order),
        Command::MoveGroup(order) => validate::move_group(world, order),
        Command::Despawn(_) | Command::Hold(_) | Command::Stop(_) | Command::EditMap(_) => Ok(()),
        _ => Err(Error::invalid("/type", "this engine does not know the command")),
    }
}

pub(super) fn check_agents(world: &World, brains: &Library, specs: &[AgentSpec]) -> Result<()> {
    let limit = world.limits().agents;
    if specs.len() > limit {
        return Err(Error::limit("/agents", format!("{} agents", specs.len()), "agents", limit));
    }
    validate::each(specs, "/agents", |spec| {
        validate::name(&spec.id, "/id")?;
        validate::point(world, spec.position, "/position")?;
        validate::height(world, spec.height, "/height")?;
        validate::facing(spec.facing)?;
        validate::amount(spec.health, "/health")?;
        brains.find(spec.brain.as_deref())?;
        brains
            .read_blackboard(spec.brain.as_deref(), &spec.blackboard, world)
            .map_err(|error| error.under("/blackboard"))?;
        validate::traits(spec.traits, "/traits").and(validate::traits(spec.zombie, "/zombie"))?;
        validate::settings(&Settings::given_by(spec))
    })
}

/// An agent's brain may change before the command applies, so values for one agent are judged only then.
fn check_set_blackboard(world: &World, brains: &Library, command: &SetBlackboardCommand) -> Result<()> {
    match (&command.agent, command.brain.as_deref()) {
        (Some(_), None) => Ok(()),
        (None, brain @ Some(_)) => {
            brains.find(brain)?;
            brains.read_blackboard(brain, &command.values, world).map(drop).map_err(|error| error.under("/values"))
        }
        _ => Err(Error::invalid("", "give exactly one of `agent` and `brain`")),
    }
}
