//! How long to wait for a body.

use std::time::Duration;

use tokio::time::Instant;

/// Every so many bytes earn a client another second to finish sending.
const SLOWEST_RATE: f64 = 16_384.0;

#[derive(Clone, Copy)]
pub struct Patience {
    started: Instant,
    timeout: Duration,
}

impl Patience {
    pub fn start(timeout: Duration) -> Self {
        Self { started: Instant::now(), timeout }
    }

    /// When the client has been too slow, unless more than `received` bytes have come.
    pub fn deadline(self, received: usize) -> Instant {
        if received == 0 {
            return self.started + self.timeout;
        }
        let earned = self.started + Duration::from_secs_f64(received as f64 / SLOWEST_RATE);
        earned.min(Instant::now()) + self.timeout
    }
}
