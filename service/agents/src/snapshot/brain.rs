//! Brains, to and from their saved forms.

use std::borrow::Cow;
use std::sync::Arc;

use super::list::List;
use super::v1;
use crate::brains::{Blackboard, Brain, Cell, DataBrain, Entry, Inference, Memory, Program, Zombie, ZombieState};
use crate::steering::Steering;

impl<'a> From<&'a Brain> for v1::Brain<'a> {
    #[inline]
    fn from(brain: &'a Brain) -> Self {
        match brain {
            &Brain::None { moving } => Self::None { moving },
            Brain::External => Self::External,
            &Brain::Zombie(zombie) => Self::Zombie(zombie.into()),
            Brain::Data(brain) => Self::Data((&brain.memory).into()),
        }
    }
}

/// None if it needs a program and is given none.
pub(super) fn load_brain(saved: v1::Brain, program: Option<&Arc<Program>>) -> Option<Brain> {
    Some(match saved {
        v1::Brain::None { moving } => Brain::None { moving },
        v1::Brain::External => Brain::External,
        v1::Brain::Zombie(zombie) => Brain::Zombie(zombie.into()),
        v1::Brain::Data(memory) => Brain::Data(DataBrain { program: program?.clone(), memory: memory.into() }.into()),
    })
}

impl From<Zombie> for v1::Zombie {
    #[inline]
    fn from(Zombie { state, attack_timer }: Zombie) -> Self {
        let state = match state {
            ZombieState::Wander => v1::ZombieState::Wander,
            ZombieState::Seek => v1::ZombieState::Seek,
            ZombieState::Chase => v1::ZombieState::Chase,
            ZombieState::Attack => v1::ZombieState::Attack,
        };
        Self { state, attack_timer }
    }
}

impl From<v1::Zombie> for Zombie {
    fn from(v1::Zombie { state, attack_timer }: v1::Zombie) -> Self {
        let state = match state {
            v1::ZombieState::Wander => ZombieState::Wander,
            v1::ZombieState::Seek => ZombieState::Seek,
            v1::ZombieState::Chase => ZombieState::Chase,
            v1::ZombieState::Attack => ZombieState::Attack,
        };
        Self { state, attack_timer }
    }
}

impl<'a> From<&'a Memory> for v1::Memory<'a> {
    #[inline]
    fn from(memory: &'a Memory) -> Self {
        let inference = |Inference { inputs, outputs }: &'a Inference| v1::Inference {
            inputs: Cow::Borrowed(inputs),
            outputs: Cow::Borrowed(outputs),
        };
        Self {
            cells: List::Lent(&memory.cells),
            shown: memory.shown,
            shown_since: memory.shown_since,
            mover: memory.mover,
            steerings: List::Lent(&memory.steerings),
            takes_orders: memory.takes_orders,
            arrived: memory.arrived,
            transition: memory.transition,
            home: (&memory.home).into(),
            last_known: memory.last_known.as_ref().map(Into::into),
            board: List::Lent(&memory.blackboard.0),
            inference: memory.inference.as_ref().map(inference),
        }
    }
}

impl From<v1::Memory<'_>> for Memory {
    fn from(saved: v1::Memory) -> Self {
        let inference = |v1::Inference { inputs, outputs }| Inference {
            inputs: inputs.into_owned(),
            outputs: outputs.into_owned(),
        };
        Self {
            cells: saved.cells.load(),
            shown: saved.shown,
            shown_since: saved.shown_since,
            mover: saved.mover,
            steerings: saved.steerings.load(),
            takes_orders: saved.takes_orders,
            arrived: saved.arrived,
            transition: saved.transition,
            home: saved.home.into(),
            last_known: saved.last_known.map(Into::into),
            blackboard: Blackboard(saved.board.load()),
            inference: saved.inference.map(inference),
        }
    }
}

impl From<&Cell> for v1::Cell {
    #[inline]
    fn from(&Cell { running, step, time }: &Cell) -> Self {
        Self(running, step, time)
    }
}

impl From<v1::Cell> for Cell {
    fn from(v1::Cell(running, step, time): v1::Cell) -> Self {
        Self { running, step, time }
    }
}

impl<'a> From<&'a Steering> for v1::Steering<'a> {
    #[inline]
    fn from(&Steering { ref behavior, angle, waypoint }: &'a Steering) -> Self {
        Self { behavior: Cow::Borrowed(behavior), angle, waypoint }
    }
}

impl From<v1::Steering<'_>> for Steering {
    fn from(v1::Steering { behavior, angle, waypoint }: v1::Steering) -> Self {
        Self { behavior: behavior.into_owned(), angle, waypoint }
    }
}

impl<'a> From<&'a Option<Entry>> for v1::Slot<'a> {
    #[inline]
    fn from(entry: &'a Option<Entry>) -> Self {
        Self(entry.as_ref().map(|entry| match entry {
            Entry::Number(number) => v1::Entry::Number(*number),
            Entry::Flag(flag) => v1::Entry::Flag(*flag),
            Entry::Text(text) => v1::Entry::Text(Cow::Borrowed(text)),
            Entry::Point(point) => v1::Entry::Point(*point),
            Entry::Points(points) => v1::Entry::Points(Cow::Borrowed(points)),
        }))
    }
}

impl From<v1::Slot<'_>> for Option<Entry> {
    fn from(v1::Slot(saved): v1::Slot) -> Self {
        saved.map(|saved| match saved {
            v1::Entry::Number(number) => Entry::Number(number),
            v1::Entry::Flag(flag) => Entry::Flag(flag),
            v1::Entry::Text(text) => Entry::Text(text.into()),
            v1::Entry::Point(point) => Entry::Point(point),
            v1::Entry::Points(points) => Entry::Points(points.into()),
        })
    }
}
