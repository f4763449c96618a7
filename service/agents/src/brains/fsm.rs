//! State machines. A machine's `step` is the place of its current state. A state's `step` is the status of its latest
//! run, and its `time` is when it was entered.

use super::interpreter::{Interpreter, Run};
use super::memory::{Cell, NodeId};
use super::program::{Kind, Transition};
use super::turn::Status;

impl Interpreter<'_, '_> {
    /// Takes at most one transition: before the state runs or, if the state ends, after it.
    #[inline]
    pub fn machine(&mut self, id: NodeId, from_any: &[Transition], starts: bool, run: Run) -> Status {
        let outer = self.turn.state;
        if starts {
            self.enter(id, 0);
        }
        let mut has_moved = self.change_state(id, from_any);
        let status = loop {
            let state = self.current_state(id);
            let status = self.run_named(state, run);
            self.turn.cell(state).step = status as u32;
            if status == Status::Running {
                break Status::Running;
            } else if matches!(self.program.nodes[state].kind, Kind::State { ends: true, .. }) {
                break status;
            }
            // A state that leads back to itself runs again in the next tick, so that no node runs twice in this.
            if has_moved || !self.change_state(id, from_any) || self.current_state(id) == state {
                break Status::Running;
            }
            has_moved = true;
        };
        self.turn.state = outer;
        status
    }

    /// Takes the first transition that holds, if any does.
    #[inline]
    fn change_state(&mut self, machine: NodeId, from_any: &[Transition]) -> bool {
        let state = self.current_state(machine);
        self.turn.state = Some(state);
        let (owner, place) = match from_any.iter().position(|it| it.when.holds(&mut self.turn)) {
            Some(place) if from_any[place].to == self.turn.cell(machine).step as usize => return false,
            Some(place) => (machine, place),
            None => match self.program.nodes[state].transitions().iter().position(|it| it.when.holds(&mut self.turn)) {
                Some(place) => (state, place),
                None => return false,
            },
        };
        self.halt(state);
        self.enter(machine, self.program.nodes[owner].transitions()[place].to);
        (self.turn.memory.transition, self.turn.memory.arrived) = (Some((owner, place)), false);
        true
    }

    fn enter(&mut self, machine: NodeId, place: usize) {
        self.turn.cell(machine).step = place as u32;
        let state = self.current_state(machine);
        *self.turn.cell(state) = Cell { running: true, step: Status::Running as u32, time: self.turn.now };
        self.turn.state = Some(state);
    }

    #[inline]
    fn current_state(&self, machine: NodeId) -> NodeId {
        self.program.nodes[machine].children[self.turn.memory.cells[machine].step as usize]
    }
}
