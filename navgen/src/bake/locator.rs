//! A grid that tells which polygons of a tile lie near a point.

use glam::{DVec2, UVec2};

use crate::geometry::{Bounds, ring_sides};

/// Long thin polygons are listed in every cell that they cross, so the grid's side is capped.
const MAX_SIDE: f64 = 256.0;
const CELLS_PER_POLYGON: f64 = 3.0;

/// A box that is cut into cells, which are numbered row by row.
#[derive(Clone, Copy, Default)]
pub(crate) struct Grid {
    origin: DVec2,
    cells_per_unit: DVec2,
    side: u32,
}

impl Grid {
    pub fn len(&self) -> usize {
        self.side.pow(2) as usize
    }

    #[inline]
    fn column_and_row(&self, point: DVec2) -> UVec2 {
        ((point - self.origin) * self.cells_per_unit).as_uvec2().min(UVec2::splat(self.side - 1))
    }

    /// The cell that holds a point, or is nearest to it.
    #[inline]
    pub fn cell_at(&self, point: DVec2) -> usize {
        let cell = self.column_and_row(point);
        (cell.y * self.side + cell.x) as usize
    }

    pub fn bounds(&self, cell: usize) -> Bounds {
        let least = UVec2::new(cell as u32 % self.side, cell as u32 / self.side).as_dvec2();
        Bounds {
            min: self.origin + least / self.cells_per_unit,
            max: self.origin + (least + 1.0) / self.cells_per_unit,
        }
    }
}

/// For each cell of a grid, the polygons that meet it.
#[derive(Default)]
pub(crate) struct Locator {
    pub grid: Grid,
    starts: Vec<u32>,
    polygons: Vec<u32>,
}

impl Locator {
    pub fn new(bounds: Bounds, outlines: &[&[DVec2]]) -> Self {
        Self::with_cells(bounds, outlines, CELLS_PER_POLYGON)
    }

    /// One with about so many cells for each outline.
    pub fn with_cells(bounds: Bounds, outlines: &[&[DVec2]], cells: f64) -> Self {
        let side = (outlines.len() as f64 * cells).sqrt().ceil().clamp(1.0, MAX_SIDE);
        let grid = Grid { origin: bounds.min, cells_per_unit: side / bounds.size(), side: side as u32 };
        let mut locator = Self { grid, ..Self::default() };
        let mut entries = Vec::new();
        let mut rows = vec![(u32::MAX, 0); side as usize];
        for (polygon, outline) in (0..).zip(outlines) {
            let (first, last) = ring_sides(outline)
                .map(|side| locator.widen_rows(&mut rows, side))
                .fold((u32::MAX, 0), |all, each| (all.0.min(each.0), all.1.max(each.1)));
            for row in first..=last {
                let (left, right) = std::mem::replace(&mut rows[row as usize], (u32::MAX, 0));
                entries.extend((left..=right).map(|column| (row * grid.side + column, polygon)));
            }
        }

        locator.starts = vec![0; grid.len() + 1];
        entries.iter().for_each(|&(cell, _)| locator.starts[cell as usize] += 1);
        for cell in 1..locator.starts.len() {
            locator.starts[cell] += locator.starts[cell - 1];
        }
        locator.polygons = vec![0; entries.len()];
        for &(cell, polygon) in entries.iter().rev() {
            locator.starts[cell as usize] -= 1;
            locator.polygons[locator.starts[cell as usize] as usize] = polygon;
        }
        locator
    }

    /// Widens each row's range of columns to hold the segment, and gives the first and last row that it meets.
    fn widen_rows(&self, rows: &mut [(u32, u32)], ends: [DVec2; 2]) -> (u32, u32) {
        const SLACK: f64 = 1e-6;
        let [a, b] = ends.map(|end| (end - self.grid.origin) * self.grid.cells_per_unit);
        let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
        let whole = |value: f64| (value as u32).min(self.grid.side - 1);
        let (first, last, slope) = (whole(low.y), whole(high.y), (high.x - low.x) / (high.y - low.y));
        let mut enters = low.x;
        for row in first..=last {
            let leaves = if row == last { high.x } else { low.x + (f64::from(row + 1) - low.y) * slope };
            let (left, right) = &mut rows[row as usize];
            *left = whole(enters.min(leaves) - SLACK).min(*left);
            *right = whole(enters.max(leaves) + SLACK).max(*right);
            enters = leaves;
        }
        (first, last)
    }

    /// Each cell with each polygon that may meet it.
    pub fn entries(&self) -> impl Iterator<Item = (usize, u32)> + '_ {
        let lists = self.starts.windows(2).map(|ends| &self.polygons[ends[0] as usize..ends[1] as usize]);
        lists.enumerate().flat_map(|(cell, polygons)| polygons.iter().map(move |&polygon| (cell, polygon)))
    }

    /// The polygons that may hold the point.
    #[inline]
    pub fn at(&self, point: DVec2) -> &[u32] {
        let cell = self.grid.column_and_row(point);
        self.row(cell.y, cell.x, cell.x)
    }

    /// The polygons that may meet the box, some more than once.
    pub fn within(&self, bounds: Bounds) -> impl Iterator<Item = u32> + '_ {
        let (low, high) = (self.grid.column_and_row(bounds.min), self.grid.column_and_row(bounds.max));
        (low.y..=high.y).flat_map(move |row| self.row(row, low.x, high.x)).copied()
    }

    #[inline]
    fn row(&self, row: u32, first: u32, last: u32) -> &[u32] {
        let start = |column: u32| self.starts[(row * self.grid.side + column) as usize] as usize;
        &self.polygons[start(first)..start(last + 1).max(start(first))]
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.polygons[..])
    }
}
