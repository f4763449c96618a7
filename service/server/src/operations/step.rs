//! Stepping a simulation: commands first, then ticks.

use navd_agents::Simulation;
use navd_api::{Command, Event, StepRequest};
use navgen::budget;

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
        let events = self.simulation.apply(commands)?;
        self.keep(events)?;
        Ok(&self.events[earlier..])
    }

    /// Runs up to `tick`, unless `after_tick` fails or the memory budget refuses.
    pub fn run_to<E: From<navgen::Error>>(
        &mut self,
        tick: u64,
        mut after_tick: impl FnMut(&mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        while self.simulation.ticks() < tick {
            let events = self.simulation.tick();
            self.keep(events)?;
            after_tick(self)?;
        }
        Ok(())
    }

    fn keep(&mut self, events: Vec<Event>) -> navgen::Result<()> {
        if self.events.is_empty() {
            self.events = events;
        } else {
            budget::grow(&mut self.events, events.len())?;
            self.events.extend(events);
        }
        budget::check()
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
