//! Finds where to run and where to hide, by a survey of a bounded number of polygons about the agent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, DVec3};
use navgen::Navigator;
use navgen::mesh::{Place, PolygonId};
use navgen::sight::EYE_HEIGHT;
use rustc_hash::FxHashSet;

use crate::agent::Body;
use crate::floors::Floor;
use crate::line_of_sight::{Eye, can_see, walk_towards};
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
    /// At the ground's height, or at 0 on a map with no heights.
    end: DVec3,
    /// The last polygon that the survey entered on the way.
    polygon: PolygonId,
    length: f64,
    /// How near to the threat it passes.
    closest: f64,
}

impl Ground<'_> {
    /// The place within a walk of `range` that is furthest from the threat without leading past it, if any is better
    /// than here.
    pub fn escape(&self, threat: Spot, range: f64) -> Option<Spot> {
        let threat = self.navigation.in_space(threat);
        let (here, mut ways) = (self.way_here(threat), self.survey(threat, range));
        // A large polygon has no corner in the best direction.
        let away = (here.end - threat).truncate().normalize_or(self.body.facing);
        let far = walk_towards(self.navigator.mesh(), self.start, self.start.point + away * range);
        ways.push(self.extend(Way { polygon: far.polygon, ..here }, far.point, threat));
        let gain = |way: &Way| way.end.distance(threat) - here.closest - DREAD * (here.closest - way.closest);
        let best = ways.into_iter().max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        (gain(&best) > (0.5 * self.navigation.meter).min(0.5 * range)).then(|| self.spot(best.place()))
    }

    /// The nearest place within a walk of `range` that the threat cannot see.
    pub fn cover(&self, threat: Spot, range: f64) -> Option<Spot> {
        let mut ways = self.survey(self.navigation.in_space(threat), range);
        let cost = |way: &Way| way.length - DREAD * way.closest;
        ways.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        self.first_cover(ways.into_iter().take(MOST_LOOKS).map(Way::place), Some(threat))
    }

    /// The nearest waypoint with this tag within `range` that the agent can reach and the threat cannot see.
    pub fn waypoint(&self, tag: &str, threat: Option<Spot>, range: f64) -> Option<Spot> {
        let (navigation, here) = (self.navigation, self.body.spot());
        let tagged = navigation.world.waypoints().filter(|it| it.tags.iter().any(|own| own == tag));
        let spots = tagged.filter_map(|it| {
            let point =
                navigation.world.to_plane(it.position, "").ok().filter(|it| it.distance(here.point) <= range)?;
            Floor::of(it.level, it.height).spot_at(point, self.navigator)
        });
        let on_floor = spots.filter(|&spot| navigation.share_floor_within(here, spot, range));
        let mut near: Vec<_> = on_floor.map(|spot| (navigation.distance(here, spot), spot)).collect();
        near.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.point.x.total_cmp(&b.1.point.x)));
        let places = near
            .into_iter()
            .take(MOST_LOOKS)
            .filter_map(|(_, it)| self.navigator.mesh().nearest(it.point, it.level, self.body.radius));
        self.first_cover(places, threat)
    }

    pub fn is_hidden(&self, threat: Spot) -> bool {
        !self.is_exposed(self.body.spot(), threat, HALF_BODY)
    }

    /// Whether the whole body would be hidden there, so that arriving a little off still leaves it so.
    pub fn hides(&self, spot: Spot, threat: Spot) -> bool {
        !self.is_exposed(spot, threat, WHOLE_BODY)
    }

    /// The first of some places that the agent can reach, and that would hide its whole body.
    fn first_cover(&self, places: impl Iterator<Item = Place>, threat: Option<Spot>) -> Option<Spot> {
        let is_seen = |place: Place| threat.is_some_and(|threat| !self.hides(self.spot(place), threat));
        self.navigator.cover(self.start, places, |&place| place, is_seen).next().map(|place| self.spot(place))
    }

    /// Whether the threat sees a spot, or either of the two that lie this many radii to its sides.
    fn is_exposed(&self, spot: Spot, threat: Spot, radii: f64) -> bool {
        let side = (spot.point - threat.point).normalize_or_zero().perp() * radii * self.body.radius;
        // Looking from the spot, which is in free space, serves for a threat that stands in a wall too.
        let (meter, own) = (self.navigation.meter, self.body.eye());
        let is_seen = |spot| {
            can_see(self.navigation, Eye { spot, ..own }, Eye { spot: threat, height: EYE_HEIGHT * meter }, meter)
        };
        let beside = |point| self.navigation.follow_floor(spot, point);
        is_seen(spot) || [spot.point + side, spot.point - side].into_iter().map(beside).any(is_seen)
    }

    fn spot(&self, place: Place) -> Spot {
        Spot::of(place, self.navigator.mesh())
    }

    fn way_here(&self, threat: DVec3) -> Way {
        let end = self.navigation.in_space(self.body.spot());
        Way { end, polygon: self.start.polygon, length: 0.0, closest: end.distance(threat) }
    }

    /// A way, carried on to a point of its last polygon.
    fn extend(&self, way: Way, point: DVec2, threat: DVec3) -> Way {
        let end = self.navigation.in_space(self.spot(Place { point, polygon: way.polygon }));
        let closest = way.closest.min(nearest_on([way.end, end], threat).distance(threat));
        Way { end, length: way.length + way.end.truncate().distance(point), closest, ..way }
    }

    /// Ways of at most `range` to points about the rims of the nearest polygons.
    fn survey(&self, threat: DVec3, range: f64) -> Vec<Way> {
        let mut entries = vec![self.way_here(threat)];
        // Lengths are never negative, so their bits sort as they do. Ties go by age, as ids depend on past edits.
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let (mut entered, mut ways) = (FxHashSet::default(), Vec::new());
        while let Some(Reverse((_, entry))) = queue.pop().filter(|_| entered.len() < MOST_POLYGONS) {
            let (way, from) = (entries[entry], entries[entry].end.truncate());
            if !entered.insert(way.polygon) {
                continue;
            }
            let edges = self.navigator.mesh().edges(way.polygon);
            let middle = edges.clone().map(|edge| edge.from).sum::<DVec2>() / edges.len() as f64;
            for edge in edges {
                for rim in [edge.from, edge.from.midpoint(edge.to)] {
                    let point = rim + ((middle - rim) / 2.0).clamp_length_max(self.body.radius);
                    ways.push(self.extend(way, from + (point - from).clamp_length_max(range - way.length), threat));
                }
                let Some(next) = edge.twin.map(|twin| self.navigator.mesh().polygon_of(twin)) else { continue };
                let gate = nearest_on([edge.from, edge.to].map(|it| it.extend(0.0)), from.extend(0.0)).truncate();
                let onward = self.extend(way, gate, threat);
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
    fn place(self) -> Place {
        Place { point: self.end.truncate(), polygon: self.polygon }
    }
}

/// The point of a segment that is nearest to another.
fn nearest_on([from, to]: [DVec3; 2], point: DVec3) -> DVec3 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
