//! Why a command cannot apply, and the look-ups that find that out.

use navd_api::EventType;
use navgen::{Error, ErrorKind, Result};

use crate::outbox::Outbox;
use crate::simulation::Simulation;

/// Why a well-formed command could not apply.
#[derive(Debug)]
pub(crate) struct Rejection {
    pub code: &'static str,
    pub error: Error,
}

impl Rejection {
    pub fn new(code: &'static str, pointer: &str, detail: String) -> Self {
        Self { code, error: Error::invalid(pointer, detail) }
    }
}

impl From<Error> for Rejection {
    fn from(error: Error) -> Self {
        let code = match error.kind {
            ErrorKind::Limit => "limit",
            ErrorKind::UnknownId => "unknown_id",
            _ => "invalid",
        };
        Self { code, error }
    }
}

/// Says that the command at `index` of its request could not apply.
pub(super) fn reject(out: &mut Outbox, index: usize, agent: Option<&str>, rejection: Rejection) {
    let event = out.report(EventType::CommandRejected, agent);
    (event.index, event.code, event.detail) = (Some(index), Some(rejection.code.into()), Some(rejection.error.detail));
}

impl Simulation {
    pub(super) fn check_target(&self, id: Option<&str>) -> Result<(), Rejection> {
        let as_target = |rejection| Rejection { code: "unknown_target", ..rejection };
        id.map_or(Ok(()), |id| self.find(id).map(drop).map_err(as_target))
    }

    pub(super) fn find(&self, id: &str) -> Result<usize, Rejection> {
        let unknown = || Rejection::new("unknown_agent", "", format!("no agent has the id `{id}`"));
        self.roster.directory.by_id(id).ok_or_else(unknown)
    }

    /// Finds an agent that is alive, and that the simulation moves.
    pub(super) fn find_walker(&self, id: &str) -> Result<usize, Rejection> {
        let agent = self.find(id)?;
        if self.roster.settings[agent].is_external() {
            return Err(Rejection::new("external", "", format!("`{id}` is external: only `place` moves it")));
        }
        if !self.roster.bodies[agent].is_alive() {
            return Err(Rejection::new("dead", "", format!("`{id}` is dead")));
        }
        Ok(agent)
    }
}
