//! What the benchmarks share: their arguments, scenes, clocks, reports and peers.
//!
//! Each program in `src/bin` is one benchmark, run by `tests/bench NAME`. It times navd and a peer on the same work,
//! fails on a wrong answer, prints tables, and ends with its ratios, where above 1 means that navd is faster.

pub mod answers;
pub mod heap;
pub mod meshes;
pub mod options;
pub mod peers;
pub mod report;
pub mod scene;
#[cfg(feature = "service")]
pub mod service;
pub mod timing;
