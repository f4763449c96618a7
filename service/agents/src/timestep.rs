//! Simulated time.

/// Timers that add up steps are compared with this allowance, so that 30 thirtieths make a second.
const ROUNDING: f64 = 1e-9;

/// One of a run of equal steps.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timestep {
    /// How many came before.
    pub count: u64,
    /// Seconds that each lasts.
    pub dt: f64,
    /// Steps a second.
    pub rate: f64,
}

impl Timestep {
    pub fn new(count: u64, rate: f64) -> Self {
        Self { count, dt: 1.0 / rate, rate }
    }

    /// True once in `seconds`, at a phase that `key` picks, which spreads the agents' periodic work evenly.
    pub fn every(self, seconds: f64, key: u64) -> bool {
        let period = ((seconds * self.rate + 0.5) as u32).max(1);
        (self.count.wrapping_add(key >> 40) as u32).is_multiple_of(period)
    }

    /// This step cut into equal parts of at least `least_rate` a second.
    pub fn parts(self, least_rate: f64) -> impl Iterator<Item = Self> {
        let parts = (least_rate / self.rate).ceil().max(1.0) as u64;
        (0..parts).map(move |part| Self::new(self.count * parts + part, self.rate * parts as f64))
    }
}

/// Whether a timer has run for `seconds`.
pub(crate) fn has_run(timer: f64, seconds: f64) -> bool {
    timer + ROUNDING >= seconds
}

/// What is left of a countdown after `dt`.
pub(crate) fn count_down(timer: f64, dt: f64) -> f64 {
    if has_run(dt, timer) { 0.0 } else { timer - dt }
}
