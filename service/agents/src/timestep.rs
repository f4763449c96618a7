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
        phase(self.count, key).is_multiple_of(self.period(seconds))
    }

    /// The same, made ready for many keys.
    pub fn beat(self, seconds: f64) -> Beat {
        Beat { count: self.count, inverse: (u64::MAX / u64::from(self.period(seconds))).wrapping_add(1) }
    }

    fn period(self, seconds: f64) -> u32 {
        ((seconds * self.rate + 0.5) as u32).max(1)
    }

    /// This step cut into equal parts of at least `least_rate` a second.
    pub fn parts(self, least_rate: f64) -> impl Iterator<Item = Self> {
        let parts = (least_rate / self.rate).ceil().max(1.0) as u64;
        (0..parts).map(move |part| Self::new(self.count * parts + part, self.rate * parts as f64))
    }
}

/// Answers [`Timestep::every`] for one interval, with a product in place of a division.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Beat {
    count: u64,
    /// One over the period, in fixed point and rounded up.
    inverse: u64,
}

impl Beat {
    #[inline]
    pub fn is_due(self, key: u64) -> bool {
        u64::from(phase(self.count, key)).wrapping_mul(self.inverse) <= self.inverse.wrapping_sub(1)
    }
}

fn phase(count: u64, key: u64) -> u32 {
    count.wrapping_add(key >> 40) as u32
}

/// Whether a timer has run for `seconds`.
pub(crate) fn has_run(timer: f64, seconds: f64) -> bool {
    timer + ROUNDING >= seconds
}

/// What is left of a countdown after `dt`.
pub(crate) fn count_down(timer: f64, dt: f64) -> f64 {
    if has_run(dt, timer) { 0.0 } else { timer - dt }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::mix;

    #[test]
    fn a_beat_is_due_whenever_its_interval_is() {
        for seed in 0..20_000 {
            let (timestep, key) = (Timestep::new(mix(seed) >> (seed % 64), (1 + seed % 90) as f64), mix(!seed));
            let seconds = [0.0, 0.1, 0.5, 1.0][(mix(seed + 1) % 4) as usize];
            assert_eq!(timestep.beat(seconds).is_due(key), timestep.every(seconds, key));
        }
    }
}
