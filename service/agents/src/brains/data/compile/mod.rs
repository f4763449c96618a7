//! Checks a definition and turns it into a [`Program`].

mod actions;
mod choosers;

use std::collections::BTreeSet;

use navd_api::{BrainDefinition, BrainNode, ConfigureCommand, Quantity};
use navgen::{Error, Result, World, pointer_segment};

use super::board::Layout;
use super::formula::{Formula, Scope, Type};
use super::fuzzy::Rules;
use super::program::{Kind, Node, NodeId, Program};
use super::unknown;
use crate::commands::check;

/// The most nodes in a brain, with every `use` written out. Each agent keeps a cell for each.
const MOST_NODES: usize = 1_024;
/// The most nodes, terms, points and fuzzy sets together, which bounds the work of a turn.
const LARGEST_SIZE: usize = 16_384;
/// How deep nodes nest. States, options and each `use` count.
const DEEPEST: usize = 32;

/// Errors point into the definition.
pub(super) fn compile(definition: &BrainDefinition, world: &World) -> Result<Program> {
    check::settings(&ConfigureCommand {
        team: definition.team.clone(),
        senses: definition.senses,
        ..ConfigureCommand::default()
    })?;
    let board = Layout::new(&definition.blackboard, world).map_err(|error| error.under("/blackboard"))?;
    let (mut scope, mut budget) = (Scope { board: &board, fuzzy_outputs: None, is_in_machine: false }, Budget(0));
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
    let (team, senses) = (definition.team.clone(), definition.senses.unwrap_or_default());
    Ok(Program { team, senses, despawns_corpse: definition.despawn_corpse, board, fuzzy, nodes, size })
}

/// The size of what has been compiled so far.
pub(super) struct Budget(usize);

impl Budget {
    pub fn spend(&mut self, size: usize) -> Result<()> {
        self.0 += size;
        if self.0 > LARGEST_SIZE {
            return Err(Error::limit("", "the brain up to here", "brain_size", LARGEST_SIZE));
        }
        Ok(())
    }

    fn formula(&mut self, scope: Scope, text: &str, wanted: Type) -> Result<Formula> {
        let formula = scope.parse(text, wanted)?;
        // Its bytes count too, or a long text could be copied by every `use` for nothing.
        self.spend(formula.size() + text.len() / 64).map(|()| formula)
    }

    pub fn quantity(&mut self, scope: Scope, quantity: &Quantity, wanted: Type) -> Result<Formula> {
        match quantity {
            Quantity::Formula(text) => self.formula(scope, text, wanted),
            Quantity::Number(_) if wanted == Type::Condition => {
                Err(Error::invalid("", "expected a condition, but found a number"))
            }
            Quantity::Number(number) => check::amount(number.abs(), "").map(|()| Formula::Constant(number + 0.0)),
        }
    }
}

struct Compiler<'a> {
    definition: &'a BrainDefinition,
    world: &'a World,
    scope: Scope<'a>,
    budget: Budget,
    nodes: Vec<Node>,
    depth: usize,
    /// The named nodes that are being written out, the outermost first.
    uses: Vec<&'a str>,
    used: BTreeSet<&'a str>,
}

impl<'a> Compiler<'a> {
    fn node(&mut self, node: &'a BrainNode, pointer: &str) -> Result<NodeId> {
        if let BrainNode::Use(it) = node {
            return self.deeper(pointer, |compiler| compiler.named(&it.node, pointer));
        }
        match self.action(node).map_err(|error| error.under(pointer))? {
            Some((tag, kind)) => self.add(tag, kind, pointer, |_| Ok(Vec::new())),
            None => self.chooser(node, pointer),
        }
    }

    /// Writes out one of the definition's `nodes`, for the `use` at `pointer`.
    fn named(&mut self, name: &'a str, pointer: &str) -> Result<NodeId> {
        let (nodes, fault) = (&self.definition.nodes, |detail| Error::invalid(format!("{pointer}/node"), detail));
        let node = nodes.get(name).ok_or_else(|| fault(unknown("node", name, nodes.keys())))?;
        if let Some(start) = self.uses.iter().position(|open| *open == name) {
            return Err(fault(format!("this is a cycle: `{}` uses `{name}`", self.uses[start..].join("` uses `"))));
        }
        let own_pointer = format!("/nodes/{}", pointer_segment(name));
        check::name(name, &own_pointer)?;
        self.uses.push(name);
        self.used.insert(name);
        let id = self.node(node, &own_pointer);
        self.uses.pop();
        id
    }

    /// Adds a node, and after it its children.
    fn add(
        &mut self,
        tag: &'static str,
        kind: Kind,
        pointer: &str,
        children: impl FnOnce(&mut Self) -> Result<Vec<NodeId>>,
    ) -> Result<NodeId> {
        let id = self.nodes.len();
        if id == MOST_NODES {
            return Err(Error::limit(pointer, "one more node", "brain_nodes", MOST_NODES));
        }
        self.budget.spend(1).map_err(|error| error.under(pointer))?;
        self.nodes.push(Node { kind, children: Vec::new(), name: None, tag, pointer: pointer.to_owned() });
        self.nodes[id].children = self.deeper(pointer, children)?;
        Ok(id)
    }

    fn deeper<T>(&mut self, pointer: &str, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(Error::limit(pointer, "the nesting here", "brain_depth", DEEPEST));
        }
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        compiled
    }

    fn condition(&mut self, text: &str, pointer: &str) -> Result<Formula> {
        self.budget.formula(self.scope, text, Type::Condition).map_err(|error| error.under(pointer))
    }

    fn number(&mut self, quantity: &Quantity, pointer: &str) -> Result<Formula> {
        self.budget.quantity(self.scope, quantity, Type::Number).map_err(|error| error.under(pointer))
    }

    /// A length, a speed or a time. A plain number below 0 is a mistake, while a formula that gives one is cut to 0.
    fn amount(&mut self, quantity: &Quantity, pointer: &str) -> Result<Formula> {
        if let Quantity::Number(number) = quantity {
            check::amount(*number, pointer)?;
        }
        self.number(quantity, pointer)
    }
}
