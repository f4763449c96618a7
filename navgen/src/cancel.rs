//! Watching and stopping long work from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use crate::{Error, Result};

/// A flag that long work looks at now and then. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<State>);

#[derive(Debug, Default)]
struct State {
    is_cancelled: AtomicBool,
    steps: AtomicUsize,
    steps_done: AtomicUsize,
}

impl Cancel {
    /// Asks the work to stop. It then fails with [`Cancelled`](crate::ErrorKind::Cancelled).
    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether the work has been asked to stop.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Ordering::Relaxed)
    }

    /// The tiles that a bake has begun, and those that it knows of so far. Each stage adds its own.
    pub fn progress(&self) -> (usize, usize) {
        (self.0.steps_done.load(Ordering::Relaxed), self.0.steps.load(Ordering::Relaxed))
    }

    /// Announces that [`step`](Self::step) will be called so many more times.
    pub(crate) fn expect(&self, steps: usize) {
        self.0.steps.fetch_add(steps, Ordering::Relaxed);
    }

    /// As [`check`](Self::check), and counts as progress.
    pub(crate) fn step(&self) -> Result<()> {
        self.0.steps_done.fetch_add(1, Ordering::Relaxed);
        self.check()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled()) } else { crate::budget::check() }
    }
}
