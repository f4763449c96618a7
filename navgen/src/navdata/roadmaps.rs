//! Which roadmap serves a navigator: that of the bare map, fitted to this world.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::cache::Cache;
use super::{Footprint, NavData, Navigator, Profile};
use crate::search::roadmap::{Fitted, Roadmap};
use crate::{ErrorKind, Result};

/// A baked radius as bits, and whether costs go by time. Only the map's own costs have a roadmap.
pub(super) type RoadmapKey = (u64, bool);

/// The roadmaps of one bare map, which all the worlds that have it share.
pub(super) struct Roadmaps {
    built: Cache,
    /// Held during a build. A roadmap that the cache has dropped lives on while navigators use it.
    in_use: Mutex<Vec<(RoadmapKey, Weak<Roadmap>)>>,
}

/// What a build or a fitting came to.
struct Outcome<T>(Option<Arc<T>>);

impl Footprint for Outcome<Roadmap> {
    fn bytes(&self) -> usize {
        self.0.as_ref().map_or(0, |roadmap| roadmap.memory())
    }
}

impl Footprint for Outcome<Fitted> {
    /// It grows with use, so it is measured when that is asked for.
    fn bytes(&self) -> usize {
        0
    }
}

impl Roadmaps {
    pub fn new(cache_bytes: usize) -> Arc<Self> {
        Arc::new(Self { built: Cache::new(cache_bytes), in_use: Mutex::default() })
    }
}

impl NavData {
    /// Builds the roadmaps for radius 0 and for the map's `radii`.
    pub fn build_roadmaps(&self) -> Result<()> {
        let mut radii = [0.0].into_iter().chain(self.settings().header.radii.iter().copied());
        radii.try_for_each(|radius| self.navigator(&Profile { radius, ..Profile::default() })?.with_roadmap().map(drop))
    }

    pub fn shares_roadmaps_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.state.roadmaps, &other.state.roadmaps)
    }

    /// A navigator's roadmap, if it is built by now.
    pub(super) fn ready_roadmap(&self, navigator: &Navigator, key: RoadmapKey) -> Option<Arc<Fitted>> {
        let fit = || self.fit(navigator, key, &*self.state.roadmaps.built.get(key)?).ok();
        self.state.cache.get::<Outcome<Fitted>>(key).or_else(fit)?.0.clone()
    }

    /// A navigator's roadmap, if one suits it. Whoever else wants the same waits rather than building it too.
    pub(super) fn roadmap(&self, navigator: &Navigator, key: RoadmapKey) -> Result<Option<Arc<Fitted>>> {
        if !Roadmap::suits(navigator.mesh()) {
            return Ok(None);
        }
        let Roadmaps { built, in_use } = &*self.state.roadmaps;
        let build = || -> Result<_> {
            let mut in_use = in_use.lock().unwrap_or_else(PoisonError::into_inner);
            let living = || in_use.iter().filter(|entry| entry.0 == key).find_map(|entry| entry.1.upgrade());
            if let Some(outcome) = built.get(key).or_else(|| Some(Arc::new(Outcome(Some(living()?))))) {
                return Ok(outcome);
            }
            let outcome = self.build_roadmap(key)?;
            in_use.retain(|entry| entry.1.strong_count() > 0);
            in_use.extend(outcome.0.as_ref().map(|roadmap| (key, Arc::downgrade(roadmap))));
            Ok(outcome)
        };
        let outcome = built.get(key).map_or_else(build, Ok)?;
        Ok(self.fit(navigator, key, &outcome)?.0.clone())
    }

    fn build_roadmap(&self, key @ (radius, by_time): RoadmapKey) -> Result<Arc<Outcome<Roadmap>>> {
        let bare = self.source().stripping().map_or_else(|| Ok(self.clone()), |edit| self.supposing(&edit));
        let profile = Profile { radius: f64::from_bits(radius), by_time, ..Profile::default() };
        let roadmap = match bare.and_then(|bare| bare.navigator(&profile)) {
            Ok(navigator) => Roadmap::build(navigator.terrain().lasting(), &self.cancel)?,
            Err(error) if error.kind == ErrorKind::Cancelled => return Err(error),
            Err(_) => None,
        };
        self.check_cancelled()?;
        let outcome = Arc::new(Outcome(roadmap.map(Arc::new)));
        self.state.roadmaps.built.insert(key, outcome.clone());
        Ok(outcome)
    }

    fn fit(&self, navigator: &Navigator, key: RoadmapKey, built: &Outcome<Roadmap>) -> Result<Arc<Outcome<Fitted>>> {
        self.cached(key, || {
            let (mesh, layout) = (navigator.mesh(), &self.source().layout);
            let reach = (mesh.bake.config.margin(layout) + layout.joins.reach) * layout.frame.step;
            let obstacles =
                self.source().named_obstacles().map(|(bounds, is_enabled)| (bounds.grown(reach), is_enabled));
            let roadmap = built.0.clone().filter(|_| Roadmap::suits(mesh));
            let fitted = roadmap.and_then(|roadmap| Fitted::new(roadmap, navigator.terrain().lasting(), obstacles));
            Ok(Outcome(fitted.map(Arc::new)))
        })
    }

    pub(super) fn roadmap_memory(&self) -> usize {
        let (roadmaps, fitted) = (&self.state.roadmaps, self.state.cache.all::<Outcome<Fitted>>());
        roadmaps.built.bytes() / Arc::strong_count(roadmaps)
            + fitted.iter().flat_map(|outcome| &outcome.0).map(|fitted| fitted.memory()).sum::<usize>()
    }
}
