//! The brains that a client has defined for a session.

use std::collections::BTreeMap;
use std::sync::Arc;

use navd_api::BrainDefinition;
use navgen::{Error, Result, World, pointer_segment};
use serde_json::Value;

use super::blackboard::Entry;
use super::compile::compile;
use super::names::unknown;
use super::program::Program;
use crate::digest::Digest;
use crate::validate;

const BUILT_IN: [&str; 3] = ["none", "external", "zombie"];
const MOST_BRAINS: usize = 256;
/// The most nodes in the brains of all agents together, as each agent keeps a cell for each of its own.
const MOST_CELLS: usize = 16 << 20;

/// A session's brains.
pub(crate) struct Library {
    pub definitions: BTreeMap<String, BrainDefinition>,
    pub digest: u64,
    programs: BTreeMap<String, Arc<Program>>,
}

impl Library {
    /// Checks and compiles every definition. Errors point into `/brains`.
    pub fn new(definitions: &BTreeMap<String, BrainDefinition>, world: &World) -> Result<Self> {
        if definitions.len() > MOST_BRAINS {
            return Err(Error::limit("/brains", format!("{} brains", definitions.len()), "brains", MOST_BRAINS));
        }
        let mut programs = BTreeMap::new();
        for (name, definition) in definitions {
            let pointer = format!("/brains/{}", pointer_segment(name));
            validate::name(name, &pointer)?;
            if BUILT_IN.contains(&name.as_str()) {
                return Err(Error::invalid(pointer, format!("`{name}` is a built-in brain: choose another name")));
            }
            let program = compile(definition, world).map_err(|error| error.under(pointer))?;
            programs.insert(name.clone(), Arc::new(program));
        }
        let digest = if definitions.is_empty() { 0 } else { Digest::of(definitions).hash() };
        Ok(Self { digest, definitions: definitions.clone(), programs })
    }

    /// The program of the brain with this name, or None if that is built in. Errors point at `/brain`.
    pub fn find(&self, name: Option<&str>) -> Result<Option<&Arc<Program>>> {
        let Some(name) = name.filter(|name| !BUILT_IN.contains(name)) else { return Ok(None) };
        let known = || BUILT_IN.into_iter().chain(self.programs.keys().map(String::as_str));
        self.programs.get(name).map(Some).ok_or_else(|| Error::invalid("/brain", unknown("brain", name, known())))
    }

    /// The same, for a name that is known to be sound.
    pub fn program(&self, name: &str) -> Option<&Arc<Program>> {
        self.programs.get(name)
    }

    pub fn programs(&self) -> impl Iterator<Item = (&String, &Arc<Program>)> {
        self.programs.iter()
    }

    /// Refuses agents with these brains if together they would need too much memory.
    pub fn check_room<'a>(&self, brains: impl Iterator<Item = &'a str>, pointer: &str) -> Result<()> {
        let cells: usize = brains.filter_map(|name| self.programs.get(name)).map(|it| it.nodes.len()).sum();
        if cells > MOST_CELLS {
            return Err(Error::limit(pointer, format!("{cells} nodes in all agents"), "agent_nodes", MOST_CELLS));
        }
        Ok(())
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        let descriptions = self.definitions.values().filter_map(|definition| definition.description.as_ref());
        self.programs.values().map(|program| program.bytes()).chain(descriptions.map(String::len)).sum()
    }

    /// Checks values for the blackboard of the brain with this name. Errors point into the values.
    pub fn read_blackboard(
        &self,
        name: Option<&str>,
        values: &BTreeMap<String, Value>,
        world: &World,
    ) -> Result<Vec<(usize, Entry)>> {
        match name.and_then(|name| self.programs.get(name)) {
            Some(program) => program.blackboard.read(values, world),
            None if values.is_empty() => Ok(Vec::new()),
            None => Err(Error::invalid("", "only a brain from the session's `brains` has a blackboard")),
        }
    }
}
