//! Where jump point search must stop on a square grid.
//!
//! Of equally short paths, only the one that takes its *sweeping* moves first is searched: diagonals on an eight-way
//! grid, and moves along y on a four-way one. A *running* move is any other. The rules read the allowed moves, not the
//! free cells, so they hold beside walls thinner than a cell.

use glam::I64Vec2;

use super::cell_graph::directions_in;
use super::layers::Block;
use super::layout::STRAIGHT_MOVES;
use super::{Grid, Layer};

/// The direction that is `eighths` of a turn counter-clockwise from `direction`.
#[inline]
pub(super) fn turned(direction: usize, eighths: isize) -> usize {
    direction.wrapping_add_signed(eighths) % 8
}

/// The two directions in which a sweep sends out runs, or nothing if `direction` is itself a run.
#[inline]
pub(super) fn branches(direction: usize, diagonal: bool) -> Option<[usize; 2]> {
    match diagonal {
        true => (direction % 2 == 1).then(|| [turned(direction, -1), turned(direction, 1)]),
        false => (direction % 4 == 2).then_some([0, 4]),
    }
}

/// The turns that a path may need at cell `index` after a move in `direction`, because a wall bars the way that
/// would otherwise be taken from the cell before.
pub(super) fn forced(grid: &Grid, layer: &Layer, index: usize, direction: usize, diagonal: bool) -> u8 {
    let way = |eighths| turned(direction, eighths);
    let next = |index, eighths| layer.step(index, grid.layout.directions()[way(eighths)]);
    let can = |index: usize, eighths| grid.moves[index] & 1 << way(eighths) != 0;
    let unless = |is_covered: bool, eighths| u8::from(!is_covered) << way(eighths);
    let before = next(index, 4);
    let on_side = |side: isize| match (diagonal, branches(direction, diagonal).is_some()) {
        (true, true) => {
            unless(can(before, side), 3 * side) | unless(can(before, side) && can(next(before, side), side), 2 * side)
        }
        (true, false) => {
            unless(can(before, 2 * side), 3 * side)
                | unless(can(before, side), 2 * side)
                | unless(can(before, side) && can(next(index, 2 * side), 0), side)
        }
        (false, true) => 0,
        (false, false) => unless(can(before, 2 * side) && can(next(before, 2 * side), 0), 2 * side),
    };
    grid.moves[index] & (on_side(1) | on_side(-1))
}

/// Bit-packed rows and columns of the cells at which a run ends.
#[derive(Clone)]
pub(super) struct JumpTable {
    /// For each cell, a bit for each direction of arrival that makes it a jump point.
    pub jump_points: Vec<u8>,
    /// For east, north, west and south, a bit for each jump point and each cell that cannot be left that way. Those
    /// for north and south go column by column.
    stops: [Vec<u64>; 4],
}

impl JumpTable {
    pub const BYTES_PER_CELL: usize = 2;

    pub fn new(grid: &Grid, diagonal: bool) -> Self {
        let count = grid.moves.len();
        let mut table = Self { jump_points: vec![0; count], stops: std::array::from_fn(|_| vec![0; count / 64 + 1]) };
        table.mark(grid, grid.layers.iter().map(|&layer| (layer, layer.block())), diagonal);
        table
    }

    /// The table of a grid with the same layers, whose moves, links and crossings differ only inside these blocks.
    pub fn follow(&self, grid: &Grid, changed: &[(Layer, Block)], diagonal: bool) -> Self {
        let mut table = self.clone();
        // Whether a turn is forced depends on the moves of the cells next door.
        let stale = changed.iter().map(|&(layer, block)| (layer, block.grown(1).intersection(layer.block())));
        for (layer, block) in stale.clone() {
            for (row, y) in layer.rows(block).zip(block.min.y..) {
                table.jump_points[row].fill(0);
                for x in block.min.x..=block.max.x {
                    for direction in directions_in(STRAIGHT_MOVES) {
                        let bit = bit_of(&layer, I64Vec2::new(x, y), direction);
                        table.stops[direction / 2][bit / 64] &= !(1 << (bit % 64));
                    }
                }
            }
        }
        table.mark(grid, stale, diagonal);
        table
    }

    /// Sets the jump points and the stops in these blocks.
    fn mark(&mut self, grid: &Grid, blocks: impl Iterator<Item = (Layer, Block)>, diagonal: bool) {
        let allowed = if diagonal { u8::MAX } else { STRAIGHT_MOVES };
        grid.links.iter().for_each(|link| self.jump_points[link.from] = u8::MAX);
        grid.crossings.iter().for_each(|crossing| self.jump_points[crossing.from] = u8::MAX);
        for (layer, block) in blocks {
            for index in layer.rows(block).flatten().filter(|&index| grid.moves[index] != 0) {
                let moves = grid.moves[index];
                let beside = [index - 1, index + 1, index - layer.width, index + layer.width];
                if beside.iter().fold(moves, |all, &cell| all & grid.moves[cell]) != u8::MAX {
                    let arrivals = directions_in(moves.rotate_left(4) & allowed);
                    for direction in arrivals.filter(|&it| forced(grid, &layer, index, it, diagonal) != 0) {
                        self.jump_points[index] |= 1 << direction;
                    }
                }
                for direction in directions_in((self.jump_points[index] | !moves) & STRAIGHT_MOVES) {
                    let bit = bit_of(&layer, layer.cell(index), direction);
                    self.stops[direction / 2][bit / 64] |= 1 << (bit % 64);
                }
            }
        }
    }

    /// The number of moves in a straight `direction` to the next stop. The first move must be allowed.
    #[inline]
    pub fn run_length(&self, layer: &Layer, cell: I64Vec2, direction: usize) -> usize {
        let (words, bit) = (&self.stops[direction / 2], bit_of(layer, cell, direction));
        let mut length = 1;
        if direction < 4 {
            loop {
                let ahead = words[(bit + length) / 64] >> ((bit + length) % 64);
                if ahead != 0 {
                    return length + ahead.trailing_zeros() as usize;
                }
                length += 64 - (bit + length) % 64;
            }
        }
        loop {
            let ahead = words[(bit - length) / 64] << (63 - (bit - length) % 64);
            if ahead != 0 {
                return length + ahead.leading_zeros() as usize;
            }
            length += 1 + (bit - length) % 64;
        }
    }
}

/// A cell's bit among the stops of a straight direction.
#[inline]
fn bit_of(layer: &Layer, cell: I64Vec2, direction: usize) -> usize {
    let [x, y] = (cell - layer.first).to_array().map(|along| along as usize);
    layer.start + if direction.is_multiple_of(4) { y * layer.width + x } else { x * layer.height + y }
}
