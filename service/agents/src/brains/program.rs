//! A brain, checked and ready to run.

use std::sync::Arc;

use navd_api::{Formation, NodeOutcome, Point};

use super::blackboard::Layout;
use super::expr::Formula;
use super::fuzzy::Rules;
use super::memory::NodeId;
use crate::agent::BrainDefaults;
use crate::floors::Floor;
use crate::steering::Steering;

pub(crate) const ROOT: NodeId = 0;
/// The id that stands for the agent's target.
pub(crate) const TARGET: &str = "$target";

/// A compiled definition.
#[derive(Debug)]
pub(crate) struct Program {
    pub defaults: BrainDefaults,
    pub despawns_corpse: bool,
    pub blackboard: Layout,
    pub fuzzy: Option<Rules>,
    /// Each before its children, with every `use` written out.
    pub nodes: Vec<Node>,
    /// Its nodes, terms, points and sets.
    pub size: usize,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    pub children: Vec<NodeId>,
    /// What frames show while it runs.
    pub name: Option<String>,
    /// Its `type` in the definition.
    pub tag: &'static str,
    pub pointer: String,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Machine { transitions: Vec<Transition> },
    State { transitions: Vec<Transition>, ends: bool },
    Sequence,
    Selector { interrupt: bool },
    Parallel { successes: usize },
    Choose { margin: f64 },
    Option { score: Formula },
    Branch { when: Option<Formula>, until: Option<Formula> },
    Invert,
    Force(NodeOutcome),
    Repeat { times: Option<u32>, stop_on: Option<NodeOutcome> },
    Timeout(Formula),
    Cooldown(Formula),
    Check(Formula),
    Attack(Box<Attack>),
    Wait(Option<Formula>),
    Alert { range: Formula },
    Emit { name: String, amount: Option<Formula> },
    Set { key: usize, value: Formula },
    DismissAlarm,
    Shoot { range: Formula, damage: Formula, pierce: u32 },
    Blast { range: Formula, damage: Formula, push: Formula, hurts_self: bool, place: Option<Place> },
    DamageObstacle { obstacle: Option<Name>, amount: Formula },
    SetTarget(Option<Who>),
    Move(Box<Move>),
}

#[derive(Debug)]
pub(crate) struct Transition {
    pub when: Formula,
    /// A place among the machine's states.
    pub to: usize,
    /// The condition as it was written.
    pub text: String,
}

/// An action that needs the agent's body to itself.
#[derive(Debug)]
pub(crate) enum Move {
    Wander { speed: Formula, scope: Formula },
    GoTo { place: Place, floor: FloorFormula, within: Option<Formula>, speed: Formula },
    Patrol(Patrol),
    Chase { within: Option<Formula>, speed: Formula },
    Investigate { distance: Formula, speed: Formula },
    Search { duration: Formula, scope: Formula, speed: Formula },
    Flee { distance: Formula, speed: Formula },
    TakeCover { range: Formula, speed: Formula },
    Ambush { within: Formula, range: Formula, speed: Formula },
    Steer(Vec<Steering>),
    Face(Place),
    Obey,
    Follow { leader: Who, distance: Formula, speed: Formula },
    Group(Group),
}

/// Another agent.
#[derive(Debug)]
pub(crate) enum Who {
    Named(Name),
    Target,
}

/// The id of an agent or an obstacle.
#[derive(Debug)]
pub(crate) enum Name {
    Id(String),
    /// The text there.
    Blackboard(usize),
}

/// A `move_group`.
#[derive(Debug)]
pub(crate) struct Group {
    pub place: Place,
    pub floor: FloorFormula,
    /// A key of the blackboard, by name, as its allies may have other brains.
    pub squad: Option<Arc<str>>,
    pub range: Option<Formula>,
    pub formation: Formation,
    pub facing: Option<Point>,
    pub spacing: Option<Formula>,
    pub speed: Option<Formula>,
}

#[derive(Debug)]
pub(crate) struct Attack {
    pub ranged: bool,
    pub once: bool,
    pub range: Formula,
    pub angle: Option<Formula>,
    pub interval: Formula,
    pub damage: Formula,
}

#[derive(Debug)]
pub(crate) struct Patrol {
    pub route: Route,
    pub floor: FloorFormula,
    /// Empty where `floor` serves for all points.
    pub floors: Vec<Floor>,
    pub looped: bool,
    pub wait: Formula,
    pub speed: Formula,
}

/// The floor of an action's points.
#[derive(Debug)]
pub(crate) enum FloorFormula {
    Level(Formula),
    Height(Formula),
}

#[derive(Debug)]
pub(crate) enum Route {
    Points(Vec<Point>),
    Blackboard(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Place {
    Point(Point),
    Blackboard(usize),
    Home,
    Target,
    LastKnown,
    Alarm,
}

impl Program {
    /// Roughly the bytes held.
    pub fn bytes(&self) -> usize {
        self.nodes.iter().map(|node| size_of::<Node>() + node.pointer.len()).sum::<usize>() + 64 * self.size
    }

    /// The ids of the obstacles that it names, each with the pointer of its node.
    pub fn obstacles(&self) -> impl Iterator<Item = (&str, &str)> {
        self.nodes.iter().filter_map(|node| match &node.kind {
            Kind::DamageObstacle { obstacle: Some(Name::Id(id)), .. } => Some((id.as_str(), node.pointer.as_str())),
            _ => None,
        })
    }

    /// The state that an agent shows before its first turn.
    pub fn first_state(&self) -> Option<NodeId> {
        let first_of = |node: NodeId| matches!(self.nodes[node].kind, Kind::Machine { .. }).then_some(node + 1);
        std::iter::successors(first_of(ROOT), |&state| first_of(state + 1)).last()
    }

    /// What frames show while this is the innermost running node with a name.
    pub fn name(&self, node: Option<NodeId>) -> &str {
        node.and_then(|node| self.nodes[node].name.as_deref()).unwrap_or("idle")
    }
}

impl Node {
    pub fn transitions(&self) -> &[Transition] {
        match &self.kind {
            Kind::Machine { transitions } | Kind::State { transitions, .. } => transitions,
            _ => &[],
        }
    }
}
