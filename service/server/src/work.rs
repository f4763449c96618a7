//! Bounded queues of CPU work. Each has threads of its own, so that no kind of work starves another.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use navgen::Cancel;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};

use crate::metrics::METRICS;
use crate::operations::{Code, Fault, Result};

/// For queues whose callers already wait their turn, one job each.
const UNBOUNDED: usize = Semaphore::MAX_PERMITS;

pub struct Work {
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
    pub fn new(threads: usize, depth: usize) -> Result<Self, ThreadPoolBuildError> {
        Ok(Self {
            ticks: Queue::new("ticks", threads, UNBOUNDED, Priority::Normal)?,
            steps: Queue::new("steps", threads, depth, Priority::Normal)?,
            queries: Queue::new("queries", threads, depth, Priority::Normal)?,
            batches: Queue::new("batches", threads, depth, Priority::Normal)?,
            // The spare thread lets a small map past huge ones.
            bakes: Queue::new("bakes", threads + 1, depth, Priority::Low)?,
            indexes: Queue::new("indexes", threads, UNBOUNDED, Priority::Low)?,
        })
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Priority {
    Normal,
    Low,
}

pub struct Queue {
    name: &'static str,
    pool: ThreadPool,
    slots: Arc<Semaphore>,
    depth: usize,
}

impl Queue {
    fn new(name: &'static str, threads: usize, depth: usize, priority: Priority) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads)
            .stack_size(16 << 20)
            .thread_name(move |_| format!("navd-{name}"))
            .start_handler(move |_| {
                if priority == Priority::Low {
                    lower_priority();
                }
            })
            .build()?;
        Ok(Self { name, pool, slots: Arc::new(Semaphore::new(depth)), depth })
    }

    /// Runs a job, or refuses at once where the queue is full. Dropping the future cancels the job.
    pub async fn run<T: Send + 'static>(&self, job: impl FnOnce(Cancel) -> Result<T> + Send + 'static) -> Result<T> {
        let Ok(slot) = Arc::clone(&self.slots).try_acquire_owned() else {
            METRICS.jobs_refused.get_or_create(&[("queue", self.name)]).inc();
            let (name, depth) = (self.name, self.depth);
            return Err(Code::Busy.because(format!("the {name} that wait have reached the limit `queue` of {depth}")));
        };
        self.spawn(Some(slot), job).await
    }

    /// Runs the next part of work that was let in earlier, which a full queue must not waste.
    pub async fn run_admitted<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Result<T> {
        self.spawn(Arc::clone(&self.slots).try_acquire_owned().ok(), |_| Ok(job())).await
    }

    async fn spawn<T: Send + 'static>(
        &self,
        slot: Option<OwnedSemaphorePermit>,
        job: impl FnOnce(Cancel) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let waiting = METRICS.jobs.get_or_create_owned(&[("queue", self.name)]);
        let (sender, outcome) = oneshot::channel();
        let guard = CancelOnDrop(Cancel::default());
        let cancel = guard.0.clone();
        waiting.inc();
        self.pool.spawn_fifo(move || {
            let outcome = (!sender.is_closed()).then(|| catch_unwind(AssertUnwindSafe(|| job(cancel))));
            waiting.dec();
            drop(slot);
            match outcome {
                Some(Ok(outcome)) => drop(sender.send(outcome)),
                Some(Err(_)) => drop(METRICS.panics.inc()),
                None => {}
            }
        });
        outcome.await.unwrap_or_else(|_| Err(Fault::panicked()))
    }

    /// Runs a small job on the spot, where a hop between threads would cost more than the job.
    pub async fn run_unless_small<T: Send + 'static>(
        &self,
        small: bool,
        job: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if small { job() } else { self.run(|_| job()).await }
    }
}

struct CancelOnDrop(Cancel);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

/// Runs `work` to its end even if the client hangs up, so that the database and memory never disagree.
pub async fn finish<T: Send + 'static>(work: impl Future<Output = Result<T>> + Send + 'static) -> Result<T> {
    tokio::spawn(work).await.unwrap_or_else(|_| Err(Fault::panicked()))
}

/// Lowers the calling thread's priority. Only Linux keeps one for each thread.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    if let Err(error) = rustix::process::nice(5) {
        tracing::debug!(%error, "cannot lower a thread's priority");
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    fn queue(depth: usize) -> Queue {
        Queue::new("tests", 1, depth, Priority::Normal).unwrap()
    }

    #[tokio::test]
    async fn a_panic_fails_its_job_alone() {
        let queue = queue(1);
        assert_eq!(queue.run::<()>(|_| panic!("on purpose")).await.unwrap_err().code, Code::Internal);
        assert_eq!(queue.run(|_| Ok(7)).await.unwrap(), 7);
    }

    #[tokio::test]
    async fn a_full_queue_refuses_and_an_abandoned_job_never_starts() {
        let queue = queue(2);
        let (release, held) = mpsc::channel();
        let (started, starts) = mpsc::channel();
        let mut first = Box::pin(queue.run(move |_| Ok(held.recv().is_ok())));
        assert!((&mut first).now_or_never().is_none());
        assert!(queue.run(move |_| Ok(started.send(()).is_ok())).now_or_never().is_none());
        assert_eq!(queue.run(|_| Ok(())).await.unwrap_err().code, Code::Busy);
        release.send(()).unwrap();
        assert!(first.await.unwrap());
        assert!(starts.recv().is_err());
    }

    #[test]
    fn abandoning_a_running_job_cancels_it() {
        let queue = queue(1);
        let (sender, cancels) = mpsc::channel();
        let (_release, held) = mpsc::channel::<()>();
        let mut job = Box::pin(queue.run(move |cancel| Ok((sender.send(cancel).is_ok(), held.recv().is_ok()))));
        assert!((&mut job).now_or_never().is_none());
        let cancel = cancels.recv().unwrap();
        assert!(!cancel.is_cancelled());
        drop(job);
        assert!(cancel.is_cancelled());
    }
}
