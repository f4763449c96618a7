//! What one agent's brain keeps between turns.

use std::hint::black_box;

use navgen::World;
use serde::{Deserialize, Serialize};

use super::board::Board;
use super::fuzzy::Inference;
use super::program::{Kind, Move, NodeId, Program};
use super::turn::Turn;
use crate::brains::Actor;
use crate::commands::check;
use crate::steering::Steering;
use crate::terrain::Spot;

/// A cell in each of the first lines of the cache that a memory's cells fill.
const FETCHED_CELLS: [usize; 4] = [0, 4, 8, 12];

/// One agent's side of a [`Program`]. Times are the session's, in seconds.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Memory {
    /// One for each node.
    pub(super) cells: Box<[Cell]>,
    /// The node whose name is the agent's state, and since when that name has been.
    pub(super) shown: Option<NodeId>,
    pub(super) shown_since: f64,
    /// The action that has the agent's body, and whose walk the motor holds.
    pub(super) mover: Option<NodeId>,
    /// The mover's behaviours, if it steers.
    pub(super) steerings: Vec<Steering>,
    /// Whether the latest turn tried an `obey`.
    pub takes_orders: bool,
    /// Whether the latest walk ended at its goal.
    pub(super) arrived: bool,
    /// The latest transition: the node that it belongs to, and its place there.
    pub(super) transition: Option<(NodeId, usize)>,
    pub(super) home: Spot,
    /// Where it last knew of a target or a threat.
    pub(super) last_known: Option<Spot>,
    pub board: Board,
    pub(super) inference: Option<Inference>,
}

/// What one node keeps. Each kind gives `step` and `time` its own meaning, and sets them when it starts.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(from = "(bool, u32, f64)", into = "(bool, u32, f64)")]
pub(super) struct Cell {
    pub running: bool,
    pub step: u32,
    pub time: f64,
}

impl Memory {
    pub fn new(program: &Program, home: Spot, now: f64) -> Self {
        Self {
            cells: vec![Cell::default(); program.nodes.len()].into(),
            shown: program.first_state(),
            shown_since: now,
            mover: None,
            steerings: Vec::new(),
            takes_orders: false,
            arrived: false,
            transition: None,
            home,
            last_known: None,
            board: Board::default(),
            inference: None,
        }
    }

    /// Forgets all but its home and its blackboard.
    pub fn restarted(&self, program: &Program, now: f64) -> Self {
        Self { board: self.board.clone(), ..Self::new(program, self.home, now) }
    }

    pub fn state<'a>(&self, program: &'a Program) -> &'a str {
        program.name(self.shown)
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

    #[inline]
    pub fn think<'a>(&mut self, program: &'a Program, actor: &mut Actor<'a>) {
        Turn::take(program, self, actor);
    }

    /// Whether one that was read from a snapshot can run this program.
    pub fn is_sound(&self, program: &Program, world: &World) -> bool {
        let node = |id: NodeId| program.nodes.get(id);
        let steps_fit = self.cells.iter().zip(&program.nodes).all(|(cell, node)| match node.kind {
            Kind::Machine { .. } | Kind::Sequence | Kind::Selector { .. } => (cell.step as usize) < node.children.len(),
            _ => true,
        });
        let steerings = match self.mover.map(|id| node(id).map(|node| &node.kind)) {
            Some(Some(Kind::Move(action))) => Some(if let Move::Steer(all) = &**action { all.len() } else { 0 }),
            None | Some(Some(Kind::Attack(_))) => Some(0),
            Some(_) => None,
        };
        self.cells.len() == program.nodes.len()
            && steps_fit
            && steerings == Some(self.steerings.len())
            && check::behaviors(world, self.steerings.iter().map(|steering| &steering.behavior)).is_ok()
            && self.shown.is_none_or(|id| node(id).is_some_and(|node| node.name.is_some()))
            && self.transition.is_none_or(|(id, place)| node(id).is_some_and(|node| place < node.transitions().len()))
            && self.board.is_sound(&program.board, world)
            && self.inference.iter().all(|it| program.fuzzy.as_ref().is_some_and(|rules| rules.could_give(it)))
    }

    /// Roughly the bytes held.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.cells) + size_of_val(&*self.steerings) + self.board.memory()
    }
}

impl From<(bool, u32, f64)> for Cell {
    fn from((running, step, time): (bool, u32, f64)) -> Self {
        Self { running, step, time }
    }
}

impl From<Cell> for (bool, u32, f64) {
    fn from(cell: Cell) -> Self {
        (cell.running, cell.step, cell.time)
    }
}
