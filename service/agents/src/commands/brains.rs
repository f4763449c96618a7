//! Commands as they bear on the session's `brains`.

use navd_api::{Command, SetBlackboardCommand};
use navgen::{Error, Result, World};

use super::Rejection;
use crate::Simulation;
use crate::brains::Library;

/// An agent's brain may change before the command applies, so values for one agent are judged only then.
pub(super) fn check_blackboard(world: &World, brains: &Library, command: &SetBlackboardCommand) -> Result<()> {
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
    pub(super) fn check_room_for_brains(&self, commands: &[Command]) -> Result<()> {
        let mut added = Vec::new();
        for command in commands {
            match command {
                Command::Spawn(spawn) => added.extend(spawn.agents.iter().filter_map(|spec| spec.brain.as_deref())),
                Command::Configure(change) => added.extend(change.brain.as_deref()),
                _ => {}
            }
        }
        if added.is_empty() || self.brains.definitions.is_empty() {
            return Ok(());
        }
        self.brains.check_room(self.roster.traits.iter().map(|it| it.brain.as_str()).chain(added), "/commands")
    }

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
