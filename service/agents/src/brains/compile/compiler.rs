//! What compiling keeps track of, and the steps that every kind of node shares.

use std::collections::BTreeSet;

use navd_api::{BrainDefinition, Quantity};
use navgen::{Error, Result, World};

use crate::brains::budget::Budget;
use crate::brains::expr::{Formula, Scope, Type};
use crate::brains::memory::NodeId;
use crate::brains::program::{Kind, Node};
use crate::validate;

/// The most nodes in a brain, with every `use` written out. Each agent keeps a cell for each.
pub(super) const MOST_NODES: usize = 1_024;

/// How deep nodes nest. States, options and each `use` count.
const DEEPEST: usize = 32;

pub(super) struct Compiler<'a> {
    pub definition: &'a BrainDefinition,
    pub world: &'a World,
    pub scope: Scope<'a>,
    pub budget: Budget,
    pub nodes: Vec<Node>,
    pub depth: usize,
    /// The named nodes that are being written out, the outermost first.
    pub uses: Vec<&'a str>,
    pub used: BTreeSet<&'a str>,
}

impl Compiler<'_> {
    /// Adds a node, and after it its children.
    pub fn add(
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

    pub fn deeper<T>(&mut self, pointer: &str, compile: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth == DEEPEST {
            return Err(Error::limit(pointer, "the nesting here", "brain_depth", DEEPEST));
        }
        self.depth += 1;
        let compiled = compile(self);
        self.depth -= 1;
        compiled
    }

    pub fn condition(&mut self, text: &str, pointer: &str) -> Result<Formula> {
        self.budget.formula(self.scope, text, Type::Condition).map_err(|error| error.under(pointer))
    }

    pub fn number(&mut self, quantity: &Quantity, pointer: &str) -> Result<Formula> {
        self.budget.quantity(self.scope, quantity, Type::Number).map_err(|error| error.under(pointer))
    }

    /// A length, a speed or a time. A plain number below 0 is a mistake, while a formula that gives one is cut to 0.
    pub fn amount(&mut self, quantity: &Quantity, pointer: &str) -> Result<Formula> {
        if let Quantity::Number(number) = quantity {
            validate::amount(*number, pointer)?;
        }
        self.number(quantity, pointer)
    }
}
