//! A brain that the client has defined in JSON.
//!
//! `compile` turns a definition into a [`Program`], which all its agents share, and each has a [`Memory`] of its own.
//! No node runs twice in a turn, so a program's size bounds a turn's work.

use std::sync::Arc;

use navgen::World;

use super::interpreter::Interpreter;
use super::memory::{Memory, NodeId};
use super::program::{Kind, Move, Program, ROOT};
use super::turn::{Status, Turn};
use crate::actions::Actor;
use crate::navigation::Spot;
use crate::validate;

/// A program, and one agent's place in it.
#[derive(Clone, Debug)]
pub(crate) struct DataBrain {
    pub program: Arc<Program>,
    pub memory: Memory,
}

impl DataBrain {
    pub fn new(program: &Arc<Program>, home: Spot, now: f64) -> Self {
        Self { program: program.clone(), memory: Memory::new(program.nodes.len(), program.first_state(), home, now) }
    }

    /// Forgets all but its home and its blackboard.
    pub fn restarted(&self, now: f64) -> Self {
        let mut fresh = Self::new(&self.program, self.memory.home, now);
        fresh.memory.blackboard = self.memory.blackboard.clone();
        fresh
    }

    pub fn state(&self) -> &str {
        self.program.name(self.memory.shown)
    }

    #[inline]
    pub fn think(&mut self, actor: &mut Actor) {
        let program = &*self.program;
        let mut interpreter =
            Interpreter { program, turn: Turn::begin(&program.blackboard, &mut self.memory, actor), shown: None };
        if let Some(rules) = &program.fuzzy {
            rules.update(&mut interpreter.turn);
        }
        run(&mut interpreter, ROOT);
        if interpreter.shown.map(|(node, _)| node) != interpreter.turn.memory.shown {
            interpreter.announce();
        }
    }

    /// Whether one that was read from a snapshot can run its program.
    pub fn is_sound(&self, world: &World) -> bool {
        let Self { program, memory } = self;
        let node = |id: NodeId| program.nodes.get(id);
        let steps_fit = memory.cells.iter().zip(&program.nodes).all(|(cell, node)| match node.kind {
            Kind::Machine { .. } | Kind::Sequence | Kind::Selector { .. } => (cell.step as usize) < node.children.len(),
            _ => true,
        });
        let steerings = match memory.mover.map(|id| node(id).map(|node| &node.kind)) {
            Some(Some(Kind::Move(action))) => Some(if let Move::Steer(all) = &**action { all.len() } else { 0 }),
            None | Some(Some(Kind::Attack(_))) => Some(0),
            Some(_) => None,
        };
        memory.cells.len() == program.nodes.len()
            && steps_fit
            && steerings == Some(memory.steerings.len())
            && validate::behaviors(world, memory.steerings.iter().map(|steering| &steering.behavior)).is_ok()
            && memory.shown.is_none_or(|id| node(id).is_some_and(|node| node.name.is_some()))
            && memory.transition.is_none_or(|(id, place)| node(id).is_some_and(|node| place < node.transitions().len()))
            && memory.blackboard.is_sound(&program.blackboard, world)
            && memory.inference.iter().all(|it| program.fuzzy.as_ref().is_some_and(|rules| rules.could_give(it)))
    }
}

/// Runs a node for a tick, as its kind says.
fn run(interpreter: &mut Interpreter, id: NodeId) -> Status {
    let (node, turn) = (&interpreter.program.nodes[id], &mut interpreter.turn);
    let starts = !turn.memory.cells[id].running;
    let status = match &node.kind {
        Kind::Machine { transitions } => interpreter.machine(id, transitions, starts, run),
        Kind::Sequence => interpreter.in_order(id, Status::Success, starts, run),
        Kind::Selector { interrupt } => interpreter.in_order(id, Status::Failure, starts || *interrupt, run),
        Kind::Choose { margin } => interpreter.choose(id, *margin, run),
        // It waits its turn without having started.
        Kind::Move(_) if turn.is_body_busy => return Status::Running,
        Kind::Move(action) => turn.move_by(id, action),
        Kind::Attack(attack) => turn.attack(id, attack),
        kind if node.children.is_empty() => turn.act(id, kind, starts),
        _ => interpreter.decorate(id, starts, run),
    };
    if status == Status::Running {
        interpreter.turn.memory.cells[id].running = true;
    } else {
        interpreter.stop(id);
    }
    status
}
