//! `navd simulate`

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueHint};
use navd_agents::{Simulation, agent_warnings};
use navd_api::{ExportOptions, StepRequest, Warning};
use serde_json::json;

use super::limit_flags::LimitFlags;
use super::output::{Output, rounded};
use super::render::{Target, View};
use super::scenario::Scenario;
use super::trails::Trails;
use super::{Exit, files, map_file};
use crate::operations::{self, Stepper, ticks_of};

#[derive(Args)]
pub struct Simulate {
    /// A JSON file that names a map and lists agents and steps, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    scenario: PathBuf,
    /// Write the frames here [default: standard output, unless --picture is given]
    #[arg(short = 'o', long = "output", value_name = "FILE", value_hint = ValueHint::FilePath)]
    frames: Option<PathBuf>,
    /// Write a frame at every Nth tick, with the events since the last
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroU64,
    /// End at this tick [default: when the steps end]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Replace the scenario's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Draw the agents' trails, as .png or .svg
    #[arg(long, value_name = "FILE", value_parser = Target::picture, value_hint = ValueHint::FilePath)]
    picture: Option<Target>,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    limits: LimitFlags,
}

impl Simulate {
    pub(super) fn run(self, output: &Output) -> Result<Exit> {
        let (simulation, steps) = self.start(output)?;
        let planned = steps.iter().map(ticks_of).fold(0, u64::saturating_add);
        let last_tick = self.ticks.unwrap_or(planned);
        let mut log = Log { sink: self.open_sink()?, events: 0 };
        let mut trails = self.picture.as_ref().map(|_| Trails::new(last_tick));
        let progress = output.progress("simulating", Some(last_tick));
        if self.frames.is_none() && log.sink.is_some() {
            progress.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        }

        let mut stepper = Stepper::new(simulation);
        let rest = StepRequest { ticks: Some(last_tick), ..StepRequest::default() };
        for (index, step) in steps.iter().chain([&rest]).enumerate() {
            stepper.apply(&step.commands).map_err(|error| self.in_step(index, error))?;
            let placed =
                |warning: Warning| Warning { pointer: format!("/steps/{index}{}", warning.pointer), ..warning };
            output.warn(&stepper.simulation.warnings_for(&step.commands).into_iter().map(placed).collect::<Vec<_>>());
            trails.iter_mut().for_each(|trails| trails.record(&stepper.simulation));
            let end = stepper.simulation.ticks().saturating_add(ticks_of(step)).min(last_tick);
            stepper.run_to(end, |stepper| -> Result<()> {
                trails.iter_mut().for_each(|trails| trails.record(&stepper.simulation));
                progress.inc(1);
                let tick = stepper.simulation.ticks();
                // With nowhere to write them, events need not wait for a frame.
                let due = log.sink.is_none() || (tick % self.every == 0 && tick < last_tick);
                if due {
                    log.write(stepper)?;
                }
                Ok(())
            })?;
            if end == last_tick && last_tick < planned {
                break;
            }
        }
        log.write(&mut stepper)?;
        let simulation = stepper.simulation;
        log.sink.iter_mut().try_for_each(Write::flush)?;
        if let Some((target, trails)) = self.picture.as_ref().zip(trails) {
            let View { level, size } = self.view;
            let options = ExportOptions { format: target.format, level, size, ..ExportOptions::default() };
            let picture = navgen::export::draw(simulation.world(), &options, &trails.tracks(&simulation))?;
            files::write(&target.path, &picture.bytes)?;
        }
        progress.finish_and_clear();
        self.report(&simulation, log.events, output)?;
        Ok(Exit::Done)
    }

    fn start(&self, output: &Output) -> Result<(Simulation, Vec<StepRequest>)> {
        let limits = self.limits.get()?;
        let named = || self.scenario.display().to_string();
        let mut scenario = Scenario::parse(&files::read(&self.scenario, &limits)?).with_context(named)?;
        let map = self.scenario.with_file_name(scenario.map.replace('\\', "/"));
        for input in [&self.scenario, &map] {
            files::protect(input, self.frames.iter().chain(self.picture.as_ref().map(|target| &target.path)))?;
        }
        let world = map_file::load(&map, &scenario.import, limits, output)?.world;
        scenario.session.seed = self.seed.or(scenario.session.seed);
        let simulation = Simulation::new(world, &scenario.session).with_context(named)?;
        output.warn(&[agent_warnings(simulation.world(), &scenario.session.agents), simulation.warnings()].concat());
        Ok((simulation, scenario.steps))
    }

    fn open_sink(&self) -> Result<Option<BufWriter<Box<dyn Write>>>> {
        let sink: Box<dyn Write> = match (&self.frames, &self.picture) {
            (Some(path), _) => {
                Box::new(File::create(path).with_context(|| format!("cannot write {}", path.display()))?)
            }
            (None, None) => Box::new(io::stdout()),
            (None, Some(_)) => return Ok(None),
        };
        Ok(Some(BufWriter::new(sink)))
    }

    fn in_step(&self, index: usize, error: navgen::Error) -> anyhow::Error {
        anyhow::Error::from(error.under(format!("/steps/{index}"))).context(self.scenario.display().to_string())
    }

    /// The summary stays off standard output while the frames are on it.
    fn report(&self, simulation: &Simulation, events: usize, output: &Output) -> Result<()> {
        let (tick, time, hash) = (simulation.ticks(), simulation.time(), simulation.hash());
        let agents = simulation.agents().len();
        let text = format!("{tick} ticks ({} s), {agents} agents, {events} events, hash {hash}", rounded(time));
        if self.frames.is_none() && self.picture.is_none() {
            output.note(&text);
            return Ok(());
        }
        output.result(&json!({"tick": tick, "time": time, "agents": agents, "events": events, "hash": hash}), || text)
    }
}

/// Writes frames, each with the events since the last.
struct Log {
    sink: Option<BufWriter<Box<dyn Write>>>,
    events: usize,
}

impl Log {
    fn write(&mut self, stepper: &mut Stepper) -> io::Result<()> {
        let events = std::mem::take(&mut stepper.events);
        self.events += events.len();
        let Some(sink) = &mut self.sink else { return Ok(()) };
        let (frame, listing) = operations::View::default().frame(&stepper.simulation, events);
        listing.write(&frame, &mut *sink)?;
        sink.write_all(b"\n")
    }
}
