//! Brains that a client defines in JSON.
//!
//! `compile` turns a definition into a [`Program`], which all its agents share. Each agent has a [`Memory`], and a
//! `turn` runs the one against the other. No node runs twice in a turn, so a program's size bounds a turn's work.

mod board;
mod compile;
mod formula;
mod fuzzy;
mod memory;
mod program;
mod tactics;
mod turn;
mod why;

use std::collections::BTreeMap;
use std::sync::Arc;

use navd_api::BrainDefinition;
use navgen::{Error, Result, World, pointer_segment};
use serde_json::Value;

pub(crate) use board::Entry;
pub(crate) use memory::Memory;
pub(crate) use program::Program;

use crate::commands::check;
use crate::digest::Digest;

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
            check::name(name, &pointer)?;
            if BUILT_IN.contains(&name.as_str()) {
                return Err(Error::invalid(pointer, format!("`{name}` is a built-in brain: choose another name")));
            }
            let program = compile::compile(definition, world).map_err(|error| error.under(pointer))?;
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
        self.programs.values().map(|program| program.bytes()).sum()
    }

    /// Checks values for the blackboard of the brain with this name. Errors point into the values.
    pub fn read_board(
        &self,
        name: Option<&str>,
        values: &BTreeMap<String, Value>,
        world: &World,
    ) -> Result<Vec<(usize, Entry)>> {
        match name.and_then(|name| self.programs.get(name)) {
            Some(program) => program.board.read(values, world),
            None if values.is_empty() => Ok(Vec::new()),
            None => Err(Error::invalid("", "only a brain from the session's `brains` has a blackboard")),
        }
    }
}

/// Says that no `kind` of thing has this name, and which is the nearest.
fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.into_iter().map(|known| format!("`{}`", known.as_ref())).collect();
    let choice = if known.is_empty() { "there are no such".into() } else { format!("expected {}", known.join(", ")) };
    let message = navgen::json::explain(&format!("unknown field `{name}`, {choice}"));
    message.replacen("field", kind, 1).replace("there are no such", "the brain has none")
}

/// The place of `name` among some names.
fn position<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String> + Clone) -> Result<usize> {
    known.clone().position(|known| known == name).ok_or_else(|| Error::invalid("", unknown(kind, name, known)))
}
