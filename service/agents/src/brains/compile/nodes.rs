//! Compiles a node and all within it.

use std::collections::BTreeSet;

use navd_api::{BrainNode, MachineNode, ScoredOption};
use navgen::{Error, Result, pointer_segment};

use super::compiler::{Compiler, MOST_NODES};
use crate::brains::memory::NodeId;
use crate::brains::names::{position, unknown};
use crate::brains::program::{Kind, Transition};
use crate::validate;

impl<'a> Compiler<'a> {
    pub fn node(&mut self, node: &'a BrainNode, pointer: &str) -> Result<NodeId> {
        if let BrainNode::Use(it) = node {
            return self.deeper(pointer, |compiler| compiler.named(&it.node, pointer));
        }
        match self.action(node).map_err(|error| error.under(pointer))? {
            Some((tag, kind)) => self.add(tag, kind, pointer, |_| Ok(Vec::new())),
            None => self.parent(node, pointer),
        }
    }

    /// Writes out one of the definition's `nodes`, for the `use` at `pointer`.
    pub fn named(&mut self, name: &'a str, pointer: &str) -> Result<NodeId> {
        let (nodes, fault) = (&self.definition.nodes, |detail| Error::invalid(format!("{pointer}/node"), detail));
        let node = nodes.get(name).ok_or_else(|| fault(unknown("node", name, nodes.keys())))?;
        if let Some(start) = self.uses.iter().position(|open| *open == name) {
            return Err(fault(format!("this is a cycle: `{}` uses `{name}`", self.uses[start..].join("` uses `"))));
        }
        let own_pointer = format!("/nodes/{}", pointer_segment(name));
        validate::name(name, &own_pointer)?;
        self.uses.push(name);
        self.used.insert(name);
        let id = self.node(node, &own_pointer);
        self.uses.pop();
        id
    }

    fn parent(&mut self, node: &'a BrainNode, pointer: &str) -> Result<NodeId> {
        let at = |field: &str| format!("{pointer}/{field}");
        match node {
            BrainNode::Machine(it) => {
                let outside = std::mem::replace(&mut self.scope.is_in_machine, true);
                let machine = self.machine(it, pointer);
                self.scope.is_in_machine = outside;
                machine
            }
            BrainNode::Sequence(it) => self.composite("sequence", Kind::Sequence, &it.children, pointer),
            BrainNode::Selector(it) => {
                let kind = Kind::Selector { interrupt: it.interrupt.unwrap_or(true) };
                self.composite("selector", kind, &it.children, pointer)
            }
            BrainNode::Parallel(it) => {
                let successes = it.successes.map_or(it.children.len(), |count| count as usize);
                if it.successes.is_some() && !(1..=it.children.len()).contains(&successes) {
                    return Err(Error::invalid(at("successes"), "must be from 1 to the number of children"));
                }
                self.composite("parallel", Kind::Parallel { successes }, &it.children, pointer)
            }
            BrainNode::Choose(it) => {
                validate::amount(it.margin, &at("margin"))?;
                let options = |compiler: &mut Self| compiler.list(&it.options, &at("options"), Self::option);
                self.add("choose", Kind::Choose { margin: it.margin }, pointer, options)
            }
            BrainNode::Branch(it) => {
                let when = it.when.as_ref().map(|text| self.condition(text, &at("when"))).transpose()?;
                let until = it.until.as_ref().map(|text| self.condition(text, &at("until"))).transpose()?;
                let id = self.decorator("branch", Kind::Branch { when, until }, &it.run, pointer)?;
                it.name.as_ref().map_or(Ok(id), |name| self.give_name(id, name))
            }
            BrainNode::Invert(it) => self.decorator("invert", Kind::Invert, &it.run, pointer),
            BrainNode::Force(it) => self.decorator("force", Kind::Force(it.outcome), &it.run, pointer),
            BrainNode::Repeat(it) if it.times == Some(0) => Err(Error::invalid(at("times"), "must be at least 1")),
            BrainNode::Repeat(it) => {
                self.decorator("repeat", Kind::Repeat { times: it.times, stop_on: it.stop_on }, &it.run, pointer)
            }
            BrainNode::Timeout(it) => {
                let kind = Kind::Timeout(self.amount(&it.duration, &at("duration"))?);
                self.decorator("timeout", kind, &it.run, pointer)
            }
            BrainNode::Cooldown(it) => {
                let kind = Kind::Cooldown(self.amount(&it.duration, &at("duration"))?);
                self.decorator("cooldown", kind, &it.run, pointer)
            }
            _ => Err(Error::invalid(at("type"), "this engine does not know the node")),
        }
    }

