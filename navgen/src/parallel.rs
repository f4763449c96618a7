//! Spreads a bake or an index build over as many threads as the current rayon pool has.
//!
//! They are not the pool's own threads: those steal work while they wait, and could take up a query that is itself
//! waiting for the bake.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Result, budget};

/// Starting a thread for fewer cheap inputs than this does not pay.
const INPUTS_PER_THREAD: usize = 6;

/// One state for each thread.
pub(crate) fn states<S>(new: impl FnMut() -> S) -> Vec<S> {
    std::iter::repeat_with(new).take(rayon::current_num_threads()).collect()
}

/// Maps over the inputs, and stops early on an error or when the memory budget refuses.
pub(crate) fn map<I: Sync, O: Send + Sync>(inputs: &[I], work: impl Fn(&I) -> Result<O> + Sync) -> Result<Vec<O>> {
    let mut threads = states(|| ());
    threads.truncate((inputs.len() / INPUTS_PER_THREAD).max(1));
    map_with(inputs, &mut threads, |(), input| work(input))
}

/// As [`map`], on a thread for each of the `states`.
pub(crate) fn map_with<S: Send, I: Sync, O: Send + Sync>(
    inputs: &[I],
    states: &mut [S],
    work: impl Fn(&mut S, &I) -> Result<O> + Sync,
) -> Result<Vec<O>> {
    let outputs: Vec<OnceLock<Result<O>>> = inputs.iter().map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let run = |state: &mut S| {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(input) = inputs.get(index) else { break };
            if outputs[index].get_or_init(|| budget::check().and_then(|()| work(state, input))).is_err() {
                next.store(inputs.len(), Ordering::Relaxed);
            }
        }
    };
    let supervisor = budget::supervisor();
    let run_apart = |state: &mut S| {
        supervisor.iter().cloned().for_each(budget::supervise_thread);
        run(state);
    };
    std::thread::scope(|scope| {
        let mut states = states.iter_mut().take(inputs.len());
        let own = states.next();
        states.for_each(|state| drop(scope.spawn(|| run_apart(state))));
        own.map(run);
    });
    outputs.into_iter().filter_map(OnceLock::into_inner).collect()
}
