//! Convex outlines, filed under the squares of a grid that they meet.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::lists::Lists;
use super::scene::range;
use crate::geometry::Bounds;

/// The grid is made coarser until an outline is filed no more often than this on average.
pub(super) const MOST_FILINGS: usize = 16;
/// Covers the rounding of where a line is, in lattice steps.
const SLACK: f64 = 1.0;

struct Grid {
    origin: DVec2,
    side: f64,
    per_step: f64,
    /// The last column and row.
    last: IVec2,
}

impl Grid {
    fn new(bounds: Bounds, squares: usize) -> Self {
        let (size, squares) = (bounds.size(), squares as f64);
        let side = (size.element_product() / squares).sqrt().max(size.max_element() / squares);
        Self { origin: bounds.min, side, per_step: side.recip(), last: (size / side).as_ivec2() }
    }

    /// The nearest column or row to a coordinate.
    #[inline]
    fn place(&self, axis: usize, at: f64) -> usize {
        (((at - self.origin[axis]) * self.per_step) as i32).max(0).min(self.last[axis]) as usize
    }

    #[inline]
    fn rows(&self, [low, high]: [f64; 2], margin: f64) -> Range<usize> {
        self.place(1, low - margin)..self.place(1, high + margin) + 1
    }

    /// The numbers of a row's squares between two values of x.
    #[inline]
    fn squares(&self, row: usize, [left, right]: [f64; 2], margin: f64) -> Range<usize> {
        let first = row * (self.last.x as usize + 1);
        first + self.place(0, left - margin)..first + self.place(0, right + margin) + 1
    }

    /// The values of y in and near a row.
    #[inline]
    fn band(&self, row: usize, margin: f64) -> [f64; 2] {
        let low = self.origin.y + row as f64 * self.side;
        [low - margin, low + self.side + margin]
    }

    /// Row by row, the squares that come within `margin` of an outline.
    fn cover<const N: usize>(&self, outline: [DVec2; N], margin: f64) -> impl Iterator<Item = Range<usize>> + Clone {
        self.rows(range(outline.map(|corner| corner.y)), margin).filter_map(move |row| {
            let sides = (0..N).map(|at| Line::new(outline[at], outline[(at + 1) % N]));
            let spans = sides.filter_map(|side| side.span(self.band(row, margin)));
            let [left, right] = range(spans.flatten());
            (left <= right).then(|| self.squares(row, [left, right], margin))
        })
    }
}

/// A segment, from its end of least y.
struct Line {
    ends: [DVec2; 2],
    slope: f64,
}

impl Line {
    #[inline]
    fn new(a: DVec2, b: DVec2) -> Self {
        Self { ends: if a.y < b.y { [a, b] } else { [b, a] }, slope: (b.x - a.x) / (b.y - a.y) }
    }

    /// The values of x that it takes between two of y.
    #[inline]
    fn span(&self, [low, high]: [f64; 2]) -> Option<[f64; 2]> {
        let [a, b] = self.ends;
        let from = if low <= a.y { a.x } else { a.x + (low - a.y) * self.slope };
        let to = if high >= b.y { b.x } else { a.x + (high - a.y) * self.slope };
        (low <= b.y && high >= a.y).then_some(if from < to { [from, to] } else { [to, from] })
    }
}

/// Outlines on the lattice, known by their places in the list that they came in.
pub(super) struct Buckets {
    grid: Grid,
    lists: Lists,
}

impl Buckets {
    /// Files each under the squares within `margin` of it, of which there are about `squares` in all, or fewer.
    pub fn new<const N: usize>(
        outlines: impl ExactSizeIterator<Item = [DVec2; N]> + Clone,
        margin: f64,
        mut squares: usize,
    ) -> Self {
        let (margin, corners) = (margin + SLACK, outlines.clone().flatten());
        let bounds = Bounds::of(corners.chain((outlines.len() == 0).then_some(DVec2::ZERO))).grown(margin);
        let fits = |grid: &Grid| {
            let mut rows = outlines.clone().flat_map(|outline| grid.cover(outline, margin));
            rows.try_fold(MOST_FILINGS * outlines.len(), |left, row| left.checked_sub(row.len())).is_some()
        };
        while squares > 1 && !fits(&Grid::new(bounds, squares)) {
            squares /= 4;
        }
        let grid = Grid::new(bounds, squares.max(1));
        let filings = (0..).zip(outlines.clone()).flat_map(|(number, outline)| {
            grid.cover(outline, margin).flatten().map(move |square| [square as u32, number])
        });
        Self { lists: Lists::new((grid.last + 1).element_product() as usize, filings), grid }
    }

    /// At least those that are within their margin of a point.
    #[inline]
    pub fn at(&self, point: DVec2) -> &[u32] {
        self.lists.of(self.grid.squares(self.row_at(point), [point.x; 2], 0.0).start as u32)
    }

    #[inline]
    pub fn row_at(&self, point: DVec2) -> usize {
        self.grid.place(1, point.y)
    }

    /// For each row, at least those that a segment meets there. They may repeat.
    #[inline]
    pub fn along(&self, a: DVec2, b: DVec2) -> impl Iterator<Item = (usize, &[u32])> {
        let (grid, line) = (&self.grid, Line::new(a, b));
        grid.rows(line.ends.map(|end| end.y), SLACK).filter_map(move |row| {
            let span = line.span(grid.band(row, SLACK))?;
            Some((row, self.lists.of_all(grid.squares(row, span, SLACK))))
        })
    }

    pub fn memory(&self) -> usize {
        self.lists.memory()
    }
}
