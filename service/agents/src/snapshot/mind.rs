//! Minds, to and from their saved forms.

use std::sync::Arc;

use navd_api::Sense;

use super::brain::load_brain;
use super::v1;
use crate::brains::Program;
use crate::roster::Mind;
use crate::senses::{Alarm, Attacker, Perception, Target};

impl<'a> From<&'a Mind> for v1::Mind<'a> {
    #[inline]
    fn from(Mind { brain, perception, order, dead_for, is_besieging }: &'a Mind) -> Self {
        let order = order.as_ref().map(Into::into);
        Self {
            brain: brain.into(),
            perception: perception.into(),
            order,
            dead_for: *dead_for,
            is_besieging: *is_besieging,
        }
    }
}

/// None if its brain needs a program and is given none.
pub(super) fn load_mind(saved: v1::Mind, program: Option<&Arc<Program>>) -> Option<Mind> {
    let v1::Mind { brain, perception, order, dead_for, is_besieging } = saved;
    let order = order.map(Into::into);
    Some(Mind { brain: load_brain(brain, program)?, perception: perception.into(), order, dead_for, is_besieging })
}

impl From<&Perception> for v1::Perception {
    #[inline]
    fn from(&Perception { target, alarm, has_sampled, alarm_age, assigned, attacker }: &Perception) -> Self {
        let alarm = alarm.as_ref().map(|alarm| match alarm {
            Alarm::Hit(spot) => v1::Alarm::Hit(spot.into()),
            Alarm::Noise(spot) => v1::Alarm::Noise(spot.into()),
        });
        let attacker = attacker.map(|Attacker { serial, seconds_left }| (serial, seconds_left));
        Self { target: target.as_ref().map(Into::into), alarm, has_sampled, alarm_age, assigned, attacker }
    }
}

impl From<v1::Perception> for Perception {
    fn from(v1::Perception { target, alarm, has_sampled, alarm_age, assigned, attacker }: v1::Perception) -> Self {
        let alarm = alarm.map(|alarm| match alarm {
            v1::Alarm::Hit(spot) => Alarm::Hit(spot.into()),
            v1::Alarm::Noise(spot) => Alarm::Noise(spot.into()),
        });
        let attacker = attacker.map(|(serial, seconds_left)| Attacker { serial, seconds_left });
        Self { target: target.map(Into::into), alarm, has_sampled, alarm_age, assigned, attacker }
    }
}

impl From<&Target> for v1::Target {
    #[inline]
    fn from(&Target { serial, ref last_known, sense, lost_for }: &Target) -> Self {
        let sense = match sense {
            Sense::Sight => v1::Sense::Sight,
            Sense::Hearing => v1::Sense::Hearing,
            Sense::Memory => v1::Sense::Memory,
            Sense::Assigned => v1::Sense::Assigned,
            _ => v1::Sense::Unknown,
        };
        Self { serial, last_known: last_known.into(), sense, lost_for }
    }
}

impl From<v1::Target> for Target {
    fn from(v1::Target { serial, last_known, sense, lost_for }: v1::Target) -> Self {
        let sense = match sense {
            v1::Sense::Sight => Sense::Sight,
            v1::Sense::Hearing => Sense::Hearing,
            v1::Sense::Memory => Sense::Memory,
            v1::Sense::Assigned => Sense::Assigned,
            v1::Sense::Unknown => Sense::Unknown,
        };
        Self { serial, last_known: last_known.into(), sense, lost_for }
    }
}
