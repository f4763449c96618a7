//! The pass that moves each body by its step, and lets some look ahead. It goes by place, so neighbours are at hand.

use std::sync::OnceLock;

use navgen::mesh::Place;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::avoidance::{MERGING_LAG, Other};
use super::contact::Contacts;
use super::disc::{Disc, Stance};
use super::neighbors::Neighbors;
use super::roll::Roll;
use crate::agent::{Avoidance, Body};
use crate::parallel::{CHUNK, CHUNKS_IN_A_RUN};
use crate::prefetch::{AHEAD, prefetch};
use crate::timestep::{Beat, Timestep};

/// Seconds between an agent's looks ahead, and between those of one whose last look found its way clear, or shut.
const AVOIDANCE_INTERVAL: f64 = 0.1;
const CLEAR_INTERVAL: f64 = 0.2;
/// A pack of n agents may spread over this many radii times the root of n. The tightest spreads over 1.05.
const PACK_SPREAD: f64 = 1.5;

/// What all share in one step.
pub(super) struct Settling<'a> {
    neighbors: &'a Neighbors<'a>,
    rolls: &'a [Roll],
    timestep: Timestep,
    looks: [Beat; 2],
    /// For each gathering, the sum of the squared radii of those who have arrived.
    packs: OnceLock<FxHashMap<Option<u32>, f64>>,
}

/// Buffers that pass from agent to agent.
type Scratch = (Contacts, Vec<Other>);

impl<'a> Settling<'a> {
    pub fn new(neighbors: &'a Neighbors, rolls: &'a [Roll], timestep: Timestep) -> Self {
        let looks = [AVOIDANCE_INTERVAL, CLEAR_INTERVAL].map(|interval| timestep.beat(interval));
        Self { neighbors, rolls, timestep, looks, packs: OnceLock::new() }
    }

    pub fn settle_all(&self, bodies: &mut [Body]) {
        let (discs, mut unsettled) = (self.neighbors.discs, bodies.iter_mut().map(Some).collect::<Vec<_>>());
        for layer in self.neighbors.layers.iter() {
            // A disc is first read as a neighbour, from a row or two before its own.
            let (entries, lead) = (layer.grid.entries(), layer.grid.two_rows() + AHEAD);
            let body_of = |agent: u32| unsettled[agent as usize].take().expect("an agent is filed once");
            let mut bodies: Vec<_> = entries.iter().map(|entry| entry.agent).map(body_of).collect();
            let chunks = bodies.par_chunks_mut(CHUNK).enumerate().with_max_len(CHUNKS_IN_A_RUN);
            chunks.for_each_init(Scratch::default, |scratch, (chunk, bodies)| {
                for (slot, place) in (chunk * CHUNK..).zip(0..bodies.len()) {
                    entries.get(slot + lead).inspect(|later| prefetch(&discs[later.agent as usize]));
                    bodies.get(place + AHEAD).inspect(|later| prefetch::<Body>(later));
                    self.settle(&discs[entries[slot].agent as usize], bodies[place], scratch);
                }
            });
        }
    }

    #[inline]
    fn settle(&self, disc: &Disc, body: &mut Body, (contacts, others): &mut Scratch) {
        let Self { neighbors, timestep, looks, .. } = *self;
        let (Some(nav_profile), Some(polygon)) = (disc.nav_profile, disc.polygon) else { return };
        let phase = u64::from(disc.key) << 40;
        // The others keep to their own part of the room, so one who is at rest need not heed them in every step.
        if disc.is_at_rest() && !looks.iter().any(|look| look.is_due(phase)) {
            return;
        }
        let (mesh, start) =
            (neighbors.navigation.navigator(nav_profile).mesh(), Place { point: disc.position, polygon });
        contacts.resolve(neighbors, disc, mesh, start, timestep, body);
        let contact_state = &mut body.contact_state;
        if contacts.has_met_pack {
            let packed = self.packs.get_or_init(|| packs(self.rolls))[&disc.gathering];
            contact_state.pack_radius = PACK_SPREAD * (packed + disc.radius * disc.radius).sqrt();
        }
        if disc.avoids && disc.stance == Stance::Moving && disc.give_way.is_none() {
            let is_unhindered = (disc.lag < MERGING_LAG) & (contact_state.touching == 0);
            let is_clear = disc.avoidance.is_clear() & is_unhindered & (disc.time_gap <= 0.0);
            let is_due = looks[usize::from(is_clear | disc.avoidance.halts)].is_due(phase);
            contact_state.avoidance = if is_due {
                Avoidance::choose(neighbors, disc, mesh, start, contacts.count(), others)
            } else {
                disc.avoidance
            };
        } else if disc.stance == Stance::Moving {
            // One who gives way does not look, and is still in its queue.
            contact_state.avoidance.ahead_jammed = disc.avoidance.ahead_jammed.map(|it| it + timestep.dt as f32);
        }
    }
}

fn packs(rolls: &[Roll]) -> FxHashMap<Option<u32>, f64> {
    let mut arrived: Vec<_> = rolls.iter().flat_map(|roll| &roll.arrived).collect();
    // The order of spawning must not reach the rounding of a sum.
    arrived.sort_unstable_by_key(|(_, radius)| radius.to_bits());
    let mut packs = FxHashMap::default();
    for &(gathering, radius) in arrived {
        *packs.entry(Some(gathering)).or_default() += radius * radius;
    }
    packs
}
