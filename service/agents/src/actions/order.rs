//! The client's standing orders.

use std::sync::Arc;

use glam::DVec2;
use navd_api::{FollowCommand, MoveToCommand, PatrolCommand};

use crate::navigation::Spot;
use crate::steering::Steering;
use crate::validate::LARGEST;

/// A standing order. It holds the command as it was given, so that it can be taken up again after an interruption.
#[derive(Clone, Debug)]
pub(crate) enum Order {
    MoveTo(Arc<MoveToCommand>),
    /// A `move_to` whose goal is another agent.
    MoveToAgent(Arc<MoveToCommand>),
    Patrol(Box<PatrolOrder>),
    Steer(Box<[Steering]>),
    Hold(Box<HoldOrder>),
    Follow(Arc<FollowCommand>),
    /// A part in a `move_group`.
    March(Box<MarchOrder>),
}

/// A spot to keep.
#[derive(Clone, Debug, Default)]
pub(crate) struct HoldOrder {
    pub yields: bool,
    /// Where the agent stood when it took the order up.
    pub post: Option<Spot>,
    /// Seconds until it may walk back there.
    pub resting: f64,
    /// The way to look there, of length 1.
    pub facing: Option<DVec2>,
}

/// A place that a member of a group passes, or last its slot.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Station {
    pub spot: Spot,
    /// The length of the group's way from there on.
    pub beyond: f64,
}

/// One member's way with its group.
#[derive(Clone, Debug)]
pub(crate) struct MarchOrder {
    /// The same for all who were sent together.
    pub group: u32,
    /// At least one.
    pub stations: Arc<[Station]>,
    /// The place among them of the one that it makes for.
    pub stage: usize,
    /// The radius that its slot has room for, or 0 if it has no slot of its own.
    pub room: f64,
    /// The group's speed, and the share of it that this member keeps.
    pub speed: f64,
    pub pace: f64,
    /// Whether it has been jostled or has met a corner, so that the slot which it was dealt may no longer suit it.
    pub is_out_of_order: bool,
    /// It has a post once it has got to its slot.
    pub hold: HoldOrder,
    /// Seconds since then.
    pub settled_for: f64,
    /// Whether it has said so.
    pub has_arrived: bool,
    /// Whether all of the group have got to theirs.
    pub is_formed: bool,
    /// None for the client's order.
    pub summons: Option<Summons>,
}

/// Why an agent is in a group that a brain has mustered.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summons {
    /// The serial number of the one who mustered it.
    pub leader: u64,
    /// A key for the group's goal.
    pub goal: u32,
    /// Whether the agent's own `move_group` carries it out, and not an `obey`.
    pub is_own: bool,
}

impl MarchOrder {
    pub fn new(group: u32, stations: Arc<[Station]>, room: f64, speed: f64, facing: DVec2) -> Self {
        let hold = HoldOrder { yields: true, facing: Some(facing), ..HoldOrder::default() };
        let (stage, is_out_of_order, settled_for, has_arrived, is_formed, summons) = Default::default();
        Self {
            group,
            stations,
            stage,
            room,
            speed,
            pace: 1.0,
            is_out_of_order,
            hold,
            settled_for,
            has_arrived,
            is_formed,
            summons,
        }
    }

    /// Whether one that was read from a snapshot can be followed.
    pub fn is_sound(&self) -> bool {
        self.stage < self.stations.len() && self.speed >= 0.0 && self.pace >= 0.0
    }

    pub fn station(&self) -> Station {
        self.stations[self.stage]
    }

    pub fn is_on_last_leg(&self) -> bool {
        self.stage + 1 == self.stations.len()
    }

    /// With another of its group that is at the same stage.
    pub fn swap_stations(&mut self, other: &mut Self) {
        std::mem::swap(&mut self.stations, &mut other.stations);
        std::mem::swap(&mut self.room, &mut other.room);
        [self, other].into_iter().for_each(|order| (order.hold.post, order.settled_for) = (None, 0.0));
    }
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
        if command.target_agent.is_some() { Self::MoveToAgent(held) } else { Self::MoveTo(held) }
    }

    pub fn patrol(command: &PatrolCommand) -> Self {
        Self::Patrol(Box::new(PatrolOrder { command: command.clone(), next: 0, resting: 0.0 }))
    }

    pub fn hold(yields: bool) -> Self {
        Self::Hold(Box::new(HoldOrder { yields, ..HoldOrder::default() }))
    }

    /// None unless a brain gave it.
    pub fn summons(&self) -> Option<Summons> {
        if let Self::March(order) = self { order.summons } else { None }
    }

    /// Whether the agent's own brain asked for it.
    pub fn is_own(&self) -> bool {
        self.summons().is_some_and(|summons| summons.is_own)
    }

    /// Whether an agent with this order is going anywhere, given whether it `walks` just now.
    pub fn is_underway(&self, walks: bool) -> bool {
        match self {
            Self::Hold(_) => false,
            Self::Follow(_) => walks,
            Self::March(order) => !order.has_arrived,
            _ => true,
        }
    }

    /// The type of its command.
    pub fn name(&self) -> &'static str {
        match self {
            Self::MoveTo(_) | Self::MoveToAgent(_) => "move_to",
            Self::Patrol(_) => "patrol",
            Self::Steer(_) => "steer",
            Self::Hold(_) => "hold",
            Self::Follow(_) => "follow",
            Self::March(_) => "move_group",
        }
    }

    /// Roughly the bytes that it holds on the heap.
    pub fn memory(&self) -> usize {
        match self {
            Self::MoveTo(order) | Self::MoveToAgent(order) => {
                size_of::<MoveToCommand>() + order.goals.as_deref().map_or(0, size_of_val)
            }
            Self::Patrol(patrol) => size_of::<PatrolOrder>() + size_of_val(&*patrol.command.points),
            Self::Steer(steerings) => steerings.iter().map(Steering::memory).sum(),
            Self::Hold(_) => size_of::<HoldOrder>(),
            Self::Follow(order) => size_of::<FollowCommand>() + order.agent.len() + order.target_agent.len(),
            Self::March(order) => size_of::<MarchOrder>() + size_of_val(&*order.stations),
        }
    }
}

/// With no speed given, only `max_speed` bounds it, whatever that becomes.
pub(super) fn ordered_speed(given: Option<f64>) -> f64 {
    given.unwrap_or(LARGEST)
}
