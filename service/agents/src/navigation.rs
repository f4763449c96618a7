//! The session's world, and the ways in which its agents move through it.

use std::sync::Arc;

use glam::DVec2;
use navd_api::MapEdit;
use navgen::mesh::{Mesh, Place, PolygonId};
use navgen::sight::Solids;
use navgen::{Error, Navigator, Profile, Result, World};

use crate::breakables::Breakables;
use crate::triggers::Triggers;

/// The most combinations of radius, costs and avoided types in use at once, as each holds a view of the mesh.
const MOST_PROFILES: usize = 1_024;

/// After an edit that needs new roadmaps, agents first search without them for so many steps for each polygon. That is a
/// few times what building them takes, so a map that keeps changing never waits for them.
const RENT_PER_POLYGON: u64 = 4_000;

/// A point on a level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spot {
    pub point: DVec2,
    pub level: i32,
}

impl Spot {
    pub fn of(place: Place, mesh: &Mesh) -> Self {
        Self { point: place.point, level: mesh.level(place.polygon) }
    }
}

/// Names a navigation profile: a radius, costs and avoided types.
///
/// The numbering depends on a session's history, so no result may depend on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NavProfileId(u16);

/// A world with all that a tick needs of it already baked, so that a tick cannot fail.
#[derive(Clone)]
pub(crate) struct Navigation {
    pub world: World,
    /// The length of a metre.
    pub meter: f64,
    /// No two free points are further apart than this.
    pub extent: f64,
    /// Free space for a line of sight.
    pub sight: Arc<Mesh>,
    /// What blocks sight instead, among meshes.
    pub solids: Option<Arc<Solids>>,
    /// Free space for a blow, which a fence stops too.
    pub touch: Arc<Mesh>,
    /// How something of no size moves.
    pub unhindered: Navigator,
    pub triggers: Arc<Triggers>,
    /// Whether any link has a capacity.
    pub has_limited_links: bool,
    pub breakables: Breakables,
    /// The world with those of them that stand disabled, if any does.
    breached: Option<World>,
    has_speeds: bool,
    /// The search steps that are left to take until roadmaps are used.
    pub rent: u64,
    profiles: Vec<Option<NavProfile>>,
}

/// A profile, and its navigators.
#[derive(Clone)]
struct NavProfile {
    profile: Profile,
    navigator: Navigator,
    breached: Option<Navigator>,
}

impl Navigation {
    pub fn new(world: World) -> Result<Self> {
        let unhindered = world.navigator(&Profile::default())?;
        let touch = unhindered.mesh().clone();
        let bounds = touch.bounds();
        let extent = (bounds.max - bounds.min).max(DVec2::ZERO).length();
        let (meter, sight, solids) = (world.units_per_meter(), world.sight()?, world.solids()?);
        let triggers = Triggers::new(&world)?.into();
        let has_limited_links = world.links().any(|link| link.capacity.is_some());
        let breakables = Breakables::new(&world)?;
        let disable: Vec<_> = breakables.standing().map(|(id, _)| id.to_string()).collect();
        let breached =
            (!disable.is_empty()).then(|| world.edit(&MapEdit { disable, ..MapEdit::default() })).transpose()?;
        Ok(Self {
            breakables,
            breached,
            meter,
            extent,
            sight,
            solids,
            touch,
            unhindered,
            triggers,
            has_limited_links,
            has_speeds: !world.speeds().is_empty(),
            rent: 0,
            profiles: Vec::new(),
            world,
        })
    }

    /// The same profiles and damage in the world that an edit has made.
    pub fn moved_to(&self, world: World, edit: &MapEdit) -> Result<Self> {
        let mut moved = Self::new(world)?;
        moved.rent = match moved.world.shares_roadmaps_with(&self.world) {
            true => self.rent,
            false => RENT_PER_POLYGON * moved.touch.polygons().count() as u64,
        };
        let bake =
            |slot: &Option<NavProfile>| slot.as_ref().map(|old| moved.bake_profile(old.profile.clone())).transpose();
        moved.profiles = self.profiles.iter().map(bake).collect::<Result<_>>()?;
        moved.breakables.damaged.clone_from(&self.breakables.damaged);
        moved.breakables.mend(edit);
        Ok(moved)
    }

