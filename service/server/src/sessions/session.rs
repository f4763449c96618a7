//! A running session as requests see it.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use navd_api::{Clock, Command, CommandsReply, EndReason, Event, EventList, Frame, StepRequest, Warning};
use parking_lot::Mutex;
use tokio::sync::mpsc::error::TrySendError;
use tokio::sync::{mpsc, oneshot, watch};

use super::history::History;
use super::receipts::Key;
use super::record::Change;
use super::scene::Scene;
use crate::operations::{Code, Fault, Listing, Result, View};
use crate::store::Claim;

pub struct Session {
    pub claim: Claim,
    /// The last event that the latest rewind cannot have changed. Any later one that an older epoch showed has been undone.
    pub(super) first_seq: u64,
    pub(super) orders: mpsc::Sender<Order>,
    pub(super) scenes: watch::Receiver<Scene>,
    pub(super) history: Mutex<History>,
    pub(super) activity: Mutex<Activity>,
    /// Set before `scenes` closes.
    pub(super) ended: Arc<OnceLock<EndReason>>,
}

pub(super) struct Activity {
    pub handles: usize,
    pub last_used: Instant,
}

pub(super) type Reply<T> = oneshot::Sender<Result<T>>;

/// What a request asks of a session's task.
pub(super) enum Order {
    Commands(CommandsOrder),
    Step(StepOrder),
    SetClock(Clock, Reply<Scene>),
    Delete(Reply<()>),
}

pub(super) struct CommandsOrder {
    pub change: Change,
    pub reply: Reply<CommandsReply>,
}

pub(super) struct StepOrder {
    pub step: StepRequest,
    pub wants_before: bool,
    pub reply: Reply<Stepped>,
}

pub struct Stepped {
    /// Only for a reader who is told what changed, as the next copy cannot be written over it while it is held.
    pub before: Option<Scene>,
    pub after: Scene,
    pub events: Vec<Event>,
    pub warnings: Vec<Warning>,
}

impl Session {
    pub fn id(&self) -> &str {
        &self.claim.summary.id
    }

    pub fn scene(&self) -> Scene {
        self.scenes.borrow().clone()
    }

    pub fn frame<'a>(&self, view: &mut View, scene: &'a Scene, events: Vec<Event>) -> (Frame, Listing<'a>) {
        let (frame, listing) = view.frame(&scene.simulation, events);
        let (id, epoch) = (self.id().to_owned(), self.claim.epoch);
        let Scene { revision, clock, behind, replayed_from, .. } = *scene;
        let set_aside = scene.set_aside.as_deref().map(str::to_owned);
        (Frame { id, epoch, revision, clock, behind, replayed_from, set_aside, ..frame }, listing)
    }

    pub fn events(&self, after: u64, limit: usize) -> Result<EventList> {
        let last = self.scenes.borrow().simulation.last_seq();
        let page = self.history.lock().between(after, last, limit);
        let items = page.events()?;
        let next = items.last().filter(|event| event.seq < last).map(|event| event.seq.to_string());
        Ok(EventList { items, next, missed: page.missed })
    }

    pub fn command(
        &self,
        commands: Vec<Command>,
        key: Option<String>,
    ) -> Result<impl Future<Output = Result<CommandsReply>> + use<>> {
        let key = key.map(|key| Key::new(key, &commands)).transpose()?;
        self.order(|reply| Order::Commands(CommandsOrder { change: Change { commands: commands.into(), key }, reply }))
    }

    pub fn step(&self, step: StepRequest, wants_before: bool) -> Result<impl Future<Output = Result<Stepped>> + use<>> {
        self.order(|reply| Order::Step(StepOrder { step, wants_before, reply }))
    }

    pub async fn set_clock(&self, clock: Clock) -> Result<Scene> {
        self.order(|reply| Order::SetClock(clock, reply))?.await
    }

    pub async fn delete(&self) -> Result<()> {
        self.order(Order::Delete)?.await
    }

    /// Takes its place in line at once, before the future is awaited, so that orders keep their order.
    fn order<T: Send + 'static>(
        &self,
        order: impl FnOnce(Reply<T>) -> Order,
    ) -> Result<futures_util::future::BoxFuture<'static, Result<T>>> {
        let (reply, outcome) = oneshot::channel();
        let (id, ended) = (self.id().to_owned(), Arc::clone(&self.ended));
        let gone =
            move || if ended.get() == Some(&EndReason::Deleted) { Fault::no_session(&id) } else { Fault::moving(&id) };
        self.orders.try_send(order(reply)).map_err(|error| match error {
            TrySendError::Closed(_) => gone(),
            TrySendError::Full(_) => Code::Busy.because(format!(
                "the changes that wait for session `{}` have reached the limit `queue` of {}",
                self.id(),
                self.orders.max_capacity()
            )),
        })?;
        Ok(Box::pin(async move { outcome.await.unwrap_or_else(|_| Err(gone())) }))
    }

    /// How long it has had no request or reader.
    pub(super) fn idle_time(&self) -> Duration {
        let activity = self.activity.lock();
        if activity.handles > 0 { Duration::ZERO } else { activity.last_used.elapsed() }
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.activity.lock().handles > 0
    }
}

/// A request's or a stream's hold on a session, which keeps it from being idle.
pub struct SessionHandle(Arc<Session>);

impl SessionHandle {
    pub(super) fn new(session: &Arc<Session>) -> Self {
        session.activity.lock().handles += 1;
        Self(Arc::clone(session))
    }
}

impl Clone for SessionHandle {
    fn clone(&self) -> Self {
        Self::new(&self.0)
    }
}

impl Deref for SessionHandle {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.0
    }
}

impl Drop for SessionHandle {
    fn drop(&mut self) {
        let mut activity = self.0.activity.lock();
        *activity = Activity { handles: activity.handles - 1, last_used: Instant::now() };
    }
}
