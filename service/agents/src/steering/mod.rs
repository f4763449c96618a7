//! Reynolds's steering behaviours.

mod blend;
mod context;
mod flock;
mod obstacles;
mod roam;
mod target;

pub(crate) use blend::Steering;
pub(crate) use context::SteeringContext;
