//! Sorts entries into a grid's buckets, on one thread or on many.

use glam::{DVec2, Vec2};
use rayon::prelude::*;

use super::{BLOCK, Entry, Item, SpatialHash};

/// Fewer entries are filed sooner than another thread wakes.
pub(crate) const LEAST_FOR_A_THREAD: usize = 4096;

impl SpatialHash {
    /// Files entries, each with its level, in place of those that it held. It stays on this thread.
    pub fn fill(&mut self, cell_size: f64, items: &[Item]) {
        self.make_room(cell_size, &[items]);
        let buckets: Vec<_> = items.iter().map(|item| self.bucket_of(item)).collect();
        let (origin, whole) = (self.origin, self.whole());
        self.spread = whole.fill(origin, items.iter().map(|item| &item.0).zip(buckets.iter().copied()));
    }

    /// The same for items that come in lists. Where they are many, threads share the buckets out.
    pub fn fill_in_parallel(&mut self, cell_size: f64, lists: &[&[Item]]) {
        let count: usize = lists.iter().map(|list| list.len()).sum();
        let parts = rayon::current_num_threads().min(count / LEAST_FOR_A_THREAD).next_power_of_two();
        if parts == 1 {
            return if let [items] = lists {
                self.fill(cell_size, items)
            } else {
                self.fill(cell_size, &lists.concat())
            };
        }
        self.make_room(cell_size, lists);
        let shift = ((self.starts.len() - 1) / parts).ilog2();
        let deal = |list: &&[Item]| {
            let mut hands: Vec<_> = (0..parts).map(|_| Vec::with_capacity(list.len() / parts * 5 / 4)).collect();
            for (place, item) in (0_u32..).zip(*list) {
                let bucket = self.bucket_of(item);
                hands[bucket as usize >> shift].push((place, bucket));
            }
            hands
        };
        let dealt: Vec<Vec<Vec<_>>> = lists.par_iter().map(deal).collect();
        let (origin, mut rest) = (self.origin, self.whole());
        let sizes = (0..parts).map(|part| dealt.iter().map(|hands| hands[part].len()).sum());
        let parts: Vec<_> = sizes.map(|size| rest.split_off(1 << shift, size)).collect();
        let spreads = parts.into_par_iter().enumerate().map(|(number, part)| {
            let items = lists.iter().zip(&dealt).flat_map(|(list, hands)| {
                hands[number].iter().map(|&(place, bucket)| (&list[place as usize].0, bucket))
            });
            part.fill(origin, items)
        });
        self.spread = spreads.reduce(|| 0.0, f64::max);
    }

    fn make_room(&mut self, cell_size: f64, lists: &[&[Item]]) {
        let count: usize = lists.iter().map(|list| list.len()).sum();
        let buckets = (2 * count).next_power_of_two().max(256);
        (self.cells_per_unit, self.row_length) = (1.0 / cell_size, buckets.isqrt() | 1);
        self.starts.resize(buckets + 1, 0);
        self.starts[buckets] = count as u32;
        self.entries.resize(count, Entry::default());
        self.offsets.iter_mut().for_each(|offsets| offsets.resize(count + BLOCK, 0.0));
        self.origin = lists.iter().find_map(|list| list.first()).map_or(DVec2::ZERO, |item| item.0.point);
    }

    fn whole(&mut self) -> Part<'_> {
        let (buckets, [xs, ys]) = (self.starts.len() - 1, &mut self.offsets);
        let (starts, entries) = (&mut self.starts[..buckets], &mut self.entries[..]);
        Part { first_bucket: 0, first_entry: 0, starts, entries, xs, ys }
    }

    #[inline]
    fn bucket_of(&self, (entry, level): &Item) -> u32 {
        self.bucket(self.cell(entry.point), *level) as u32
    }
}

/// Some buckets in a row, with the room for their entries.
struct Part<'a> {
    first_bucket: u32,
    first_entry: u32,
    starts: &'a mut [u32],
    entries: &'a mut [Entry],
    xs: &'a mut [f32],
    ys: &'a mut [f32],
}

impl Part<'_> {
    /// Takes so many buckets and entries off its start.
    fn split_off(&mut self, buckets: usize, entries: usize) -> Self {
        let part = Self {
            starts: self.starts.split_off_mut(..buckets).unwrap_or_default(),
            entries: self.entries.split_off_mut(..entries).unwrap_or_default(),
            xs: self.xs.split_off_mut(..entries).unwrap_or_default(),
            ys: self.ys.split_off_mut(..entries).unwrap_or_default(),
            ..*self
        };
        self.first_bucket += buckets as u32;
        self.first_entry += entries as u32;
        part
    }

    /// A counting sort of entries by their buckets. Gives the largest offset from `origin`.
    fn fill<'e>(self, origin: DVec2, items: impl Iterator<Item = (&'e Entry, u32)> + Clone) -> f64 {
        let Self { first_bucket, first_entry, starts, entries, xs, ys } = self;
        starts.fill(0);
        items.clone().for_each(|(_, bucket)| starts[(bucket - first_bucket) as usize] += 1);
        // Every bucket is written and only the shared are kept, as a branch here would be a coin toss.
        let (mut total, mut shared, mut kept) = (0, vec![0..0; entries.len() / 2 + 1], 0);
        for start in &mut *starts {
            shared[kept] = total..total + *start;
            kept += usize::from(*start > 1);
            total += *start;
            *start = first_entry + total;
        }
        items.for_each(|(entry, bucket)| {
            let start = &mut starts[(bucket - first_bucket) as usize];
            *start -= 1;
            entries[(*start - first_entry) as usize] = *entry;
        });
        for cell in &shared[..kept] {
            entries[cell.start as usize..cell.end as usize].sort_unstable_by_key(|entry| (entry.key, entry.agent));
        }
        let mut spread = Vec2::ZERO;
        for ((entry, x), y) in entries.iter().zip(xs).zip(ys) {
            let offset = (entry.point - origin).as_vec2();
            (*x, *y, spread) = (offset.x, offset.y, spread.max(offset.abs()));
        }
        spread.max_element().into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rng::Rng;

    #[test]
    fn any_number_of_threads_file_alike() {
        let mut rng = Rng::new(1, 0, 0);
        let item = |agent: u32| (Entry { point: rng.square() * 150.0, key: agent % 7, agent }, agent as i32 % 2);
        let items: Vec<_> = (0..5 * LEAST_FOR_A_THREAD as u32).map(item).collect();
        let (mut alone, mut shared) = (SpatialHash::default(), SpatialHash::default());
        alone.fill(2.0, &items);
        for threads in [2, 3, 8] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| shared.fill_in_parallel(2.0, &items.chunks(700).collect::<Vec<_>>()));
            assert_eq!(format!("{shared:?}"), format!("{alone:?}"));
        }
    }
}
