//! A grid as one question sees it: with its costs, its taken cells and its rule on diagonals.

use glam::I64Vec2;
use navd_api::{GridShape, Point};

use super::layout::{STRAIGHT_MOVES, Steps, without_cut_corners};
use super::occupied::Occupied;
use super::{CellLink, Grid};
use crate::Result;
use crate::navdata::{NavData, Navigator};
use crate::search::astar::{Graph, Search, Visit};
use crate::search::heuristic::Heuristic;
use crate::search::polyline::clear_leg;

/// Which way a search runs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    /// Costs are those of getting from the starts.
    Outwards,
    /// Costs are those of getting to them.
    Inwards,
}

/// A cell, and how a search got there.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub index: usize,
    /// The link that it came by.
    pub link: Option<u32>,
    /// For a jump point, the direction of the last move.
    pub(super) heading: Option<u8>,
}

impl Step {
    pub(super) fn at(index: usize) -> Self {
        Self { index, link: None, heading: None }
    }
}

/// The graph of cells.
pub(crate) struct CellGraph<'a> {
    pub grid: &'a Grid,
    pub(super) navigator: &'a Navigator,
    pub(super) occupied: Occupied,
    /// False only on a four-way square grid.
    pub(super) diagonal: bool,
    /// The length of a move in each direction.
    lengths: [f64; 8],
    /// In the direction of the search and sorted by `from`, each with its cost from centre to centre.
    links: Vec<(CellLink, f64)>,
    pub(super) heuristic: Heuristic<Steps>,
}

impl<'a> CellGraph<'a> {
    /// One with no cell taken.
    pub fn new(grid: &'a Grid, navigator: &'a Navigator, diagonal: bool, flow: Flow) -> Self {
        let diagonal = diagonal || grid.layout.shape == GridShape::Hex;
        let mut lengths = [0.0; 8];
        for (length, &step) in lengths.iter_mut().zip(grid.layout.directions()) {
            *length = grid.layout.offset(step).length();
        }
        let priced = grid.links.iter().map(|&link| {
            let ends = &grid.mesh.links()[link.link as usize];
            let cost = clear_leg(navigator.terrain(), grid.place(link.from), ends.from)
                + ends.cost
                + clear_leg(navigator.terrain(), ends.to, grid.place(link.to));
            (if flow == Flow::Outwards { link } else { CellLink { from: link.to, to: link.from, ..link } }, cost)
        });
        let mut links: Vec<_> = priced.collect();
        links.sort_by_key(|(link, _)| link.from);
        let heuristic = Heuristic::none(grid.layout.metric(diagonal, navigator.least_multiplier()));
        Self { grid, navigator, occupied: Occupied::default(), diagonal, lengths, links, heuristic }
    }

    /// Takes the cells that hold `points`, but for those in `spared`: whoever asks may stand on one.
    pub fn take(&mut self, data: &NavData, points: &[Point], level: i32, spared: &[usize]) -> Result<()> {
        self.occupied = Occupied::new(data, self.grid, points, level, spared)?;
        Ok(())
    }

    /// Draws searches towards these cells; with none they spread evenly.
    pub(super) fn aim_at(&mut self, goals: &[usize]) {
        let position = |index: usize| self.grid.cell(index).as_dvec2();
        self.heuristic = Heuristic::in_plan(
            self.grid.layout.metric(self.diagonal, self.navigator.least_multiplier()),
            goals.iter().map(|&goal| position(goal)),
            self.links.iter().map(|&(link, cost)| (position(link.from), position(link.to), cost)),
        );
    }

    /// A search with `starts` open.
    pub(super) fn search_from(&self, starts: &[usize]) -> Search<Step> {
        let mut search = Search::new(self.grid.moves.len());
        starts.iter().for_each(|&start| self.offer(&mut search, Step::at(start), self.grid.cell(start), 0.0));
        search
    }

