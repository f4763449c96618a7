//! One tick: everyone senses and thinks, paths are planned, everyone moves, and then blows land.

use navd_api::{Event, EventType};
use rayon::prelude::*;

use crate::actions::Actor;
use crate::agent::Settings;
use crate::brains::Memory;
use crate::motion::{Intent, Motor, Movers, Waiting, plan_paths};
use crate::outbox::{Blow, Outbox};
use crate::parallel::{CHUNK, CHUNKS_IN_A_RUN};
use crate::prefetch::prefetch_after;
use crate::rng::Rng;
use crate::roster::{BESIEGING, Mind, Roster};
use crate::senses::{Observer, Proximity, Scene, Teams};
use crate::simulation::Simulation;
use crate::squads::regroup;
use crate::timestep::{Timestep, count_down, has_run};
use crate::triggers::Presence;

/// Bodies move at least this many times a second, however slow the tick, so that they still avoid each other.
const LEAST_STEP_RATE: f64 = 15.0;
/// Seconds between looks at how groups keep their order.
const REGROUP_INTERVAL: f64 = 0.25;
/// How often thinking asks the memory budget, while it raises few events.
const TURNS_PER_CHECK: usize = 32;

impl Simulation {
    /// Runs one tick. That of a large crowd runs wholly on the current rayon pool.
    pub fn tick(&mut self) -> Vec<Event> {
        // From outside the pool, each of a tick's many passes would have to wake it and then wait to be woken.
        if self.roster.len() > CHUNK { rayon::scope(|_| self.run_passes()) } else { self.run_passes() }
    }

    fn run_passes(&mut self) -> Vec<Event> {
        let timestep = Timestep::new(self.ticks, self.tick_rate);
        let mut out = self.think(timestep);
        if !out.marching.is_empty() && timestep.every(REGROUP_INTERVAL, 0) {
            let Roster { bodies, motors, minds, .. } = &mut self.roster;
            regroup(&self.navigation, &out.marching, bodies, motors, minds);
        }
        self.plan(timestep, std::mem::take(&mut out.planning));
        for step in timestep.parts(LEAST_STEP_RATE) {
            out.absorb(self.move_bodies(step));
        }
        out.absorb(self.pass_triggers());
        for (ally, spot) in std::mem::take(&mut out.calls) {
            self.roster.minds[ally].perception.hear_call(spot);
        }
        self.muster(std::mem::take(&mut out.musters));
        self.land_blows(&mut out);
        for agent in std::mem::take(&mut out.leaving) {
            self.despawn(agent, &mut out);
        }
        self.sweep(&mut out);
        self.navigation.pay_rent(self.planning_work);
        self.ticks += 1;
        self.remember();
        self.publish(out)
    }

    fn land_blows(&mut self, out: &mut Outbox) {
        let labels = self.roster.directory.labels.clone();
        for Blow { attacker, victim, amount } in std::mem::take(&mut out.blows) {
            self.hurt(victim, amount, Some(self.roster.bodies[attacker].spot()), Some(&labels[attacker].id), out);
        }
        std::mem::take(&mut out.throws).into_iter().for_each(|(agent, velocity)| self.throw(agent, velocity));
        let batterings = std::mem::take(&mut out.batterings);
        let blows = batterings.iter().map(|it| (&*it.obstacle, it.amount, Some(&*labels[it.attacker].id)));
        // Only the memory budget can refuse to disable an obstacle, and then the host throws the simulation away.
        _ = self.batter(blows, out);
    }

    fn think(&mut self, timestep: Timestep) -> Outbox {
        let Roster { directory, settings, bodies, motors, minds, .. } = &mut self.roster;
        let teams = self.teams.get_or_insert_with(|| Teams::new(bodies));
        let proximity =
            Proximity::new(teams, bodies, &self.navigation).expecting(std::mem::take(&mut self.scratch.sought));
        let scene = Scene { timestep, seed: self.seed, navigation: &self.navigation, bodies, directory, proximity };
        let has_programs = !self.brains.definitions.is_empty();
        let chunks = minds.par_chunks_mut(CHUNK).zip(motors.par_chunks_mut(CHUNK));
        let out = gather(chunks.enumerate().map(|(chunk, (minds, motors))| {
            let mut out = Outbox::default();
            if has_programs {
                Memory::fetch(&minds.iter().filter_map(|mind| Some(&mind.brain.data()?.memory)).collect::<Vec<_>>());
            }
            for (index, (mind, motor)) in (chunk * CHUNK..).zip(minds.iter_mut().zip(motors)) {
                prefetch_after(mind);
                prefetch_after(motor);
                prefetch_after(&scene.bodies[index]);
                take_turn(&scene, index, &settings[index], mind, motor, &mut out);
                if (index % TURNS_PER_CHECK == 0 || out.is_large()) && out.make_room().is_err() {
                    break;
                }
            }
            out
        }));
        self.scratch.sought = scene.proximity.into_sought();
        out
    }

