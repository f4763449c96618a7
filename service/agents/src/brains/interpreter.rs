//! What the nodes that have children share: starting and stopping those, and naming the state that frames show.

use super::memory::NodeId;
use super::program::{Kind, Program};
use super::turn::{Status, Turn};

/// Runs any node for a tick. Each kind of parent is given one, so that no kind needs to know of the others.
pub(crate) type Run = fn(&mut Interpreter, NodeId) -> Status;

/// A program that is being run for one turn.
pub(crate) struct Interpreter<'t, 'a> {
    pub program: &'t Program,
    pub turn: Turn<'t, 'a>,
    /// The named node that the agent will show, and how many events came before that node ran.
    pub shown: Option<(NodeId, usize)>,
}

impl Interpreter<'_, '_> {
    /// Runs a node's only child, and shows the node's name unless a node within it shows its own.
    #[inline]
    pub fn run_named(&mut self, id: NodeId, run: Run) -> Status {
        let node = &self.program.nodes[id];
        let (earlier, events) = (self.shown.take(), self.turn.actor.out.events.len());
        let status = run(self, node.children[0]);
        // A machine stays in a state that fails, while a tree moves on.
        let counts = status != Status::Failure || matches!(node.kind, Kind::State { .. });
        let own = node.name.as_ref().map(|_| (id, events));
        self.shown = if counts { self.shown.or(own).or(earlier) } else { earlier };
        status
    }

    /// Interrupts a node, if it is running.
    pub fn halt(&mut self, id: NodeId) {
        if self.turn.memory.cells[id].running {
            if let Kind::Cooldown(duration) = &self.program.nodes[id].kind {
                self.turn.cell(id).time = self.turn.now + duration.amount(&mut self.turn);
            }
            self.stop(id);
        }
    }

    /// Ends a node and all within it, and frees the body if it had that.
    #[inline]
    pub fn stop(&mut self, id: NodeId) {
        self.turn.memory.cells[id].running = false;
        for &child in &self.program.nodes[id].children {
            self.halt(child);
        }
        if self.turn.memory.mover == Some(id) {
            self.turn.free_body();
        }
    }

    /// Says that the state has changed, ahead of the events that the new state has caused.
    pub fn announce(&mut self) {
        let (before, after) = (self.turn.memory.shown, self.shown.map(|(node, _)| node));
        let (from, to) = (self.program.name(before), self.program.name(after));
        self.turn.memory.shown = after;
        if from != to {
            self.turn.memory.shown_since = self.turn.now;
            let out = &mut *self.turn.actor.out;
            let first = self.shown.map_or(out.events.len(), |(_, first)| first);
            out.state_changed_before(first, self.turn.actor.scene.directory.id(self.turn.actor.index), from, to);
        }
    }
}
