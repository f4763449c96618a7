//! Running totals of what one kind of thing holds.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The sum of some charges.
#[derive(Clone, Default)]
pub struct Ledger(Arc<AtomicUsize>);

/// Bytes that count towards a ledger until this is dropped.
pub struct Charge {
    ledger: Ledger,
    bytes: usize,
}

impl Ledger {
    pub fn total(&self) -> usize {
        self.0.load(Relaxed)
    }

    pub fn open(&self) -> Charge {
        Charge { ledger: self.clone(), bytes: 0 }
    }
}

impl Charge {
    pub fn set(&mut self, bytes: usize) {
        self.ledger.0.fetch_add(bytes.wrapping_sub(self.bytes), Relaxed);
        self.bytes = bytes;
    }

    /// The total of the ledger, this charge included.
    pub fn ledger_total(&self) -> usize {
        self.ledger.total()
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.set(0);
    }
}
