//! Commands, steps and ticks: each is drafted on a copy, within the memory budget, and then committed.

use std::sync::Arc;

use navd_api::{Clock, Command, CommandsReply, Event, SessionSummary, StepRequest, Warning};
use navgen::World;
use tokio::time::Instant;
use tracing::error;

use super::commit::Occasion;
use super::{Task, pace_for};
use crate::maps::Maps;
use crate::memory::Rank;
use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result, check_step, ticks_of};
use crate::sessions::Scene;
use crate::sessions::copier::Copier;
use crate::sessions::draft::Draft;
use crate::sessions::record::Change;
use crate::sessions::session::{CommandsOrder, Reply, StepOrder, Stepped};
use crate::work::Terms;

/// A session is set aside when so many tries at a tick have found no memory, which takes ten seconds or more.
const MOST_TICKS_REFUSED: u32 = 40;
/// Commands that make a session grow by no more than this pass even when what is kept fills the budget.
const SLIGHT_GROWTH: usize = 64 << 10;
/// About what an event takes in a reply.
const EVENT_TEXT_BYTES: usize = 128;
/// A smaller crowd stays on one thread anyway.
const PARALLEL_AGENTS: usize = 512;

impl Task {
    pub(super) async fn apply_commands(&mut self, group: Vec<CommandsOrder>) {
        if !group.is_empty() {
            drop(self.advance(group, false).await);
        }
    }

    pub(super) async fn tick(&mut self, group: Vec<CommandsOrder>) {
        let (started, had_commands) = (Instant::now(), !group.is_empty());
        let Err(fault) = self.advance(group, true).await else {
            self.ticks_refused = 0;
            return METRICS.ticks.observe(started.elapsed().as_secs_f64());
        };
        self.ticks_refused += u32::from(fault.code == Code::MemoryFull);
        // The same tick would fail again for ever.
        let is_hopeless = matches!(fault.code, Code::Internal | Code::MemoryLimit) && !had_commands;
        if is_hopeless || self.ticks_refused >= MOST_TICKS_REFUSED {
            error!(session = self.session.id(), %fault, "a tick failed, so the session is set aside on the manual clock");
            if self.set_clock(Clock::Manual, Some(format!("a tick failed: {fault}"))).await.is_ok() {
                return;
            }
        }
        self.stall();
    }

    fn stall(&mut self) {
        let scene = self.scene();
        let lost = self.pace.as_mut().map(|pace| pace.stalled(Instant::now()));
        self.publish(Scene { behind: lost.map(|lost| lost + scene.behind.unwrap_or(0.0)), ..scene });
    }

    /// Applies a group of requests, each whole or not at all, and perhaps a tick, and answers them.
    async fn advance(&mut self, group: Vec<CommandsOrder>, tick: bool) -> Result<()> {
        let (mut changes, mut replies) = (Vec::new(), Vec::new());
        for CommandsOrder { change, reply } in group {
            match self.make_room_for(&change.commands) {
                Ok(()) => {
                    changes.push(change);
                    replies.push(reply);
                }
                Err(fault) => drop(reply.send(Err(fault))),
            }
        }
        match self.commit_together(changes.clone(), tick).await {
            Ok(answers) => replies.into_iter().zip(answers).for_each(|(reply, answer)| drop(reply.send(answer))),
            // Only the request that does not fit should be refused.
            Err(fault) if fault.is_about_memory() && changes.len() + usize::from(tick) > 1 => {
                for (change, reply) in changes.into_iter().zip(replies) {
                    let answers = self.commit_together(vec![change], false).await;
                    drop(reply.send(answers.and_then(|mut answers| answers.remove(0))));
                }
                return if tick { Box::pin(self.advance(Vec::new(), true)).await } else { Ok(()) };
            }
            Err(fault) => {
                replies.into_iter().for_each(|reply| drop(reply.send(Err(fault.clone()))));
                return Err(fault);
            }
        }
        Ok(())
    }

    /// Under one log record.
    async fn commit_together(&mut self, changes: Vec<Change>, tick: bool) -> Result<Vec<Result<CommandsReply>>> {
        self.sessions.lease.term()?;
        let (before, maps) = (self.scene(), Arc::clone(&self.sessions.maps));
        let bakes = changes.iter().flat_map(|change| &*change.commands).any(may_bake);
        let queue = if tick && !bakes { &self.sessions.work.ticks } else { &self.sessions.work.steps };
        let (terms, is_watched) = (terms_for(&before, bakes), tick && self.session.is_in_use());
        let copier = Copier::new(before, self.leftovers.take());
        let drafting = queue.run_on(Terms { admitted: true, ..terms }, move |_| {
            let (mut draft, before) = (Draft::new(copier.copy()?), &copier.scene);
            let answers = changes.into_iter().map(|change| draft.apply(change)).collect();
            admit_growth(&mut draft, &copier, &maps)?;
            draft.run_to(before.simulation.ticks() + u64::from(tick), |_| ())?;
            // The hash is cheapest now, while the agents are in this core's cache.
            if is_watched && !terms.parallel {
                draft.simulation().hash();
            }
            Ok((draft, answers))
        });
        let (draft, answers) = drafting.await?;
        self.commit(draft, if tick { Occasion::Tick } else { Occasion::Order }).await?;
        Ok(answers)
    }

