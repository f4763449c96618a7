//! Plans paths, and moves agents along them and over links.

mod crossing;
mod drive;
mod facing;
mod goal;
mod motor;
mod path;
mod planner;
mod walk;

pub(crate) use crossing::Crossing;
pub(crate) use drive::Drive;
pub(crate) use goal::{Goal, Nearness};
pub(crate) use motor::{Intent, Motor, Push};
pub(crate) use path::{Corner, Path};
pub(crate) use planner::{Waiting, plan_paths};
pub(crate) use walk::{Progress, Walk};
