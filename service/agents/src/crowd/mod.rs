//! Moves every body by one step, apart from the others and inside the mesh.
//!
//! Each agent reads the others' discs and writes only its own outcome, so neither order nor threads matter.
//! [`dodge`] looks ahead and picks a free direction; [`contact`] settles what still touches; [`give_way`] unpicks jams.

mod contact;
mod disc;
mod dodge;
mod give_way;

use std::sync::OnceLock;

use glam::DVec2;
use navgen::mesh::Place;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

pub(crate) use disc::{Disc, Stance};
pub(crate) use dodge::Dodge;

use crate::beat::Beat;
use crate::grid::{Entry, Grid, Sample};
use crate::roster::Body;
use crate::terrain::Terrain;
use crate::tick::CHUNK;
use contact::Contacts;
use give_way::GiveWay;

/// Seconds between an agent's looks ahead.
const DODGE_INTERVAL: f64 = 0.1;
/// The largest radius in each size class but the last, in metres. Each class has its own grid, so that one giant does
/// not widen everyone's search.
const SIZE_CLASSES: [f64; 5] = [0.05, 0.2, 0.8, 3.2, 12.8];
/// The side of a cell, in radii.
const CELL_SIZE: f64 = 4.0;
/// The most agents considered in a row of cells.
const MOST_IN_ROW: usize = 32;
/// A pack of n agents may spread over this many radii times the root of n. The tightest spreads over 1.05.
const PACK_SPREAD: f64 = 1.5;

/// What the last step did to an agent, besides moving it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Jostle {
    pub dodge: Dodge,
    pub give_way: Option<GiveWay>,
    /// Whether a wall held it up.
    pub scraped: bool,
    /// Whether it was behind another who was going its way.
    pub queued: bool,
    /// Whether it lay deep inside several others.
    pub buried: bool,
    /// How many others it touched.
    pub touching: u8,
    /// If it touched one who has arrived at its goal: how far from there such agents may pack. Otherwise 0.
    pub pack_radius: f64,
    /// If it touched one who stands: how near a goal must be for that one to be on it. Otherwise 0.
    pub taken_within: f64,
}

impl Jostle {
    /// Whether it was held up by others who were going its way.
    pub fn waits(&self) -> bool {
        self.queued || self.dodge.waits() || self.give_way.is_some()
    }

    /// Whether one that was read from a snapshot can be used.
    pub fn is_sound(&self) -> bool {
        self.dodge.is_sound() && self.give_way.is_none_or(GiveWay::is_sound)
    }
}

/// The end of one agent's step.
#[derive(Clone, Copy, Debug, Default)]
struct Outcome {
    /// None where the crowd does not move it.
    place: Option<Place>,
    velocity: DVec2,
    jostle: Jostle,
    met_pack: bool,
}

/// The agents of one size class, in the order of their grid.
#[derive(Default)]
struct Layer {
    members: Vec<(Entry, i32)>,
    grid: Grid,
    discs: Vec<Disc>,
    largest_radius: f64,
}

/// Everyone's disc, filed by place. It lasts from step to step only so that its memory is reused.
#[derive(Default)]
pub(crate) struct Crowd {
    /// In the order of the roster.
    discs: Vec<Disc>,
    /// One for each size class that has members.
    layers: Vec<Layer>,
    outcomes: Vec<Outcome>,
}

impl Clone for Crowd {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crowd {
    /// A disc for each of `count` agents, to be filled in before the next step.
    pub fn discs(&mut self, count: usize) -> &mut [Disc] {
        self.discs.resize(count, Disc::default());
        &mut self.discs
    }

    /// Moves the bodies as their discs wish, as far as each other and the walls allow.
    pub fn step(&mut self, bodies: &mut [Body], terrain: &Terrain, beat: Beat) {
        self.file(terrain.meter);
        let (mut outcomes, packs) = (std::mem::take(&mut self.outcomes), OnceLock::new());
        outcomes.clear();
        for layer in &self.layers {
            let settle = |contacts: &mut Contacts, disc: &Disc| {
                let mut outcome = self.settle(disc, terrain, beat, contacts);
                if outcome.met_pack {
                    let packed = packs.get_or_init(|| self.packs())[&disc.gathering];
                    outcome.jostle.pack_radius = PACK_SPREAD * (packed + disc.radius * disc.radius).sqrt();
                }
                outcome
            };
            outcomes.par_extend(layer.discs.par_iter().with_min_len(CHUNK).map_init(Contacts::default, settle));
        }
        let mut slots = vec![u32::MAX; bodies.len()];
        for (slot, entry) in (0..).zip(self.layers.iter().flat_map(|layer| layer.grid.entries())) {
            slots[entry.agent as usize] = slot;
        }
        bodies.par_iter_mut().zip(slots).with_min_len(CHUNK).for_each(|(body, slot)| {
            if let Some(&Outcome { place: Some(place), velocity, jostle, .. }) = outcomes.get(slot as usize) {
                body.stand_at(place);
                (body.velocity, body.jostle) = (velocity, jostle);
            }
        });
        self.outcomes = outcomes;
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.discs.capacity() * (2 * size_of::<Disc>() + size_of::<Outcome>() + 3 * size_of::<Entry>())
    }

    /// Sorts the discs into layers, and each layer by its grid.
    fn file(&mut self, meter: f64) {
        let mut layer_of_class = [None; SIZE_CLASSES.len() + 1];
        let mut classes = Vec::new();
        let class = |disc: &Disc| SIZE_CLASSES.iter().filter(|&&top| disc.radius > top * meter).count();
        for (agent, disc) in (0..).zip(&self.discs).filter(|(_, disc)| disc.stance != Stance::Absent) {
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
            sorted.map(|entry| self.discs[entry.agent as usize]).collect_into_vec(&mut layer.discs);
        }
    }

    #[inline]
    fn settle(&self, disc: &Disc, terrain: &Terrain, beat: Beat, contacts: &mut Contacts) -> Outcome {
        let (Some(gait), Some(polygon)) = (disc.gait, disc.footing) else { return Outcome::default() };
        let (mesh, start) = (terrain.navigator(gait).mesh(), Place { point: disc.position, polygon });
        let mut outcome = contacts.resolve(self, disc, mesh, start, beat);
        if disc.avoids && disc.stance == Stance::Moving && disc.give_way.is_none() {
            let is_due = beat.every(DODGE_INTERVAL, u64::from(disc.key) << 40);
            outcome.jostle.dodge =
                if is_due { Dodge::choose(self, disc, mesh, start, contacts.count()) } else { disc.dodge };
        }
        outcome
    }

    /// Visits the others on a disc's level whose bodies come within `range` of `center`.
    #[inline(always)]
    fn around(&self, disc: &Disc, center: DVec2, range: f64, mut visit: impl FnMut(&Disc)) {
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

    /// For each gathering, the sum of the squared radii of those who have arrived.
    fn packs(&self) -> FxHashMap<Option<u32>, f64> {
        let mut packs = FxHashMap::default();
        for disc in self.layers.iter().flat_map(|layer| &layer.discs).filter(|disc| disc.waits_at_goal_of(disc)) {
            *packs.entry(disc.gathering).or_default() += disc.radius * disc.radius;
        }
        packs
    }
}
