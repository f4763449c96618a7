//! What an agent knows of its enemies.

use navd_api::Sense;

use crate::navigation::Spot;
use crate::timestep::{count_down, has_run};

/// Seconds after which an alarm that no brain has acted on is forgotten.
const ALARM_TIME: f64 = 10.0;
/// Seconds for which it prefers one who has hurt it.
const GRUDGE_TIME: f64 = 5.0;

/// One agent's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Perception {
    pub target: Option<Target>,
    /// The latest hit or noise, until the brain acts on it.
    pub alarm: Option<Alarm>,
    /// A new agent does not wait for its turn to take a first sample, or it might turn away from what is before it.
    pub has_sampled: bool,
    /// Seconds for which the alarm has waited.
    pub alarm_age: f64,
    /// The serial number of the target that it has been told to keep.
    pub assigned: Option<u64>,
    pub attacker: Option<Attacker>,
}

/// The last who hurt an agent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attacker {
    pub serial: u64,
    pub seconds_left: f64,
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
    pub fn raise(&mut self, alarm: Alarm) {
        (self.alarm, self.alarm_age) = (Some(alarm), 0.0);
    }

    /// An ally's call is a noise, which a pending hit outranks.
    pub fn hear_call(&mut self, spot: Spot) {
        if !matches!(self.alarm, Some(Alarm::Hit(_))) {
            self.raise(Alarm::Noise(spot));
        }
    }

    pub fn blame(&mut self, serial: u64) {
        self.attacker = Some(Attacker { serial, seconds_left: GRUDGE_TIME });
    }

    /// Fixes its target or frees it, from its next turn on.
    pub fn assign(&mut self, serial: Option<u64>) {
        self.has_sampled &= self.assigned == serial;
        self.assigned = serial;
    }

    /// Lets some seconds pass.
    #[inline]
    pub(super) fn age(&mut self, dt: f64) {
        self.alarm_age = if self.alarm.is_some() { self.alarm_age + dt } else { 0.0 };
        self.alarm.take_if(|_| has_run(self.alarm_age, ALARM_TIME));
        self.attacker.take_if(|attacker| {
            attacker.seconds_left = count_down(attacker.seconds_left, dt);
            attacker.seconds_left <= 0.0
        });
    }
}