    pub(super) async fn step(&mut self, StepOrder { step, wants_before, mut reply }: StepOrder) {
        let before = wants_before.then(|| self.scene());
        let outcome = self.try_step(step, &mut reply).await;
        drop(reply.send(outcome.map(|(events, warnings)| Stepped { before, after: self.scene(), events, warnings })));
        self.copy_ahead().await;
    }

    /// Makes a large session's next copy while the client is busy with the reply.
    async fn copy_ahead(&mut self) {
        let (scene, terms) = (self.scene(), Terms { admitted: true, rank: Rank::Background, parallel: true });
        if let Some(leftovers) = self.leftovers.take_if(|leftovers| is_large(&scene) && leftovers.have_spare()) {
            let copier = Copier::new(scene, Some(leftovers));
            self.leftovers = self.sessions.work.steps.run_on(terms, |_| copier.copy_ahead()).await.ok();
        }
    }

    async fn try_step(&mut self, step: StepRequest, reply: &mut Reply<Stepped>) -> Result<(Vec<Event>, Vec<Warning>)> {
        self.sessions.lease.term()?;
        let before = self.scene();
        if before.clock != Clock::Manual {
            return Err(
                Code::WrongClock.because("a real-time session cannot be stepped: send commands, or change its clock")
            );
        }
        check_step(&before.simulation, &step)?;
        self.make_room_for(&step.commands)?;

        let (goal, maps) = (before.simulation.ticks() + ticks_of(&step), Arc::clone(&self.sessions.maps));
        let terms = terms_for(&before, step.commands.iter().any(may_bake));
        let occasion = if is_large(&before) { Occasion::LargeStep } else { Occasion::Order };
        let change = Change { commands: step.commands.into(), key: None };
        let copier = Copier::new(before, self.leftovers.take());
        let drafting = self.sessions.work.steps.run_repeatable(terms, move |_| {
            let mut draft = Draft::new(copier.copy()?);
            let warnings = draft.apply(change.clone())?.warnings;
            admit_growth(&mut draft, &copier, &maps)?;
            draft.run_to(goal, |_| ())?;
            // Once the step is committed, its reply can no longer be refused.
            navgen::budget::reserve(draft.stepper.events.len() * EVENT_TEXT_BYTES)?;
            // The simulation keeps its hash for the reply. A large one's is taken while the log is written.
            if occasion != Occasion::LargeStep {
                draft.simulation().hash();
            }
            Ok((draft, warnings))
        });
        let unwanted = async {
            tokio::select! {
                () = reply.closed() => {}
                () = self.sessions.overdue.cancelled() => {}
                () = self.term.ended.cancelled() => {}
            }
        };
        let (draft, warnings) = tokio::select! {
            biased;
            draft = drafting => draft?,
            () = unwanted => return Err(Fault::moving(self.session.id())),
        };
        Ok((self.commit(draft, occasion).await?, warnings))
    }

    /// `set_aside` is the reason, where the server itself stops the clock.
    pub(super) async fn set_clock(&mut self, clock: Clock, set_aside: Option<String>) -> Result<Scene> {
        self.settle().await?;
        let (scene, reason) = (self.scene(), set_aside.as_deref().map(Arc::from));
        if scene.set_aside != reason {
            let summary = SessionSummary { set_aside, ..self.session.claim.summary.clone() };
            let held = self.sessions.store.set_summary(&self.session.claim.fence, &summary).await?;
            self.require(held)?;
        }
        let held = self.sessions.store.set_clock(&self.session.claim.fence, clock).await?;
        self.require(held)?;
        if (scene.clock, &scene.set_aside) != (clock, &reason) {
            let scene = Scene { clock, behind: None, set_aside: reason, ..scene };
            (self.pace, self.ticks_refused) = (pace_for(&scene), 0);
            self.publish(scene);
        }
        Ok(self.scene())
    }

    fn make_room_for(&self, commands: &[Command]) -> Result<()> {
        let spawns =
            commands.iter().map(|command| if let Command::Spawn(spawn) = command { spawn.agents.len() } else { 0 });
        match spawns.sum::<usize>() {
            0 => Ok(()),
            agents => self.sessions.make_room_for_agents(agents),
        }
    }
}

/// Refuses commands that have made the session larger than there is room to keep.
fn admit_growth(draft: &mut Draft, Copier { scene: before, scratch, .. }: &Copier, maps: &Maps) -> Result<()> {
    if draft.record.changes.is_empty() {
        return Ok(());
    }
    let bytes = *draft.bytes.insert(draft.simulation().memory());
    let [map_before, map] = [before.simulation.world(), draft.simulation().world()].map(World::document_memory);
    let growth = (2 * bytes + map).saturating_sub(2 * (before.bytes + scratch) + map_before);
    if growth > SLIGHT_GROWTH { maps.make_room_to_grow(growth) } else { Ok(()) }
}

fn terms_for(scene: &Scene, bakes: bool) -> Terms {
    Terms { parallel: bakes || is_large(scene), ..Terms::default() }
}

fn is_large(scene: &Scene) -> bool {
    scene.simulation.agents().len() > PARALLEL_AGENTS
}

fn may_bake(command: &Command) -> bool {
    matches!(command, Command::Spawn(_) | Command::Configure(_) | Command::EditMap(_))
}
