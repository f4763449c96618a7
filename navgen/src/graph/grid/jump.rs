//! Jump point search: A* over only those cells of a uniform square grid at which a shortest path may turn.

use glam::I64Vec2;

use super::cell_graph::{CellGraph, Step, directions_in};
use super::jump_table::{JumpTable, branches, forced};
use super::layout::Steps;
use super::{Grid, Layer};
use crate::search::astar::{Graph, Search};
use crate::search::heuristic::Metric;

/// The graph of jump points. An edge is a sweep and then a run, either of which may be empty.
pub(super) struct Jumps<'a> {
    graph: &'a CellGraph<'a>,
    table: &'a JumpTable,
    metric: Steps,
    goal: usize,
    goal_cell: I64Vec2,
}

/// The jump point being expanded.
struct Origin<'a> {
    layer: &'a Layer,
    cell: I64Vec2,
    g: f64,
    /// The goal, if it is on this layer.
    goal: Option<I64Vec2>,
}

impl<'a> Jumps<'a> {
    /// The graph must be square, uniform and free of taken cells.
    pub fn new(graph: &'a CellGraph<'a>, goal: usize) -> Self {
        let CellGraph { grid, diagonal, .. } = *graph;
        let table = grid.jump_tables[usize::from(diagonal)].get_or_init(|| JumpTable::new(grid, diagonal));
        let metric = grid.layout.metric(diagonal, 1.0);
        Self { graph, table, metric, goal, goal_cell: grid.cell(goal) }
    }

    #[inline]
    fn offer(&self, origin: &Origin, index: usize, cell: I64Vec2, direction: usize, search: &mut Search<Step>) {
        let g = origin.g + self.metric.cost((cell - origin.cell).as_dvec2());
        self.graph.offer(search, Step { heading: Some(direction as u8), ..Step::at(index) }, cell, g);
    }

    /// Runs straight from a cell, and offers the goal or the jump point that it comes to.
    #[inline]
    fn run(&self, origin: &Origin, index: usize, cell: I64Vec2, direction: usize, search: &mut Search<Step>) {
        let step = self.graph.grid.layout.directions()[direction];
        let length = self.table.run_length(origin.layer, cell, direction) as i64;
        if let Some(goal) = origin.goal
            && step.perp_dot(goal - cell) == 0
            && (1..=length).contains(&step.dot(goal - cell))
        {
            return self.offer(origin, self.goal, goal, direction, search);
        }
        let end = origin.layer.step(index, step * length);
        if self.table.jump_points[end] & 1 << direction != 0 {
            self.offer(origin, end, cell + step * length, direction, search);
        }
    }

    /// Moves cell by cell, and runs to both sides from each.
    fn sweep(&self, origin: &Origin, mut index: usize, direction: usize, sides: [usize; 2], search: &mut Search<Step>) {
        let Grid { moves, layout, .. } = self.graph.grid;
        let (step, mut cell) = (layout.directions()[direction], origin.cell);
        while moves[index] & 1 << direction != 0 {
            (index, cell) = (origin.layer.step(index, step), cell + step);
            if index == self.goal || self.table.jump_points[index] & 1 << direction != 0 {
                return self.offer(origin, index, cell, direction, search);
            }
            for side in sides {
                if moves[index] & 1 << side != 0 {
                    self.run(origin, index, cell, side, search);
                }
            }
        }
    }
}

impl Graph for Jumps<'_> {
    type Node = Step;

    fn expand(&mut self, Step { index, heading, .. }: Step, g: f64, search: &mut Search<Step>) {
        let CellGraph { grid, diagonal, .. } = *self.graph;
        let layer = grid.layer_of(index);
        let goal = layer.indices().contains(&self.goal).then_some(self.goal_cell);
        let origin = Origin { layer, cell: layer.cell(index), g, goal };
        let wanted = heading.map_or(u8::MAX, |heading| {
            let heading = usize::from(heading);
            let sides = branches(heading, diagonal).map_or(0, |[a, b]| 1 << a | 1 << b);
            1 << heading | sides | forced(grid, layer, index, heading, diagonal)
        });
        for direction in directions_in(self.graph.moves(index) & wanted) {
            match branches(direction, diagonal) {
                Some(sides) => self.sweep(&origin, index, direction, sides, search),
                None => self.run(&origin, index, origin.cell, direction, search),
            }
        }
        self.graph.offer_links(search, index, g);
    }
}

/// The next move from `cell` along an edge of the graph to `end`.
#[inline]
pub(super) fn next_move(cell: I64Vec2, end: I64Vec2, diagonal: bool) -> I64Vec2 {
    let step = (end - cell).signum();
    if diagonal || step.y == 0 { step } else { I64Vec2::new(0, step.y) }
}
