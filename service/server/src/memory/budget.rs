//! How much the heap may hold, and what is done first when it holds too much.

use std::future::poll_fn;
use std::pin::pin;
use std::sync::OnceLock;
use std::task::Poll;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

use super::heap::{allocated, growth_of, in_use, purge_above};
use crate::operations::{Code, Fault, Result};

/// Beyond `--memory`: for the server itself, and to work in when what is kept fills the budget.
const HEADROOM: usize = 32 << 20;
/// Beyond that again: for small requests alone, so that they are served while large ones are refused.
const FOR_SMALL_WORK: usize = 32 << 20;

/// Work that takes no more than this is small, and is never stopped.
pub(super) const SMALL: usize = 1 << 20;
const WAIT_FOR_ROOM: Duration = Duration::from_millis(50);

/// Frees caches until the test that it is given passes, or none is left.
type Reclaimer = Box<dyn Fn(&dyn Fn() -> bool) + Send + Sync>;

pub struct Budget {
    limit: usize,
    reclaimer: OnceLock<Reclaimer>,
    /// A permit for each megabyte of the work under way that cannot be refused.
    unrefusable: Semaphore,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        let budget = Self { limit, reclaimer: OnceLock::new(), unrefusable: Semaphore::new(unrefusable_share(limit)) };
        purge_above(budget.ceiling());
        budget
    }

    pub fn reclaim_with(&self, reclaimer: impl Fn(&dyn Fn() -> bool) + Send + Sync + 'static) {
        self.reclaimer.get_or_init(|| Box::new(reclaimer));
    }

    /// For allocations outside a job: frees caches until `bytes` more fit.
    pub fn make_room(&self, bytes: usize) -> Result<()> {
        if bytes <= SMALL {
            return self.admit_small();
        }
        if self.could_hold(bytes) && self.reclaim(bytes) { Ok(()) } else { Err(self.refusal(bytes)) }
    }

    /// For work that cannot be refused, and takes about `bytes`: waits until it would not pile on top of a full heap.
    pub async fn wait_for_room(&self, bytes: usize) -> SemaphorePermit<'_> {
        let megabytes = (bytes >> 20).min(unrefusable_share(self.limit));
        let turn = self.unrefusable.acquire_many(megabytes as u32).await.expect("the semaphore is never closed");
        while self.admit_small().is_err() {
            tokio::time::sleep(WAIT_FOR_ROOM).await;
        }
        turn
    }

    /// Waits for a read by a library that sizes its own buffers. Fails if it makes a large one that there is no room for.
    pub async fn watch<T>(&self, read: impl Future<Output = T>) -> Result<T> {
        let mut read = pin!(read);
        poll_fn(|context| match growth_of(|| read.as_mut().poll(context)) {
            (_, growth) if growth > SMALL as isize && !self.reclaim(0) => Poll::Ready(Err(self.refusal(0))),
            (poll, _) => poll.map(Ok),
        })
        .await
    }

    /// Refuses even small work, where the replies that slow clients have yet to read have used up its share.
    pub fn admit_small(&self) -> Result<()> {
        let has_room = || allocated() <= self.ceiling().saturating_add(FOR_SMALL_WORK);
        if has_room() || self.reclaim(0) || has_room() { Ok(()) } else { Err(self.refusal(0)) }
    }

    /// Why work that needs at least `bytes` is refused: for good, or for now.
    pub fn refusal(&self, bytes: usize) -> Fault {
        let limit = self.limit;
        if bytes > limit {
            Code::MemoryLimit
                .because(format!("work that takes {bytes} bytes or more is past the limit `memory` of {limit}"))
        } else {
            Code::MemoryFull.because(format!("sessions, maps and work under way fill the limit `memory` of {limit}"))
        }
    }

    pub(super) fn could_hold(&self, bytes: usize) -> bool {
        bytes <= self.ceiling()
    }

    pub(super) fn fits(&self, bytes: usize) -> bool {
        in_use().saturating_add(bytes) <= self.ceiling()
    }

    /// Whether `bytes` more fit by now.
    pub(super) fn reclaim(&self, bytes: usize) -> bool {
        if let Some(reclaim) = self.reclaimer.get().filter(|_| !self.fits(bytes)) {
            reclaim(&|| self.fits(bytes));
        }
        self.fits(bytes)
    }

    fn ceiling(&self) -> usize {
        self.limit.saturating_add(HEADROOM).min(isize::MAX as usize / 2)
    }
}

/// In megabytes: an eighth of the budget.
fn unrefusable_share(limit: usize) -> usize {
    ((limit / 8) >> 20).clamp(1, 1 << 20)
}
