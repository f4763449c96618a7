//! A change in the making: a copy of the simulation, and the log record that would make the same change again.

use std::time::{Duration, Instant};

use navd_agents::Simulation;
use navd_api::{Command, CommandsReply};
use navgen::budget;

use super::receipts::Receipt;
use super::record::{Change, Record};
use crate::operations::{Result, Stepper};
use crate::store::check_nesting;

pub struct Draft {
    pub stepper: Stepper,
    pub record: Record,
    pub receipts: Vec<Receipt>,
    /// The `edit_map` commands applied, and the simulation's count of broken obstacles at the start.
    edit_commands: u64,
    first_breakages: u64,
    /// What the simulation holds, where that has been measured since the commands.
    pub bytes: Option<usize>,
    /// What it took, and so what a replay would.
    pub cost: Duration,
}

impl Draft {
    pub fn new(simulation: Simulation) -> Self {
        let record = Record::mark(simulation.ticks());
        Self {
            first_breakages: simulation.breakages(),
            stepper: Stepper::new(simulation),
            record,
            receipts: Vec::new(),
            edit_commands: 0,
            bytes: None,
            cost: Duration::ZERO,
        }
    }

    pub fn simulation(&self) -> &Simulation {
        &self.stepper.simulation
    }

    /// What the map's revision rises by.
    pub fn map_edits(&self) -> u64 {
        self.edit_commands + self.simulation().breakages() - self.first_breakages
    }

    /// Applies a client's change. After a refusal the draft is as it was.
    pub fn apply(&mut self, change: Change) -> Result<CommandsReply> {
        check_nesting(&change.commands).map_err(|fault| fault.at("/commands"))?;
        self.carry_out(change)
    }

    fn carry_out(&mut self, Change { commands, key }: Change) -> Result<CommandsReply> {
        let started = Instant::now();
        let (tick, events) = (self.simulation().ticks(), self.stepper.apply(&commands)?);
        budget::reserve(size_of_val(events) * (1 + usize::from(key.is_some())))?;
        let (events, warnings) = (events.to_vec(), self.simulation().warnings_for(&commands));
        let reply = CommandsReply { tick, events, warnings };
        self.edit_commands += commands.iter().filter(|command| matches!(command, Command::EditMap(_))).count() as u64;
        self.receipts.extend(key.clone().map(|key| Receipt { key, reply: reply.clone() }));
        if !commands.is_empty() || key.is_some() {
            self.record.changes.push(Change { commands, key });
        }
        self.cost += started.elapsed();
        Ok(reply)
    }

    /// `drain` may take the events after each tick.
    pub fn run_to(&mut self, tick: u64, mut drain: impl FnMut(&mut Stepper)) -> Result<()> {
        let started = Instant::now();
        self.stepper.run_to(tick, |stepper| -> Result<()> {
            drain(stepper);
            Ok(())
        })?;
        self.record.until = self.simulation().ticks();
        self.cost += started.elapsed();
        Ok(())
    }

    pub fn replay(&mut self, record: Record, mut drain: impl FnMut(&mut Stepper)) -> Result<()> {
        self.run_to(record.tick, &mut drain)?;
        for change in record.changes {
            self.carry_out(change)?;
            drain(&mut self.stepper);
        }
        self.record.changes.clear();
        self.run_to(record.until, drain)
    }
}
