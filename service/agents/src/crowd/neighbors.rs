//! Finds the discs near a disc.

use glam::DVec2;
use navgen::Bounds;
use rayon::prelude::*;
use smallvec::SmallVec;

use super::disc::Disc;
use crate::line_of_sight::can_touch;
use crate::navigation::Navigation;
use crate::parallel::CHUNK;
use crate::prefetch::{AHEAD, prefetch, prefetch_after};
use crate::spatial_hash::{Entry, Sample, SpatialHash};

/// The largest radius in each size class but the last, in metres. Each class has its own grid, so that one giant does
/// not widen everyone's search.
const SIZE_CLASSES: [f64; 5] = [0.05, 0.2, 0.8, 3.2, 12.8];
/// The side of a cell, in radii: twice the reach of a contact, which so lies within two rows.
const CELL_SIZE: f64 = 5.2;
/// The most agents considered in a row of cells.
const MOST_IN_ROW: usize = 64;

/// The neighbours that are found before any is visited.
const BATCH: usize = 16;

/// The agents of one size class, in the order of their grid.
#[derive(Default)]
pub(super) struct Layer {
    members: Vec<(Entry, i32)>,
    pub grid: SpatialHash,
    pub discs: Vec<Disc>,
    pub largest_radius: f64,
}

/// The discs that are present in one step, filed by size and by place.
#[derive(Default)]
pub(super) struct Layers {
    /// One for each size class that has members, the smallest first.
    by_size: Vec<Layer>,
    /// The places in the roster of the client's agents that move.
    pub vehicles: Vec<u32>,
}

/// The discs of one step, and the floors that they stand on.
pub(super) struct Neighbors<'a> {
    pub layers: &'a Layers,
    pub navigation: &'a Navigation,
}

impl Layers {
    pub fn iter(&self) -> impl Iterator<Item = &Layer> {
        self.by_size.iter()
    }

    /// Sorts some of the discs into layers, and each layer by its grid.
    pub fn file(&mut self, discs: &[Disc], meter: f64, is_wanted: impl Fn(&Disc) -> bool) {
        let mut layer_of_class = [None; SIZE_CLASSES.len() + 1];
        let mut classes = Vec::new();
        self.vehicles.clear();
        let class = |disc: &Disc| SIZE_CLASSES.iter().filter(|&&top| disc.radius > top * meter).count();
        for (agent, disc) in
            (0..).zip(discs).inspect(|(_, disc)| prefetch_after(*disc)).filter(|(_, disc)| is_wanted(disc))
        {
            let index = *layer_of_class[class(disc)].get_or_insert_with(|| {
                let mut layer = self.by_size.pop().unwrap_or_default();
                layer.members.clear();
                layer.largest_radius = 0.0;
                classes.push(layer);
                classes.len() - 1
            });
            if disc.nav_profile.is_none() && disc.velocity != DVec2::ZERO {
                self.vehicles.push(agent);
            }
            let layer = &mut classes[index];
            layer.members.push((Entry { point: disc.position, key: disc.key, agent }, disc.level));
            layer.largest_radius = disc.radius.max(layer.largest_radius);
        }
        classes.sort_by(|a, b| a.largest_radius.total_cmp(&b.largest_radius));
        self.by_size = classes;
        for layer in &mut self.by_size {
            layer.grid.fill(CELL_SIZE * layer.largest_radius.max(SIZE_CLASSES[0] * meter), &layer.members);
            let entries = layer.grid.entries();
            let disc = |(slot, entry): (usize, &Entry)| {
                entries.get(slot + 2 * AHEAD).inspect(|later| prefetch(&discs[later.agent as usize]));
                discs[entry.agent as usize]
            };
            entries.par_iter().enumerate().with_min_len(8 * CHUNK).map(disc).collect_into_vec(&mut layer.discs);
        }
    }
}

impl Layer {
    /// Visits those on a level whose centres are within `range` of `center`. `phase` picks the sample of a heap.
    #[inline(always)]
    pub fn near<'a>(&'a self, level: i32, center: DVec2, range: f64, phase: u32, mut visit: impl FnMut(&'a Disc)) {
        let mut visit_all = |slots: &[u32]| {
            let discs = slots.iter().map(|&slot| &self.discs[slot as usize]);
            discs.clone().for_each(|it| prefetch(&it.level));
            discs.filter(|it| it.level == level).for_each(&mut visit);
        };
        // Every slot is written and only hits are kept, as a branch here would be a coin toss.
        let (mut slots, mut count) = ([0; BATCH], 0);
        self.grid.near(center, level, range, Sample { most: MOST_IN_ROW, phase: phase.into() }, |slot, entry| {
            slots[count % BATCH] = slot as u32;
            count += usize::from(entry.point.distance_squared(center) < range * range);
            if count == BATCH {
                visit_all(&slots);
                count = 0;
            }
        });
        visit_all(&slots[..count]);
    }

    /// Visits the others on a level whose bodies come within `range` of `center`.
    #[inline(always)]
    fn around<'a>(&'a self, disc: &Disc, level: i32, center: DVec2, range: f64, mut visit: impl FnMut(&'a Disc)) {
        self.near(level, center, range + self.largest_radius, disc.key, |other| {
            if other.agent != disc.agent {
                visit(other);
            }
        });
    }
}

impl Neighbors<'_> {
    /// Visits the others whose bodies come within `range` of `center`, on a disc's level or across a join from it.
    #[inline(always)]
    pub fn around(&self, disc: &Disc, center: DVec2, range: f64, mut visit: impl FnMut(&Disc)) {
        for layer in self.layers.iter() {
            layer.around(disc, disc.level, center, range, &mut visit);
        }
        let is_clear_of_joins = || {
            let largest_radius = self.layers.by_size.last().map_or(0.0, |layer| layer.largest_radius);
            (center - disc.position).abs().max_element() + range + largest_radius < f64::from(disc.join_gap)
        };
        if self.navigation.touch.has_joins() && !is_clear_of_joins() {
            self.across_joins(disc, center, range).into_iter().for_each(visit);
        }
    }

    /// Each level is filed apart, so that a tower's floors do not crowd one another out of a cell. Only a straight line
    /// along the surface tells a neighbour on the stairs from one beneath them.
    #[inline(never)]
    fn across_joins(&self, disc: &Disc, center: DVec2, range: f64) -> SmallVec<[&Disc; 16]> {
        let mut found = SmallVec::new();
        for layer in self.layers.iter() {
            let reach = Bounds::around(center, range + layer.largest_radius);
            for level in self.navigation.touch.levels_beyond(disc.level, reach) {
                layer.around(disc, level, center, range, |other| {
                    if can_touch(self.navigation, disc.spot(), other.spot(), other.radius) {
                        found.push(other);
                    }
                });
            }
        }
        found
    }
}
