//! Behaviour trees: composites and decorators.

use super::interpreter::{Interpreter, Run};
use super::memory::NodeId;
use super::program::Kind;
use super::turn::{Status, Turn};

impl Interpreter<'_, '_> {
    /// Sequences and selectors: runs children for as long as each ends in `goes_on`. `step` is the running child.
    #[inline]
    pub fn in_order(&mut self, id: NodeId, goes_on: Status, from_first: bool, run: Run) -> Status {
        let (children, before) = (&self.program.nodes[id].children, self.turn.cell(id).step as usize);
        for (place, &child) in children.iter().enumerate().skip(if from_first { 0 } else { before }) {
            let status = run(self, child);
            if status != goes_on {
                if place < before {
                    self.halt(children[before]);
                }
                self.turn.cell(id).step = place as u32;
                return status;
            }
        }
        goes_on
    }

    /// Runs a `parallel`, or any node that has one child.
    pub fn decorate(&mut self, id: NodeId, starts: bool, run: Run) -> Status {
        let node = &self.program.nodes[id];
        let child = node.children[0];
        match &node.kind {
            Kind::Parallel { successes } => self.parallel(id, *successes, starts, run),
            Kind::Branch { when, until } => {
                let may_run = match until {
                    Some(until) if !starts => !until.holds(&mut self.turn),
                    _ => when.as_ref().is_none_or(|when| when.holds(&mut self.turn)),
                };
                if may_run { self.run_named(id, run) } else { Status::Failure }
            }
            Kind::Invert => self.run_then(child, run, |_, status| Status::of(status == Status::Failure)),
            Kind::Force(outcome) => self.run_then(child, run, |_, _| (*outcome).into()),
            Kind::Repeat { times, stop_on } => {
                let runs = if starts { 0 } else { self.turn.cell(id).step };
                self.turn.cell(id).step = runs;
                self.run_then(child, run, |turn, status| {
                    turn.cell(id).step = runs.saturating_add(1);
                    let is_last = times.is_some_and(|times| turn.cell(id).step >= times);
                    if is_last || stop_on.map(Status::from) == Some(status) { status } else { Status::Running }
                })
            }
            Kind::Timeout(duration) => {
                if starts {
                    self.turn.cell(id).time = self.turn.now + duration.amount(&mut self.turn);
                }
                if !starts && self.turn.is_due(id) { Status::Failure } else { run(self, child) }
            }
            Kind::Cooldown(_) if starts && !self.turn.is_due(id) => Status::Failure,
            Kind::Cooldown(duration) => self.run_then(child, run, |turn, status| {
                if status == Status::Success {
                    turn.cell(id).time = turn.now + duration.amount(turn);
                }
                status
            }),
            _ => self.run_named(id, run),
        }
    }

    /// Runs a child and, if it ends, decides what follows from that.
    fn run_then(&mut self, child: NodeId, run: Run, ended: impl FnOnce(&mut Turn, Status) -> Status) -> Status {
        match run(self, child) {
            Status::Running => Status::Running,
            status => ended(&mut self.turn, status),
        }
    }

    /// `step` counts the children that have succeeded. Those that have ended are the ones not running.
    fn parallel(&mut self, id: NodeId, needed: usize, starts: bool, run: Run) -> Status {
        let mut successes = if starts { 0 } else { self.turn.cell(id).step as usize };
        let (earlier, mut first_shown, mut running) = (self.shown.take(), None, 0);
        for &child in &self.program.nodes[id].children {
            if starts || self.turn.cell(child).running {
                let status = run(self, child);
                // One that waits for the body has not ended either.
                self.turn.cell(child).running = status == Status::Running;
                running += usize::from(status == Status::Running);
                successes += usize::from(status == Status::Success);
                first_shown = first_shown.or(self.shown.take());
            }
        }
        self.shown = first_shown.or(earlier);
        self.turn.cell(id).step = successes as u32;
        if successes + running < needed { Status::Failure } else { Status::until(successes >= needed) }
    }
}
