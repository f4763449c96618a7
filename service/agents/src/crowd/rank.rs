//! The order of the right of way. The less has it: first a dash, then tickets, then the length left of a path.

/// The rank of an agent that walks with no path, or waits: below all who have one, and above the idle.
pub(super) const UNRANKED: f32 = 1e30;
/// Multiply the rank of an agent in a queue, and of one that walks back to its post.
pub(super) const QUEUED: f32 = 1e6;
pub(super) const RETURNING: f32 = 1e12;
/// The ranks of tickets are whole numbers below 0, this far apart so that each can be handed on as often.
pub(super) const RANKS_A_TICKET: u32 = 64;
/// As many as an `f32` tells apart.
pub(super) const TICKETS: u32 = (1 << 24) / RANKS_A_TICKET - 1;
/// The rank of a dash, which has the place before the first ticket.
pub(super) const DASH: f32 = -(((TICKETS + 1) * RANKS_A_TICKET) as f32);

/// The rank of the holder of a ticket.
#[inline]
pub(super) fn of_ticket(ticket: u32) -> f32 {
    DASH + ((ticket + 1) * RANKS_A_TICKET) as f32
}

/// The ticket that a rank stands for, if any.
#[inline]
pub(super) fn to_ticket(rank: f32) -> Option<u32> {
    (rank < 0.0).then(|| ((rank - DASH) as u32 / RANKS_A_TICKET).checked_sub(1)).flatten()
}

/// A rank as it is handed on: a little worse, so that it never turns on the one that it came from.
pub(super) fn handed_on(rank: f32) -> f32 {
    if rank < 0.0 { rank + 1.0 } else { rank * 1.001 }
}
