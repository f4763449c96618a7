//! Moves every body by one step, apart from the others and inside the mesh.
//!
//! Each agent reads the others' discs and writes only its own outcome, so neither order nor threads matter.
//! [`avoidance`] looks ahead and picks a free direction; [`contact`] settles what still touches;
//! [`give_way`] unpicks jams.

mod avoidance;
mod clearing;
mod contact;
mod disc;
mod give_way;
mod neighbors;

use std::sync::OnceLock;

use navgen::mesh::Place;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use disc::{Disc, Stance};

use crate::agent::{Avoidance, Body, ContactState, GiveWay};
use crate::navigation::Navigation;
use crate::parallel::CHUNK;
use crate::spatial_hash::Entry;
use crate::timestep::Timestep;
use clearing::Clearing;
use contact::{Contacts, Outcome};
use neighbors::{Layers, Neighbors};

/// Seconds between an agent's looks ahead.
const AVOIDANCE_INTERVAL: f64 = 0.1;
/// A pack of n agents may spread over this many radii times the root of n. The tightest spreads over 1.05.
const PACK_SPREAD: f64 = 1.5;

/// Everyone's disc, filed by place. What lasts from step to step only saves time, and is dropped at an edit.
#[derive(Default)]
pub(crate) struct Crowd {
    /// In the order of the roster.
    discs: Vec<Disc>,
    /// One for each disc, on a map with joins.
    clearings: Vec<Clearing>,
    layers: Layers,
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
    pub fn step(&mut self, bodies: &mut [Body], navigation: &Navigation, timestep: Timestep) {
        if navigation.touch.has_joins() {
            self.clearings.resize(self.discs.len(), Clearing::default());
            let pairs = self.clearings.par_iter_mut().zip(&mut self.discs).with_min_len(8 * CHUNK);
            pairs.for_each(|(clearing, disc)| clearing.keep_around(disc, &navigation.touch, timestep));
        }
        self.layers.file(&self.discs, navigation.meter);
        let neighbors = Neighbors { layers: &self.layers, navigation };
        let (mut outcomes, packs) = (std::mem::take(&mut self.outcomes), OnceLock::new());
        outcomes.clear();
        for layer in self.layers.iter() {
            let settle = |contacts: &mut Contacts, disc: &Disc| {
                let mut outcome = Self::settle(disc, &neighbors, timestep, contacts);
                if outcome.met_pack {
                    let packed = packs.get_or_init(|| self.packs())[&disc.gathering];
                    outcome.contact_state.pack_radius = PACK_SPREAD * (packed + disc.radius * disc.radius).sqrt();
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
            if let Some(&Outcome { place: Some(place), level, velocity, contact_state, .. }) =
                outcomes.get(slot as usize)
            {
                (body.position, body.polygon, body.level) = (place.point, Some(place.polygon), level);
                (body.velocity, body.contact_state) = (velocity, contact_state);
            }
        });
        self.outcomes = outcomes;
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.discs.capacity() * (2 * size_of::<Disc>() + size_of::<Outcome>() + 3 * size_of::<Entry>())
            + size_of_val(&self.clearings[..])
    }

    #[inline]
    fn settle(disc: &Disc, neighbors: &Neighbors, timestep: Timestep, contacts: &mut Contacts) -> Outcome {
        let (Some(nav_profile), Some(polygon)) = (disc.nav_profile, disc.polygon) else { return Outcome::default() };
        let (mesh, start) =
            (neighbors.navigation.navigator(nav_profile).mesh(), Place { point: disc.position, polygon });
        let mut outcome = contacts.resolve(neighbors, disc, mesh, start, timestep);
        if disc.avoids && disc.stance == Stance::Moving && disc.give_way.is_none() {
            let is_due = timestep.every(AVOIDANCE_INTERVAL, u64::from(disc.key) << 40);
            outcome.contact_state.avoidance =
                if is_due { Avoidance::choose(neighbors, disc, mesh, start, contacts.count()) } else { disc.avoidance };
        }
        outcome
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

/// Whether a state that was read from a snapshot can be used.
pub(crate) fn is_sound(state: &ContactState) -> bool {
    state.avoidance.is_sound() && state.give_way.is_none_or(GiveWay::is_sound)
}
