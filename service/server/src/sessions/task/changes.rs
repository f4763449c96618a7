//! Commands, steps and ticks: draft, store, publish, answer.

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use navd_agents::Simulation;
use navd_api::{Clock, Command, CommandsReply, EndReason, Event, StepRequest};
use tokio::time::Instant;
use tracing::error;

use super::{Task, pace_for};
use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result, check_step, ticks_of};
use crate::sessions::Scene;
use crate::sessions::draft::Draft;
use crate::sessions::session::{CommandsOrder, Reply, Stepped};
use crate::sessions::start::BYTES_PER_AGENT;

/// A long step gives up its thread this often, for other sessions and to see whether it is still wanted.
const SLICE: Duration = Duration::from_millis(20);
/// A checkpoint of a running session holds this many events. A session that leaves in good order keeps them all.
const CHECKPOINT_EVENTS: usize = 1000;

impl Task {
    pub(super) async fn apply_commands(&mut self, group: Vec<CommandsOrder>) {
        if !group.is_empty() {
            drop(self.advance(group, false).await);
        }
    }

    pub(super) async fn tick(&mut self, group: Vec<CommandsOrder>) {
        let (started, had_commands) = (Instant::now(), !group.is_empty());
        match self.advance(group, true).await {
            Ok(()) => METRICS.ticks.observe(started.elapsed().as_secs_f64()),
            // The same tick would fail again for ever.
            Err(fault) if fault.code == Code::Internal && !had_commands => {
                error!(session = self.session.id(), "a tick failed, so the session's clock is now manual");
                if self.set_clock(Clock::Manual).await.is_err() {
                    self.stall();
                }
            }
            Err(_) => self.stall(),
        }
    }

    fn stall(&mut self) {
        let scene = self.scene();
        let lost = self.pace.as_mut().map(|pace| pace.stalled(Instant::now()));
        self.publish(Scene { behind: lost.map(|lost| lost + scene.behind.unwrap_or(0.0)), ..scene });
    }

