//! What moving an agent depends on, besides its own state.

use super::path::Checks;
use crate::agent::{Label, Settings};
use crate::navigation::Navigation;
use crate::timestep::Timestep;

/// What a motor reads in one step.
pub(super) struct Drive<'a> {
    pub timestep: Timestep,
    pub checks: &'a Checks,
    /// Whether anyone looks along a path in this step.
    pub is_survey: bool,
    pub navigation: &'a Navigation,
    /// The agent's place in the roster.
    pub agent: usize,
    pub settings: &'a Settings,
    pub label: &'a Label,
}
