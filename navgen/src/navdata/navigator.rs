//! One way of moving through a world: a radius, terrain costs and things to avoid.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::DVec2;

use super::roadmaps::RoadmapKey;
use super::{IndexEntry, NavData};
use crate::Result;
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};
use crate::search::Route;
use crate::search::polyanya;
use crate::search::refraction::{Via, tighten};
use crate::search::roadmap::Fitted;
use crate::search::{Lead, Method, WeightedMesh, clearance, weighted};
use crate::source::validate;

/// A navigator's own routes over terrain come from its roadmap from this share of the cost on at which a question's do.
const WALKERS_TRUST: f64 = 0.4;

/// Among more links than this, an index that does not know them can seldom vouch for a path.
const MANY_LINKS: usize = 8;

/// How something moves.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    /// The distance that it keeps from walls.
    pub radius: f64,
    /// Multipliers by area type, laid over the map's.
    pub costs: BTreeMap<String, f64>,
    /// Area and link types that it never uses.
    pub avoid: Vec<String>,
    /// Whether each multiplier is divided by the map's speed for its type, so that slow ground is dear.
    pub by_time: bool,
}

/// A world as one [`Profile`] meets it. Clones are cheap. Its answers never depend on whether an index is ready.
///
/// One that was taken from a [cancellable](crate::World::cancellable) handle finds no ways once that is cancelled.
#[derive(Clone)]
pub struct Navigator {
    data: NavData,
    terrain: WeightedMesh,
    /// `None` where its costs or what it avoids are not the map's own.
    roadmap_key: Option<RoadmapKey>,
    roadmap: Option<Arc<Fitted>>,
}

impl NavData {
    /// A navigator for a profile. The first one of a radius bakes it.
    pub fn navigator(&self, profile: &Profile) -> Result<Navigator> {
        validate::costs(&profile.costs)?;
        let mut costs = profile.costs.clone();
        for (area_type, speed) in self.state.source.speeds.iter().filter(|_| profile.by_time) {
            let cost = self.multiplier(area_type, &profile.costs) / speed;
            costs.insert(area_type.clone(), cost.clamp(validate::FACTORS.0, validate::FACTORS.1));
        }
        let navigator = self.navigator_for(profile.radius, &costs, &profile.avoid)?;
        let is_own = profile.costs.is_empty() && navigator.mesh().avoids().is_empty();
        Ok(Navigator {
            roadmap_key: is_own.then(|| (navigator.mesh().radius().to_bits(), !costs.is_empty())),
            ..navigator
        })
    }

    pub(crate) fn navigator_for(
        &self,
        radius: f64,
        costs: &BTreeMap<String, f64>,
        avoid: &[String],
    ) -> Result<Navigator> {
        validate::costs(costs)?;
        let mesh = self.mesh(self.baked_radius(radius)?, avoid)?;
        let in_use = || self.multipliers_in_use(costs, avoid);
        let multipliers = in_use().any(|multiplier| multiplier != 1.0).then(|| {
            let area_types = mesh.zone_faces().map(|face| face.area_type.as_deref());
            area_types.map(|area_type| area_type.map_or(1.0, |name| self.multiplier(name, costs))).collect()
        });
        let roadmap_key = (costs.is_empty() && mesh.avoids().is_empty()).then(|| (mesh.radius().to_bits(), false));
        let terrain = WeightedMesh::new(mesh, multipliers, in_use().fold(1.0, f64::min), self.cancel.clone());
        Ok(Navigator { data: self.clone(), terrain, roadmap_key, roadmap: None })
    }

    fn multiplier(&self, area_type: &str, costs: &BTreeMap<String, f64>) -> f64 {
        costs.get(area_type).or_else(|| self.state.source.costs.get(area_type)).copied().unwrap_or(1.0)
    }

    /// The multipliers of the area types that are on the map and not avoided.
    pub(super) fn multipliers_in_use(
        &self,
        costs: &BTreeMap<String, f64>,
        avoid: &[String],
    ) -> impl Iterator<Item = f64> {
        let area_types = self.state.source.census.area_types.keys().filter(|name| !avoid.contains(name));
        area_types.map(|name| self.multiplier(name, costs))
    }
}

impl Navigator {
    /// The same with a roadmap, which makes [`route`](Self::route) to one goal many times quicker. Only a map that is
    /// large enough has one, and only for its own costs with nothing avoided.
    ///
    /// The first call for a radius builds it, which takes a few times as long as a bake. It then serves all worlds that
    /// [share](crate::World::shares_roadmaps_with) it. Routes may differ from those without it where they tie, or on
    /// terrain, but depend on nothing but the map.
    pub fn with_roadmap(self) -> Result<Self> {
        let roadmap = self.roadmap_key.map(|key| self.data.roadmap(&self, key)).transpose()?.flatten();
        Ok(Self { roadmap, ..self })
    }

