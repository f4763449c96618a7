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
        let mut radii = self.prepared_radii();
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

#[cfg(test)]
mod tests {
    use glam::DVec2;
    use navd_api::{MapDocument, Shape};

    use super::*;
    use crate::search::Lead;
    use crate::{Cancel, Options};

    #[test]
    fn queries_learn_the_way_round_a_shut_door_and_agents_do_not() {
        let crate_at = |n: i32| {
            let (x, y) = (f64::from(n % 20 * 5 + n * 7 % 3), f64::from(n / 20 * 5 + n * 5 % 3));
            Shape::rect([x + 1.0, y + 1.0], [x + 2.5, y + 2.5])
        };
        let door = Shape::rect([49.7, 0.0], [50.3, 95.0]).named("door");
        let (walkable, obstacles) = (vec![Shape::rect([0.0; 2], [100.0; 2])], (0..400).map(crate_at).chain([door]));
        let map = MapDocument { walkable, obstacles: obstacles.collect(), ..MapDocument::default() };
        let data = NavData::new(map, Options::default()).unwrap();
        let navigator = data.navigator(&Profile::default()).unwrap();
        let fitted = data.roadmap(&navigator, (0, false)).unwrap().unwrap();
        let search = |ends: [DVec2; 2], lead: Option<&Lead>| {
            let (ends, mut work) = (ends.map(|end| navigator.mesh().locate(end, 0).unwrap()), 0);
            (fitted.route(ends, lead, 1.0, &mut work, &Cancel::default()).unwrap().cost, work)
        };
        let (across, lead) = ([45.5, 55.5].map(|x| DVec2::new(x, 10.5)), Some(&Lead::default()));
        let (cost, work) = search(across, None);
        assert_eq!(search(across, lead), (cost, work));
        let learnt = (0..2000).map(|_| search(across, lead).1).find(|&later| later != work).unwrap();
        assert!(learnt < work / 2, "{learnt} steps after {work}");
        assert_eq!(search(across, None), (cost, work));

        let between_crates = |n: i32| DVec2::new(f64::from(n % 20), f64::from(n / 20 % 20)) * 5.0 + 0.5;
        for ends in (0..400).map(|n| [n, n * 37 + 11].map(between_crates)) {
            assert!((search(ends, lead).0 - search(ends, None).0).abs() < 1e-9, "{ends:?}");
        }
    }
}
