//! Finds where to run and where to hide, by a survey of a bounded number of polygons about the agent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use navgen::Navigator;
use navgen::mesh::{Place, PolygonId};
use rustc_hash::FxHashSet;

use crate::agent::Body;
use crate::line_of_sight::{can_see, first_wall};
use crate::navigation::{Navigation, Spot};

/// The most polygons that a survey enters.
const MOST_POLYGONS: usize = 192;
/// The most places whose lines of sight are tested.
const MOST_LOOKS: usize = 384;
/// What it costs to come one unit nearer to the threat on the way, in units of distance.
const DREAD: f64 = 2.0;
/// The radii to each side of its centre that must be out of sight: to count as hidden, and to count as cover.
const HALF_BODY: f64 = 0.5;
const WHOLE_BODY: f64 = 0.95;

/// The ground as one agent can walk it.
pub(crate) struct Ground<'a> {
    pub navigation: &'a Navigation,
    pub navigator: &'a Navigator,
    pub body: &'a Body,
    pub start: Place,
}

/// A way from the agent to a point.
#[derive(Clone, Copy)]
struct Way {
    end: DVec2,
    /// The last polygon that the survey entered on the way.
    polygon: PolygonId,
    length: f64,
    /// How near to the threat it passes.
    closest: f64,
}

impl Ground<'_> {
    /// The place within a walk of `range` that is furthest from the threat without leading past it, if any is better
    /// than here.
    pub fn escape(&self, threat: DVec2, range: f64) -> Option<DVec2> {
        let (here, mut ways) = (self.way_here(threat), self.survey(threat, range));
        // A large polygon has no corner in the best direction.
        let away = (here.end - threat).normalize_or(self.body.facing);
        let far = here.end + away * range;
        ways.push(here.on_to(first_wall(self.navigator.mesh(), self.start, far).map_or(far, |hit| hit.point), threat));
        let gain = |way: &Way| way.end.distance(threat) - here.closest - DREAD * (here.closest - way.closest);
        let best = ways.into_iter().max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        (gain(&best) > (0.5 * self.navigation.meter).min(0.5 * range)).then_some(best.end)
    }

    /// The nearest place within a walk of `range` that the threat cannot see.
    pub fn cover(&self, threat: Spot, range: f64) -> Option<DVec2> {
        let mut ways = self.survey(threat.point, range);
        let cost = |way: &Way| way.length - DREAD * way.closest;
        ways.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let places = ways.into_iter().take(MOST_LOOKS).map(|way| Place { point: way.end, polygon: way.polygon });
        self.first_cover(places, Some(threat))
    }

    /// The nearest waypoint with this tag within `range` that the agent can reach and the threat cannot see.
    pub fn waypoint(&self, tag: &str, threat: Option<Spot>, range: f64) -> Option<DVec2> {
        let (world, level, here) = (&self.navigation.world, self.body.level, self.start.point);
        let tagged = world.waypoints().filter(|it| it.level == level && it.tags.iter().any(|own| own == tag));
        let points = tagged.filter_map(|waypoint| world.to_plane(waypoint.position, "").ok());
        let mut near: Vec<_> = points.filter(|point| point.distance(here) <= range).collect();
        near.sort_by(|a, b| a.distance(here).total_cmp(&b.distance(here)).then(a.x.total_cmp(&b.x)));
        let places = near
            .into_iter()
            .take(MOST_LOOKS)
            .filter_map(|it| self.navigator.mesh().nearest(it, level, self.body.radius));
        self.first_cover(places, threat)
    }

    pub fn is_hidden(&self, threat: Spot) -> bool {
        !self.is_exposed(self.start.point, threat, HALF_BODY)
    }

    /// Whether the whole body would be hidden there, so that arriving a little off still leaves it so.
    pub fn hides(&self, point: DVec2, threat: Spot) -> bool {
        !self.is_exposed(point, threat, WHOLE_BODY)
    }

    /// The first of some places that the agent can reach, and that would hide its whole body.
    fn first_cover(&self, places: impl Iterator<Item = Place>, threat: Option<Spot>) -> Option<DVec2> {
        let is_seen = |place: Place| threat.is_some_and(|threat| !self.hides(place.point, threat));
        self.navigator.cover(self.start, places, |&place| place, is_seen).next().map(|place| place.point)
    }

    /// Whether the threat sees a point, or either of the two that lie this many radii to its sides.
    fn is_exposed(&self, point: DVec2, threat: Spot, radii: f64) -> bool {
        let side = (point - threat.point).normalize_or_zero().perp() * radii * self.body.radius;
        // Looking from the point, which is in free space, serves for a threat that stands in a wall too.
        let is_seen =
            |point| can_see(self.navigation, Spot { point, level: self.body.level }, threat, self.navigation.meter);
        [point, point + side, point - side].into_iter().any(is_seen)
    }

    fn way_here(&self, threat: DVec2) -> Way {
        let Place { point, polygon } = self.start;
        Way { end: point, polygon, length: 0.0, closest: point.distance(threat) }
    }

    /// Ways of at most `range` to points about the rims of the nearest polygons.
    fn survey(&self, threat: DVec2, range: f64) -> Vec<Way> {
        let mut entries = vec![self.way_here(threat)];
        // Lengths are never negative, so their bits sort as they do. Ties go by age, as ids depend on past edits.
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let (mut entered, mut ways) = (FxHashSet::default(), Vec::new());
        while let Some(Reverse((_, entry))) = queue.pop().filter(|_| entered.len() < MOST_POLYGONS) {
            let way = entries[entry];
            if !entered.insert(way.polygon) {
                continue;
            }
            let edges = self.navigator.mesh().edges(way.polygon);
            let middle = edges.clone().map(|edge| edge.from).sum::<DVec2>() / edges.len() as f64;
            for edge in edges {
                for rim in [edge.from, edge.from.midpoint(edge.to)] {
                    let point = rim + ((middle - rim) / 2.0).clamp_length_max(self.body.radius);
                    ways.push(way.on_to(way.end + (point - way.end).clamp_length_max(range - way.length), threat));
                }
                let Some(next) = edge.twin.map(|twin| self.navigator.mesh().polygon_of(twin)) else { continue };
                let onward = way.on_to(nearest_on([edge.from, edge.to], way.end), threat);
                if onward.length < range && !entered.contains(&next) {
                    queue.push(Reverse((onward.length.to_bits(), entries.len())));
                    entries.push(Way { polygon: next, ..onward });
                }
            }
        }
        ways
    }
}

impl Way {
    fn on_to(self, end: DVec2, threat: DVec2) -> Self {
        let closest = self.closest.min(nearest_on([self.end, end], threat).distance(threat));
        Self { end, length: self.length + self.end.distance(end), closest, ..self }
    }
}

/// The point of a segment that is nearest to another.
fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
