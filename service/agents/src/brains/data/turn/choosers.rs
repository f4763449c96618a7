//! Behaviour trees, and choice by score.

use smallvec::SmallVec;

use super::super::program::{Kind, NodeId};
use super::{Status, Turn};
use crate::beat::has_run;

impl Turn<'_, '_> {
    /// Sequences and selectors: runs children for as long as each ends in `goes_on`. `step` is the running child.
    #[inline]
    pub(super) fn in_turn(&mut self, id: NodeId, goes_on: Status, from_first: bool) -> Status {
        let (children, before) = (&self.program.nodes[id].children, self.cell(id).step as usize);
        for (place, &child) in children.iter().enumerate().skip(if from_first { 0 } else { before }) {
            let status = self.run(child);
            if status != goes_on {
                if place < before {
                    self.halt(children[before]);
                }
                self.cell(id).step = place as u32;
                return status;
            }
        }
        goes_on
    }

    /// Runs any other node that has children.
    pub(super) fn decide(&mut self, id: NodeId, starts: bool) -> Status {
        let node = &self.program.nodes[id];
        let child = node.children[0];
        match &node.kind {
            Kind::Parallel { successes } => self.parallel(id, *successes, starts),
            Kind::Choose { margin } => self.choose(id, *margin),
            Kind::Branch { when, until } => {
                let may_run = match until {
                    Some(until) if !starts => !until.holds(self),
                    _ => when.as_ref().is_none_or(|when| when.holds(self)),
                };
                if may_run { self.run_named(id) } else { Status::Failure }
            }
            Kind::Invert => self.run_then(child, |_, status| Status::of(status == Status::Failure)),
            Kind::Force(outcome) => self.run_then(child, |_, _| (*outcome).into()),
            Kind::Repeat { times, stop_on } => {
                let runs = if starts { 0 } else { self.cell(id).step };
                self.cell(id).step = runs;
                self.run_then(child, |turn, status| {
                    turn.cell(id).step = runs.saturating_add(1);
                    let is_last = times.is_some_and(|times| turn.cell(id).step >= times);
                    if is_last || stop_on.map(Status::from) == Some(status) { status } else { Status::Running }
                })
            }
            Kind::Timeout(duration) => {
                if starts {
                    self.cell(id).time = self.now + duration.amount(self);
                }
                if !starts && self.is_due(id) { Status::Failure } else { self.run(child) }
            }
            Kind::Cooldown(_) if starts && !self.is_due(id) => Status::Failure,
            Kind::Cooldown(duration) => self.run_then(child, |turn, status| {
                if status == Status::Success {
                    turn.cell(id).time = turn.now + duration.amount(turn);
                }
                status
            }),
            _ => self.run_named(id),
        }
    }

    /// Whether the `time` in a node's cell has come.
    pub(super) fn is_due(&self, id: NodeId) -> bool {
        has_run(self.now, self.memory.cells[id].time)
    }

    /// Runs a child and, if it ends, decides what follows from that.
    fn run_then(&mut self, child: NodeId, ended: impl FnOnce(&mut Self, Status) -> Status) -> Status {
        match self.run(child) {
            Status::Running => Status::Running,
            status => ended(self, status),
        }
    }

    /// `step` counts the children that have succeeded. Those that have ended are the ones not running.
    fn parallel(&mut self, id: NodeId, needed: usize, starts: bool) -> Status {
        let mut successes = if starts { 0 } else { self.cell(id).step as usize };
        let (earlier, mut first_shown, mut running) = (self.shown.take(), None, 0);
        for &child in &self.program.nodes[id].children {
            if starts || self.cell(child).running {
                let status = self.run(child);
                // One that waits for the body has not ended either.
                self.cell(child).running = status == Status::Running;
                running += usize::from(status == Status::Running);
                successes += usize::from(status == Status::Success);
                first_shown = first_shown.or(self.shown.take());
            }
        }
        self.shown = first_shown.or(earlier);
        self.cell(id).step = successes as u32;
        if successes + running < needed { Status::Failure } else { Status::until(successes >= needed) }
    }

    /// Each option's `time` holds its score.
    fn choose(&mut self, id: NodeId, margin: f64) -> Status {
        let options = &self.program.nodes[id].children;
        let mut ranking = SmallVec::<[(f64, NodeId); 8]>::new();
        for &option in options {
            if let Kind::Option { score } = &self.program.nodes[option].kind {
                self.cell(option).time = score.value(self);
            }
            let cell = self.cell(option);
            ranking.push((cell.time + if cell.running { margin } else { 0.0 }, option));
        }
        ranking.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (_, chosen) in ranking {
            let status = self.run(chosen);
            if status != Status::Failure {
                options.iter().filter(|&&option| option != chosen).for_each(|&option| self.halt(option));
                return status;
            }
        }
        Status::Failure
    }
}