    fn bake_profile(&self, profile: Profile) -> Result<NavProfile> {
        let navigator = self.world.navigator(&profile)?;
        let navigator = if self.rent == 0 { navigator.with_roadmap()? } else { navigator };
        let breached = self.breached.as_ref().map(|world| world.navigator(&profile)).transpose()?;
        Ok(NavProfile { profile, navigator, breached })
    }

    /// Counts the steps of a tick's searches, and builds the roadmaps once those have paid for them.
    pub fn pay_rent(&mut self, work: u64) {
        let was_due = self.rent > 0;
        self.rent = self.rent.saturating_sub(work);
        for baked in self.profiles.iter_mut().flatten().filter(|_| was_due && self.rent == 0) {
            // Only the memory budget can refuse, and then the host throws the simulation away.
            baked.navigator = baked.navigator.clone().with_roadmap().unwrap_or_else(|_| baked.navigator.clone());
        }
    }

    pub fn navigator(&self, id: NavProfileId) -> &Navigator {
        &self.profiles[usize::from(id.0)].as_ref().expect("a profile in use is never dropped").navigator
    }

    /// The same with all that can be broken out of the way, if anything can. Its polygons have the same ids.
    pub fn breached(&self, id: NavProfileId) -> Option<&Navigator> {
        self.profiles[usize::from(id.0)].as_ref()?.breached.as_ref()
    }

    /// Whether any obstacle with health stands.
    pub fn has_breakables(&self) -> bool {
        self.breached.is_some()
    }

    /// What the ground under a body multiplies its speed by.
    #[inline]
    pub fn speed_factor(&self, nav_profile: NavProfileId, polygon: PolygonId) -> f64 {
        let area_type = || self.navigator(nav_profile).mesh().area_type(polygon);
        if self.has_speeds {
            area_type().and_then(|name| self.world.speeds().get(name)).map_or(1.0, |&it| it)
        } else {
            1.0
        }
    }

    /// The id of a profile, if it is known.
    pub fn find_profile(&self, profile: &Profile) -> Option<NavProfileId> {
        let same = |known: &Profile| {
            known.radius == profile.radius && known.costs == profile.costs && known.avoid == profile.avoid
        };
        let index = self.profiles.iter().position(|slot| slot.as_ref().is_some_and(|known| same(&known.profile)))?;
        Some(NavProfileId(index as u16))
    }

    /// Whether the limits allow one more profile.
    pub fn check_room_for(&self, profile: &Profile) -> Result<()> {
        let mut radii: Vec<_> = self.profiles.iter().flatten().map(|known| known.profile.radius).collect();
        if radii.len() >= MOST_PROFILES {
            return Err(Error::limit(
                "/costs",
                "one more mix of `radius`, `costs` and `avoid`",
                "gaits",
                MOST_PROFILES,
            ));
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

    /// Adds a profile, which may bake a mesh.
    pub fn add_profile(&mut self, profile: Profile) -> Result<NavProfileId> {
        let baked = self.bake_profile(profile)?;
        let index = self.profiles.iter().position(Option::is_none).unwrap_or_else(|| {
            self.profiles.push(None);
            self.profiles.len() - 1
        });
        self.profiles[index] = Some(baked);
        Ok(NavProfileId(index as u16))
    }

    /// Drops every profile but these.
    pub fn keep_profiles(&mut self, used: impl Iterator<Item = NavProfileId>) {
        let mut keep = vec![false; self.profiles.len()];
        used.for_each(|id| keep[usize::from(id.0)] = true);
        self.profiles.iter_mut().zip(keep).filter(|(_, keep)| !keep).for_each(|(slot, _)| *slot = None);
    }
}

/// The free place at a spot, or else the nearest on its level or across its joins, however far.
pub(crate) fn nearest_place(mesh: &Mesh, spot: Spot) -> Option<Place> {
    mesh.locate(spot.point, spot.level).or_else(|| mesh.nearest(spot.point, spot.level, f64::INFINITY))
}
