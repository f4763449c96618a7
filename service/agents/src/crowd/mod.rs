//! Moves every body by one step, apart from the others and inside the mesh.
//!
//! Each agent reads the others' discs and writes only its own outcome, so neither order nor threads matter.
//! [`avoidance`] looks ahead and picks a free direction; [`contact`] settles what still touches;
//! [`give_way`] unpicks jams, in the order that [`rank`] and [`jam`] give.

mod avoidance;
mod clearing;
mod compass;
mod contact;
mod disc;
mod give_way;
mod headway;
mod hindrances;
mod jam;
mod neighbors;
mod rank;
mod roll;
mod traffic;
mod vehicles;

use std::sync::OnceLock;

use navgen::mesh::Place;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

pub(crate) use compass::{COMPASS, nearest_compass_point};
pub(crate) use disc::{Disc, Stance};
pub(crate) use hindrances::Hindrances;
pub(crate) use jam::Jam;
pub(crate) use roll::Roll;

use crate::agent::{Avoidance, Body, ContactState, GiveWay};
use crate::navigation::{Navigation, Spot};
use crate::parallel::{CHUNK, CHUNKS_IN_A_RUN};
use crate::prefetch::{AHEAD, prefetch, prefetch_after};
use crate::spatial_hash::Entry;
use crate::timestep::{Beat, Timestep};
use avoidance::{MERGING_LAG, Other};
use clearing::Clearing;
use contact::{Contacts, Outcome};
use neighbors::{Layers, Neighbors};

/// Seconds between an agent's looks ahead, and between those of one whose last look found its way clear, or shut.
const AVOIDANCE_INTERVAL: f64 = 0.1;
const CLEAR_INTERVAL: f64 = 0.2;
/// A pack of n agents may spread over this many radii times the root of n. The tightest spreads over 1.05.
const PACK_SPREAD: f64 = 1.5;

/// Everyone's disc, filed by place. What lasts from step to step only saves time, and is dropped at an edit.
#[derive(Default)]
pub(crate) struct Crowd {
    /// In the order of the roster.
    discs: Vec<Disc>,
    /// One for each chunk of them.
    rolls: Vec<Roll>,
    /// One for each disc, on a map with joins.
    clearings: Vec<Clearing>,
    layers: Layers,
    /// Only those who stand or are held up.
    hindering: Layers,
    outcomes: Vec<Outcome>,
}

impl Clone for Crowd {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Crowd {
    /// A disc for each of `count` agents and a roll for each chunk of them, to be filled in before the next step.
    pub fn discs(&mut self, count: usize) -> (&mut [Disc], &mut [Roll]) {
        self.discs.resize(count, Disc::default());
        self.rolls.resize_with(count.div_ceil(CHUNK), Roll::default);
        (&mut self.discs, &mut self.rolls)
    }

    /// Moves the bodies as their discs wish, as far as each other and the walls allow. `hunts` says whether one agent
    /// is after another.
    pub fn step(
        &mut self,
        bodies: &mut [Body],
        navigation: &Navigation,
        timestep: Timestep,
        hunts: impl Fn(usize, usize) -> bool,
    ) {
        if navigation.touch.has_joins() {
            self.clearings.resize(self.discs.len(), Clearing::default());
            let pairs = self.clearings.par_iter_mut().zip(&mut self.discs).with_min_len(8 * CHUNK);
            pairs.for_each(|(clearing, disc)| clearing.keep_around(disc, &navigation.touch, timestep));
        }
        self.layers.file(self.rolls.iter().map(|roll| &roll.present), navigation.meter);
        let neighbors = Neighbors { layers: &self.layers, discs: &self.discs, navigation };
        let (mut outcomes, packs) = (std::mem::take(&mut self.outcomes), OnceLock::new());
        let looks = [AVOIDANCE_INTERVAL, CLEAR_INTERVAL].map(|interval| timestep.beat(interval));
        outcomes.resize(self.layers.iter().map(|layer| layer.grid.entries().len()).sum(), Outcome::default());
        let mut unsettled = &mut outcomes[..];
        for layer in self.layers.iter() {
            // A disc is first read as a neighbour, from a row or two before its own.
            let (entries, lead) = (layer.grid.entries(), layer.grid.two_rows() + AHEAD);
            let settle = |(contacts, others): &mut (Contacts, Vec<Other>), (slot, outcome): (usize, &mut Outcome)| {
                entries.get(slot + lead).inspect(|later| prefetch(&self.discs[later.agent as usize]));
                prefetch_after(outcome);
                let disc = &self.discs[entries[slot].agent as usize];
                Self::settle(disc, &neighbors, timestep, looks, contacts, others, outcome);
                if outcome.met_pack {
                    let packed = packs.get_or_init(|| self.packs())[&disc.gathering];
                    outcome.contact_state.pack_radius = PACK_SPREAD * (packed + disc.radius * disc.radius).sqrt();
                }
            };
            let own = unsettled.split_off_mut(..entries.len()).unwrap_or_default();
            let runs = own.par_iter_mut().enumerate().with_min_len(CHUNK).with_max_len(CHUNKS_IN_A_RUN * CHUNK);
            runs.for_each_init(Default::default, settle);
        }
        let mut slots = vec![u32::MAX; bodies.len()];
        for (slot, entry) in (0..).zip(self.layers.iter().flat_map(|layer| layer.grid.entries())) {
            slots[entry.agent as usize] = slot;
        }
        let outcome_of = |agent: usize| outcomes.get(*slots.get(agent)? as usize);
        bodies.par_iter_mut().enumerate().with_min_len(CHUNK).for_each(|(agent, body)| {
            outcome_of(agent + 2 * AHEAD).into_iter().for_each(prefetch);
            prefetch_after(body);
            if let Some(&Outcome { place: Some(place), level, velocity, contact_state, .. }) = outcome_of(agent) {
                (body.position, body.polygon, body.level) = (place.point, Some(place.polygon), level);
                (body.velocity, body.contact_state) = (velocity, contact_state);
            }
        });
        self.outcomes = outcomes;
        for vehicle in self.rolls.iter().flat_map(|roll| &roll.vehicles) {
            vehicles::clear_way(&self.discs[*vehicle as usize], &neighbors, bodies, &hunts);
        }
    }

