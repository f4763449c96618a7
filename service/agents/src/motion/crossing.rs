//! An agent on a link.

use navgen::mesh::{Mesh, MeshLink};

use super::facing::turn_towards;
use crate::agent::Body;
use crate::navigation::{Navigation, Spot, nearest_place};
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

    /// Sets the body down at the nearer end.
    pub fn leave(&self, body: &mut Body, navigation: &Navigation) {
        let end = if self.progress() < 0.5 { self.from } else { self.to };
        (body.position, body.level) = (end.point, end.level);
        if let Some(mesh) = body.nav_profile.map(|nav_profile| navigation.navigator(nav_profile).mesh())
            && let Some(place) = nearest_place(mesh, end)
        {
            body.stand_at(place, mesh);
        }
    }
}
