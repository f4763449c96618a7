//! What others can tell of an agent.

use glam::DVec2;
use navgen::mesh::{Mesh, Place, PolygonId};

use super::contact_state::ContactState;
use super::settings::Settings;
use crate::digest::Digest;
use crate::line_of_sight::Eye;
use crate::navigation::{NavProfileId, Navigation, Spot, nearest_place};
use crate::sides::{Alliances, Side};

/// An agent's physical state. The fields from `radius` on follow from its label, its settings and the map.
#[derive(Clone, Debug, Default)]
pub(crate) struct Body {
    pub position: DVec2,
    pub velocity: DVec2,
    /// Of length 1.
    pub facing: DVec2,
    pub level: i32,
    pub health: f64,
    pub contact_state: ContactState,
    pub radius: f64,
    /// Above its feet.
    pub eye_height: f64,
    /// A hash of its id, which keys its random numbers and breaks ties.
    pub key: u64,
    pub side: Side,
    /// Whether its `clearance` is more than its radius.
    pub keeps_clear: bool,
    /// None for an agent that the client places.
    pub nav_profile: Option<NavProfileId>,
    /// The polygon that it stands in. None for the client's agents, on a link, and where an edit left it no floor.
    pub polygon: Option<PolygonId>,
}

impl Body {
    /// Fills in what follows from the agent's id and settings.
    pub fn assume(&mut self, id: &str, settings: &Settings, alliances: &Alliances, nav_profile: Option<NavProfileId>) {
        self.key = Digest::of(id).hash();
        self.side = alliances.side_of(&settings.team);
        self.radius = settings.radius;
        self.keeps_clear = settings.clearance > settings.radius;
        self.eye_height = settings.senses.eye_height;
        self.nav_profile = nav_profile;
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0.0
    }

    /// Whether it died on a link, and so lies on no floor.
    pub fn is_dead_in_the_air(&self) -> bool {
        !self.is_alive() && self.polygon.is_none()
    }

    pub fn spot(&self) -> Spot {
        Spot { point: self.position, level: self.level }
    }

    pub fn eye(&self) -> Eye {
        Eye { spot: self.spot(), height: self.eye_height }
    }

    pub fn place(&self) -> Option<Place> {
        self.polygon.map(|polygon| Place { point: self.position, polygon })
    }

    pub fn stand_at(&mut self, place: Place, mesh: &Mesh) {
        (self.position, self.polygon, self.level) = (place.point, Some(place.polygon), mesh.level(place.polygon));
    }

    /// Stands it on the free place that is nearest to a spot, unless the client places it.
    pub fn set_down(&mut self, spot: Spot, navigation: &Navigation) {
        (self.position, self.level) = (spot.point, spot.level);
        if let Some(mesh) = self.nav_profile.map(|nav_profile| navigation.navigator(nav_profile).mesh())
            && let Some(place) = nearest_place(mesh, spot)
        {
            self.stand_at(place, mesh);
        }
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
