//! One tick: everyone senses and thinks, paths are planned, everyone moves, and then blows land.

use navd_api::EventType;
use rayon::prelude::*;

use crate::Simulation;
use crate::beat::{Beat, count_down, has_run};
use crate::brains::{Actor, Memory};
use crate::dice::Dice;
use crate::motion::{self, Drive, Intent, Motor};
use crate::outbox::Outbox;
use crate::roster::{Mind, Roster, Traits};
use crate::scene::Scene;
use crate::senses::{Radar, Sides};

/// Agents to a task. A session of no more than this never leaves its thread.
pub(crate) const CHUNK: usize = 512;
/// Bodies move at least this many times a second, however slow the tick, so that they still avoid each other.
const LEAST_STEP_RATE: f64 = 15.0;

impl Simulation {
    pub(crate) fn run_tick(&mut self) -> Outbox {
        let beat = Beat::new(self.ticks, self.tick_rate);
        let mut out = self.think(beat);
        motion::plan(&mut self.roster, &self.terrain, beat, std::mem::take(&mut out.planning));
        for step in beat.parts(LEAST_STEP_RATE) {
            out.absorb(self.move_bodies(step));
        }
        for (ally, spot) in std::mem::take(&mut out.calls) {
            self.roster.minds[ally].perception.hear_call(spot);
        }
        for blow in std::mem::take(&mut out.blows) {
            let (from, by) =
                (self.roster.bodies[blow.attacker].spot(), self.roster.directory.labels[blow.attacker].id.clone());
            self.hurt(blow.victim, blow.amount, Some(from), Some(&by), &mut out);
        }
        for agent in std::mem::take(&mut out.leaving) {
            self.despawn(agent, &mut out);
        }
        self.sweep(&mut out);
        self.ticks += 1;
        out
    }

    fn think(&mut self, beat: Beat) -> Outbox {
        let Roster { directory, traits, bodies, motors, minds } = &mut self.roster;
        let sides = self.sides.get_or_insert_with(|| Sides::new(bodies));
        let radar = Radar::new(sides, bodies, self.terrain.meter);
        let scene = Scene { beat, seed: self.seed, terrain: &self.terrain, bodies, directory, radar };
        let has_programs = !self.brains.definitions.is_empty();
        let chunks = minds.par_chunks_mut(CHUNK).zip(motors.par_chunks_mut(CHUNK));
        gather(chunks.enumerate().map(|(chunk, (minds, motors))| {
            let mut out = Outbox::default();
            if has_programs {
                Memory::fetch(&minds.iter().filter_map(|mind| mind.brain.data()).collect::<Vec<_>>());
            }
            for (index, (mind, motor)) in (chunk * CHUNK..).zip(minds.iter_mut().zip(motors)) {
                take_turn(&scene, index, &traits[index], mind, motor, &mut out);
            }
            out
        }))
    }

    fn move_bodies(&mut self, beat: Beat) -> Outbox {
        let (Roster { directory, traits, bodies, motors, .. }, terrain) = (&mut self.roster, &self.terrain);
        let discs = self.crowd.discs(bodies.len());
        let chunks = bodies.par_chunks_mut(CHUNK).zip(motors.par_chunks_mut(CHUNK)).zip(discs.par_chunks_mut(CHUNK));
        let out = gather(chunks.enumerate().map(|(chunk, ((bodies, motors), discs))| {
            let mut out = Outbox::default();
            for (index, ((body, motor), disc)) in (chunk * CHUNK..).zip(bodies.iter_mut().zip(motors).zip(discs)) {
                let drive = Drive { beat, terrain, traits: &traits[index], label: &directory.labels[index] };
                *disc = motor.drive(body, &drive, &mut out);
            }
            out
        }));
        self.crowd.step(bodies, terrain, beat);
        out
    }

    /// Removes the despawned for good, once those who hunted them have lost them.
    pub(crate) fn sweep(&mut self, out: &mut Outbox) {
        let Roster { directory, minds, .. } = &mut self.roster;
        if !directory.has_gaps() {
            return;
        }
        for (agent, mind) in minds.iter_mut().enumerate() {
            let target = mind.perception.target.and_then(|target| directory.by_serial(target.serial));
            if let Some(target) = target.filter(|&target| directory.is_struck(target) && !directory.is_struck(agent)) {
                mind.perception.target = None;
                out.emit(EventType::Lost, directory.id(agent)).target = Some(directory.id(target).to_owned());
            }
        }
        self.roster.sweep();
        self.sides = None;
    }
}

#[inline]
fn take_turn(scene: &Scene, index: usize, traits: &Traits, mind: &mut Mind, motor: &mut Motor, out: &mut Outbox) {
    let body = &scene.bodies[index];
    motor.intent = Intent::Stand;
    if !body.is_alive() {
        mind.dead_for += scene.beat.dt;
        if mind.brain.corpse_time(traits).is_some_and(|time| has_run(mind.dead_for, time)) {
            out.leaving.push(index);
        }
    } else if motor.stunned_for > 0.0 {
        motor.stunned_for = count_down(motor.stunned_for, scene.beat.dt);
        motor.intent = Intent::Face(body.facing);
    } else if body.footing.is_some() {
        mind.perception.update(scene, index, traits, out);
        let (perception, order) = (&mut mind.perception, &mut mind.order);
        let dice = Dice::new(scene.seed, body.key, scene.beat.count);
        mind.brain.think(&mut Actor { scene, index, body, traits, perception, order, motor, out, dice });
        if motor.walk.as_ref().is_some_and(|walk| walk.waiting_since.is_some()) {
            out.planning.push(index);
        }
    }
}

/// Joins outboxes in the order of their chunks.
fn gather(outboxes: impl IndexedParallelIterator<Item = Outbox>) -> Outbox {
    outboxes
        .reduce_with(|mut earlier, later| {
            earlier.absorb(later);
            earlier
        })
        .unwrap_or_default()
}
