//! Threads that run one job at a time.
//!
//! In a pool that jobs share, a thread that waits takes up another job's work, and a large job fills every thread. With
//! a pool to each job, the system shares out the cores, and all that a thread allocates is its job's.

use std::sync::Arc;

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::memory::{Account, Budget};
use crate::operations::{Code, Result};

/// So many jobs of a kind may each use every core. Any more get one thread each, as the cores are busy by then.
const MOST_WIDE: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Priority {
    Normal,
    Low,
}

pub struct Lane {
    pub pool: ThreadPool,
    pub account: Arc<Account>,
}

/// The lanes of one queue, made as they are needed.
pub struct Lanes {
    name: &'static str,
    threads: usize,
    priority: Priority,
    budget: Arc<Budget>,
    wide: Arc<Semaphore>,
    idle: Mutex<Vec<Lane>>,
}

/// A lane that is taken until this is dropped.
pub struct Taken {
    lane: Option<Lane>,
    home: Arc<Lanes>,
    _wide: Option<OwnedSemaphorePermit>,
}

impl Lanes {
    pub fn new(name: &'static str, threads: usize, priority: Priority, budget: Arc<Budget>) -> Arc<Self> {
        let wide = Arc::new(Semaphore::new(MOST_WIDE));
        Arc::new(Self { name, threads, priority, budget, wide, idle: Mutex::default() })
    }

    pub fn take(self: &Arc<Self>, parallel: bool) -> Result<Taken> {
        let wide = parallel.then(|| Arc::clone(&self.wide).try_acquire_owned().ok()).flatten();
        let width = if wide.is_some() { self.threads } else { 1 };
        let idle = {
            let mut idle = self.idle.lock();
            idle.iter().rposition(|lane| lane.pool.current_num_threads() == width).map(|index| idle.remove(index))
        };
        Ok(Taken { lane: Some(idle.map_or_else(|| self.build(width), Ok)?), home: Arc::clone(self), _wide: wide })
    }

    /// Ends the threads that have no job, which frees the scratch space that searches keep in them.
    pub fn close_idle(&self) {
        self.idle.lock().clear();
    }

    fn build(&self, width: usize) -> Result<Lane> {
        let (name, priority, account) = (self.name, self.priority, Account::new(Arc::clone(&self.budget)));
        let supervisor = Arc::clone(&account);
        let pool = ThreadPoolBuilder::new()
            .num_threads(width)
            .stack_size(16 << 20)
            .thread_name(move |_| format!("navd-{name}"))
            .start_handler(move |_| {
                navgen::budget::supervise_thread(supervisor.clone());
                if priority == Priority::Low {
                    lower_priority();
                }
            })
            .build();
        Ok(Lane { pool: pool.map_err(|error| Code::Busy.because(format!("cannot start a thread: {error}")))?, account })
    }
}

impl Taken {
    pub fn lane(&self) -> &Lane {
        self.lane.as_ref().expect("it is there until the drop")
    }
}

impl Drop for Taken {
    fn drop(&mut self) {
        let mut idle = self.home.idle.lock();
        idle.extend(self.lane.take());
        if idle.len() > 2 * self.home.threads + MOST_WIDE {
            idle.remove(0);
        }
    }
}

/// Lowers the calling thread's priority. Only Linux keeps one for each thread.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(5) {
        tracing::debug!(%error, "cannot lower a thread's priority");
    }
}
