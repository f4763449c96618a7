//! The order of the right of way. The less has it: first a dash, then tickets, then the length left of a path.

use super::disc::Disc;

/// The rank of an agent that walks with no path, or waits: below all who have one, and above the idle.
pub(super) const UNRANKED: f32 = 1e30;
/// Multiply the rank of an agent in a queue, and of one that walks back to its post.
const QUEUED: f32 = 1e6;
const RETURNING: f32 = 1e12;
/// The ranks of tickets are whole numbers below 0, this far apart so that each can be handed on as often.
pub(super) const RANKS_A_TICKET: u32 = 64;
/// As many as an `f32` tells apart.
pub(super) const TICKETS: u32 = (1 << 24) / RANKS_A_TICKET - 1;
/// The rank of a dash, which has the place before the first ticket.
pub(super) const DASH: f32 = -(((TICKETS + 1) * RANKS_A_TICKET) as f32);

impl Disc {
    /// Ranks a walker. Pressing on those ahead in a queue helps nobody, so there it ranks low.
    #[inline]
    pub fn settle_rank(&mut self, ticket: Option<u32>) {
        let factor = match (self.is_returning, self.is_queued) {
            (true, _) => RETURNING,
            (_, true) => QUEUED,
            _ => 1.0,
        };
        self.rank = match ticket {
            _ if self.is_shut_out || self.is_waiting => UNRANKED,
            Some(ticket) => DASH + ((ticket + 1) * RANKS_A_TICKET) as f32,
            None => (self.remaining * factor).min(UNRANKED),
        };
    }

    /// The ticket that its rank stands for.
    #[inline]
    pub(super) fn ticket(&self) -> Option<u32> {
        (self.rank < 0.0).then(|| ((self.rank - DASH) as u32 / RANKS_A_TICKET).checked_sub(1)).flatten()
    }
}

/// A rank as it is handed on: a little worse, so that it never turns on the one that it came from.
pub(super) fn handed_on(rank: f32) -> f32 {
    if rank < 0.0 { rank + 1.0 } else { rank * 1.001 }
}
