//! The world as it stood at the start of a tick: all that agents may read of each other.

use navgen::Navigator;

use super::proximity::Proximity;
use crate::agent::{Body, Directory};
use crate::navigation::Navigation;
use crate::timestep::Timestep;

/// What every agent reads while it senses and thinks.
pub(crate) struct Scene<'a> {
    pub timestep: Timestep,
    pub seed: u64,
    pub navigation: &'a Navigation,
    pub bodies: &'a [Body],
    pub directory: &'a Directory,
    pub proximity: Proximity<'a>,
}

impl<'a> Scene<'a> {
    /// The agent with this serial number and its place in the roster, if it is alive.
    pub fn living(&self, serial: u64) -> Option<(usize, &'a Body)> {
        let index = self.directory.by_serial(serial)?;
        Some((index, &self.bodies[index])).filter(|(_, body)| body.is_alive())
    }

    /// The agent with this id, if it is alive.
    pub fn living_named(&self, id: &str) -> Option<&'a Body> {
        self.directory.by_id(id).map(|index| &self.bodies[index]).filter(|body| body.is_alive())
    }

    /// How an agent moves, unless it is the client's.
    pub fn navigator(&self, body: &Body) -> Option<&'a Navigator> {
        body.nav_profile.map(|nav_profile| self.navigation.navigator(nav_profile))
    }
}
