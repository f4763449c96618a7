//! Bounded queues of CPU work. Each has threads of its own, so that no kind of work starves another.

mod lane;
mod queue;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use tokio::sync::Semaphore;

pub use queue::{Queue, Terms};

use self::lane::Priority;
use crate::memory::Budget;
use crate::operations::{Fault, Result};

/// For queues whose callers already wait their turn, one job each.
const UNBOUNDED: usize = Semaphore::MAX_PERMITS;

pub struct Work {
    pub budget: Arc<Budget>,
    /// Real-time ticks.
    pub ticks: Queue,
    /// Steps of the manual clock, and the starting and replaying of sessions.
    pub steps: Queue,
    /// Single paths, rays and points.
    pub queries: Queue,
    /// Batches, fields, exports and large documents.
    pub batches: Queue,
    pub bakes: Queue,
    pub indexes: Queue,
}

impl Work {
    pub fn new(threads: usize, depth: usize, budget: Arc<Budget>) -> Self {
        let queue = |name, depth, priority| Queue::new(name, threads, depth, priority, &budget);
        Self {
            ticks: queue("ticks", UNBOUNDED, Priority::Normal),
            steps: queue("steps", depth, Priority::Normal),
            queries: queue("queries", depth, Priority::Normal),
            batches: queue("batches", depth, Priority::Normal),
            bakes: queue("bakes", depth, Priority::Low),
            indexes: queue("indexes", UNBOUNDED, Priority::Low),
            budget,
        }
    }

    /// Frees the scratch space of the threads that have no job.
    pub fn close_idle_lanes(&self) {
        for queue in [&self.ticks, &self.steps, &self.queries, &self.batches, &self.bakes, &self.indexes] {
            queue.close_idle_lanes();
        }
    }
}

/// Runs `work` to its end even if the client hangs up, so that the database and memory never disagree.
pub async fn finish<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.unwrap_or_else(|_| Err(Fault::panicked()))
}
