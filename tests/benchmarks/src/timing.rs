//! Clocks, in seconds.
//!
//! One-thread figures are the thread's CPU time, which other load on the machine disturbs least.

use std::hint::black_box;
use std::time::Instant;

/// Runs `work` in a rayon pool of one thread, so that parallel code inside it stays on the thread being timed.
pub fn one_thread<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread can be started").install(work)
}

/// The result of `work` and the CPU time that this thread spent on it.
pub fn cpu_time<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = thread_clock();
    let result = black_box(work());
    (result, thread_clock() - start)
}

/// The result of `work` and the time that passed, for work on several threads.
pub fn wall_time<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The quickest of `rounds` runs, each of which gives its result and its time.
pub fn best_of<T>(rounds: usize, mut run: impl FnMut() -> (T, f64)) -> (T, f64) {
    (0..rounds).map(|_| run()).min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is at least one round")
}

/// The value that the given share of `values` do not exceed.
pub fn percentile(values: &[f64], share: f64) -> f64 {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[((sorted.len() as f64 * share).ceil() as usize).max(1) - 1]
}

/// How one contender did in a [`race`].
#[derive(Clone, Debug)]
pub struct Laps<T> {
    /// The CPU time for a job, in the best round.
    pub mean: f64,
    /// The same in the first round, with nothing remembered.
    pub first: f64,
    /// The 99th percentile of single runs of a job, over all rounds.
    pub p99: f64,
    /// The result of each job.
    pub answers: Vec<T>,
}

/// Times contenders on the jobs `0..jobs`. They take turns in each round, so that a busy spell slows them alike.
pub fn race<T, const N: usize>(
    rounds: usize,
    jobs: usize,
    contenders: [&mut dyn FnMut(usize) -> T; N],
) -> [Laps<T>; N] {
    let mut lanes =
        contenders.map(|run| (run, Vec::new(), Vec::with_capacity(rounds * jobs), Vec::with_capacity(jobs)));
    for _ in 0..rounds {
        for (run, means, laps, answers) in &mut lanes {
            answers.clear();
            let ((), total) = cpu_time(|| {
                let mut watch = Stopwatch::start();
                for job in 0..jobs {
                    answers.push(run(job));
                    laps.push(watch.lap());
                }
            });
            means.push(total / jobs as f64);
        }
    }
    lanes.map(|(_, means, laps, answers)| Laps {
        mean: percentile(&means, 0.0),
        first: means[0],
        p99: percentile(&laps, 0.99),
        answers,
    })
}

/// Times short jobs. The CPU clock is a system call, so it is read only after a lap long enough to hide another process.
struct Stopwatch {
    lap_start: Instant,
    /// What the CPU clock should read, if this thread has run ever since it was last read.
    expected_cpu: f64,
}

impl Stopwatch {
    const LONG_LAP: f64 = 200e-6;

    fn start() -> Self {
        Self { expected_cpu: thread_clock(), lap_start: Instant::now() }
    }

    fn lap(&mut self) -> f64 {
        let now = Instant::now();
        let lap = (now - std::mem::replace(&mut self.lap_start, now)).as_secs_f64();
        self.expected_cpu += lap;
        if lap < Self::LONG_LAP {
            return lap;
        }
        let expected = std::mem::replace(self, Self::start()).expected_cpu;
        lap - (expected - self.expected_cpu).clamp(0.0, lap)
    }
}

fn thread_clock() -> f64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call only writes to `time`.
    let status = unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    assert_eq!(status, 0, "this system has no CPU clock for threads");
    time.tv_sec as f64 + time.tv_nsec as f64 * 1e-9
}
