//! Lets a host hold the engine's work to a memory budget, and stop it.
//!
//! A host that counts its allocations gives its threads a [`Supervisor`]. Work that can grow large calls [`check`] as it
//! goes, and [`reserve`] before it allocates much at once. On a thread with no supervisor both always succeed.
//!
//! Once a supervisor has refused, even functions that cannot fail may cut their work short. The host must then throw
//! away all that the work gave or changed.

use std::cell::OnceCell;
use std::io;
use std::sync::Arc;

use crate::{Error, Result};

thread_local! {
    static SUPERVISOR: OnceCell<Arc<dyn Supervisor>> = const { OnceCell::new() };
}

/// Decides whether work may go on.
pub trait Supervisor: Send + Sync {
    /// Called on each thread that comes under this supervisor, those that the engine starts included.
    fn enter_thread(&self);

    /// Whether the work may go on, and allocate `bytes` more before it next asks. A refusal is final for that work.
    fn admit(&self, bytes: usize) -> bool;
}

/// Puts the calling thread under a supervisor for the rest of its life, unless it has one.
pub fn supervise_thread(supervisor: Arc<dyn Supervisor>) {
    SUPERVISOR.with(|own| own.get_or_init(|| supervisor).enter_thread());
}

/// The calling thread's supervisor, to pass on to the threads that it starts.
pub(crate) fn supervisor() -> Option<Arc<dyn Supervisor>> {
    SUPERVISOR.with(|own| own.get().cloned())
}

/// Fails with [`Cancelled`](crate::ErrorKind::Cancelled) unless `bytes` more may be allocated. The reservation lasts until the next one.
#[inline]
pub fn reserve(bytes: usize) -> Result<()> {
    if SUPERVISOR.with(|own| own.get().is_none_or(|supervisor| supervisor.admit(bytes))) {
        Ok(())
    } else {
        Err(Error::cancelled())
    }
}

/// Fails with [`Cancelled`](crate::ErrorKind::Cancelled) if the work must stop.
#[inline]
pub fn check() -> Result<()> {
    reserve(0)
}

/// Makes room for `more` items, asking first if that allocates.
#[inline]
pub fn grow<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    if items.capacity() - items.len() >= more { Ok(()) } else { reallocate(items, more) }
}

#[cold]
fn reallocate<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    // Doubling would reserve much that is never used.
    let more = more.max(items.len() / 2);
    reserve(items.len().saturating_add(more).saturating_mul(size_of::<T>()))?;
    items.reserve_exact(more);
    check()
}

/// Collects items that may be many, or may each hold much.
pub fn collect<T>(items: impl Iterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    grow(&mut all, items.size_hint().0)?;
    for item in items {
        grow(&mut all, 1)?;
        all.push(item);
        check()?;
    }
    Ok(all)
}

/// Bytes in memory, which refuse a write that the budget has no room for.
#[derive(Debug, Default)]
pub struct Buffer(pub Vec<u8>);

impl io::Write for Buffer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        grow(&mut self.0, bytes.len()).map_err(io::Error::other)?;
        self.0.extend_from_slice(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// About the bytes that a JSON value holds on the heap.
pub fn bytes_of(value: &serde_json::Value) -> usize {
    use serde_json::Value;
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => size_of_val(&items[..]) + items.iter().map(bytes_of).sum::<usize>(),
        Value::Object(entries) => {
            let held: usize = entries.iter().map(|(key, value)| key.len() + bytes_of(value)).sum();
            entries.len().div_ceil(ENTRIES_PER_NODE) * OBJECT_NODE_BYTES + held
        }
        _ => 0,
    }
}

/// A JSON object is a B-tree, whose nodes are this large however few entries they have.
pub(crate) const OBJECT_NODE_BYTES: usize = 640;
const ENTRIES_PER_NODE: usize = 7;
