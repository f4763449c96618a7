//! Hearing, sight and memory.

use navd_api::{EventType, Sense};
use smallvec::SmallVec;

use super::scene::Scene;
use crate::agent::{Body, Settings};
use crate::line_of_sight::{can_see, may_see};
use crate::navigation::Spot;
use crate::outbox::Outbox;
use crate::timestep::has_run;

/// Another target takes the place of the current one only within this share of its distance.
const CLEARLY_NEARER: f64 = 0.75;
/// The most lines of sight that one sample tests.
const MOST_LOOKS: usize = 48;
/// Metres within which a sample looks first. It doubles that until it finds someone.
const FIRST_SWEEP: f64 = 8.0;

/// What an agent knows of its enemies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Perception {
    pub target: Option<Target>,
    /// The latest hit or noise, until the brain acts on it.
    pub alarm: Option<Alarm>,
    /// A new agent does not wait for its turn to take a first sample, or it might turn away from what is before it.
    pub has_sampled: bool,
}

/// The enemy that an agent attends to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub serial: u64,
    /// Where it was at the last sample that perceived it.
    pub last_known: Spot,
    pub sense: Sense,
    /// Seconds for which it has been only a memory.
    pub lost_for: f64,
}

/// A reason to go and look.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Alarm {
    /// A hit came from there.
    Hit(Spot),
    /// A noise was made there.
    Noise(Spot),
}

impl Perception {
    /// An ally's call is a noise, which a pending hit outranks.
    pub fn hear_call(&mut self, spot: Spot) {
        if !matches!(self.alarm, Some(Alarm::Hit(_))) {
            self.alarm = Some(Alarm::Noise(spot));
        }
    }

    /// Drops a target that is dead or forgotten, and samples the senses if it is their turn.
    pub fn update(&mut self, scene: &Scene, agent: usize, settings: &Settings, out: &mut Outbox) {
        let senses = Observer { scene, body: &scene.bodies[agent], settings };
        let before = self.target.map(|target| target.serial);
        self.target = self.target.and_then(|target| senses.keep(target));
        if !self.has_sampled || scene.timestep.every(settings.senses.interval, senses.body.key) {
            (self.target, self.has_sampled) = (senses.sample(self.target), true);
        }
        let after = self.target.map(|target| target.serial);
        if before != after {
            for (kind, serial) in [(EventType::Lost, before), (EventType::Perceived, after)] {
                if let Some(serial) = serial {
                    let other = scene.directory.by_serial(serial).map(|other| scene.directory.id(other).to_owned());
                    out.emit(kind, scene.directory.id(agent)).target = other;
                }
            }
        }
    }
}

/// One agent's eyes and ears.
struct Observer<'a> {
    scene: &'a Scene<'a>,
    body: &'a Body,
    settings: &'a Settings,
}

impl Observer<'_> {
    fn keep(&self, mut target: Target) -> Option<Target> {
        self.scene.living(target.serial).filter(|(_, other)| other.team != self.body.team)?;
        if target.sense == Sense::Memory {
            target.lost_for += self.scene.timestep.dt;
            if has_run(target.lost_for, self.settings.senses.memory) {
                return None;
            }
        }
        Some(target)
    }

    fn sample(&self, current: Option<Target>) -> Option<Target> {
        let rules = &self.settings.senses;
        let still = current.and_then(|target| self.perceive(self.scene.living(target.serial)?.0));
        let range = match still {
            Some(target) => CLEARLY_NEARER * self.scene.navigation.distance(self.body.spot(), target.last_known),
            None => rules.hearing_range.max(rules.sight_range),
        };
        let remembered = || current.filter(|_| rules.memory > 0.0).map(|old| Target { sense: Sense::Memory, ..old });
        self.nearest(range).or(still).or_else(remembered)
    }

    /// The nearest enemy within `range` that it perceives.
    fn nearest(&self, range: f64) -> Option<Target> {
        if !self.scene.proximity.has_enemies() {
            return None;
        }
        let (mut inner, mut outer, mut looks) = (0.0, FIRST_SWEEP * self.scene.navigation.meter, MOST_LOOKS);
        let mut found = SmallVec::<[(f64, u64, usize); 32]>::new();
        while inner < range {
            outer = if outer > self.scene.navigation.extent { range } else { outer.min(range) };
            self.scene.proximity.enemies(self.body, inner..outer, |index, other, distance| {
                if self.hears(other, distance) || (looks > 0 && self.may_see(other, distance)) {
                    found.push((distance, other.key, index));
                }
            });
            found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (distance, _, index) in found.drain(..) {
                if (looks > 0 || self.hears(&self.scene.bodies[index], distance))
                    && let Some(target) = self.perceive(index)
                {
                    return Some(target);
                }
                looks = looks.saturating_sub(1);
            }
            (inner, outer) = (outer, 2.0 * outer);
        }
        None
    }

    fn perceive(&self, index: usize) -> Option<Target> {
        let other = &self.scene.bodies[index];
        let distance = self.scene.navigation.distance(self.body.spot(), other.spot());
        let in_view = || can_see(self.scene.navigation, self.body.eye(), other.eye(), other.radius);
        let sense = if self.may_see(other, distance) && in_view() {
            Sense::Sight
        } else if self.hears(other, distance) {
            Sense::Hearing
        } else {
            return None;
        };
        Some(Target {
            serial: self.scene.directory.labels[index].serial,
            last_known: other.spot(),
            sense,
            lost_for: 0.0,
        })
    }

    fn hears(&self, other: &Body, distance: f64) -> bool {
        distance < self.settings.senses.hearing_range
            && self.scene.navigation.within_earshot(self.body.spot(), other.spot())
    }

    /// Whether it would see another if nothing lay between.
    fn may_see(&self, other: &Body, distance: f64) -> bool {
        distance < self.settings.senses.sight_range
            && self.body.faces(other.position - self.body.position, self.settings.senses.sight_cosine)
            && may_see(self.scene.navigation, self.body.spot(), other.spot())
    }
}
