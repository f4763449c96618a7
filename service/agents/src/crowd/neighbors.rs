//! Finds the discs near a disc.

use glam::DVec2;
use rayon::prelude::*;

use super::disc::{Disc, Stance};
use crate::parallel::CHUNK;
use crate::spatial_hash::{Entry, Sample, SpatialHash};

/// The largest radius in each size class but the last, in metres. Each class has its own grid, so that one giant does
/// not widen everyone's search.
const SIZE_CLASSES: [f64; 5] = [0.05, 0.2, 0.8, 3.2, 12.8];
/// The side of a cell, in radii.
const CELL_SIZE: f64 = 4.0;
/// The most agents considered in a row of cells.
const MOST_IN_ROW: usize = 32;

/// The agents of one size class, in the order of their grid.
#[derive(Default)]
pub(super) struct Layer {
    members: Vec<(Entry, i32)>,
    pub grid: SpatialHash,
    pub discs: Vec<Disc>,
    largest_radius: f64,
}

/// The discs that are present in one step, filed by size and by place.
#[derive(Default)]
pub(super) struct Neighbors {
    /// One for each size class that has members.
    pub layers: Vec<Layer>,
}

impl Neighbors {
    /// Sorts the discs into layers, and each layer by its grid.
    pub fn file(&mut self, discs: &[Disc], meter: f64) {
        let mut layer_of_class = [None; SIZE_CLASSES.len() + 1];
        let mut classes = Vec::new();
        let class = |disc: &Disc| SIZE_CLASSES.iter().filter(|&&top| disc.radius > top * meter).count();
        for (agent, disc) in (0..).zip(discs).filter(|(_, disc)| disc.stance != Stance::Absent) {
            let index = *layer_of_class[class(disc)].get_or_insert_with(|| {
                let mut layer = self.layers.pop().unwrap_or_default();
                layer.members.clear();
                layer.largest_radius = 0.0;
                classes.push(layer);
                classes.len() - 1
            });
            let layer = &mut classes[index];
            layer.members.push((Entry { point: disc.position, key: disc.key, agent }, disc.level));
            layer.largest_radius = disc.radius.max(layer.largest_radius);
        }
        classes.sort_by(|a, b| a.largest_radius.total_cmp(&b.largest_radius));
        self.layers = classes;
        for layer in &mut self.layers {
            layer.grid.fill(CELL_SIZE * layer.largest_radius.max(SIZE_CLASSES[0] * meter), &layer.members);
            let sorted = layer.grid.entries().par_iter().with_min_len(8 * CHUNK);
            sorted.map(|entry| discs[entry.agent as usize]).collect_into_vec(&mut layer.discs);
        }
    }

    /// Visits the others on a disc's level whose bodies come within `range` of `center`.
    #[inline(always)]
    pub fn around(&self, disc: &Disc, center: DVec2, range: f64, mut visit: impl FnMut(&Disc)) {
        let sample = Sample { most: MOST_IN_ROW, phase: disc.key.into() };
        for layer in &self.layers {
            let range = range + layer.largest_radius;
            layer.grid.near(center, disc.level, range, sample, |slot, entry| {
                if entry.point.distance_squared(center) < range * range {
                    let other = &layer.discs[slot];
                    if other.level == disc.level && !std::ptr::eq(other, disc) {
                        visit(other);
                    }
                }
            });
        }
    }
}
