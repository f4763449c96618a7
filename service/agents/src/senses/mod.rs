//! What agents can learn of each other.

mod perception;
mod proximity;
mod scene;

pub(crate) use perception::{Alarm, Perception, Target};
pub(crate) use proximity::{Proximity, Teams};
pub(crate) use scene::Scene;
