//! What an index has learnt of a way that is now shut, which saves the roadmap some of its search.

use glam::DVec2;

use super::Stop;
use crate::visibility::sweep::Hand;

/// The default tells nothing.
#[derive(Default)]
pub(crate) struct Lead {
    /// Whether the way is shut nearer to the goal. A search strays less from the end that is nearer to the trouble.
    pub is_shut_late: bool,
    /// Where it is known, all that a path from each end can first bend at. The ends then do not see each other.
    pub bends: [Option<Vec<Bend>>; 2],
    /// The stops of the way that was shut, from the end that is further from the trouble up to that. Nothing is shorter
    /// from any of them to that end.
    pub tail: Vec<Stop>,
}

/// A corner, and the hand that a path from an end would pass it on.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    pub point: DVec2,
    pub hand: Hand,
}
