//! What agents can learn of each other.

mod observer;
mod perception;
mod proximity;
mod scene;

pub(crate) use observer::{Access, Observer};
pub(crate) use perception::{Alarm, Attacker, Perception, Target};
pub(crate) use proximity::{Proximity, Sought, Teams};
pub(crate) use scene::Scene;
