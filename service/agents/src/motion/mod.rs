//! Plans paths, and moves agents along them and over links.

mod breach;
mod corridor;
mod crossing;
mod detour;
mod drive;
mod effort;
mod flank;
mod goal;
mod link_turn;
mod links;
mod motor;
mod movers;
mod outlook;
mod pass;
mod path;
mod planner;
mod walk;
mod ways;

pub(crate) use crossing::Crossing;
pub(crate) use goal::{Goal, Nearness};
pub(crate) use link_turn::LinkTurn;
pub(crate) use motor::{Intent, Motor, Push};
pub(crate) use movers::Movers;
pub(crate) use outlook::Outlook;
pub(crate) use path::{Corner, Path};
pub(crate) use planner::{Waiting, plan_paths};
pub(crate) use walk::{Breach, Progress, Walk, leeway};
