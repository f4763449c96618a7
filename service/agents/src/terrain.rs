//! The session's world, and the ways in which its agents move through it.

use std::sync::Arc;

use glam::DVec2;
use navgen::mesh::Mesh;
use navgen::{Error, Navigator, Profile, Result, World};
use serde::{Deserialize, Serialize};

/// The most combinations of radius, costs and avoided types in use at once, as each holds a view of the mesh.
const MOST_GAITS: usize = 1_024;

/// A point on a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    pub point: DVec2,
    pub level: i32,
}

/// Names one way of moving. The numbering depends on a session's history, so no result may depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Gait(u16);

/// A world with all that a tick needs of it already baked, so that a tick cannot fail.
#[derive(Clone)]
pub(crate) struct Terrain {
    pub world: World,
    /// The length of a metre.
    pub meter: f64,
    /// No two free points are further apart than this.
    pub extent: f64,
    /// Free space for a line of sight.
    pub sight: Arc<Mesh>,
    /// Free space for a blow, which a fence stops too.
    pub touch: Arc<Mesh>,
    gaits: Vec<Option<(Profile, Navigator)>>,
}

impl Terrain {
    pub fn new(world: World) -> Result<Self> {
        let touch = world.navigator(&Profile::default())?.mesh().clone();
        let bounds = touch.bounds();
        let extent = (bounds.max - bounds.min).max(DVec2::ZERO).length();
        Ok(Self { meter: world.units_per_meter(), extent, sight: world.sight()?, touch, gaits: Vec::new(), world })
    }

    /// The same gaits in another world.
    pub fn moved_to(&self, world: World) -> Result<Self> {
        let mut moved = Self::new(world)?;
        moved.gaits = self.gaits.clone();
        for (profile, navigator) in moved.gaits.iter_mut().flatten() {
            *navigator = moved.world.navigator(profile)?;
        }
        Ok(moved)
    }

    pub fn navigator(&self, gait: Gait) -> &Navigator {
        let (_, navigator) = self.gaits[usize::from(gait.0)].as_ref().expect("a gait in use is never dropped");
        navigator
    }

    /// The gait for a profile, if it is known.
    pub fn find_gait(&self, profile: &Profile) -> Option<Gait> {
        let same = |known: &Profile| {
            known.radius == profile.radius && known.costs == profile.costs && known.avoid == profile.avoid
        };
        let index = self.gaits.iter().position(|slot| slot.as_ref().is_some_and(|(known, _)| same(known)))?;
        Some(Gait(index as u16))
    }

    /// Whether the limits allow one more gait.
    pub fn check_room_for(&self, profile: &Profile) -> Result<()> {
        let mut radii: Vec<_> = self.gaits.iter().flatten().map(|(known, _)| known.radius).collect();
        if radii.len() >= MOST_GAITS {
            return Err(Error::limit("/costs", "one more mix of `radius`, `costs` and `avoid`", "gaits", MOST_GAITS));
        }
        radii.push(profile.radius);
        radii.sort_by(f64::total_cmp);
        radii.dedup();
        let limit = self.world.limits().radii;
        if radii.len() > limit {
            return Err(Error::limit("/radius", format!("{} distinct radii", radii.len()), "radii", limit));
        }
        Ok(())
    }

    /// Adds a gait, which may bake a mesh.
    pub fn add_gait(&mut self, profile: Profile) -> Result<Gait> {
        let navigator = self.world.navigator(&profile)?;
        let index = self.gaits.iter().position(Option::is_none).unwrap_or_else(|| {
            self.gaits.push(None);
            self.gaits.len() - 1
        });
        self.gaits[index] = Some((profile, navigator));
        Ok(Gait(index as u16))
    }

    /// Drops every gait but these.
    pub fn keep_gaits(&mut self, used: impl Iterator<Item = Gait>) {
        let mut keep = vec![false; self.gaits.len()];
        used.for_each(|gait| keep[usize::from(gait.0)] = true);
        self.gaits.iter_mut().zip(keep).filter(|(_, keep)| !keep).for_each(|(slot, _)| *slot = None);
    }
}

/// Whether a straight line between two points on a level stays in a mesh. An end that lies in a wall, as a client's
/// agent may, counts from the nearest free point within `leeway`.
pub(crate) fn is_clear(mesh: &Mesh, level: i32, from: DVec2, to: DVec2, leeway: f64) -> bool {
    let Some(start) = mesh.locate(from, level).or_else(|| mesh.nearest(from, level, leeway)) else { return false };
    let ray = mesh.raycast(start, to);
    ray.normal.is_none() || (ray.end.point.distance(to) <= leeway && mesh.locate(to, level).is_none())
}
