//! Finds where to run and where to hide, by a survey of a bounded number of polygons about the agent.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use navgen::mesh::{Mesh, Place};
use rustc_hash::FxHashSet;

use crate::roster::Body;
use crate::terrain::{Spot, Terrain, is_clear};

/// The most polygons that a survey enters.
const MOST_POLYGONS: usize = 192;
/// The most places whose lines of sight are tested.
const MOST_LOOKS: usize = 384;
/// What it costs to come one unit nearer to the threat on the way, in units of distance.
const DREAD: f64 = 2.0;

/// The ground as one agent can walk it.
pub(super) struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub mesh: &'a Mesh,
    pub body: &'a Body,
    pub start: Place,
}

/// A way from the agent to a point.
#[derive(Clone, Copy)]
struct Way {
    end: DVec2,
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
        ways.push(here.on_to(self.mesh.raycast(self.start, here.end + away * range).end.point, threat));
        let gain = |way: &Way| way.end.distance(threat) - here.closest - DREAD * (here.closest - way.closest);
        let best = ways.into_iter().max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        (gain(&best) > (0.5 * self.terrain.meter).min(0.5 * range)).then_some(best.end)
    }

    /// The nearest place within a walk of `range` that the threat cannot see.
    pub fn cover(&self, threat: Spot, range: f64) -> Option<DVec2> {
        let mut ways = self.survey(threat.point, range);
        let cost = |way: &Way| way.length - DREAD * way.closest;
        ways.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        ways.into_iter().take(MOST_LOOKS).map(|way| way.end).find(|&point| self.hides(point, threat))
    }

    /// The nearest waypoint with this tag within `range` that the agent can reach and the threat cannot see.
    pub fn waypoint(&self, tag: &str, threat: Option<Spot>, range: f64) -> Option<DVec2> {
        let (world, level, here) = (&self.terrain.world, self.body.level, self.start.point);
        let tagged = world.waypoints().filter(|it| it.level == level && it.tags.iter().any(|own| own == tag));
        let points = tagged.filter_map(|waypoint| world.to_plane(waypoint.position, "").ok());
        let mut near: Vec<_> = points.filter(|point| point.distance(here) <= range).collect();
        near.sort_by(|a, b| a.distance(here).total_cmp(&b.distance(here)).then(a.x.total_cmp(&b.x)));
        let places = near.into_iter().take(MOST_LOOKS).filter_map(|it| self.mesh.nearest(it, level, self.body.radius));
        let mut points = places.filter(|it| self.mesh.reaches(self.start.polygon, it.polygon)).map(|it| it.point);
        points.find(|&point| threat.is_none_or(|threat| self.hides(point, threat)))
    }

    pub fn is_hidden(&self, threat: Spot) -> bool {
        self.is_shielded(self.start.point, threat, 0.5)
    }

    /// Whether the whole body would be hidden there, so that arriving a little off still leaves it so.
    pub fn hides(&self, point: DVec2, threat: Spot) -> bool {
        self.is_shielded(point, threat, 0.95)
    }

    /// Whether the threat sees neither a point nor the two that lie this many radii to its sides.
    fn is_shielded(&self, point: DVec2, threat: Spot, radii: f64) -> bool {
        let side = (point - threat.point).normalize_or_zero().perp() * radii * self.body.radius;
        // Looking from the point, which is in free space, serves for a threat that stands in a wall too.
        let is_seen = |from| is_clear(&self.terrain.sight, threat.level, from, threat.point, self.terrain.meter);
        threat.level != self.body.level || ![point, point + side, point - side].into_iter().any(is_seen)
    }

    fn way_here(&self, threat: DVec2) -> Way {
        Way { end: self.start.point, length: 0.0, closest: self.start.point.distance(threat) }
    }

    /// Ways of at most `range` to points about the rims of the nearest polygons.
    fn survey(&self, threat: DVec2, range: f64) -> Vec<Way> {
        let mut entries = vec![(self.start.polygon, self.way_here(threat))];
        // Lengths are never negative, so their bits sort as they do. Ties go by age, as ids depend on past edits.
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let (mut entered, mut ways) = (FxHashSet::default(), Vec::new());
        while let Some(Reverse((_, entry))) = queue.pop().filter(|_| entered.len() < MOST_POLYGONS) {
            let (polygon, way) = entries[entry];
            if !entered.insert(polygon) {
                continue;
            }
            let edges = self.mesh.edges(polygon);
            let middle = edges.clone().map(|edge| edge.from).sum::<DVec2>() / edges.len() as f64;
            for edge in edges {
                for rim in [edge.from, edge.from.midpoint(edge.to)] {
                    let point = rim + ((middle - rim) / 2.0).clamp_length_max(self.body.radius);
                    ways.push(way.on_to(way.end + (point - way.end).clamp_length_max(range - way.length), threat));
                }
                let Some(next) = edge.twin.map(|twin| self.mesh.polygon_of(twin)) else { continue };
                let onward = way.on_to(nearest_on([edge.from, edge.to], way.end), threat);
                if onward.length < range && !entered.contains(&next) {
                    queue.push(Reverse((onward.length.to_bits(), entries.len())));
                    entries.push((next, onward));
                }
            }
        }
        ways
    }
}

impl Way {
    fn on_to(self, end: DVec2, threat: DVec2) -> Self {
        let closest = self.closest.min(nearest_on([self.end, end], threat).distance(threat));
        Self { end, length: self.length + self.end.distance(end), closest }
    }
}

/// The point of a segment that is nearest to another.
fn nearest_on([from, to]: [DVec2; 2], point: DVec2) -> DVec2 {
    let along = to - from;
    from + along * ((point - from).dot(along) / along.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0)
}
