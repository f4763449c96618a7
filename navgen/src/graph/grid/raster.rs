//! Builds a grid by drawing the mesh into it: polygons mark the free cells, and walls the moves to look at closely.
//! Only a move that touches a wall costs a ray.

use std::sync::Arc;

use glam::I64Vec2;
use navd_api::GridShape;

use super::Grid;
use super::crossings::cross_joins;
use super::layout::without_cut_corners;
use super::scan::{for_moves_touching, scan, whole_numbers};
use crate::Result;
use crate::geometry::{Bounds, ring_sides};
use crate::mesh::PolygonId;
use crate::navdata::NavData;

/// Draws polygons into a blank grid, in the order of their ids. What lies outside its layers is cut off.
pub(super) fn draw(data: &NavData, grid: &mut Grid, polygons: &[PolygonId]) -> Result<()> {
    let margin = grid.layout.margin(&grid.mesh);
    fill_polygons(grid, polygons, margin);
    data.check_cancelled()?;
    join_neighbors(grid);
    data.check_cancelled()?;
    draw_edges(grid, polygons, 4.0 * margin);
    if grid.mesh.has_joins() {
        cross_joins(grid, polygons, 4.0 * margin);
    }
    Ok(())
}

fn fill_polygons(grid: &mut Grid, polygons: &[PolygonId], margin: f64) {
    let (mut ring, mut spans) = (Vec::new(), Vec::new());
    for &polygon in polygons {
        let layer = *grid.layer(grid.mesh.level(polygon)).expect("every polygon's level has a layer");
        ring.clear();
        ring.extend(grid.mesh.edges(polygon).map(|edge| grid.layout.to_cell_space(edge.from)));
        let bounds = Bounds::of(ring.iter().copied());
        let rows = whole_numbers(bounds.min.y - margin, bounds.max.y + margin);
        spans.clear();
        spans.extend(rows.clone().map(|_| (f64::INFINITY, f64::NEG_INFINITY)));
        for [a, b] in ring_sides(&ring) {
            scan(a, b, margin, |y, left, right| {
                let span = &mut spans[(y - rows.start()) as usize];
                *span = (span.0.min(left), span.1.max(right));
            });
        }
        let block = layer.block();
        for (y, &(left, right)) in rows.zip(&spans).filter(|(y, _)| (block.min.y..=block.max.y).contains(y)) {
            let (first, last) = whole_numbers(left, right).into_inner();
            let [first, last] =
                [first.max(block.min.x), last.min(block.max.x)].map(|x| layer.index(I64Vec2::new(x, y)));
            if let Some(span) = first.zip(last).and_then(|(first, last)| grid.owners.get_mut(first..=last)) {
                span.fill(polygon.0 + 1);
            }
        }
    }
}

/// Allows every move between free cells, a diagonal only if the two cells beside it are free too.
fn join_neighbors(grid: &mut Grid) {
    let is_square = grid.layout.shape == GridShape::Square;
    for layer in &grid.layers {
        // All but the first and last row, a direction at a time, which compiles to vector instructions.
        let inner = layer.indices().start + layer.width + 1..layer.indices().end - layer.width - 1;
        let Some(moves) = grid.moves.get_mut(inner.clone()).filter(|moves| !moves.is_empty()) else { continue };
        for (direction, &step) in grid.layout.directions().iter().enumerate() {
            for (moves, &neighbor) in moves.iter_mut().zip(&grid.owners[layer.step(inner.start, step)..]) {
                *moves |= u8::from(neighbor != 0) << direction;
            }
        }
        for (moves, &owner) in moves.iter_mut().zip(&grid.owners[inner]) {
            let allowed = if is_square { without_cut_corners(*moves) } else { *moves };
            *moves = if owner == 0 { 0 } else { allowed };
        }
    }
}

/// Forbids the moves that a wall stops, and marks those that touch the border of an area.
fn draw_edges(grid: &mut Grid, polygons: &[PolygonId], margin: f64) {
    let (mesh, layout) = (Arc::clone(&grid.mesh), grid.layout);
    let half = layout.directions().len() / 2;
    for &polygon in polygons {
        let layer = *grid.layer(mesh.level(polygon)).expect("every polygon's level has a layer");
        for edge in mesh.edges(polygon) {
            if edge.twin.is_some_and(|twin| mesh.area_type(mesh.polygon_of(twin)) <= mesh.area_type(polygon)) {
                continue;
            }
            let ends = [edge.from, edge.to].map(|end| layout.to_cell_space(end));
            for (direction, &step) in layout.directions()[..half].iter().enumerate() {
                let (forth, back) = (1 << direction, 1 << (direction + half));
                for_moves_touching(ends, step, margin, |cell| {
                    let Some(from) = layer.index(cell).filter(|&from| grid.moves[from] & forth != 0) else { return };
                    let to = layer.step(from, step);
                    if edge.twin.is_some() {
                        grid.mixed[from] |= forth;
                        grid.mixed[to] |= back;
                    } else if !mesh.sees(grid.place(from), grid.place(to)) {
                        grid.moves[from] &= !forth;
                        grid.moves[to] &= !back;
                    }
                });
            }
        }
    }
}
