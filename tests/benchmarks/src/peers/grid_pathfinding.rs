//! The grid_pathfinding crate: jump point search.

use glam::DVec2;
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};

/// A grid with its jump points and components worked out. Its diagonal moves cut corners, which cannot be turned off.
#[derive(Debug)]
pub struct GridPathfinding(PathingGrid);

impl GridPathfinding {
    /// A grid of eight ways, or of four.
    pub fn new([width, height]: [i32; 2], is_free: impl Fn(i32, i32) -> bool, diagonal: bool) -> Self {
        let mut grid = PathingGrid::new(width as usize, height as usize, false);
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            grid.grid.set(x, y, !is_free(x, y));
        }
        grid.allow_diagonal_move = diagonal;
        // With eight ways it is twice as quick without, as in its own manual's figures.
        grid.improved_pruning = false;
        grid.initialize();
        grid.generate_components();
        Self(grid)
    }

    /// The length of the path between the cells that hold two points, with every cell listed.
    pub fn path(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let [from, to] = [from, to].map(|end| Point::new(end.x as i32, end.y as i32));
        let cells = self.0.get_path_single_goal(from, to, false)?;
        let diagonals = cells.windows(2).filter(|step| step[0].x != step[1].x && step[0].y != step[1].y).count();
        Some((cells.len() - 1 - diagonals) as f64 + diagonals as f64 * std::f64::consts::SQRT_2)
    }
}
