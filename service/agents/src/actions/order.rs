//! The client's standing orders.

use std::sync::Arc;

use navd_api::{MoveToCommand, PatrolCommand};

use crate::navigation::Spot;
use crate::steering::Steering;
use crate::validate::LARGEST;

/// A standing order. It holds the command as it was given, so that it can be taken up again after an interruption.
#[derive(Clone, Debug)]
pub(crate) enum Order {
    MoveTo(Arc<MoveToCommand>),
    /// A `move_to` whose goal is another agent.
    Follow(Arc<MoveToCommand>),
    Patrol(Box<PatrolOrder>),
    Steer(Box<[Steering]>),
    Hold(Box<HoldOrder>),
}

/// A spot to keep.
#[derive(Clone, Debug)]
pub(crate) struct HoldOrder {
    pub yields: bool,
    /// Where the agent stood when it took the order up.
    pub post: Option<Spot>,
    /// Seconds until it may walk back there.
    pub resting: f64,
}

/// A patrol and how far it has got.
#[derive(Clone, Debug)]
pub(crate) struct PatrolOrder {
    pub command: PatrolCommand,
    pub next: usize,
    /// Seconds until it walks on.
    pub resting: f64,
}

impl Order {
    pub fn move_to(command: &MoveToCommand) -> Self {
        let held = Arc::new(MoveToCommand { agent: String::new(), ..command.clone() });
        if command.target_agent.is_some() { Self::Follow(held) } else { Self::MoveTo(held) }
    }

    pub fn patrol(command: &PatrolCommand) -> Self {
        Self::Patrol(Box::new(PatrolOrder { command: command.clone(), next: 0, resting: 0.0 }))
    }

    pub fn hold(yields: bool) -> Self {
        Self::Hold(Box::new(HoldOrder { yields, post: None, resting: 0.0 }))
    }

    /// The type of its command.
    pub fn name(&self) -> &'static str {
        match self {
            Self::MoveTo(_) | Self::Follow(_) => "move_to",
            Self::Patrol(_) => "patrol",
            Self::Steer(_) => "steer",
            Self::Hold(_) => "hold",
        }
    }

    /// Roughly the bytes that it holds on the heap.
    pub fn memory(&self) -> usize {
        match self {
            Self::MoveTo(order) | Self::Follow(order) => {
                size_of::<MoveToCommand>() + order.goals.as_deref().map_or(0, size_of_val)
            }
            Self::Patrol(patrol) => size_of::<PatrolOrder>() + size_of_val(&*patrol.command.points),
            Self::Steer(steerings) => size_of_val(&**steerings),
            Self::Hold(_) => size_of::<HoldOrder>(),
        }
    }
}

/// With no speed given, only `max_speed` bounds it, whatever that becomes.
pub(super) fn ordered_speed(given: Option<f64>) -> f64 {
    given.unwrap_or(LARGEST)
}
