//! Finds who is near a point.

use std::ops::Range;

use glam::DVec2;

/// Something to file in a grid.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub point: DVec2,
    /// Orders the entries of one cell, so that the order of spawning never shows.
    pub key: u32,
    /// The agent's place in the roster.
    pub agent: u32,
}

/// A uniform grid that wraps round, so that its size follows the number of entries and not the map. Far cells may
/// share a bucket, so what it finds must still be tested for distance and level.
#[derive(Debug, Default)]
pub(crate) struct SpatialHash {
    cells_per_unit: f64,
    /// Buckets from one row to the next.
    row_length: usize,
    /// Where each bucket starts in `entries`, and then where the last ends.
    starts: Vec<u32>,
    entries: Vec<Entry>,
}

impl SpatialHash {
    /// Files entries, each with its level, in place of those that it held. It is a counting sort.
    pub fn fill(&mut self, cell_size: f64, items: &[(Entry, i32)]) {
        let count = (2 * items.len()).next_power_of_two().max(256);
        (self.cells_per_unit, self.row_length) = (1.0 / cell_size, count.isqrt() | 1);
        self.starts.clear();
        self.starts.resize(count + 1, 0);
        self.entries.resize(items.len(), Entry::default());
        let buckets: Vec<_> =
            items.iter().map(|(entry, level)| self.bucket(self.cell(entry.point), *level) as u32).collect();
        for &bucket in &buckets {
            self.starts[bucket as usize] += 1;
        }
        let (mut total, mut shared) = (0, Vec::new());
        for start in &mut self.starts {
            if *start > 1 {
                shared.push(total..total + *start);
            }
            total += *start;
            *start = total;
        }
        for (&(entry, _), bucket) in items.iter().zip(buckets) {
            let start = &mut self.starts[bucket as usize];
            *start -= 1;
            self.entries[*start as usize] = entry;
        }
        for cell in shared {
            self.entries[cell.start as usize..cell.end as usize].sort_unstable_by_key(|entry| (entry.key, entry.agent));
        }
    }

    /// Every entry, with near ones mostly together.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Visits the entries within `range` of `center`, and some others, with their places in [`Self::entries`].
    #[inline(always)]
    pub fn near(&self, center: DVec2, level: i32, range: f64, sample: Sample, mut visit: impl FnMut(usize, &Entry)) {
        let (least, greatest) = (self.cell(center - range), self.cell(center + range));
        let [columns, rows] = [0, 1].map(|axis| (greatest[axis].abs_diff(least[axis]) as usize).saturating_add(1));
        let buckets = self.starts.len() - 1;
        let is_everything = columns > self.row_length || rows.saturating_mul(self.row_length) > buckets;
        let (mut first, columns, mut left) = if is_everything {
            (0, self.row_length, buckets)
        } else {
            (self.bucket(least, level), columns, rows * columns)
        };
        // A row that wraps round the end is two runs.
        let mut left_in_row = columns;
        while left > 0 {
            let length = left_in_row.min(buckets - first);
            let run = self.starts[first] as usize..self.starts[first + length] as usize;
            let (mut slot, stride) = sample.of(&run);
            while slot < run.end {
                visit(slot, &self.entries[slot]);
                slot += stride;
            }
            (first, left, left_in_row) = (first + length, left - length, left_in_row - length);
            if left_in_row == 0 {
                (first, left_in_row) = (first + self.row_length - columns, columns);
            }
            first &= buckets - 1;
        }
    }

    /// Rounds towards zero, which is quicker than the floor and merely widens the cells on the axes.
    fn cell(&self, point: DVec2) -> [i64; 2] {
        (point * self.cells_per_unit).to_array().map(|coordinate| coordinate as i64)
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
    /// The first slot to visit, and the stride.
    #[inline]
    fn of(self, run: &Range<usize>) -> (usize, usize) {
        if run.len() <= self.most {
            return (run.start, 1);
        }
        let stride = run.len().div_ceil(self.most);
        (run.start + (self.phase % stride as u64) as usize, stride)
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
            grid.near(center, 1, range, Sample { most: usize::MAX, phase: 0 }, |_, entry| found.push(entry.agent));
            found.retain(|&agent| wanted(agent));
            found.sort_unstable();
            assert_eq!(found, (0..items.len() as u32).filter(|&agent| wanted(agent)).collect::<Vec<_>>());
        }
    }
}
