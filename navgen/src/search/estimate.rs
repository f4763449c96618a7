//! A heuristic that stays consistent with several goals, roads and cheap links.

use glam::DVec2;
use smallvec::SmallVec;

use crate::Navigator;
use crate::mesh::Place;

/// Past this many, goals or links are measured as one disc around them all.
const MOST_BEACONS: usize = 8;

/// A lower bound on the cost of a move by some vector. It must be a norm.
pub(crate) trait Metric {
    fn cost(&self, offset: DVec2) -> f64;
}

/// Straight lines at a fixed cost for each unit of length.
pub(crate) struct Straight(f64);

impl Metric for Straight {
    #[inline]
    fn cost(&self, offset: DVec2) -> f64 {
        self.0 * offset.length()
    }
}

/// A disc that a path must enter, and the least that it costs from there on.
#[derive(Clone, Copy)]
struct Beacon {
    center: DVec2,
    radius: f64,
    toll: f64,
}

/// Never more than the true cost to the nearest goal: a path either walks there, or walks to a link that is cheaper
/// than walking. Levels are ignored, which only lowers it.
pub(crate) struct Estimate<M> {
    metric: M,
    beacons: SmallVec<[Beacon; 2]>,
}

impl Estimate<Straight> {
    /// For free movement over a navigator's mesh.
    pub fn straight(navigator: &Navigator, goals: &[Place]) -> Self {
        let links = navigator.mesh().links().iter().map(|link| (link.from.point, link.to.point, link.cost));
        Self::new(Straight(navigator.least_multiplier()), goals.iter().map(|goal| goal.point), links)
    }
}

impl<M: Metric> Estimate<M> {
    /// 0 everywhere.
    pub fn none(metric: M) -> Self {
        Self { metric, beacons: SmallVec::new() }
    }

    /// `links` are `(from, to, cost)`. With no goals the estimate is 0 everywhere.
    pub fn new(
        metric: M,
        goals: impl Iterator<Item = DVec2>,
        links: impl Iterator<Item = (DVec2, DVec2, f64)>,
    ) -> Self {
        let mut estimate = Self::none(metric);
        estimate.add(goals.map(|center| Beacon { center, radius: 0.0, toll: 0.0 }).collect());
        if estimate.beacons.is_empty() {
            return estimate;
        }
        let cheap: Vec<_> = links.filter(|&(from, to, cost)| cost < estimate.metric.cost(to - from)).collect();
        // What the last link of a path and the walk after it cost at the least.
        let last_leg = cheap.iter().map(|&(_, to, cost)| cost + estimate.at(to)).fold(f64::INFINITY, f64::min);
        let entrances = cheap
            .iter()
            .map(|&(from, to, cost)| Beacon { center: from, radius: 0.0, toll: cost + estimate.at(to).min(last_leg) })
            .filter(|entrance| entrance.toll < estimate.at(entrance.center))
            .collect();
        estimate.add(entrances);
        estimate
    }

    fn add(&mut self, beacons: SmallVec<[Beacon; 2]>) {
        if beacons.len() <= MOST_BEACONS {
            return self.beacons.extend(beacons);
        }
        let center = beacons.iter().map(|beacon| beacon.center).sum::<DVec2>() / beacons.len() as f64;
        let radius = beacons.iter().map(|beacon| self.metric.cost(beacon.center - center)).fold(0.0, f64::max);
        let toll = beacons.iter().map(|beacon| beacon.toll).fold(f64::INFINITY, f64::min);
        self.beacons.push(Beacon { center, radius, toll });
    }

    /// The estimate from `point`.
    #[inline]
    pub fn at(&self, point: DVec2) -> f64 {
        match self.beacons.as_slice() {
            [] => 0.0,
            [only] => self.by(only, point),
            many => many.iter().map(|beacon| self.by(beacon, point)).fold(f64::INFINITY, f64::min),
        }
    }

    /// The goal or link that the estimate from `point` counts on.
    #[inline]
    pub fn aim(&self, point: DVec2) -> DVec2 {
        let beacons = self.beacons.iter();
        beacons.min_by(|a, b| self.by(a, point).total_cmp(&self.by(b, point))).map_or(point, |beacon| beacon.center)
    }

    #[inline]
    fn by(&self, beacon: &Beacon, point: DVec2) -> f64 {
        (self.metric.cost(beacon.center - point) - beacon.radius).max(0.0) + beacon.toll
    }
}
