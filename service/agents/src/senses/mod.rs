//! Hearing, sight and memory.

mod radar;

use navd_api::{EventType, Sense};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub(crate) use radar::{Radar, Sides};

use crate::beat::has_run;
use crate::outbox::Outbox;
use crate::roster::{Body, Traits};
use crate::scene::Scene;
use crate::terrain::{Spot, is_clear};

/// Another target takes the place of the current one only within this share of its distance.
const CLEARLY_NEARER: f64 = 0.75;
/// The most lines of sight that one sample tests.
const MOST_LOOKS: usize = 48;
/// Metres within which a sample looks first. It doubles that until it finds someone.
const FIRST_SWEEP: f64 = 8.0;

/// What an agent knows of its enemies.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Perception {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Target>,
    /// The latest hit or noise, until the brain acts on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub alarm: Option<Alarm>,
    /// A new agent does not wait for its turn to take a first sample, or it might turn away from what is before it.
    has_sampled: bool,
}

/// The enemy that an agent attends to.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Target {
    pub serial: u64,
    /// Where it was at the last sample that perceived it.
    pub last_known: Spot,
    pub sense: Sense,
    /// Seconds for which it has been only a memory.
    pub lost_for: f64,
}

/// A reason to go and look.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Alarm {
    /// A hit came from there.
    Hit(Spot),
    /// A noise was made there.
    Noise(Spot),
}

/// The cosine of half of a cone that is given in degrees.
pub(crate) fn cone_cosine(degrees: f64) -> f64 {
    if degrees >= 360.0 { -1.0 } else { libm::cos(degrees.to_radians() / 2.0) }
}

/// Whether a sound carries between two levels.
pub(crate) fn within_earshot(level: i32, other: i32) -> bool {
    level.abs_diff(other) <= 1
}

impl Perception {
    /// An ally's call is a noise, which a pending hit outranks.
    pub fn hear_call(&mut self, spot: Spot) {
        if !matches!(self.alarm, Some(Alarm::Hit(_))) {
            self.alarm = Some(Alarm::Noise(spot));
        }
    }

    /// Drops a target that is dead or forgotten, and samples the senses if it is their turn.
    pub fn update(&mut self, scene: &Scene, agent: usize, traits: &Traits, out: &mut Outbox) {
        let senses = Observer { scene, body: &scene.bodies[agent], traits };
        let before = self.target.map(|target| target.serial);
        self.target = self.target.and_then(|target| senses.keep(target));
        if !self.has_sampled || scene.beat.every(traits.senses.interval, senses.body.key) {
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
    traits: &'a Traits,
}

impl Observer<'_> {
    fn keep(&self, mut target: Target) -> Option<Target> {
        self.scene.living(target.serial).filter(|(_, other)| other.team != self.body.team)?;
        if target.sense == Sense::Memory {
            target.lost_for += self.scene.beat.dt;
            if has_run(target.lost_for, self.traits.senses.memory) {
                return None;
            }
        }
        Some(target)
    }

    fn sample(&self, current: Option<Target>) -> Option<Target> {
        let rules = &self.traits.senses;
        let still = current.and_then(|target| self.perceive(self.scene.living(target.serial)?.0));
        let range = match still {
            Some(target) => CLEARLY_NEARER * target.last_known.point.distance(self.body.position),
            None => rules.hearing_range.max(rules.sight_range),
        };
        let remembered = || current.filter(|_| rules.memory > 0.0).map(|old| Target { sense: Sense::Memory, ..old });
        self.nearest(range).or(still).or_else(remembered)
    }

    /// The nearest enemy within `range` that it perceives.
    fn nearest(&self, range: f64) -> Option<Target> {
        if !self.scene.radar.has_enemies() {
            return None;
        }
        let (mut inner, mut outer, mut looks) = (0.0, FIRST_SWEEP * self.scene.terrain.meter, MOST_LOOKS);
        let mut found = SmallVec::<[(f64, u64, usize); 32]>::new();
        while inner < range {
            outer = if outer > self.scene.terrain.extent { range } else { outer.min(range) };
            self.scene.radar.enemies(self.body, inner..outer, |index, other, distance| {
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
        let distance = other.position.distance(self.body.position);
        let in_view =
            || is_clear(&self.scene.terrain.sight, self.body.level, self.body.position, other.position, other.radius);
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
        distance < self.traits.senses.hearing_range && within_earshot(self.body.level, other.level)
    }

    /// Whether it would see another if nothing lay between.
    fn may_see(&self, other: &Body, distance: f64) -> bool {
        distance < self.traits.senses.sight_range
            && other.level == self.body.level
            && self.body.faces(other.position - self.body.position, self.traits.senses.sight_cosine)
    }
}
