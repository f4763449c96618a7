//! An agent on a link.

use navd_api::Link;
use navgen::mesh::{Mesh, MeshLink};

use super::effort::turn_towards;
use crate::agent::Body;
use crate::digest::Digest;
use crate::navigation::{Navigation, Spot};
use crate::timestep::{Timestep, has_run};

/// Keeps the duration finite for an agent that can hardly move.
const LONGEST_CROSSING: f64 = 1e12;

/// A link being crossed. It holds its own ends, so an edit that removes the link does not strand the agent.
#[derive(Clone, Debug)]
pub(crate) struct Crossing {
    pub id: Option<String>,
    pub from: Spot,
    pub to: Spot,
    pub elapsed: f64,
    pub duration: f64,
    /// See [`link_key`].
    pub link: u32,
}

impl Crossing {
    pub fn new(link: &MeshLink, mesh: &Mesh, body: &Body, speed: f64) -> Self {
        let by_length = || (link.from.point.distance(link.to.point) / speed).min(LONGEST_CROSSING);
        Self {
            id: link.link.id.clone(),
            from: body.spot(),
            to: Spot::of(link.to, mesh),
            elapsed: 0.0,
            duration: link.link.duration.unwrap_or_else(by_length).min(LONGEST_CROSSING),
            link: link_key(&link.link),
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f64 {
        if has_run(self.elapsed, self.duration) { 1.0 } else { (self.elapsed / self.duration).max(0.0) }
    }

    /// The height on the straight line between its ends, on a map with heights.
    pub fn height(&self, navigation: &Navigation) -> Option<f64> {
        let (from, to) = (navigation.height(self.from)?, navigation.height(self.to)?);
        Some(from + (to - from) * self.progress())
    }

    /// Carries the body on, and tells whether it is across.
    pub fn advance(&mut self, body: &mut Body, navigation: &Navigation, timestep: Timestep) -> bool {
        self.elapsed += timestep.dt;
        let position = self.from.point.lerp(self.to.point, self.progress());
        if navigation.touch.has_joins() {
            body.level = navigation.floor_ahead(body.spot(), position, 0.0).map_or(body.level, |spot| spot.level);
        }
        (body.velocity, body.position) = ((position - body.position) * timestep.rate, position);
        body.facing = turn_towards(body.facing, self.to.point - self.from.point, timestep.dt);
        self.progress() >= 1.0
    }
}

/// The same for both directions of a link, in every mesh, and after any edit that leaves its id or else its ends.
pub(super) fn link_key(link: &Link) -> u32 {
    let ends = (link.from, link.from_level, link.from_height, link.to, link.to_level, link.to_height);
    link.id.as_ref().map_or_else(|| Digest::of(&ends), Digest::of).hash() as u32
}
