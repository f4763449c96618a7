//! Brains read what their agent perceives, and choose among the actions of an [`Actor`](crate::actions::Actor).
//!
//! The [`zombie`] is built in. A [`data_brain`] nests state machines ([`fsm`]), behaviour trees ([`tree`]) and choice
//! by score ([`utility`]), which decide by formulas ([`expr`]) and [`fuzzy`] rules.

mod blackboard;
mod brain;
mod budget;
mod compile;
mod data_brain;
mod explain;
mod expr;
mod fsm;
mod fuzzy;
mod interpreter;
mod leaves;
mod library;
mod memory;
mod names;
mod program;
mod tokens;
mod tree;
mod turn;
mod utility;
mod zombie;

pub(crate) use blackboard::{Blackboard, Entry};
pub(crate) use brain::Brain;
pub(crate) use data_brain::DataBrain;
pub(crate) use library::Library;
pub(crate) use memory::{Cell, Inference, Memory};
pub(crate) use program::Program;
pub(crate) use zombie::{Zombie, ZombieState};
