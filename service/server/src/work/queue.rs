//! A bounded queue of one kind of work, in which small jobs never wait for large ones.
//!
//! Nobody knows beforehand how long a job will take. So each starts in a place of the first tier, and one that outlasts
//! its tier's quantum moves to a place in the next, which lets another job start.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use navgen::Cancel;
use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::{sleep, timeout};

use super::lane::{Lanes, Priority, Taken};
use crate::memory::{Budget, Rank};
use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result};

/// How long a job stays in each tier but the last.
const QUANTA: [Duration; 2] = [Duration::from_millis(25), Duration::from_secs(1)];
/// In each tier, so that no core idles while one job hands over to the next.
const PLACES_PER_THREAD: usize = 2;

/// Jobs that were stopped for each other's memory run again one at a time.
static RERUN: Semaphore = Semaphore::const_new(1);

/// How a job is run.
#[derive(Clone, Copy)]
pub struct Terms {
    /// Whether it can use more than one thread.
    pub parallel: bool,
    /// Whether it carries on work that was let in earlier, which a full queue must not waste.
    pub admitted: bool,
    pub rank: Rank,
}

impl Default for Terms {
    fn default() -> Self {
        Self { parallel: true, admitted: false, rank: Rank::Normal }
    }
}

pub struct Queue {
    name: &'static str,
    depth: usize,
    slots: Arc<Semaphore>,
    tiers: [Arc<Semaphore>; QUANTA.len() + 1],
    lanes: Arc<Lanes>,
}

impl Queue {
    pub(super) fn new(
        name: &'static str,
        threads: usize,
        depth: usize,
        priority: Priority,
        budget: &Arc<Budget>,
    ) -> Self {
        let slots = Arc::new(Semaphore::new(depth));
        let tiers = std::array::from_fn(|_| Arc::new(Semaphore::new(PLACES_PER_THREAD * threads)));
        Self { name, depth, slots, tiers, lanes: Lanes::new(name, threads, priority, Arc::clone(budget)) }
    }

    /// Runs a job within the memory budget, or refuses at once where the queue is full. Dropping the future stops it.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce(Cancel) -> Result<T> + Send + 'static) -> Result<T> {
        self.run_on(Terms::default(), job).await
    }

    pub async fn run_on<T: Send + 'static>(
        &self,
        terms: Terms,
        job: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.run_in(&self.enter(terms)?, terms, job).await
    }

    /// Where the next tier is full, the job runs on in the place that it has.
    async fn run_in<T: Send + 'static>(
        &self,
        slot: &Arc<Slot>,
        terms: Terms,
        job: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let mut started = self.start(slot, acquire(&self.tiers[0]).await, terms, job)?;
        for (quantum, next) in QUANTA.into_iter().zip(&self.tiers[1..]) {
            tokio::select! {
                biased;
                outcome = started.outcome() => return outcome,
                place = sleep(quantum).then(|()| acquire(next)) => started.move_to(place),
            }
        }
        started.outcome().await
    }

    /// As [`run_on`](Self::run_on), for a job that can start again: later if the next tier is full, and
    /// alone if other jobs' memory crowds it out.
    pub async fn run_repeatable<T: Send + 'static>(
        &self,
        terms: Terms,
        job: impl Fn(Cancel) -> Result<T> + Send + Sync + 'static,
    ) -> Result<T> {
        let (slot, job) = (self.enter(terms)?, Arc::new(job));
        let start = |place, rank| {
            let job = Arc::clone(&job);
            self.start(&slot, place, Terms { rank, ..terms }, move |cancel| job(cancel))
        };
        let outcome = 'run: {
            let mut started = start(acquire(&self.tiers[0]).await, Rank::Repeatable)?;
            for (quantum, next) in QUANTA.into_iter().zip(&self.tiers[1..]) {
                if let Ok(outcome) = timeout(quantum, started.outcome()).await {
                    break 'run outcome;
                }
                if let Ok(place) = Arc::clone(next).try_acquire_owned() {
                    started.move_to(place);
                } else {
                    drop(started);
                    started = start(acquire(next).await, Rank::Repeatable)?;
                }
            }
            started.outcome().await
        };
        if outcome.as_ref().is_err_and(|fault| fault.code == Code::MemoryFull) {
            let _alone = RERUN.acquire().await;
            return self.run_in(&slot, Terms { rank: Rank::Normal, ..terms }, move |cancel| job(cancel)).await;
        }
        outcome
    }

    /// Runs a small job on the spot, where a hop between threads would cost more than the job.
    pub async fn run_unless_small<T: Send + 'static>(
        &self,
        small: bool,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if small { job() } else { self.run(|_| job()).await }
    }

    pub(super) fn close_idle_lanes(&self) {
        self.lanes.close_idle();
    }

    fn enter(&self, terms: Terms) -> Result<Arc<Slot>> {
        let permit = Arc::clone(&self.slots).try_acquire_owned().ok();
        if permit.is_none() && !terms.admitted {
            METRICS.jobs_refused.get_or_create(&[("queue", self.name)]).inc();
            let (name, depth) = (self.name, self.depth);
            return Err(Code::Busy.because(format!("the {name} that wait have reached the limit `queue` of {depth}")));
        }
        let jobs = METRICS.jobs.get_or_create_owned(&[("queue", self.name)]);
        jobs.inc();
        Ok(Arc::new(Slot { jobs, _permit: permit }))
    }

    fn start<T: Send + 'static>(
        &self,
        slot: &Arc<Slot>,
        place: OwnedSemaphorePermit,
        terms: Terms,
        job: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<Started<T>> {
        let taken = self.lanes.take(terms.parallel)?;
        let cancel = taken.lane().account.begin(terms.rank);
        let running = Arc::new(Running { taken, place: Mutex::new(place), _slot: Arc::clone(slot) });
        let ((sender, receiver), own) = (oneshot::channel(), Arc::clone(&running));
        running.taken.lane().pool.spawn(move || {
            let made = catch_unwind(AssertUnwindSafe(|| job(cancel))).unwrap_or_else(|_| {
                METRICS.panics.inc();
                Err(Fault::panicked())
            });
            let outcome = own.taken.lane().account.end(made).flatten();
            drop(own);
            drop(sender.send(outcome));
        });
        Ok(Started { running, receiver })
    }
}

async fn acquire(places: &Arc<Semaphore>) -> OwnedSemaphorePermit {
    Arc::clone(places).acquire_owned().await.expect("the semaphore is never closed")
}

/// A job's part of the queue's depth.
struct Slot {
    jobs: Gauge,
    _permit: Option<OwnedSemaphorePermit>,
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.jobs.dec();
    }
}

/// What a job holds until it has ended and its caller has let go too.
struct Running {
    taken: Taken,
    place: Mutex<OwnedSemaphorePermit>,
    _slot: Arc<Slot>,
}

/// The caller's side of a job, which stops the job if it is dropped first.
struct Started<T> {
    running: Arc<Running>,
    receiver: oneshot::Receiver<Result<T>>,
}

impl<T> Started<T> {
    async fn outcome(&mut self) -> Result<T> {
        (&mut self.receiver).await.unwrap_or_else(|_| Err(Fault::panicked()))
    }

    fn move_to(&self, place: OwnedSemaphorePermit) {
        *self.running.place.lock() = place;
    }
}

impl<T> Drop for Started<T> {
    fn drop(&mut self) {
        if !self.receiver.is_terminated() {
            self.running.taken.lane().account.abandon();
        }
    }
}