    /// Whether [`with_roadmap`](Self::with_roadmap) gave it one.
    pub fn has_roadmap(&self) -> bool {
        self.roadmap.is_some()
    }

    /// The free space, with shut doors and avoided areas as walls.
    #[inline]
    pub fn mesh(&self) -> &Arc<Mesh> {
        self.terrain.mesh()
    }

    #[inline]
    pub(crate) fn terrain(&self) -> &WeightedMesh {
        &self.terrain
    }

    /// The cost of a unit of length inside a polygon.
    #[inline]
    pub fn multiplier(&self, polygon: PolygonId) -> f64 {
        self.terrain.multiplier(polygon)
    }

    /// No multiplier is less than this, nor is it above 1.
    pub fn least_multiplier(&self) -> f64 {
        self.terrain.least_multiplier()
    }

    /// Whether every multiplier is 1.
    pub fn is_uniform(&self) -> bool {
        self.terrain.is_uniform()
    }

    /// The point itself if it is free, or else the nearest free one that is `within` that distance (by default about
    /// two radii). A point that is only too near a wall stays on its own side of it.
    #[inline]
    pub fn snap(&self, point: DVec2, level: i32, within: Option<f64>) -> Option<Place> {
        let state = &self.data.state;
        let within = within.unwrap_or_else(|| state.source.default_snap(self.mesh().radius()));
        self.mesh().snap(point, level, within, Some(&state.base))
    }

    /// The level that a body at this point and height stands on: a floor at its feet or up to 1.8 metres below, no
    /// further off in plan than [`snap`](Self::snap) would look.
    pub fn level_at(&self, point: DVec2, height: f64, within: Option<f64>) -> Option<i32> {
        self.level_of(point, 0, Some(height), within)
    }

    /// The level that a user means: the one given, unless a height is. Among meshes, level 0 means the lowest floor
    /// there.
    #[inline]
    pub fn level_of(&self, point: DVec2, level: i32, height: Option<f64>, within: Option<f64>) -> Option<i32> {
        self.site_of(point, level, height, within).map(|(_, level)| level)
    }

    /// That level, and the point to look for on it. That is the point given, unless it is just inside a wall whose top
    /// is on the same level.
    #[inline]
    pub fn site_of(&self, point: DVec2, level: i32, height: Option<f64>, within: Option<f64>) -> Option<(DVec2, i32)> {
        let source = self.data.source();
        source.site_of(point, level, height, within.unwrap_or_else(|| source.default_snap(self.mesh().radius())))
    }

    /// The cheapest way to any of the goals: the true shortest where costs are uniform.
    pub fn route(&self, from: Place, goals: &[Place]) -> Option<Route> {
        let mut work = 0;
        let by_roadmap = match (&self.roadmap, goals) {
            (Some(roadmap), &[to]) if self.mesh().reaches(from.polygon, to.polygon) => {
                roadmap.route([from, to], None, WALKERS_TRUST, &mut work, self.terrain.cancel())
            }
            _ => None,
        };
        let route = by_roadmap.or_else(|| self.cheapest(from, goals, None, |_| None).0)?;
        Some(Route { work: work + route.work, ..route })
    }

    /// The way that a roadmap gives, if one is built by now.
    pub(crate) fn by_ready_roadmap(&self, from: Place, to: Place, lead: &Lead) -> Option<Route> {
        self.data.ready_roadmap(self, self.roadmap_key?)?.route(
            [from, to],
            Some(lead),
            1.0,
            &mut 0,
            self.terrain.cancel(),
        )
    }

    /// The cheapest way from each start to one goal, as [`route`](Self::route) would give it.
    ///
    /// They share one search, whose work is divided among them, unless terrain costs or one-way links rule that out.
    pub fn routes_to(&self, starts: &[Place], goal: Place) -> Vec<Option<Route>> {
        let shared = || polyanya::routes_to(self.mesh(), starts, goal, self.terrain.cancel());
        let each = || starts.iter().map(|&start| self.route(start, &[goal])).collect();
        self.is_uniform().then(shared).flatten().unwrap_or_else(each)
    }

    /// Whether [`routes_to`](Self::routes_to) makes one search, and not one for each start.
    pub fn shares_searches(&self) -> bool {
        self.is_uniform() && polyanya::is_two_way(self.mesh())
    }

    /// The cheapest line through a corridor, with both its ends. The first of `portals` is an edge of the polygon of
    /// `from`, each next one an edge of the polygon beyond, and the last leads into that of `to`. Each comes with a
    /// guess at where it is crossed. The effort is added to `work`.
    pub fn tighten(&self, from: Place, portals: &[(EdgeId, DVec2)], to: Place, work: &mut u64) -> Vec<Place> {
        let steps = portals.iter().map(|&(edge, guess)| (Via::Edge(edge), guess)).chain([(Via::Goal(0), to.point)]);
        tighten(&self.terrain, from, steps, &[to], work).places().collect()
    }

