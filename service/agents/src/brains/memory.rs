//! What one agent's brain keeps between turns.

use std::hint::black_box;

use super::blackboard::Blackboard;
use crate::navigation::Spot;
use crate::steering::Steering;

/// A cell in each of the first lines of the cache that a memory's cells fill.
const FETCHED_CELLS: [usize; 4] = [0, 4, 8, 12];

/// A place in a program's nodes. Snapshots hold these, so the numbering of a definition's nodes must never change.
pub(crate) type NodeId = usize;

/// One agent's side of a program. Times are the session's, in seconds.
#[derive(Clone, Debug)]
pub(crate) struct Memory {
    /// One for each node.
    pub cells: Box<[Cell]>,
    /// The node whose name is the agent's state, and since when that name has been.
    pub shown: Option<NodeId>,
    pub shown_since: f64,
    /// The action that has the agent's body, and whose walk the motor holds.
    pub mover: Option<NodeId>,
    /// The mover's behaviours, if it steers.
    pub steerings: Vec<Steering>,
    /// Whether the latest turn tried an `obey`.
    pub takes_orders: bool,
    /// Whether the latest walk ended at its goal.
    pub arrived: bool,
    /// The latest transition: the node that it belongs to, and its place there.
    pub transition: Option<(NodeId, usize)>,
    pub home: Spot,
    /// Where it last knew of a target or a threat.
    pub last_known: Option<Spot>,
    pub blackboard: Blackboard,
    pub inference: Option<Inference>,
}

/// What one node keeps. Each kind gives `step` and `time` its own meaning, and sets them when it starts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub running: bool,
    pub step: u32,
    pub time: f64,
}

impl Memory {
    pub fn new(nodes: usize, shown: Option<NodeId>, home: Spot, now: f64) -> Self {
        Self {
            cells: vec![Cell::default(); nodes].into(),
            shown,
            shown_since: now,
            mover: None,
            steerings: Vec::new(),
            takes_orders: false,
            arrived: false,
            transition: None,
            home,
            last_known: None,
            blackboard: Blackboard::default(),
            inference: None,
        }
    }

    /// Brings some memories into the cache. The loops are short and do not branch on what they read, so the waits overlap.
    pub fn fetch(memories: &[&Self]) {
        let fields = memories
            .iter()
            .map(|it| it.cells.len() ^ it.shown.unwrap_or(0) ^ it.mover.unwrap_or(0) ^ usize::from(it.arrived));
        black_box(fields.fold(0, |all, some| all ^ some));
        let lines =
            |it: &&Self| FETCHED_CELLS.iter().fold(0, |all, &cell| all ^ it.cells[cell.min(it.cells.len() - 1)].step);
        black_box(memories.iter().map(lines).fold(0, |all, some| all ^ some));
    }

    /// Roughly the bytes held.
    pub fn bytes(&self) -> usize {
        let steerings: usize = self.steerings.iter().map(Steering::memory).sum();
        size_of::<Self>() + size_of_val(&*self.cells) + steerings + self.blackboard.memory()
    }
}

/// The numbers that went into the rules, and those that came out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Inference {
    pub inputs: Vec<f64>,
    pub outputs: Vec<f64>,
}
