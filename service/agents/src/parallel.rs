//! How work on agents is shared between threads.

/// Agents to a task. A session of no more than this never leaves its thread.
pub(crate) const CHUNK: usize = 512;
