//! All who move, for the passes that weigh one agent's needs against another's.

use std::sync::Arc;

use super::motor::Motor;
use crate::agent::{Body, Settings};
use crate::navigation::Navigation;
use crate::timestep::Timestep;

/// The parts of the roster that planning and links work on.
pub(crate) struct Movers<'a> {
    pub navigation: &'a Navigation,
    pub timestep: Timestep,
    pub settings: &'a [Arc<Settings>],
    pub bodies: &'a mut [Body],
    pub motors: &'a mut [Motor],
}
