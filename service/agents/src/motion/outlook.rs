//! What a walker has learnt of the traffic on its way, and when it next looks.

use crate::timestep::Timestep;

/// Seconds between the steps in which anyone looks along a path.
pub(super) const SURVEY_INTERVAL: f64 = 0.1;
/// Seconds over which a walker's speed is averaged.
const LAG_TIME: f32 = 1.0;

/// The part of a walk that bears on other bodies.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Outlook {
    /// The share of its speed that it has lately lost to others.
    pub lag: f32,
    /// Seconds until it looks along its path.
    pub look_in: f32,
    /// Seconds until it may search for a detour.
    pub search_in: f32,
    /// The searches since its way was last clear. Each makes it slower to search again.
    pub searches: u8,
    /// Whether bodies that will not move shut every way that it could find.
    pub is_shut_out: bool,
}

impl Outlook {
    /// Whether one that was read from a snapshot can be used.
    pub fn is_sound(&self) -> bool {
        (0.0..=1.0).contains(&self.lag)
    }

    /// Notes a step that was taken at `pace`, a share of the speed that was wished for.
    #[inline]
    pub fn note(&mut self, pace: f32, dt: f32) {
        self.lag += ((1.0 - pace).clamp(0.0, 1.0) - self.lag) * (dt / LAG_TIME);
        // Below this it would only decay into numbers that are slow to multiply.
        self.lag = if self.lag < 1e-6 { 0.0 } else { self.lag };
        (self.look_in, self.search_in) = ((self.look_in - dt).max(0.0), (self.search_in - dt).max(0.0));
    }

    /// Whether anyone looks along a path in a step.
    pub fn is_survey(timestep: Timestep) -> bool {
        timestep.every(SURVEY_INTERVAL, 0)
    }
}
