//! Moves every body by one step, apart from the others and inside the mesh.
//!
//! Each agent reads the others' discs and writes only its own body, so neither order nor threads matter.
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
mod settling;
mod traffic;
mod vehicles;

use rayon::prelude::*;

pub(crate) use compass::{COMPASS, nearest_compass_point};
pub(crate) use disc::{Disc, Stance};
pub(crate) use hindrances::Hindrances;
pub(crate) use jam::Jam;
pub(crate) use roll::Roll;

use crate::agent::{Body, ContactState, GiveWay};
use crate::navigation::{Navigation, Spot};
use crate::parallel::CHUNK;
use crate::spatial_hash::Entry;
use crate::timestep::Timestep;
use clearing::Clearing;
use neighbors::{Layers, Neighbors};
use settling::Settling;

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
        Settling::new(&neighbors, &self.rolls, timestep).settle_all(bodies);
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
        self.discs.capacity() * (size_of::<Disc>() + 7 * size_of::<Entry>()) + size_of_val(&self.clearings[..])
    }
}

/// Whether a state that was read from a snapshot can be used.
pub(crate) fn is_sound(state: &ContactState) -> bool {
    state.avoidance.is_sound() && state.give_way.is_none_or(GiveWay::is_sound)
}
