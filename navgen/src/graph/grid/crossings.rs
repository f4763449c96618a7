//! The moves of a grid at joins. Each level has a block of cells of its own, so a move onto another is listed apart.

use glam::I64Vec2;
use navd_api::GridShape;

use super::Grid;
use super::layout::without_cut_corners;
use super::scan::for_moves_touching;
use crate::mesh::PolygonId;

/// A move to a neighbouring cell on another level.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Crossing {
    pub from: usize,
    pub direction: usize,
    pub to: usize,
}

/// Works out by rays every move that touches a join of these polygons. `margin` is in cells.
pub(super) fn cross_joins(grid: &mut Grid, polygons: &[PolygonId], margin: f64) {
    let mut cells = cells_by_joins(grid, polygons, margin);
    for &index in &cells {
        // A centre that is on a join is free on both levels, and is kept on the lower.
        let place = grid.place(index);
        let mut same = grid.free_cells(place, grid.cell(index)).filter(|&other| other < index);
        if same.any(|other| grid.mesh.is_same_place(place, grid.place(other))) {
            drop(same);
            (0..grid.layout.directions().len()).for_each(|direction| set_move(grid, index, direction, false));
            grid.owners[index] = 0;
        }
    }
    cells.retain(|&index| grid.is_free(index));
    let directions = grid.layout.directions();
    for index in cells {
        let (place, cell, layer) = (grid.place(index), grid.cell(index), *grid.layer_of(index));
        let is_free = |step: I64Vec2| grid.free_cells(place, cell + step).next().is_some();
        let free = directions.iter().rev().fold(0, |bits, &step| bits << 1 | u8::from(is_free(step)));
        let allowed = if grid.layout.shape == GridShape::Square { without_cut_corners(free) } else { free };
        for (direction, &step) in directions.iter().enumerate() {
            let is_clear = |&to: &usize| allowed & 1 << direction != 0 && grid.mesh.sees(place, grid.place(to));
            let to = grid.free_cells(place, cell + step).find(is_clear);
            set_move(grid, index, direction, to == Some(layer.step(index, step)));
            if let Some(to) = to.filter(|to| !layer.indices().contains(to)) {
                let back = Crossing { from: to, direction: opposite(grid, direction), to: index };
                grid.crossings.extend([Crossing { from: index, direction, to }, back]);
            }
        }
    }
    grid.crossings.sort_unstable();
    grid.crossings.dedup();
}

/// The free cells with a move that touches a join, in order.
fn cells_by_joins(grid: &Grid, polygons: &[PolygonId], margin: f64) -> Vec<usize> {
    let (mesh, mut cells) = (&grid.mesh, Vec::new());
    for &polygon in polygons {
        let Some(layer) = grid.layer(mesh.level(polygon)) else { continue };
        let leaves_level = |twin| mesh.level(mesh.polygon_of(twin)) != layer.level;
        for edge in mesh.edges(polygon).filter(|edge| edge.twin.is_some_and(leaves_level)) {
            let ends = [edge.from, edge.to].map(|end| grid.layout.to_cell_space(end));
            let directions = grid.layout.directions();
            for &step in &directions[..directions.len() / 2] {
                let mut add = |cell: I64Vec2| cells.extend(layer.index(cell).filter(|&index| grid.is_free(index)));
                for_moves_touching(ends, step, margin, |cell| [cell, cell + step].into_iter().for_each(&mut add));
            }
        }
    }
    cells.sort_unstable();
    cells.dedup();
    cells
}

/// Allows or forbids a move within a level, both ways. One that is allowed may pass over any ground.
fn set_move(grid: &mut Grid, from: usize, direction: usize, is_allowed: bool) {
    let to = grid.layer_of(from).step(from, grid.layout.directions()[direction]);
    for (index, bit) in [(from, 1 << direction), (to, 1 << opposite(grid, direction))] {
        grid.moves[index] = if is_allowed { grid.moves[index] | bit } else { grid.moves[index] & !bit };
        grid.mixed[index] |= bit;
    }
}

fn opposite(grid: &Grid, direction: usize) -> usize {
    let count = grid.layout.directions().len();
    (direction + count / 2) % count
}
