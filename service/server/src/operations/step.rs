//! Stepping a simulation: commands first, then ticks.

use std::ops::ControlFlow;

use navd_agents::Simulation;
use navd_api::{Command, Event, StepRequest};

use super::fault::{Code, Result};

/// A simulation, with the events that it has raised and nobody has taken yet.
pub struct Stepper {
    pub simulation: Simulation,
    pub events: Vec<Event>,
}

impl Stepper {
    pub fn new(simulation: Simulation) -> Self {
        Self { simulation, events: Vec::new() }
    }

    /// Applies all of the commands or none, and gives their events.
    pub fn apply(&mut self, commands: &[Command]) -> navgen::Result<&[Event]> {
        let earlier = self.events.len();
        self.events.extend(self.simulation.apply(commands)?);
        Ok(&self.events[earlier..])
    }

    /// Runs up to `tick`, unless `after_tick` breaks off sooner.
    pub fn run_to<B>(&mut self, tick: u64, mut after_tick: impl FnMut(&mut Self) -> ControlFlow<B>) -> Option<B> {
        while self.simulation.ticks() < tick {
            self.events.extend(self.simulation.tick());
            if let ControlFlow::Break(reason) = after_tick(self) {
                return Some(reason);
            }
        }
        None
    }
}

/// How many ticks a step asks for.
pub fn ticks_of(step: &StepRequest) -> u64 {
    step.ticks.unwrap_or(1)
}

/// Refuses a client's step that comes at the wrong tick or is past a limit.
pub fn check_step(simulation: &Simulation, step: &StepRequest) -> Result<()> {
    let now = simulation.ticks();
    if let Some(expected) = step.expect_tick.filter(|&expected| expected != now) {
        let detail = format!("the session is at tick {now}, not {expected}");
        return Err(Code::WrongTick.because(detail).at("/expect_tick"));
    }
    Ok(simulation.check_ticks(ticks_of(step), &step.commands)?)
}
