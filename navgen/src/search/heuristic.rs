//! The one heuristic. It stays consistent with several goals, roads and cheap links: a path either walks to a goal, or
//! walks to a link and pays at least that link's toll.

use glam::DVec2;
use smallvec::SmallVec;

use super::WeightedMesh;
use crate::geometry::nearest_on_segment;
use crate::mesh::{Mesh, Place};
use crate::visibility::sweep::Window;

/// Past this many goals, or links, measuring to each costs more than it saves.
const MOST_SUBGOALS: usize = 8;

/// A lower bound on the cost of a move by some vector. It must be a norm.
pub(crate) trait Metric {
    fn cost(&self, offset: DVec2) -> f64;
}

/// Plain length.
pub(crate) struct Euclidean;

impl Metric for Euclidean {
    #[inline(always)]
    fn cost(&self, offset: DVec2) -> f64 {
        offset.length()
    }
}

/// Straight lines at a fixed cost for each unit of length.
pub(crate) struct Straight(f64);

impl Metric for Straight {
    #[inline]
    fn cost(&self, offset: DVec2) -> f64 {
        self.0 * offset.length()
    }
}

/// A point, and a number that differs only between points which no walk joins.
type Site = (DVec2, i32);

/// A disc that a path may make for, and the least that it costs from there on.
#[derive(Clone, Copy)]
struct Subgoal {
    center: DVec2,
    surface: i32,
    radius: f64,
    toll: f64,
}

/// Never more than the true cost to the nearest goal.
pub(crate) struct Heuristic<M> {
    metric: M,
    subgoals: SmallVec<[Subgoal; 2]>,
    /// The least cost through the goals and links that have no subgoal.
    elsewhere: f64,
}

impl Heuristic<Straight> {
    /// For free movement over terrain.
    pub fn straight(terrain: &WeightedMesh, goals: &[Place]) -> Self {
        let links = terrain.mesh().links().iter().map(|link| (link.from.point, link.to.point, link.cost));
        Self::in_plan(Straight(terrain.least_multiplier()), goals.iter().map(|goal| goal.point), links)
    }
}

impl<M: Metric> Heuristic<M> {
    /// 0 everywhere.
    pub fn none(metric: M) -> Self {
        Self { metric, subgoals: SmallVec::new(), elsewhere: 0.0 }
    }

    /// One that ignores levels, which only lowers it. `links` are `(from, to, cost)`. With no goals it is 0 everywhere.
    pub fn in_plan(
        metric: M,
        goals: impl Iterator<Item = DVec2>,
        links: impl Iterator<Item = (DVec2, DVec2, f64)>,
    ) -> Self {
        let mut goals = goals.map(|goal| (goal, 0)).peekable();
        if goals.peek().is_none() {
            return Self::none(metric);
        }
        let cheap = links.filter(|&(from, to, cost)| cost < metric.cost(to - from));
        let cheap: Vec<_> = cheap.map(|(from, to, cost)| ((from, 0), (to, 0), cost)).collect();
        Self::new(metric, goals, cheap.into_iter(), Self::add_as_disc)
    }

    /// `add_many` stands in for subgoals that are too many to keep.
    fn new(
        metric: M,
        goals: impl Iterator<Item = Site>,
        links: impl Iterator<Item = (Site, Site, f64)> + Clone,
        add_many: fn(&mut Self, &[Subgoal]),
    ) -> Self {
        let subgoal = |((center, surface), toll)| Subgoal { center, surface, radius: 0.0, toll };
        let add = |heuristic: &mut Self, subgoals: SmallVec<[Subgoal; 2]>| match subgoals.len() {
            ..=MOST_SUBGOALS => heuristic.subgoals.extend(subgoals),
            _ => add_many(heuristic, &subgoals),
        };
        let mut heuristic = Self { metric, subgoals: SmallVec::new(), elsewhere: f64::INFINITY };
        add(&mut heuristic, goals.map(|goal| subgoal((goal, 0.0))).collect());
        let on_foot = |(point, surface)| heuristic.on(point, surface);
        let entrances = tolls(links, on_foot).filter(|&(entrance, toll)| toll < on_foot(entrance));
        let entrances = entrances.map(subgoal).collect();
        add(&mut heuristic, entrances);
        heuristic
    }

    fn add_as_disc(&mut self, many: &[Subgoal]) {
        let center = many.iter().map(|subgoal| subgoal.center).sum::<DVec2>() / many.len() as f64;
        let radius = many.iter().map(|subgoal| self.metric.cost(subgoal.center - center)).fold(0.0, f64::max);
        let toll = many.iter().map(|subgoal| subgoal.toll).fold(f64::INFINITY, f64::min);
        self.subgoals.push(Subgoal { center, surface: 0, radius, toll });
    }

