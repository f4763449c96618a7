//! Finds the discs near a disc.

use glam::DVec2;
use navgen::Bounds;
use smallvec::SmallVec;

use super::disc::Disc;
use super::roll::{Classes, SIZE_CLASSES};
use crate::line_of_sight::can_touch;
use crate::navigation::{Navigation, Spot};
use crate::spatial_hash::{Sample, SpatialHash};

/// The side of a cell, in radii: twice the reach of a contact, which so lies within two rows.
const CELL_SIZE: f64 = 5.2;
/// The most agents considered in a row of cells.
const MOST_IN_ROW: usize = 64;

/// The agents of one size class.
#[derive(Default)]
pub(super) struct Layer {
    pub grid: SpatialHash,
    pub largest_radius: f64,
}

/// The discs that are present in one step, filed by size and by place.
#[derive(Default)]
pub(super) struct Layers {
    /// One for each size class that has members, the smallest first.
    by_size: Vec<Layer>,
}

/// The discs of one step, and the floors that they stand on.
pub(super) struct Neighbors<'a> {
    pub layers: &'a Layers,
    /// In the order of the roster.
    pub discs: &'a [Disc],
    pub navigation: &'a Navigation,
}

impl Layers {
    pub fn iter(&self) -> impl Iterator<Item = &Layer> {
        self.by_size.iter()
    }

    /// Sorts the discs of some rolls into layers, and each layer by its grid.
    pub fn file<'a>(&mut self, rolls: impl Iterator<Item = &'a Classes> + Clone, meter: f64) {
        let mut spare = std::mem::take(&mut self.by_size).into_iter();
        for class in 0..=SIZE_CLASSES.len() {
            let classes = rolls.clone().map(|roll| &roll[class]).filter(|class| !class.members.is_empty());
            let Some(largest_radius) = classes.clone().map(|class| class.largest_radius).reduce(f64::max) else {
                continue;
            };
            let lists: SmallVec<[_; 4]> = classes.map(|class| &class.members[..]).collect();
            let mut grid = spare.next().unwrap_or_default().grid;
            grid.fill_in_parallel(CELL_SIZE * largest_radius.max(SIZE_CLASSES[0] * meter), &lists);
            self.by_size.push(Layer { grid, largest_radius });
        }
    }
}

impl Layer {
    /// Visits those on a level whose centres are within `range` of `center`. `phase` picks the sample of a heap.
    #[inline(always)]
    pub fn near<'a>(&self, discs: &'a [Disc], center: Spot, range: f64, phase: u32, mut visit: impl FnMut(&'a Disc)) {
        self.grid.near(center.point, center.level, range, Sample { most: MOST_IN_ROW, phase: phase.into() }, |entry| {
            let disc = &discs[entry.agent as usize];
            if disc.level == center.level {
                visit(disc);
            }
        });
    }
}

impl<'a> Neighbors<'a> {
    /// Visits the others of a layer and a level whose bodies come within `range` of `center`.
    #[inline(always)]
    fn in_layer(&self, layer: &Layer, disc: &Disc, center: Spot, range: f64, mut visit: impl FnMut(&'a Disc)) {
        layer.near(self.discs, center, range + layer.largest_radius, disc.key, |other| {
            if !std::ptr::eq(other, disc) {
                visit(other);
            }
        });
    }

    /// Visits the others whose bodies come within `range` of `center`, on a disc's level or across a join from it.
    #[inline(always)]
    pub fn around(&self, disc: &Disc, center: DVec2, range: f64, mut visit: impl FnMut(&Disc)) {
        for layer in self.layers.iter() {
            self.in_layer(layer, disc, Spot { point: center, level: disc.level }, range, &mut visit);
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
                self.in_layer(layer, disc, Spot { point: center, level }, range, |other| {
                    if can_touch(self.navigation, disc.spot(), other.spot(), other.radius) {
                        found.push(other);
                    }
                });
            }
        }
        found
    }
}
