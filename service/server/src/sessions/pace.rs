//! The real-time clock.

use std::time::Duration;

use tokio::time::Instant;

use crate::metrics::METRICS;

/// A session catches up on this much lost time at most. An overloaded one runs slow, and never spirals.
const MOST_DEBT: Duration = Duration::from_millis(250);
/// A lag below this is the timer's jitter.
const JITTER: Duration = Duration::from_millis(10);

pub struct Pace {
    period: Duration,
    /// When the next tick should start.
    pub due: Instant,
}

impl Pace {
    pub fn new(tick_rate: f64, now: Instant) -> Self {
        let period = Duration::from_secs_f64(1.0 / tick_rate);
        Self { period, due: now + period }
    }

    /// Notes that a tick has ended, and gives the seconds by which the session is behind, if it is.
    pub fn ticked(&mut self, now: Instant) -> Option<f64> {
        self.due += self.period;
        let lag = now.saturating_duration_since(self.due);
        if !lag.is_zero() {
            METRICS.ticks_late.inc();
        }
        if lag > MOST_DEBT {
            let dropped = (lag - MOST_DEBT).div_duration_f64(self.period).ceil();
            METRICS.ticks_dropped.inc_by(dropped as u64);
            self.due += self.period.mul_f64(dropped);
        }
        (lag > JITTER).then_some(lag.as_secs_f64())
    }

    /// Notes that a tick could not be kept, puts off the next try, and gives the seconds that this has lost.
    pub fn stalled(&mut self, now: Instant) -> f64 {
        let retry = now + MOST_DEBT;
        let lost = retry.saturating_duration_since(self.due);
        self.due = retry;
        lost.as_secs_f64()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_stall_is_made_up_and_a_long_one_is_not() {
        for (stall_ms, made_up) in [(0, 0), (175, 3), (60_000, 6)] {
            let start = Instant::now();
            let mut pace = Pace::new(20.0, start);
            let now = start + Duration::from_millis(50 + stall_ms);
            assert_eq!(pace.ticked(now).is_some(), stall_ms > 0);
            let mut extra = 0;
            while pace.due <= now {
                pace.ticked(now);
                extra += 1;
            }
            assert_eq!(extra, made_up);
        }
    }
}
