//! Finds who is near a point.

mod filing;

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4};

pub(crate) use filing::LEAST_FOR_A_THREAD;

/// The entries whose distances are tested at once, and how many such blocks are tested before any hit is visited.
const BLOCK: usize = 8;
const BLOCKS: usize = u64::BITS as usize / BLOCK;
/// Covers the rounding of an offset to 32 bits, as a share of the largest.
const ROUNDING: f64 = 1e-6;

/// Something to file in a grid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub point: DVec2,
    /// Orders the entries of one cell, so that the order of spawning never shows.
    pub key: u32,
    /// The agent's place in the roster.
    pub agent: u32,
}

/// An entry and its level.
pub(crate) type Item = (Entry, i32);

/// A uniform grid that wraps round, so that its size follows the number of entries and not the map. Levels may share a
/// bucket, so what it finds must still be tested for that.
#[derive(Debug, Default)]
pub(crate) struct SpatialHash {
    cells_per_unit: f64,
    /// Buckets from one row to the next.
    row_length: usize,
    /// Where each bucket starts in `entries`, and then where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
    /// The entries' offsets from `origin` along each axis, and then a block of padding.
    offsets: [Vec<f32>; 2],
    origin: DVec2,
    /// The largest of them.
    spread: f64,
}

impl SpatialHash {
    /// Every entry, with near ones mostly together.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many entries two rows of cells hold on average.
    pub fn two_rows(&self) -> usize {
        2 * self.row_length * self.entries.len() / self.starts.len()
    }

    /// Visits the entries within `range` of `center`.
    ///
    /// A row holds a few entries or none, and a branch on each would be a coin toss. So they are sifted in blocks, into
    /// a bit for each.
    #[inline(always)]
    pub fn near(&self, center: DVec2, level: i32, range: f64, sample: Sample, mut visit: impl FnMut(&Entry)) {
        let (offset, rough_range) = ((center - self.origin).as_vec2(), range + ROUNDING * (self.spread + range));
        let (mut rows, mut row, mut stride) = (self.rows(center, level, range), 0..0, None);
        let mut blocks = BLOCKS;
        while blocks == BLOCKS {
            let (mut hits, mut firsts) = (0_u64, [0; BLOCKS]);
            blocks = 0;
            while blocks < BLOCKS {
                if row.is_empty() {
                    let Some(next) = rows.next() else { break };
                    (row, stride) = sample.of(next);
                }
                let wanted = if stride.is_some() { 1 } else { row.len().min(BLOCK) };
                hits |=
                    u64::from(self.sift(row.start, offset, rough_range as f32) & !(!0 << wanted)) << (BLOCK * blocks);
                firsts[blocks] = row.start as u32;
                (row.start, blocks) = (row.start + stride.unwrap_or(BLOCK), blocks + 1);
            }
            while hits != 0 {
                let bit = hits.trailing_zeros() as usize;
                let entry = &self.entries[firsts[bit / BLOCK] as usize + bit % BLOCK];
                if entry.point.distance_squared(center) <= range * range {
                    visit(entry);
                }
                hits &= hits - 1;
            }
        }
    }

    /// A bit for each of the block from `first` on that is within `range` of an offset.
    #[inline(always)]
    fn sift(&self, first: usize, offset: Vec2, range: f32) -> u32 {
        let [xs, ys] = self.offsets.each_ref().map(|offsets| &offsets[first..first + BLOCK]);
        let four = |from: usize| {
            let (x, y) = (Vec4::from_slice(&xs[from..]) - offset.x, Vec4::from_slice(&ys[from..]) - offset.y);
            (x * x + y * y).cmple(Vec4::splat(range * range)).bitmask()
        };
        four(0) | four(4) << 4
    }

    /// The entries in each row of the cells within `range` of `center`. A row that wraps round the end is two.
    #[inline(always)]
    fn rows(&self, center: DVec2, level: i32, range: f64) -> impl Iterator<Item = Range<usize>> {
        let (least, greatest) = (self.cell(center - range), self.cell(center + range));
        let [columns, rows] = [0, 1].map(|axis| (greatest[axis].abs_diff(least[axis]) as usize).saturating_add(1));
        let buckets = self.starts.len() - 1;
        let is_everything = columns > self.row_length || rows.saturating_mul(self.row_length) > buckets;
        let (mut first, columns, mut left) = if self.entries.len() <= 2 * BLOCK {
            (0, buckets, buckets)
        } else if is_everything {
            (0, self.row_length, buckets)
        } else {
            (self.bucket(least, level), columns, rows * columns)
        };
        let mut left_in_row = columns;
        std::iter::from_fn(move || {
            (left > 0).then(|| {
                let length = left_in_row.min(buckets - first);
                let row = self.starts[first] as usize..self.starts[first + length] as usize;
                (first, left, left_in_row) = (first + length, left - length, left_in_row - length);
                if left_in_row == 0 {
                    (first, left_in_row) = ((first + self.row_length).wrapping_sub(columns), columns);
                }
                first &= buckets - 1;
                row
            })
        })
    }

    /// Adding so large a number rounds to a whole one, and leaves that in the low bits. It is quicker than a cast.
    #[inline(always)]
    fn cell(&self, point: DVec2) -> [i64; 2] {
        const ROUNDER: f64 = (3_u64 << 51) as f64;
        (point * self.cells_per_unit + ROUNDER).to_array().map(|coordinate| coordinate.to_bits() as i64)
    }

    fn bucket(&self, [column, row]: [i64; 2], level: i32) -> usize {
        let level_offset = (level as usize).wrapping_mul(0x9e37_79b9);
        let unwrapped = (row as usize).wrapping_mul(self.row_length).wrapping_add(column as usize);
        unwrapped.wrapping_add(level_offset) & (self.starts.len() - 2)
    }
}

/// Where a row of cells holds more than `most` entries, that many are visited, evenly spread from a start that `phase`
/// picks. So a heap of agents on one spot costs no more than a crowd.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub most: usize,
    pub phase: u64,
}

impl Sample {
    /// The part of a row to visit, and the stride if that is not all of it.
    #[inline]
    fn of(self, row: Range<usize>) -> (Range<usize>, Option<usize>) {
        if row.len() <= self.most {
            return (row, None);
        }
        let stride = row.len().div_ceil(self.most);
        (row.start + (self.phase % stride as u64) as usize..row.end, Some(stride))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn it_finds_everything_in_range_once_wherever_the_points_lie() {
        for seed in 0..200 {
            let mut rng = Rng::new(seed, 0, 0);
            let (origin, spread) = (rng.square() * [0.0, 1e9][seed as usize % 2], 1.0 + 300.0 * rng.unit());
            let items: Vec<_> = (0..seed as u32 * 3)
                .map(|agent| (Entry { point: origin + rng.square() * spread, key: 0, agent }, agent as i32 % 3 - 1))
                .collect();
            let mut grid = SpatialHash::default();
            grid.fill(0.5 + 3.0 * rng.unit(), &items);
            let (center, range) = (origin + rng.square() * spread, spread * rng.unit() * rng.unit());
            let wanted =
                |agent: u32| items[agent as usize].1 == 1 && items[agent as usize].0.point.distance(center) <= range;
            let mut found = Vec::new();
            grid.near(center, 1, range, Sample { most: usize::MAX, phase: 0 }, |entry| found.push(entry.agent));
            found.retain(|&agent| items[agent as usize].1 == 1);
            found.sort_unstable();
            assert_eq!(found, (0..items.len() as u32).filter(|&agent| wanted(agent)).collect::<Vec<_>>());
        }
    }
}
