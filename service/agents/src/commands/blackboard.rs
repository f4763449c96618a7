//! Changes the values that brains read.

use navd_api::SetBlackboardCommand;
use navgen::{Error, Result, World};

use super::Rejection;
use crate::Simulation;
use crate::brains::Library;

/// An agent's brain may change before the command applies, so values for one agent are judged only then.
pub(super) fn check(world: &World, brains: &Library, command: &SetBlackboardCommand) -> Result<()> {
    match (&command.agent, command.brain.as_deref()) {
        (Some(_), None) => Ok(()),
        (None, brain @ Some(_)) => {
            brains.find(brain)?;
            brains.read_board(brain, &command.values, world).map(drop).map_err(|error| error.under("/values"))
        }
        _ => Err(Error::invalid("", "give exactly one of `agent` and `brain`")),
    }
}

impl Simulation {
    pub(super) fn set_blackboard(&mut self, command: &SetBlackboardCommand) -> Result<(), Rejection> {
        let agent = command.agent.as_deref().map(|id| self.find(id)).transpose()?;
        let traits = &self.roster.traits;
        let brain = agent.map(|agent| traits[agent].brain.as_str()).or(command.brain.as_deref());
        let values = self.brains.read_board(brain, &command.values, &self.terrain.world)?;
        for agent in agent.map_or(0..traits.len(), |agent| agent..agent + 1) {
            if Some(traits[agent].brain.as_str()) == brain {
                self.roster.minds[agent].brain.write(&values);
            }
        }
        Ok(())
    }
}
