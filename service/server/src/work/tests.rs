use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{join_all, try_join_all};
use navgen::budget;

use super::*;
use crate::operations::Code;

const MEGABYTE: usize = 1 << 20;

fn queue(depth: usize, memory: usize) -> Arc<Queue> {
    Arc::new(Queue::new("tests", 1, depth, Priority::Normal, &Arc::new(Budget::new(memory))))
}

fn until_stopped() -> Result<()> {
    loop {
        budget::check()?;
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[tokio::test]
async fn a_panic_fails_its_job_alone() {
    let queue = queue(1, usize::MAX);
    assert_eq!(queue.run::<()>(|_| panic!("on purpose")).await.unwrap_err().code, Code::Internal);
    assert_eq!(queue.run(|_| Ok(7)).await.unwrap(), 7);
}

#[tokio::test]
async fn a_full_queue_refuses_and_an_abandoned_job_never_starts() {
    let queue = queue(3, usize::MAX);
    let mut holders = [(); 2].map(|()| Box::pin(queue.run(|_| until_stopped())));
    assert!(holders.iter_mut().all(|holder| holder.now_or_never().is_none()));
    let (started, starts) = mpsc::channel();
    let mut waiting = Box::pin(queue.run(move |_| Ok(started.send(()).is_ok())));
    assert!((&mut waiting).now_or_never().is_none());
    assert_eq!(queue.run(|_| Ok(())).await.unwrap_err().code, Code::Busy);
    drop(waiting);
    drop(holders);
    assert!(starts.recv().is_err());
}

#[tokio::test]
async fn abandoning_a_running_job_stops_it() {
    let queue = queue(1, usize::MAX);
    let (sender, reports) = mpsc::channel();
    let job = queue.run(move |cancel| Ok(sender.send((until_stopped().is_err(), cancel.is_cancelled())).is_ok()));
    assert!(job.now_or_never().is_none());
    assert_eq!(reports.recv().unwrap(), (true, true));
}

#[tokio::test]
async fn short_and_middling_jobs_pass_any_number_of_endless_ones() {
    let queue = queue(99, usize::MAX);
    let endless = join_all((0..8).map(|_| queue.run_repeatable(Terms::default(), |_| until_stopped())));
    let lasting = |millis| {
        queue.run_repeatable(Terms::default(), move |_| {
            std::thread::sleep(Duration::from_millis(millis));
            Ok(millis)
        })
    };
    tokio::select! {
        biased;
        _ = endless => panic!("they never end"),
        passed = try_join_all([0, 60].map(lasting)) => assert_eq!(passed.unwrap(), [0, 60]),
    }
}

/// One test, as the heap is shared. Reservations stand in for allocations.
#[tokio::test]
async fn jobs_keep_to_the_budget() {
    let queue = queue(9, 1000 * MEGABYTE);
    let ignores_the_refusal = queue.run(|_| Ok(budget::reserve(2000 * MEGABYTE).is_ok()));
    assert_eq!(ignores_the_refusal.await.unwrap_err().code, Code::MemoryLimit);

    static ATTEMPTS: AtomicUsize = AtomicUsize::new(0);
    let overlapping = |_| {
        ATTEMPTS.fetch_add(1, Relaxed);
        let reserved = budget::reserve(600 * MEGABYTE);
        while ATTEMPTS.load(Relaxed) < 2 {
            std::thread::yield_now();
        }
        reserved?;
        std::thread::sleep(Duration::from_millis(200));
        Ok(budget::check()?)
    };
    let outcomes = join_all([(); 2].map(|()| queue.run_repeatable(Terms::default(), overlapping))).await;
    assert!(outcomes.iter().all(Result::is_ok), "{outcomes:?}");
    assert!(ATTEMPTS.load(Relaxed) > 2, "they do not fit together, so one runs again");
}