    /// Applies a group of requests, each whole or not at all, and perhaps a tick, under one log record.
    async fn advance(&mut self, group: Vec<CommandsOrder>, tick: bool) -> Result<()> {
        let (mut requests, mut replies) = (Vec::new(), Vec::new());
        for CommandsOrder { commands, key, reply } in group {
            match self.make_room_for(&commands) {
                Ok(()) => {
                    requests.push((commands, key));
                    replies.push(reply);
                }
                Err(fault) => drop(reply.send(Err(fault))),
            }
        }
        let outcome: Result<Vec<Result<CommandsReply>>> = async {
            self.sessions.lease.term()?;
            let before = self.scene().simulation;
            // A bake must not hold up other sessions' ticks.
            let plain_tick = tick && !requests.iter().flat_map(|(commands, _)| commands).any(may_bake);
            let queue = if plain_tick { &self.sessions.work.ticks } else { &self.sessions.work.steps };
            let drafting = queue.run_admitted(move || {
                let mut draft = Draft::new(Simulation::clone(&before));
                let answers = requests.into_iter().map(|(commands, key)| draft.apply(commands, key)).collect();
                draft.run_to(before.ticks() + u64::from(tick), Duration::MAX);
                (draft, answers)
            });
            let (draft, answers) = drafting.await?;
            self.commit(draft, tick).await?;
            Ok(answers)
        }
        .await;
        match outcome {
            Ok(answers) => replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer))),
            Err(fault) => {
                replies.into_iter().for_each(|reply| drop(reply.send(Err(fault.clone()))));
                return Err(fault);
            }
        }
        Ok(())
    }

    pub(super) async fn step(&mut self, step: StepRequest, reply: Reply<Stepped>) {
        let outcome = self.try_step(step, &reply).await;
        drop(reply.send(outcome));
    }

    async fn try_step(&mut self, step: StepRequest, reply: &Reply<Stepped>) -> Result<Stepped> {
        self.sessions.lease.term()?;
        let before = self.scene();
        if before.clock != Clock::Manual {
            return Err(
                Code::WrongClock.because("a real-time session cannot be stepped: send commands, or change its clock")
            );
        }
        check_step(&before.simulation, &step)?;
        self.make_room_for(&step.commands)?;

        let (simulation, goal) = (Arc::clone(&before.simulation), before.simulation.ticks() + ticks_of(&step));
        let drafting = self.sessions.work.steps.run(move |_| {
            let mut draft = Draft::new(Simulation::clone(&simulation));
            draft.apply(step.commands, None)?;
            draft.run_to(goal, SLICE);
            Ok(draft)
        });
        let mut draft = drafting.await?;
        while draft.simulation().ticks() < goal {
            if reply.is_closed() || self.sessions.overdue.is_cancelled() || self.term.ended.is_cancelled() {
                return Err(Fault::moving(self.session.id()));
            }
            let slice = self.sessions.work.steps.run_admitted(move || {
                draft.run_to(goal, SLICE);
                draft
            });
            draft = slice.await?;
        }
        let events = self.commit(draft, false).await?;
        Ok(Stepped { before, after: self.scene(), events })
    }

    pub(super) async fn set_clock(&mut self, clock: Clock) -> Result<Scene> {
        self.settle().await?;
        let held = self.sessions.store.set_clock(&self.session.claim.fence, clock).await?;
        self.require(held)?;
        let scene = self.scene();
        if scene.clock != clock {
            let scene = Scene { clock, behind: None, ..scene };
            self.pace = pace_for(&scene);
            self.publish(scene);
        }
        Ok(self.scene())
    }

    /// Stores a draft and makes it the session. Real-time ticks alone are stored only once a second.
    async fn commit(&mut self, mut draft: Draft, realtime: bool) -> Result<Vec<Event>> {
        let mut logged = false;
        if let Some(log) = &mut self.log {
            let may_lose = if realtime { draft.simulation().tick_rate() as u64 } else { 1 };
            logged = !draft.record.changes.is_empty() || draft.record.until - log.tick >= may_lose;
            log.backlog.replay += draft.cost;
            if logged {
                let held = log.append(&self.sessions, &draft.record).await?;
                self.require(held)?;
            }
        }

        let mut scene = self.scene();
        if draft.map_edits > 0 {
            scene.revision += draft.map_edits;
            scene.bake = self.sessions.maps.bakes.register_edited(&scene.bake, draft.simulation().world().clone());
        }
        scene.simulation = Arc::new(draft.stepper.simulation);
        if let Some(pace) = self.pace.as_mut().filter(|_| realtime) {
            scene.behind = pace.ticked(Instant::now());
        }
        self.receipts.extend(take(&mut draft.receipts));
        self.session.history.lock().extend(&draft.stepper.events, self.sessions.events_kept(&scene.simulation));
        self.publish(scene);

        if logged && let Some(mut log) = self.log.take() {
            if log.wants_checkpoint().await {
                log.start_checkpoint(&self.sessions, self.checkpoint_input(CHECKPOINT_EVENTS));
            }
            self.log = Some(log);
        }
        Ok(draft.stepper.events)
    }

    /// Logs the ticks that have not been.
    pub(super) async fn settle(&mut self) -> Result<()> {
        let tick = self.scene().simulation.ticks();
        let Some(log) = &mut self.log else { return Ok(()) };
        let held = log.settle(&self.sessions, tick).await?;
        self.require(held)
    }

    /// Ends the task where the database has refused its fence.
    pub(super) fn require(&mut self, fence_held: bool) -> Result<()> {
        if fence_held {
            return Ok(());
        }
        self.ended = Some(EndReason::Moved);
        Err(Fault::moving(self.session.id()))
    }

    fn make_room_for(&self, commands: &[Command]) -> Result<()> {
        let spawns =
            commands.iter().map(|command| if let Command::Spawn(spawn) = command { spawn.agents.len() } else { 0 });
        match spawns.sum::<usize>().min(self.sessions.limits.input.agents) {
            0 => Ok(()),
            agents => self.sessions.maps.make_room(agents * BYTES_PER_AGENT),
        }
    }
}

fn may_bake(command: &Command) -> bool {
    matches!(command, Command::Spawn(_) | Command::Configure(_) | Command::EditMap(_))
}