    /// A route from `from`, moved so as to keep `clearance` from walls where there is room, and to the middle where there
    /// is not. It passes every obstacle on the same side.
    pub fn keep_clear(&self, from: Place, route: Route, clearance: f64) -> Route {
        clearance::keep_clear(&self.terrain, from, route, clearance - self.mesh().radius())
    }

    /// The cheapest way, and the search that gave it. `index` may know the way to one goal that is best on plain ground,
    /// and `by_roadmap` the one that is best at its costs.
    #[inline]
    pub(crate) fn cheapest(
        &self,
        from: Place,
        goals: &[Place],
        index: Option<&IndexEntry>,
        by_roadmap: impl Fn(&Lead) -> Option<Route>,
    ) -> (Option<Route>, Method) {
        let mut work = 0;
        // With no road about, a shortest way that meets no dear ground is also the cheapest.
        if self.least_multiplier() == 1.0 {
            let by_roadmap = |lead: Lead| Some((self.is_uniform().then(|| by_roadmap(&lead))??, Method::Roadmap));
            let by_index = || {
                let (index, &to) = index.zip(goals.first()).ok_or_else(Lead::default)?;
                Ok((index.shortest(self.mesh(), from, to)?, Method::Index))
            };
            let is_linked = self.mesh().links().len() > MANY_LINKS && !index.is_some_and(IndexEntry::knows_links);
            let found = match is_linked {
                true => by_roadmap(Lead::default()).or_else(|| by_index().ok()),
                false => by_index().map_or_else(by_roadmap, Some),
            };
            let (shortest, method) = match found {
                Some((route, method)) => (Some(route), method),
                None => (polyanya::find(self.mesh(), from, goals, self.terrain.cancel()), Method::Polyanya),
            };
            match shortest {
                Some(route) if !self.is_uniform() && !self.is_on_plain_ground(from, &route) => work = route.work,
                _ => return (shortest, method),
            }
        }
        if let Some(route) = by_roadmap(&Lead::default()) {
            return (Some(route), Method::Roadmap);
        }
        let route = weighted::find(&self.terrain, from, goals);
        (route.map(|route| Route { work: work + route.work, ..route }), Method::Weighted)
    }

    fn is_on_plain_ground(&self, mut place: Place, route: &Route) -> bool {
        route.stops.windows(2).all(|leg| {
            if let Some(link) = leg[0].link {
                place = self.mesh().links()[link as usize].to;
                return true;
            }
            if self.mesh().is_newel_at(place.point) {
                place =
                    self.mesh().locate(leg[1].point, leg[1].level).map_or(place, |to| self.mesh().facing(place, to));
            }
            let mut surcharge = 0.0;
            let ray = self.mesh().trace_ray(place, leg[1].point, |polygon, length| {
                surcharge += length * (self.multiplier(polygon) - 1.0);
            });
            place = ray.end;
            ray.normal.is_none() && surcharge <= self.mesh().tolerance()
        })
    }

    /// The least cost to each target, from one search. Where costs are not uniform it is close to the least.
    pub fn costs_from(&self, from: Place, targets: &[Place]) -> Vec<Option<f64>> {
        if self.is_uniform() {
            polyanya::costs(self.mesh(), from, targets, self.terrain.cancel())
        } else {
            weighted::costs(&self.terrain, from, targets)
        }
    }

    /// The place nearest to a point that can be reached from `from`: on that level or across its joins if any, else
    /// on the nearest level.
    pub fn nearest_reachable(&self, from: Place, point: DVec2, level: i32) -> Place {
        let mut levels = self.data.levels().to_vec();
        levels.sort_by_key(|other| other.abs_diff(level));
        levels.into_iter().find_map(|level| self.mesh().nearest_reachable(from.polygon, point, level)).unwrap_or(from)
    }

    /// Those of some candidates that are cover: their place can be reached from `from`, and is not seen.
    ///
    /// They keep their order, and each is tested only when it is asked for, so give the best first and take few.
    pub fn cover<T>(
        &self,
        from: Place,
        candidates: impl IntoIterator<Item = T>,
        place_of: impl Fn(&T) -> Place,
        mut is_seen: impl FnMut(Place) -> bool,
    ) -> impl Iterator<Item = T> {
        candidates.into_iter().filter(move |candidate| {
            let place = place_of(candidate);
            self.mesh().reaches(from.polygon, place.polygon) && !is_seen(place)
        })
    }

    /// The id of the first enabled obstacle on the way that needs the fewest removed, where they alone cut a point off.
    pub fn blocker(&self, from: Place, point: DVec2, level: i32) -> Option<String> {
        let goal =
            self.mesh().polygon_at(point, level, true).or_else(|| Some(self.snap(point, level, None)?.polygon))?;
        let doors = self.mesh().first_barrier(from.polygon, goal)?;
        doors.ids().find(|door| self.data.state.source.is_enabled(door)).map(|door| door.to_string())
    }
}
