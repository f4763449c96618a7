//! Checks a definition and turns it into a [`Program`].

mod compiler;
mod leaves;
mod nodes;

use std::collections::BTreeSet;

use navd_api::{BrainDefinition, ConfigureCommand};
use navgen::{Result, World};

use super::blackboard::Layout;
use super::budget::Budget;
use super::expr::Scope;
use super::fuzzy::Rules;
use super::program::Program;
use crate::agent::BrainDefaults;
use crate::validate;
use compiler::Compiler;

/// Errors point into the definition.
pub(crate) fn compile(definition: &BrainDefinition, world: &World) -> Result<Program> {
    validate::settings(&ConfigureCommand {
        team: definition.team.clone(),
        senses: definition.senses,
        traits: definition.traits,
        ..ConfigureCommand::default()
    })?;
    let blackboard = Layout::new(&definition.blackboard, world).map_err(|error| error.under("/blackboard"))?;
    let (mut scope, mut budget) =
        (Scope { blackboard: &blackboard, fuzzy_outputs: None, is_in_machine: false }, Budget(0));
    let fuzzy = definition.fuzzy.as_ref().map(|system| Rules::new(system, scope, &mut budget));
    let fuzzy = fuzzy.transpose().map_err(|error| error.under("/fuzzy"))?;
    let outputs: Vec<_> = definition.fuzzy.iter().flat_map(|system| system.outputs.keys().cloned()).collect();
    scope.fuzzy_outputs = Some(&outputs);

    let (nodes, uses, used) = (Vec::new(), Vec::new(), BTreeSet::new());
    let mut compiler = Compiler { definition, world, scope, budget, nodes, depth: 0, uses, used };
    compiler.node(&definition.root, "/root")?;
    let reached = compiler.nodes.len();
    // What nothing uses is checked all the same, as if it stood where every word has a meaning.
    compiler.scope.is_in_machine = true;
    for name in definition.nodes.keys() {
        if !compiler.used.contains(name.as_str()) {
            compiler.named(name, "")?;
        }
    }
    let (mut nodes, size) = (compiler.nodes, compiler.budget.0);
    nodes.truncate(reached);
    let defaults = BrainDefaults {
        team: definition.team.clone(),
        senses: definition.senses.unwrap_or_default(),
        traits: definition.traits.unwrap_or_default(),
        breaks: definition.breaks,
        flank: definition.flank,
    };
    Ok(Program { defaults, despawns_corpse: definition.despawn_corpse, blackboard, fuzzy, nodes, size })
}
