//! What moving an agent depends on, besides its own state.

use crate::agent::{Label, Settings};
use crate::navigation::Navigation;
use crate::timestep::Timestep;

/// What a motor reads in one step.
pub(crate) struct Drive<'a> {
    pub timestep: Timestep,
    pub navigation: &'a Navigation,
    /// The agent's place in the roster.
    pub agent: usize,
    pub settings: &'a Settings,
    pub label: &'a Label,
}
