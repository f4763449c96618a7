//! Minds, to and from their saved forms.

use std::borrow::Cow;
use std::sync::Arc;

use navd_api::Sense;

use super::brain::load_brain;
use super::list::List;
use super::v1;
use crate::actions::{HoldOrder, Order, PatrolOrder};
use crate::brains::Program;
use crate::roster::Mind;
use crate::senses::{Alarm, Perception, Target};

impl<'a> From<&'a Mind> for v1::Mind<'a> {
    #[inline]
    fn from(Mind { brain, perception, order, dead_for }: &'a Mind) -> Self {
        let order = order.as_ref().map(Into::into);
        Self { brain: brain.into(), perception: perception.into(), order, dead_for: *dead_for }
    }
}

/// None if its brain needs a program and is given none.
pub(super) fn load_mind(saved: v1::Mind, program: Option<&Arc<Program>>) -> Option<Mind> {
    let v1::Mind { brain, perception, order, dead_for } = saved;
    let order = order.map(Into::into);
    Some(Mind { brain: load_brain(brain, program)?, perception: perception.into(), order, dead_for })
}

impl From<&Perception> for v1::Perception {
    #[inline]
    fn from(Perception { target, alarm, has_sampled }: &Perception) -> Self {
        let alarm = alarm.as_ref().map(|alarm| match alarm {
            Alarm::Hit(spot) => v1::Alarm::Hit(spot.into()),
            Alarm::Noise(spot) => v1::Alarm::Noise(spot.into()),
        });
        Self { target: target.as_ref().map(Into::into), alarm, has_sampled: *has_sampled }
    }
}

impl From<v1::Perception> for Perception {
    fn from(v1::Perception { target, alarm, has_sampled }: v1::Perception) -> Self {
        let alarm = alarm.map(|alarm| match alarm {
            v1::Alarm::Hit(spot) => Alarm::Hit(spot.into()),
            v1::Alarm::Noise(spot) => Alarm::Noise(spot.into()),
        });
        Self { target: target.map(Into::into), alarm, has_sampled }
    }
}

impl From<&Target> for v1::Target {
    #[inline]
    fn from(&Target { serial, ref last_known, sense, lost_for }: &Target) -> Self {
        let sense = match sense {
            Sense::Sight => v1::Sense::Sight,
            Sense::Hearing => v1::Sense::Hearing,
            Sense::Memory => v1::Sense::Memory,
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
            v1::Sense::Unknown => Sense::Unknown,
        };
        Self { serial, last_known: last_known.into(), sense, lost_for }
    }
}

impl<'a> From<&'a Order> for v1::Order<'a> {
    #[inline]
    fn from(order: &'a Order) -> Self {
        match order {
            Order::MoveTo(command) => Self::MoveTo(Cow::Borrowed(command)),
            Order::Follow(command) => Self::Follow(Cow::Borrowed(command)),
            Order::Patrol(patrol) => {
                let PatrolOrder { ref command, next, resting } = **patrol;
                Self::Patrol(v1::Patrol { command: Cow::Borrowed(command), next, resting })
            }
            Order::Steer(steerings) => Self::Steer(List::Lent(steerings)),
            Order::Hold(hold) => {
                let HoldOrder { yields, ref post, resting } = **hold;
                Self::Hold { yields, post: post.as_ref().map(Into::into), resting }
            }
        }
    }
}

impl From<v1::Order<'_>> for Order {
    fn from(saved: v1::Order) -> Self {
        match saved {
            v1::Order::MoveTo(command) => Self::MoveTo(command.into_owned().into()),
            v1::Order::Follow(command) => Self::Follow(command.into_owned().into()),
            v1::Order::Patrol(v1::Patrol { command, next, resting }) => {
                Self::Patrol(Box::new(PatrolOrder { command: command.into_owned(), next, resting }))
            }
            v1::Order::Steer(steerings) => Self::Steer(steerings.load()),
            v1::Order::Hold { yields, post, resting } => {
                Self::Hold(Box::new(HoldOrder { yields, post: post.map(Into::into), resting }))
            }
        }
    }
}