    /// Spreads from `starts` until it passes `budget`. The last cell closed may be past it.
    pub fn flood(&mut self, data: &NavData, starts: &[usize], budget: f64) -> Result<Search<Step>> {
        self.aim_at(&[]);
        let mut search = self.search_from(starts);
        search.run(self, |visit: &Visit<Step>| visit.g > budget || data.check_cancelled().is_err());
        data.check_cancelled().map(|()| search)
    }

    #[inline]
    pub(super) fn offer(&self, search: &mut Search<Step>, step: Step, cell: I64Vec2, g: f64) {
        search.offer(step.index, g, || (step, self.heuristic.at(cell.as_dvec2())));
    }

    /// Offers the far ends of the links and the crossings that leave a cell.
    #[inline]
    pub(super) fn offer_links(&self, search: &mut Search<Step>, index: usize, g: f64) {
        for crossing in self.grid.crossings_from(index).filter(|it| self.allowed(index) & 1 << it.direction != 0) {
            let cost = clear_leg(self.navigator.terrain(), self.grid.place(index), self.grid.place(crossing.to));
            self.offer(search, Step::at(crossing.to), self.grid.cell(crossing.to), g + cost);
        }
        let first = self.links.partition_point(|(link, _)| link.from < index);
        for (link, cost) in self.links[first..].iter().take_while(|(link, _)| link.from == index) {
            if !self.occupied.contains(link.to) {
                self.offer(
                    search,
                    Step { link: Some(link.link), ..Step::at(link.to) },
                    self.grid.cell(link.to),
                    g + cost,
                );
            }
        }
    }

    /// The directions in which a cell can be left.
    #[inline]
    pub(super) fn moves(&self, index: usize) -> u8 {
        self.grid.moves[index] & self.allowed(index)
    }

    /// The directions that this question's own rules leave open from a cell.
    #[inline]
    fn allowed(&self, index: usize) -> u8 {
        let moves = if self.diagonal { u8::MAX } else { STRAIGHT_MOVES };
        if self.occupied.is_empty() {
            return moves;
        }
        let (layer, steps) = (self.grid.layer_of(index), self.grid.layout.directions().iter().enumerate());
        let mut untaken = steps
            .fold(0, |bits, (way, &step)| bits | u8::from(!self.occupied.contains(layer.step(index, step))) << way);
        for crossing in self.grid.crossings_from(index).filter(|crossing| self.occupied.contains(crossing.to)) {
            untaken &= !(1 << crossing.direction);
        }
        moves & if self.grid.layout.shape == GridShape::Square { without_cut_corners(untaken) } else { untaken }
    }

    /// The cost of a move from one cell to its neighbour in `direction`.
    #[inline]
    fn move_cost(&self, from: usize, to: usize, direction: usize) -> f64 {
        if self.navigator.is_uniform() || self.grid.mixed[from] & 1 << direction == 0 {
            self.lengths[direction] * self.navigator.multiplier(self.grid.polygon(from))
        } else {
            clear_leg(self.navigator.terrain(), self.grid.place(from), self.grid.place(to))
        }
    }
}

impl Graph for CellGraph<'_> {
    type Node = Step;

    fn expand(&mut self, Step { index, .. }: Step, g: f64, search: &mut Search<Step>) {
        let layer = self.grid.layer_of(index);
        let cell = layer.cell(index);
        for direction in directions_in(self.moves(index)) {
            let step = self.grid.layout.directions()[direction];
            let next = layer.step(index, step);
            if search.would_take(next, g) {
                self.offer(search, Step::at(next), cell + step, g + self.move_cost(index, next, direction));
            }
        }
        self.offer_links(search, index, g);
    }
}

/// The numbers of the set bits.
#[inline]
pub(super) fn directions_in(mut moves: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (moves != 0).then(|| moves.trailing_zeros() as usize)?;
        moves &= moves - 1;
        Some(direction)
    })
}
