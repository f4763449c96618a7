//! How work on agents is shared between threads.

/// Agents to a task. A session of no more than this never leaves its thread.
pub(crate) const CHUNK: usize = 512;
/// The most chunks that a thread takes at a time. Left to itself rayon makes a few long runs, and then waits for the last.
pub(crate) const CHUNKS_IN_A_RUN: usize = 2;
