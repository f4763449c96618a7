//! What others can tell of an agent.

use glam::DVec2;
use navgen::mesh::{Place, PolygonId};
use serde::{Deserialize, Serialize};

use super::Traits;
use crate::crowd::Jostle;
use crate::digest::Digest;
use crate::terrain::{Gait, Spot};

/// An agent's physical state. The skipped fields follow from its label, its traits and the map.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Body {
    pub position: DVec2,
    pub velocity: DVec2,
    /// Of length 1.
    pub facing: DVec2,
    pub level: i32,
    pub health: f64,
    pub jostle: Jostle,
    #[serde(skip)]
    pub radius: f64,
    /// A hash of its id, which keys its random numbers and breaks ties.
    #[serde(skip)]
    pub key: u64,
    /// A hash of its team's name.
    #[serde(skip)]
    pub team: u64,
    /// None for an agent that the client places.
    #[serde(skip)]
    pub gait: Option<Gait>,
    /// The polygon that it stands in. None for the client's agents, on a link, and where an edit left it no floor.
    #[serde(skip)]
    pub footing: Option<PolygonId>,
}

impl Body {
    /// Fills in what follows from the agent's id and traits.
    pub fn assume(&mut self, id: &str, traits: &Traits, gait: Option<Gait>) {
        self.key = Digest::of(id).hash();
        self.team = Digest::of(&traits.team).hash();
        self.radius = traits.radius;
        self.gait = gait;
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    pub fn spot(&self) -> Spot {
        Spot { point: self.position, level: self.level }
    }

    pub fn place(&self) -> Option<Place> {
        self.footing.map(|polygon| Place { point: self.position, polygon })
    }

    pub fn stand_at(&mut self, place: Place) {
        (self.position, self.footing) = (place.point, Some(place.polygon));
    }

    /// The distance between centres at which two bodies count as touching.
    pub fn touching_distance(&self, other: &Self) -> f64 {
        1.1 * (self.radius + other.radius)
    }

    /// Whether `offset` lies in the cone about its facing whose half angle has this cosine.
    pub fn faces(&self, offset: DVec2, half_angle_cosine: f64) -> bool {
        half_angle_cosine <= -1.0 || self.facing.dot(offset) >= (half_angle_cosine - 1e-12) * offset.length()
    }
}
