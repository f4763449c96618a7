//! Where every body stood in the last second, for shots that were aimed at an earlier frame.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::{DVec2, Vec2};
use rayon::prelude::*;

use crate::agent::{Body, Label};
use crate::navigation::Spot;
use crate::parallel::CHUNK;

/// The most moments that are kept of a second. At a higher tick rate the nearest stands in for a tick.
const MOST_MOMENTS: f64 = 60.0;

/// Where one body stood.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    /// From its moment's origin.
    pub offset: Vec2,
    pub level: i32,
}

/// The bodies at the end of one tick.
pub(crate) struct Moment {
    pub tick: u64,
    pub origin: DVec2,
    /// Ascending. Moments share them until someone spawns or leaves.
    pub serials: Arc<[u64]>,
    pub poses: Box<[Pose]>,
}

impl Moment {
    /// Where each of a roster stood. It ends before those who had not been spawned.
    pub fn poses_of(&self, labels: &[Label]) -> impl Iterator<Item = Pose> {
        let mut then = self.serials.iter().zip(&self.poses);
        labels.iter().map_while(move |label| Some(*then.find(|(serial, _)| **serial == label.serial)?.1))
    }

    pub fn spot(&self, pose: Pose) -> Spot {
        Spot { point: self.origin + pose.offset.as_dvec2(), level: pose.level }
    }
}

/// Oldest first. Clones share the moments.
#[derive(Clone, Default)]
pub(crate) struct History(pub VecDeque<Arc<Moment>>);

impl History {
    /// Notes where the bodies stand at `tick`, and forgets what is over a second old.
    pub fn record(&mut self, tick: u64, tick_rate: f64, labels: &[Label], bodies: &[Body]) {
        let stride = (tick_rate / MOST_MOMENTS).ceil() as u64;
        if !tick.is_multiple_of(stride) {
            return;
        }
        while self.0.front().is_some_and(|oldest| oldest.tick + stride + depth(tick_rate) <= tick) {
            self.0.pop_front();
        }
        // Serials only grow, so the same count and the same last one make the same roster.
        let is_same = |serials: &&Arc<[u64]>| {
            serials.len() == labels.len() && serials.last() == labels.last().map(|label| &label.serial)
        };
        let serials = self.0.back().map(|last| &last.serials).filter(is_same).cloned();
        let serials = serials.unwrap_or_else(|| labels.iter().map(|label| label.serial).collect());
        let origin = bodies.first().map_or(DVec2::ZERO, |body| body.position);
        let poses = bodies.par_iter().with_min_len(8 * CHUNK);
        let poses = poses.map(|body| Pose { offset: (body.position - origin).as_vec2(), level: body.level });
        self.0.push_back(Moment { tick, origin, serials, poses: poses.collect() }.into());
    }

    /// The moment that is nearest to a tick.
    pub fn at(&self, tick: u64) -> Option<&Moment> {
        self.0.iter().map(|moment| &**moment).min_by_key(|moment| moment.tick.abs_diff(tick))
    }

    /// The bytes that it comes to hold for some agents.
    pub fn memory(agents: usize, tick_rate: f64) -> usize {
        (tick_rate.min(MOST_MOMENTS) as usize + 2) * (agents * size_of::<Pose>() + size_of::<Moment>())
    }
}

/// How many ticks back a shot may be aimed.
pub(crate) fn depth(tick_rate: f64) -> u64 {
    tick_rate.ceil() as u64
}