    fn add_as_toll(&mut self, many: &[Subgoal]) {
        self.elsewhere = many.iter().fold(self.elsewhere, |least, subgoal| least.min(subgoal.toll));
    }

    /// The estimate from a point, for one made [`in_plan`](Self::in_plan).
    #[inline]
    pub fn at(&self, point: DVec2) -> f64 {
        match self.subgoals.as_slice() {
            [only] => self.by(only, point),
            _ => self.on(point, 0),
        }
    }

    /// The estimate from a point of a surface.
    #[inline]
    pub fn on(&self, point: DVec2, surface: i32) -> f64 {
        let subgoals = self.subgoals.iter().filter(|subgoal| subgoal.surface == surface);
        subgoals.fold(self.elsewhere, |least, subgoal| lesser(least, self.by(subgoal, point)))
    }

    /// The goal or link that the estimate from `point` counts on.
    #[inline]
    pub fn aim(&self, point: DVec2) -> DVec2 {
        let subgoals = self.subgoals.iter();
        subgoals.min_by(|a, b| self.by(a, point).total_cmp(&self.by(b, point))).map_or(point, |it| it.center)
    }

    #[inline(always)]
    fn by(&self, subgoal: &Subgoal, point: DVec2) -> f64 {
        let distance = self.metric.cost(subgoal.center - point);
        distance - lesser(subgoal.radius, distance) + subgoal.toll
    }
}

impl Heuristic<Euclidean> {
    /// For plain ground. It knows that only a link leads off a surface, and its subgoals are all points.
    pub fn by_surface(mesh: &Mesh, goals: impl Iterator<Item = Place>) -> Self {
        let site = |place: Place| (place.point, mesh.surface(place.polygon));
        let links = mesh.links().iter().map(|link| (site(link.from), site(link.to), link.cost));
        Self::new(Euclidean, goals.map(site), links, Self::add_as_toll)
    }

    /// The estimate from `eye` through a window, whose side has these `ends` as seen from the eye.
    #[inline(always)]
    pub fn through(&self, eye: DVec2, surface: i32, window: &Window, ends: [DVec2; 2]) -> f64 {
        let side = ends[1] - ends[0];
        let depth = ends[0].perp_dot(side);
        let on_side = |direction: DVec2| direction * (depth / direction.perp_dot(side));
        let mut least = self.elsewhere;
        if least < f64::INFINITY {
            least += nearest_on_segment(DVec2::ZERO, on_side(window.right), on_side(window.left)).length();
        }
        for subgoal in self.subgoals.iter().filter(|subgoal| subgoal.surface == surface) {
            // A target on the near side of the window is as far as its mirror image.
            let mut target = subgoal.center - eye;
            let nearness = side.perp_dot(target - ends[0]);
            if nearness > 0.0 {
                target -= side.perp() * (2.0 * nearness / side.length_squared());
            }
            let is_right = window.right.perp_dot(target) < 0.0;
            let distance = if is_right || window.left.perp_dot(target) > 0.0 {
                let bend = on_side(if is_right { window.right } else { window.left });
                bend.length() + bend.distance(target)
            } else {
                target.length()
            };
            least = lesser(least, distance + subgoal.toll);
        }
        least
    }
}

/// No more than the cost of any way on plain ground that takes a link.
#[inline]
pub(crate) fn least_by_links(mesh: &Mesh, from: DVec2, to: DVec2) -> f64 {
    let links = mesh.links().iter().map(|link| (link.from.point, link.to.point, link.cost));
    let entrances = tolls(links, |exit: DVec2| exit.distance(to));
    entrances.map(|(entrance, toll)| from.distance(entrance) + toll).fold(f64::INFINITY, f64::min)
}

/// Each link's entrance, with the least cost from there: the link's own, and then either a walk to the goal or what the
/// last link of a path and the walk after it cost at the least.
#[inline]
fn tolls<P>(
    links: impl Iterator<Item = (P, P, f64)> + Clone,
    on_foot: impl Fn(P) -> f64,
) -> impl Iterator<Item = (P, f64)> {
    let last_leg = links.clone().map(|(_, exit, cost)| cost + on_foot(exit)).fold(f64::INFINITY, f64::min);
    links.map(move |(entrance, exit, cost)| (entrance, cost + on_foot(exit).min(last_leg)))
}

/// `f64::min` without its care for NaN.
#[inline(always)]
fn lesser(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}