    fn plan(&mut self, timestep: Timestep, waiting: Vec<usize>) {
        let Roster { settings, bodies, motors, minds, .. } = &mut self.roster;
        let (with_order, without_order) = waiting.into_iter().partition(|&agent| minds[agent].order.is_some());
        let mut movers = Movers { navigation: &self.navigation, timestep, settings, bodies, motors };
        self.planning_work = plan_paths(&mut movers, Waiting { with_order, without_order });
    }

    fn move_bodies(&mut self, timestep: Timestep) -> Outbox {
        let (Roster { directory, settings, bodies, motors, minds, .. }, navigation) =
            (&mut self.roster, &self.navigation);
        let crowd = &mut self.scratch.crowd;
        let discs = crowd.discs(bodies.len());
        let mut movers = Movers { navigation, timestep, settings, bodies, motors };
        movers.take_turns_at_links();
        let mut out = gather(movers.drive(&directory.labels, discs));
        let hunts = |agent: usize, other: usize| {
            minds[agent].perception.target.is_some_and(|target| target.serial == directory.labels[other].serial)
        };
        crowd.step(movers.bodies, navigation, timestep, hunts);
        movers.land(&std::mem::take(&mut out.landing), crowd, directory, &mut out);
        if !out.looking.is_empty() {
            self.planning_work += movers.look_ahead(&std::mem::take(&mut out.looking), crowd.hindrances(navigation));
        }
        out
    }

    /// Tells who has entered, left or crossed a trigger since the last tick, by its own steps or by a command.
    fn pass_triggers(&mut self) -> Outbox {
        let (Roster { directory, bodies, presences, .. }, navigation) = (&mut self.roster, &self.navigation);
        if navigation.triggers.is_empty() && presences.iter().all(Option::is_none) {
            return Outbox::default();
        }
        gather(presences.par_chunks_mut(CHUNK).enumerate().map(|(chunk, presences)| {
            let mut out = Outbox::default();
            for (agent, presence) in (chunk * CHUNK..).zip(presences) {
                let at = navigation.whereabouts(bodies[agent].spot());
                let known = presence.get_or_insert_with(|| Box::new(Presence { at, inside: Vec::new() }));
                navigation.triggers.pass(known, at, |kind, trigger| out.triggered(kind, directory.id(agent), trigger));
                presence.take_if(|_| navigation.triggers.is_empty());
                if !out.events.is_empty() && out.make_room().is_err() {
                    break;
                }
            }
            out
        }))
    }
}

#[inline]
fn take_turn(scene: &Scene, index: usize, settings: &Settings, mind: &mut Mind, motor: &mut Motor, out: &mut Outbox) {
    let body = &scene.bodies[index];
    motor.intent = Intent::Stand;
    if !body.is_alive() {
        mind.dead_for += scene.timestep.dt;
        if mind.brain.corpse_time(settings).is_some_and(|time| has_run(mind.dead_for, time)) {
            out.leaving.push(index);
        }
    } else if motor.stunned_for > 0.0 {
        motor.stunned_for = count_down(motor.stunned_for, scene.timestep.dt);
        motor.intent = Intent::Face(body.facing);
    } else if body.polygon.is_some() {
        Observer { scene, body, settings }.update(&mut mind.perception, index, out);
        let earlier = out.events.len();
        let (perception, order) = (&mut mind.perception, &mut mind.order);
        let rng = Rng::new(scene.seed, body.key, scene.timestep.count);
        mind.brain.think(&mut Actor { scene, index, body, settings, perception, order, motor, out, rng });
        if mind.is_besieging || motor.besieged().is_some() {
            show_siege(scene.directory.id(index), mind, motor, out, earlier);
        }
        if motor.walk.as_ref().is_some_and(|walk| walk.waiting_since.is_some()) {
            out.planning.push(index);
        }
    }
}

/// Puts the change of the state that frames show in place of any that the brain has announced since `earlier`.
fn show_siege(id: &str, mind: &mut Mind, motor: &Motor, out: &mut Outbox, earlier: usize) {
    let announced = out.events[earlier..].iter().position(|event| event.kind == EventType::StateChanged);
    let own = announced.and_then(|place| out.events.remove(earlier + place).from);
    let was_besieging = std::mem::replace(&mut mind.is_besieging, motor.besieged().is_some());
    let before = if was_besieging { BESIEGING } else { own.as_deref().unwrap_or(mind.brain.state()) };
    out.state_changed_before(earlier + announced.unwrap_or(0), id, before, mind.state());
}

/// Joins outboxes in the order of their chunks.
fn gather(outboxes: impl IndexedParallelIterator<Item = Outbox>) -> Outbox {
    outboxes
        .with_max_len(CHUNKS_IN_A_RUN)
        .reduce_with(|mut earlier, later| {
            earlier.absorb(later);
            earlier
        })
        .unwrap_or_default()
}
