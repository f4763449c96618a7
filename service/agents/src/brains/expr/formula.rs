//! Conditions and formulas, such as `has_target and health < 2 * board.caution`.

use crate::brains::blackboard::Entry;
use crate::brains::turn::Turn;
use crate::validate::LARGEST;

/// A number to work out. A condition gives 1 or 0.
#[derive(Debug)]
pub(crate) enum Formula {
    Constant(f64),
    Word(fn(&mut Turn) -> f64),
    Blackboard(usize),
    Fuzzy(usize),
    Call(fn(&mut Turn, f64) -> f64, Box<Self>),
    Operator(fn(f64, f64) -> f64, Box<[Self; 2]>),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    SameText(Box<[Text; 2]>),
}

/// A text to compare with another.
#[derive(Debug)]
pub(crate) enum Text {
    Constant(String),
    Blackboard(usize),
    TargetId,
}

impl Formula {
    /// Always finite, so that it can be stored.
    #[inline]
    pub fn value(&self, turn: &mut Turn) -> f64 {
        match self {
            Self::Constant(number) => *number,
            Self::Word(read) => read(turn),
            _ => self.work_out(turn),
        }
    }

    /// Its value as a length, a speed or a time, which cannot be below 0.
    #[inline]
    pub fn amount(&self, turn: &mut Turn) -> f64 {
        self.value(turn).clamp(0.0, LARGEST)
    }

    #[inline]
    pub fn holds(&self, turn: &mut Turn) -> bool {
        self.value(turn) != 0.0
    }

    fn work_out(&self, turn: &mut Turn) -> f64 {
        let value = match self {
            Self::Constant(_) | Self::Word(_) => self.value(turn),
            Self::Blackboard(key) => match *turn.blackboard(*key) {
                Entry::Number(number) => number,
                ref entry => matches!(entry, Entry::Flag(true)).into(),
            },
            Self::Fuzzy(output) => turn.memory.inference.as_ref().map_or(0.0, |latest| latest.outputs[*output]),
            Self::Call(function, argument) => {
                let argument = argument.value(turn);
                function(turn, argument)
            }
            Self::Operator(apply, sides) => apply(sides[0].value(turn), sides[1].value(turn)),
            Self::Not(inner) => (!inner.holds(turn)).into(),
            Self::And(sides) => (sides[0].holds(turn) && sides[1].holds(turn)).into(),
            Self::Or(sides) => (sides[0].holds(turn) || sides[1].holds(turn)).into(),
            Self::SameText(sides) => (sides[0].read(turn) == sides[1].read(turn)).into(),
        };
        // Adding 0 turns -0 into 0, as a snapshot that passes through JavaScript does.
        if value.is_nan() { 0.0 } else { value.clamp(-LARGEST, LARGEST) + 0.0 }
    }

    /// The terms in it, with each search for neighbours counted as many.
    pub fn size(&self) -> usize {
        match self {
            Self::Call(_, argument) => 16 + argument.size(),
            Self::Not(inner) => 1 + inner.size(),
            Self::Operator(_, sides) | Self::And(sides) | Self::Or(sides) => 1 + sides[0].size() + sides[1].size(),
            _ => 1,
        }
    }
}

impl Text {
    fn read<'a>(&'a self, turn: &'a Turn) -> &'a str {
        match self {
            Self::Constant(text) => text,
            Self::Blackboard(key) => match turn.blackboard(*key) {
                Entry::Text(text) => text,
                _ => "",
            },
            Self::TargetId => turn.target_id().unwrap_or_default(),
        }
    }
}

/// What a formula gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Condition,
}