    /// Those who stood or were held up in the last step.
    pub fn hindrances(&mut self, navigation: &Navigation) -> Hindrances<'_> {
        self.hindering.file(self.rolls.iter().map(|roll| &roll.hindering), navigation.meter);
        Hindrances { layers: &self.hindering, discs: &self.discs }
    }

    /// The agents whose bodies came within `range` of a spot at the start of the last step, and some others.
    pub fn agents_near(&self, navigation: &Navigation, spot: Spot, range: f64) -> Vec<usize> {
        let (probe, mut agents) = (Disc { position: spot.point, level: spot.level, ..Disc::default() }, Vec::new());
        Neighbors { layers: &self.layers, discs: &self.discs, navigation }
            .around(&probe, spot.point, range, |other| agents.push(other.agent as usize));
        agents
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        self.discs.capacity() * (size_of::<Disc>() + size_of::<Outcome>() + 7 * size_of::<Entry>())
            + size_of_val(&self.clearings[..])
    }

    #[inline]
    fn settle(
        disc: &Disc,
        neighbors: &Neighbors,
        timestep: Timestep,
        looks: [Beat; 2],
        contacts: &mut Contacts,
        others: &mut Vec<Other>,
        outcome: &mut Outcome,
    ) {
        *outcome = Outcome::default();
        let (Some(nav_profile), Some(polygon)) = (disc.nav_profile, disc.polygon) else { return };
        let phase = u64::from(disc.key) << 40;
        // The others keep to their own part of the room, so one who is at rest need not heed them in every step.
        if disc.is_at_rest() && !looks.iter().any(|look| look.is_due(phase)) {
            return;
        }
        let (mesh, start) =
            (neighbors.navigation.navigator(nav_profile).mesh(), Place { point: disc.position, polygon });
        contacts.resolve(neighbors, disc, mesh, start, timestep, outcome);
        if disc.avoids && disc.stance == Stance::Moving && disc.give_way.is_none() {
            let is_unhindered = (disc.lag < MERGING_LAG) & (outcome.contact_state.touching == 0);
            let is_clear = disc.avoidance.is_clear() & is_unhindered & (disc.time_gap <= 0.0);
            let is_due = looks[usize::from(is_clear | disc.avoidance.halts)].is_due(phase);
            outcome.contact_state.avoidance = if is_due {
                Avoidance::choose(neighbors, disc, mesh, start, contacts.count(), others)
            } else {
                disc.avoidance
            };
        } else if disc.stance == Stance::Moving {
            // One who gives way does not look, and is still in its queue.
            outcome.contact_state.avoidance.ahead_jammed =
                disc.avoidance.ahead_jammed.map(|it| it + timestep.dt as f32);
        }
    }

    /// For each gathering, the sum of the squared radii of those who have arrived.
    fn packs(&self) -> FxHashMap<Option<u32>, f64> {
        let mut arrived: Vec<_> = self.rolls.iter().flat_map(|roll| &roll.arrived).collect();
        // The order of spawning must not reach the rounding of a sum.
        arrived.sort_unstable_by_key(|(_, radius)| radius.to_bits());
        let mut packs = FxHashMap::default();
        for &(gathering, radius) in arrived {
            *packs.entry(Some(gathering)).or_default() += radius * radius;
        }
        packs
    }
}

/// Whether a state that was read from a snapshot can be used.
pub(crate) fn is_sound(state: &ContactState) -> bool {
    state.avoidance.is_sound() && state.give_way.is_none_or(GiveWay::is_sound)
}
