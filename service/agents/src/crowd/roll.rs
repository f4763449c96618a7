//! Notes who is where among some discs, while those are still in the cache from being filled in.

use glam::DVec2;

use super::disc::{Disc, Stance};
use crate::spatial_hash::{Entry, Item};

/// The largest radius in each size class but the last, in metres. Each class has its own grid, so that one giant does
/// not widen everyone's search.
pub(super) const SIZE_CLASSES: [f64; 5] = [0.05, 0.2, 0.8, 3.2, 12.8];

/// Some discs of one size class.
#[derive(Default)]
pub(super) struct Class {
    pub members: Vec<Item>,
    pub largest_radius: f64,
}

/// Some discs by size, the smallest first.
pub(super) type Classes = [Class; SIZE_CLASSES.len() + 1];

/// Those of one chunk of the roster who are part of the crowd.
#[derive(Default)]
pub(crate) struct Roll {
    pub(super) present: Classes,
    /// Those who stand or are held up, in a step in which anyone looks along a path.
    pub(super) hindering: Classes,
    /// The places in the roster of the client's agents that move.
    pub(super) vehicles: Vec<u32>,
    /// The gathering and the radius of each who has arrived at one.
    pub(super) arrived: Vec<(u32, f64)>,
}

impl Roll {
    /// Takes these discs in place of those that it had.
    pub fn refill(&mut self, discs: &[Disc], meter: f64, is_survey: bool) {
        for class in self.present.iter_mut().chain(&mut self.hindering) {
            class.members.clear();
            class.largest_radius = 0.0;
        }
        self.vehicles.clear();
        self.arrived.clear();
        let tops = SIZE_CLASSES.map(|top| top * meter);
        for disc in discs.iter().filter(|disc| disc.stance != Stance::Absent) {
            let class = tops.iter().filter(|&&top| disc.radius > top).count();
            self.present[class].add(disc);
            if is_survey && disc.hinders() {
                self.hindering[class].add(disc);
            }
            match disc.stance {
                Stance::Idle => self.arrived.extend(disc.gathering.map(|gathering| (gathering, disc.radius))),
                Stance::Fixed if disc.nav_profile.is_none() && disc.velocity != DVec2::ZERO => {
                    self.vehicles.push(disc.agent);
                }
                _ => {}
            }
        }
    }
}

impl Class {
    #[inline]
    fn add(&mut self, disc: &Disc) {
        self.members.push((Entry { point: disc.position, key: disc.key, agent: disc.agent }, disc.level));
        if disc.radius > self.largest_radius {
            self.largest_radius = disc.radius;
        }
    }
}
