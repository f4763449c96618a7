//! The memory of a running job, and which job is stopped when they do not all fit.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use navgen::Cancel;
use navgen::budget::Supervisor;
use parking_lot::Mutex;

use super::budget::{Budget, SMALL};
use super::heap::Usage;
use crate::operations::{Code, Fault};

/// How long a job waits for one that was stopped to let go of its memory.
const PATIENCE: Duration = Duration::from_secs(2);

/// The heap is the process's, and so is the list of those who share it.
static ACCOUNTS: Mutex<Vec<Weak<Account>>> = Mutex::new(Vec::new());

/// The lowest rank is stopped first, and within a rank the largest job.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// Nobody waits for it.
    Background,
    /// It is run again if it is stopped.
    Repeatable,
    #[default]
    Normal,
    /// It reports a change that has been made, and is never stopped.
    Exempt,
}

/// Counts what some threads allocate for one job after another, and is asked by the engine whether to go on.
pub struct Account {
    budget: Arc<Budget>,
    usage: Arc<Usage>,
    stopped: AtomicBool,
    job: Mutex<Job>,
}

#[derive(Default)]
struct Job {
    rank: Rank,
    cancel: Cancel,
    refusal: Option<Fault>,
}

impl Account {
    pub fn new(budget: Arc<Budget>) -> Arc<Self> {
        let account = Arc::new(Self { budget, usage: Arc::default(), stopped: false.into(), job: Mutex::default() });
        let mut accounts = ACCOUNTS.lock();
        accounts.retain(|account| account.strong_count() > 0);
        accounts.push(Arc::downgrade(&account));
        account
    }

    pub fn begin(&self, rank: Rank) -> Cancel {
        let mut job = self.job.lock();
        *job = Job { rank, ..Job::default() };
        self.stopped.store(false, Relaxed);
        self.usage.reset();
        job.cancel.clone()
    }

    /// What a stopped job has made may be wrong or incomplete, so it gives way to the reason.
    pub fn end<T>(&self, made: T) -> Result<T, Fault> {
        let refusal = self.job.lock().refusal.take();
        let outcome = refusal.map_or(Ok(made), Err);
        self.usage.reset();
        outcome
    }

    /// Stops the job, as nobody wants its result.
    pub fn abandon(&self) {
        self.stop(&mut self.job.lock(), || Code::Busy.because("the work was cancelled"));
    }

    fn stop(&self, job: &mut Job, reason: impl FnOnce() -> Fault) {
        job.refusal.get_or_insert_with(reason);
        job.cancel.cancel();
        self.stopped.store(true, Relaxed);
    }

    /// Stops the job for its memory, unless it has ended meanwhile or may not be stopped.
    fn refuse(&self, more: usize) {
        let (mut job, bytes) = (self.job.lock(), self.usage.bytes().saturating_add(more));
        if bytes > SMALL && job.rank != Rank::Exempt {
            self.stop(&mut job, || self.budget.refusal(bytes));
            self.usage.reserve(0);
        }
    }

    /// Frees caches and then stops jobs, one at a time, until the heap fits or this one has been stopped.
    #[cold]
    fn make_room(&self) {
        self.usage.excluding(|| _ = self.budget.reclaim(0));
        let started = Instant::now();
        while !self.budget.fits(0) && !self.stopped.load(Relaxed) && self.usage.bytes() > SMALL {
            let all: Vec<_> = ACCOUNTS.lock().iter().filter_map(Weak::upgrade).collect();
            let order = |it: &&Arc<Self>| (!it.stopped.load(Relaxed), it.job.lock().rank, Reverse(it.usage.bytes()));
            match all.iter().filter(|account| account.usage.bytes() > SMALL).min_by_key(order) {
                Some(victim) if started.elapsed() < PATIENCE => victim.refuse(0),
                _ => self.refuse(0),
            }
            std::thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Supervisor for Account {
    fn enter_thread(&self) {
        self.usage.add_thread();
    }

    fn admit(&self, bytes: usize) -> bool {
        self.usage.reserve(0);
        if self.stopped.load(Relaxed) {
            return false;
        }
        if bytes == 0 && self.budget.fits(0) {
            return true;
        }
        let wanted = self.usage.bytes().saturating_add(bytes);
        if wanted <= SMALL || self.job.lock().rank == Rank::Exempt {
            return true;
        }
        if self.budget.could_hold(wanted) {
            self.usage.reserve(bytes);
            if !self.budget.fits(0) {
                self.make_room();
            }
        } else {
            self.refuse(bytes);
        }
        !self.stopped.load(Relaxed)
    }
}
