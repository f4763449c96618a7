//! A coarse grid over a map, to tell quickly whether a node has an obstacle in sight that its roadmap lacks.

use glam::{DVec2, U8Vec2};

use crate::geometry::Bounds;

const SIDE: usize = u128::BITS as usize;

/// The grid. What lies beyond it counts as in the nearest cell.
pub(super) struct Cells {
    origin: DVec2,
    per_unit: DVec2,
}

/// A box of cells, with both its corners.
#[derive(Clone, Copy)]
pub(super) struct CellBox(U8Vec2, U8Vec2);

/// Some cells, as the count of those below and left of each corner.
pub(super) struct CellSet(Vec<[u16; SIDE + 1]>);

impl Cells {
    pub fn over(bounds: Bounds) -> Self {
        Self { origin: bounds.min, per_unit: SIDE as f64 / bounds.size() }
    }

    #[inline]
    pub fn of(&self, bounds: Bounds) -> CellBox {
        let cell =
            |point: DVec2| ((point - self.origin) * self.per_unit).as_u8vec2().min(U8Vec2::splat(SIDE as u8 - 1));
        CellBox(cell(bounds.min), cell(bounds.max))
    }
}

impl CellBox {
    pub const EMPTY: Self = Self(U8Vec2::splat(SIDE as u8 - 1), U8Vec2::ZERO);
    pub const ALL: Self = Self(Self::EMPTY.1, Self::EMPTY.0);

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        (self.0.x <= other.1.x) & (self.0.y <= other.1.y) & (other.0.x <= self.1.x) & (other.0.y <= self.1.y)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1.max(other.1))
    }
}

impl CellSet {
    pub fn new(boxes: impl Iterator<Item = CellBox>) -> Self {
        let mut rows = [0_u128; SIDE];
        for CellBox(low, high) in boxes {
            let columns = u128::MAX << low.x & u128::MAX >> (SIDE as u8 - 1 - high.x);
            rows[low.y.into()..=high.y.into()].iter_mut().for_each(|row| *row |= columns);
        }
        let mut sums = vec![[0; SIDE + 1]; SIDE + 1];
        for (y, row) in rows.into_iter().enumerate() {
            let mut in_row = 0;
            for x in 0..SIDE {
                in_row += (row >> x & 1) as u16;
                sums[y + 1][x + 1] = sums[y][x + 1] + in_row;
            }
        }
        Self(sums)
    }

    #[inline]
    pub fn meets(&self, CellBox(low, high): CellBox) -> bool {
        let in_columns = |row: &[u16; SIDE + 1]| row[usize::from(high.x) + 1].wrapping_sub(row[usize::from(low.x)]);
        in_columns(&self.0[usize::from(high.y) + 1]) != in_columns(&self.0[usize::from(low.y)])
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.0[..])
    }
}
