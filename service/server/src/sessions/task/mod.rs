//! The task that owns a session: when it wakes, and what it does with each order.

mod changes;
mod commit;
mod leaving;

use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use navd_api::{Clock, EndReason};
use parking_lot::Mutex;
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, sleep_until};

use super::copier::Leftovers;
use super::history::History;
use super::log::Log;
use super::pace::Pace;
use super::receipts::Receipts;
use super::session::{Activity, CommandsOrder, Order, Session};
use super::{Scene, SessionHandle, Sessions};
use crate::cluster::Term;
use crate::memory::Charge;
use crate::store::Claim;

/// Commands wait for a tick that is this near, and share its copy of the world and its write.
const GROUPING: Duration = Duration::from_millis(60);
/// A session that has not changed for this long frees what it kept for its next change.
const KEEP_LEFTOVERS: Duration = Duration::from_millis(250);

/// A session that is ready to run.
pub struct Launch {
    pub term: Term,
    pub claim: Claim,
    /// See [`Session::first_seq`].
    pub first_seq: u64,
    pub scene: Scene,
    pub history: History,
    pub receipts: Receipts,
    /// None where the session is not durable.
    pub log: Option<Log>,
}

struct Task {
    sessions: Arc<Sessions>,
    session: Arc<Session>,
    term: Term,
    orders: mpsc::Receiver<Order>,
    scenes: watch::Sender<Scene>,
    receipts: Receipts,
    log: Option<Log>,
    /// None on the manual clock.
    pace: Option<Pace>,
    leftovers: Option<Leftovers>,
    /// When the simulation last changed.
    changed: Instant,
    memory: Charge,
    /// When the simulation was last measured.
    measured: Instant,
    /// The ticks in a row that found no memory.
    ticks_refused: u32,
    ended: Option<EndReason>,
}

impl Sessions {
    pub(super) fn launch(self: &Arc<Self>, launch: Launch) -> SessionHandle {
        let Launch { term, claim, first_seq, scene, history, receipts, log } = launch;
        let (order_sender, orders) = mpsc::channel(self.limits.queue);
        let (scenes, scene_receiver) = watch::channel(scene.clone());
        let session = Arc::new(Session {
            claim,
            first_seq,
            orders: order_sender,
            scenes: scene_receiver,
            history: Mutex::new(history),
            activity: Mutex::new(Activity { handles: 0, last_used: std::time::Instant::now() }),
            ended: Arc::default(),
        });
        let handle = SessionHandle::new(&session);
        self.running.write().insert(session.id().to_owned(), Arc::clone(&session));
        let mut task = Task {
            sessions: Arc::clone(self),
            session,
            term,
            orders,
            scenes,
            receipts,
            log,
            pace: pace_for(&scene),
            leftovers: None,
            changed: Instant::now(),
            memory: self.maps.session_memory.open(),
            measured: Instant::now(),
            ticks_refused: 0,
            ended: None,
        };
        task.charge(&scene);
        self.tasks.spawn(task.run());
        handle
    }
}

fn pace_for(scene: &Scene) -> Option<Pace> {
    (scene.clock == Clock::Realtime).then(|| Pace::new(scene.simulation.tick_rate(), Instant::now()))
}

impl Task {
    async fn run(mut self) {
        while self.ended.is_none() {
            let orders = self.wait().await;
            if self.term.ended.is_cancelled() {
                break;
            }
            self.serve(orders).await;
            self.leave_if_due().await;
        }
    }

    /// Waits for orders, a tick or the time to leave.
    async fn wait(&mut self) -> Vec<Order> {
        let tick = self.pace.as_ref().map(|pace| pace.due);
        self.leftovers.take_if(|_| self.changed.elapsed() >= KEEP_LEFTOVERS);
        let tidy = self.leftovers.as_ref().map(|_| self.changed + KEEP_LEFTOVERS);
        let wake = tick.into_iter().chain(tidy).fold(self.next_leave_check(), Instant::min);
        let near_tick = tick.is_some_and(|due| due <= Instant::now() + GROUPING);
        let mut orders = Vec::new();
        if wake > Instant::now() {
            tokio::select! {
                order = self.orders.recv(), if !near_tick => orders.extend(order),
                () = sleep_until(wake) => {}
                () = self.term.ended.cancelled() => {}
                () = self.sessions.stopping.cancelled(), if !self.sessions.stopping.is_cancelled() => {}
            }
        }
        let waiting = self.orders.len();
        orders.extend(std::iter::from_fn(|| self.orders.try_recv().ok()).take(waiting));
        orders
    }

    async fn serve(&mut self, orders: Vec<Order>) {
        let mut group: Vec<CommandsOrder> = Vec::new();
        for order in orders {
            if !matches!(&order, Order::Commands(next) if !repeats_a_key(&group, next)) {
                self.apply_commands(take(&mut group)).await;
            }
            if self.ended.is_some() {
                return;
            }
            match order {
                Order::Commands(order) => match order.change.key.as_ref().and_then(|key| self.receipts.answer(key)) {
                    Some(answer) => drop(order.reply.send(answer)),
                    None => group.push(order),
                },
                Order::Step(order) => self.step(order).await,
                Order::SetClock(clock, reply) => drop(reply.send(self.set_clock(clock, None).await)),
                Order::Delete(reply) => drop(reply.send(self.delete().await)),
            }
        }
        if self.ended.is_none() && self.pace.as_ref().is_some_and(|pace| pace.due <= Instant::now()) {
            self.tick(group).await;
        } else {
            self.apply_commands(group).await;
        }
    }

    fn scene(&self) -> Scene {
        self.scenes.borrow().clone()
    }

    fn publish(&mut self, mut scene: Scene) {
        let is_due = self.measured.elapsed() > Duration::from_secs(1);
        if is_due {
            let scratch = self.leftovers.as_ref().map_or(0, |leftovers| leftovers.scratch);
            (scene.bytes, self.measured) = (scene.simulation.memory() + scratch, Instant::now());
        }
        if is_due || scene.bytes != self.scenes.borrow().bytes {
            self.charge(&scene);
        }
        self.scenes.send_replace(scene);
    }

    /// The simulation counts twice, as a change is made on a copy.
    fn charge(&mut self, scene: &Scene) {
        self.memory.set(2 * scene.bytes + self.session.history.lock().memory() + self.receipts.memory());
    }
}

/// A retry must wait for the fate of the first try.
fn repeats_a_key(group: &[CommandsOrder], next: &CommandsOrder) -> bool {
    let Some(key) = &next.change.key else { return false };
    group.iter().filter_map(|order| order.change.key.as_ref()).any(|earlier| earlier.name == key.name)
}

/// However the task ends, the next request finds the session in the database, if anywhere.
impl Drop for Task {
    fn drop(&mut self) {
        self.unlist();
        self.session.ended.get_or_init(|| self.ended.unwrap_or(EndReason::Moved));
    }
}