    fn machine(&mut self, machine: &'a MachineNode, pointer: &str) -> Result<NodeId> {
        // Refused now, as each transition is about to look through them all.
        if machine.states.len() > MOST_NODES {
            let found = format!("{} states", machine.states.len());
            return Err(Error::limit(format!("{pointer}/states"), found, "brain_nodes", MOST_NODES));
        }
        let mut names = BTreeSet::new();
        if let Some(place) = machine.states.iter().position(|state| !names.insert(&state.name)) {
            return Err(Error::invalid(format!("{pointer}/states/{place}/name"), "another state has this name"));
        }
        let transitions = self.transitions(&machine.transitions, machine, pointer)?;
        self.add("machine", Kind::Machine { transitions }, pointer, |compiler| {
            compiler.list(&machine.states, &format!("{pointer}/states"), |compiler, state, pointer| {
                let transitions = compiler.transitions(&state.transitions, machine, pointer)?;
                let id =
                    compiler.decorator("state", Kind::State { transitions, ends: state.ends }, &state.run, pointer)?;
                compiler.give_name(id, &state.name)
            })
        })
    }

    /// The transitions of the machine or the state at `pointer`.
    fn transitions(
        &mut self,
        given: &[navd_api::Transition],
        machine: &MachineNode,
        pointer: &str,
    ) -> Result<Vec<Transition>> {
        let mut transitions = Vec::new();
        validate::each(given, &format!("{pointer}/transitions"), |given| {
            let names = machine.states.iter().map(|state| &state.name);
            let to = position("state", &given.to, names).map_err(|error| error.under("/to"))?;
            transitions.push(Transition { when: self.condition(&given.when, "/when")?, to, text: given.when.clone() });
            Ok(())
        })?;
        Ok(transitions)
    }

    fn option(&mut self, option: &'a ScoredOption, pointer: &str) -> Result<NodeId> {
        let kind = Kind::Option { score: self.number(&option.score, &format!("{pointer}/score"))? };
        let id = self.decorator("option", kind, &option.run, pointer)?;
        self.give_name(id, &option.name)
    }

    fn composite(&mut self, tag: &'static str, kind: Kind, children: &'a [BrainNode], pointer: &str) -> Result<NodeId> {
        self.add(tag, kind, pointer, |compiler| compiler.list(children, &format!("{pointer}/children"), Self::node))
    }

    fn decorator(&mut self, tag: &'static str, kind: Kind, child: &'a BrainNode, pointer: &str) -> Result<NodeId> {
        self.add(tag, kind, pointer, |compiler| Ok(vec![compiler.node(child, &format!("{pointer}/run"))?]))
    }

    fn list<T>(
        &mut self,
        items: &'a [T],
        pointer: &str,
        mut compile: impl FnMut(&mut Self, &'a T, &str) -> Result<NodeId>,
    ) -> Result<Vec<NodeId>> {
        if items.is_empty() {
            return Err(Error::invalid(pointer, "must hold at least one"));
        }
        items.iter().enumerate().map(|(index, item)| compile(self, item, &format!("{pointer}/{index}"))).collect()
    }

    fn give_name(&mut self, id: NodeId, name: &str) -> Result<NodeId> {
        let pointer = format!("{}/name", self.nodes[id].pointer);
        validate::name(name, &pointer)?;
        if name == "dead" {
            return Err(Error::invalid(
                pointer,
                "`dead` is the state of any agent with no health: choose another name",
            ));
        }
        self.nodes[id].name = Some(name.to_owned());
        Ok(id)
    }
}
