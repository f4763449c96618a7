//! State machines. A machine's `step` is the place of its current state. A state's `step` is the status of its latest
//! run, and its `time` is when it was entered.

use super::super::memory::Cell;
use super::super::program::{Kind, NodeId, Transition};
use super::{Status, Turn};

impl Turn<'_, '_> {
    /// Takes at most one transition: before the state runs or, if the state ends, after it.
    #[inline]
    pub(super) fn machine(&mut self, id: NodeId, from_any: &[Transition], starts: bool) -> Status {
        let outer = self.state;
        if starts {
            self.enter(id, 0);
        }
        let mut has_moved = self.change_state(id, from_any);
        let status = loop {
            let state = self.current_state(id);
            let status = self.run_named(state);
            self.cell(state).step = status as u32;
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
        self.state = outer;
        status
    }

    /// Takes the first transition that holds, if any does.
    #[inline]
    fn change_state(&mut self, machine: NodeId, from_any: &[Transition]) -> bool {
        let state = self.current_state(machine);
        self.state = Some(state);
        let (owner, place) = match from_any.iter().position(|it| it.when.holds(self)) {
            Some(place) if from_any[place].to == self.cell(machine).step as usize => return false,
            Some(place) => (machine, place),
            None => match self.program.nodes[state].transitions().iter().position(|it| it.when.holds(self)) {
                Some(place) => (state, place),
                None => return false,
            },
        };
        self.halt(state);
        self.enter(machine, self.program.nodes[owner].transitions()[place].to);
        (self.memory.transition, self.memory.arrived) = (Some((owner, place)), false);
        true
    }

    fn enter(&mut self, machine: NodeId, place: usize) {
        self.cell(machine).step = place as u32;
        let state = self.current_state(machine);
        *self.cell(state) = Cell { running: true, step: Status::Running as u32, time: self.now };
        self.state = Some(state);
    }

    #[inline]
    fn current_state(&self, machine: NodeId) -> NodeId {
        self.program.nodes[machine].children[self.memory.cells[machine].step as usize]
    }

    /// How the latest run of the innermost machine's state went.
    pub fn state_status(&self) -> Status {
        self.state.map_or(Status::Running, |state| Status::from_step(self.memory.cells[state].step))
    }

    /// Seconds in the innermost machine's state or, outside any machine, in the state that frames show.
    pub fn time_in_state(&self) -> f64 {
        self.now - self.state.map_or(self.memory.shown_since, |state| self.memory.cells[state].time)
    }
}
