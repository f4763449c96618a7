//! The cheapest line through a given corridor: taut within one terrain, and bent by Snell's law between two.
//!
//! The cost is convex in the points at which borders are crossed, so a local search finds the least. Each round
//! tries every crossing a step to either side, and picks the best combination by dynamic programming.

use glam::DVec2;

use super::funnel::{Funnel, Portal};
use super::polyline::{Polyline, center};
use crate::mesh::{EdgeId, Mesh, Place, PolygonId};
use crate::search::WeightedMesh;

const MOST_ROUNDS: usize = 48;
/// The first and the last step of a crossing, as shares of the walk's length.
const FIRST_STEP: f64 = 1.0 / 32.0;
const LAST_STEP: f64 = 1e-5;
/// A round that saves less than this share of the cost shortens the step.
const SMALL_GAIN: f64 = 1e-5;

/// How a search got to a node.
#[derive(Clone, Copy)]
pub(crate) enum Via {
    /// It started there.
    Start,
    /// Out of a polygon by this edge.
    Edge(EdgeId),
    /// By this link.
    Link(u32),
    /// Within the last polygon, to the goal with this index.
    Goal(u32),
}

/// The cheapest line through the polygons and links that a search passed. Each step comes with a first guess at
/// where its edge is crossed. Adds the effort to `work`.
pub(crate) fn tighten(
    terrain: &WeightedMesh,
    from: Place,
    steps: impl Iterator<Item = (Via, DVec2)>,
    goals: &[Place],
    work: &mut u64,
) -> Polyline {
    let mesh = terrain.mesh();
    let mut line = Polyline::new(from);
    let mut walk = Walk::new(terrain, from);
    for (via, guess) in steps {
        match via {
            Via::Start => {}
            Via::Edge(edge) => walk.cross(edge, guess),
            Via::Goal(goal) => *work += walk.finish(goals[goal as usize], &mut line),
            Via::Link(index) => {
                let link = &mesh.links()[index as usize];
                *work += walk.finish(link.from, &mut line);
                line.cross(mesh, index);
                walk = Walk::new(terrain, link.to);
            }
        }
    }
    line
}

/// Moves a polygon's points a hair towards its middle, so that the funnel never starts or ends on an edge.
#[derive(Clone, Copy)]
struct Inwards {
    center: DVec2,
    share: f64,
}

impl Inwards {
    fn of(mesh: &Mesh, polygon: PolygonId) -> Self {
        let center = center(mesh, polygon);
        let depths = mesh.edges(polygon).map(|edge| (edge.to - edge.from).normalize().perp_dot(center - edge.from));
        Self { center, share: (mesh.tolerance() / 16.0 / depths.fold(f64::INFINITY, f64::min)).min(0.5) }
    }

    fn apply(&self, point: DVec2) -> DVec2 {
        point + (self.center - point) * self.share
    }
}

/// Where a stretch starts or ends: a border, or an end of the walk, which is a border of no length.
#[derive(Clone, Copy)]
struct Gate {
    border: Portal,
    point: DVec2,
}

impl Gate {
    fn fixed(mesh: &Mesh, place: Place) -> Self {
        let (point, polygon) = (mesh.clamp(place.polygon, place.point), place.polygon);
        Self { border: Portal { left: point, right: point, beyond: polygon }, point }
    }

    /// The present point first, then a step to either side.
    fn choices(&self, step: f64) -> [DVec2; 3] {
        [self.point, self.point.move_towards(self.border.left, step), self.point.move_towards(self.border.right, step)]
    }
}

/// A run of polygons with one multiplier.
struct Stretch {
    rate: f64,
    portals: Vec<Portal>,
    inwards: [Inwards; 2],
}

impl Stretch {
    fn bends(&self, funnel: &mut Funnel, from: DVec2, to: DVec2, mut bend: impl FnMut(Place)) {
        if !self.portals.is_empty() {
            funnel.run(self.inwards[0].apply(from), &self.portals, self.inwards[1].apply(to), |point, portal| {
                bend(Place { point, polygon: self.portals[portal].beyond });
            });
        }
    }

    fn cost(&self, funnel: &mut Funnel, from: DVec2, to: DVec2) -> f64 {
        let (mut at, mut length) = (from, 0.0);
        self.bends(funnel, from, to, |bend| (at, length) = (bend.point, length + at.distance(bend.point)));
        self.rate * (length + at.distance(to))
    }
}

/// A corridor without links. Stretch `i` runs from gate `i` to the next.
struct Walk<'a> {
    terrain: &'a WeightedMesh,
    gates: Vec<Gate>,
    stretches: Vec<Stretch>,
    /// The portals since the last gate.
    portals: Vec<Portal>,
    funnel: Funnel,
}

impl<'a> Walk<'a> {
    fn new(terrain: &'a WeightedMesh, from: Place) -> Self {
        let gates = vec![Gate::fixed(terrain.mesh(), from)];
        Self { terrain, gates, stretches: Vec::new(), portals: Vec::new(), funnel: Funnel::default() }
    }

    fn cross(&mut self, id: EdgeId, guess: DVec2) {
        let mesh = self.terrain.mesh();
        let edge = mesh.edge(id);
        let beyond = mesh.polygon_of(edge.twin.expect("searches cross only portals"));
        let portal = Portal { left: edge.to, right: edge.from, beyond };
        if self.terrain.is_uniform() || self.terrain.multiplier(mesh.polygon_of(id)) == self.terrain.multiplier(beyond)
        {
            self.portals.push(portal);
        } else {
            self.end_stretch(Gate { border: portal, point: guess });
        }
    }

    fn end_stretch(&mut self, gate: Gate) {
        let first = self.gates[self.stretches.len()].border.beyond;
        let last = self.portals.last().map_or(first, |portal| portal.beyond);
        self.stretches.push(Stretch {
            rate: self.terrain.multiplier(first),
            portals: std::mem::take(&mut self.portals),
            inwards: [first, last].map(|polygon| Inwards::of(self.terrain.mesh(), polygon)),
        });
        self.gates.push(gate);
    }

    /// Ends the walk at `to` and adds it to `line`. Gives the effort.
    fn finish(&mut self, to: Place, line: &mut Polyline) -> u64 {
        let mesh = self.terrain.mesh();
        let tidy = |place: Place| Place { point: mesh.frame().tidy(place.point), ..place };
        self.end_stretch(Gate::fixed(mesh, to));
        let rounds = if self.stretches.len() > 1 { self.settle() } else { 0 };
        for (index, stretch) in self.stretches.iter().enumerate() {
            let (entry, exit) = (self.gates[index], self.gates[index + 1]);
            stretch.bends(&mut self.funnel, entry.point, exit.point, |bend| line.walk(tidy(bend), stretch.rate));
            let is_last = index + 1 == self.stretches.len();
            line.walk(
                if is_last { to } else { tidy(Place { point: exit.point, polygon: exit.border.beyond }) },
                stretch.rate,
            );
        }
        (rounds * self.stretches.iter().map(|stretch| 1 + stretch.portals.len()).sum::<usize>()) as u64
    }

    /// Slides the crossings to their cheapest places. Gives the number of rounds.
    fn settle(&mut self) -> usize {
        let length: f64 = self.gates.windows(2).map(|pair| pair[0].point.distance(pair[1].point)).sum();
        let (mut step, mut rounds) = (FIRST_STEP * length, 0);
        while rounds < MOST_ROUNDS && step > LAST_STEP * length {
            if self.shift(step) < SMALL_GAIN {
                step /= 3.0;
            }
            rounds += 1;
        }
        rounds
    }

    /// One round. Gives the share of the cost that it saved.
    fn shift(&mut self, step: f64) -> f64 {
        let choices: Vec<_> = self.gates.iter().map(|gate| gate.choices(step)).collect();
        // A choice that cannot move repeats the first.
        let distinct = |points: [DVec2; 3]| (0..3).filter(move |&choice| choice == 0 || points[choice] != points[0]);
        let (mut costs, mut unmoved) = ([0.0; 3], 0.0);
        let mut best_before = vec![[0; 3]; self.stretches.len()];
        for (index, stretch) in self.stretches.iter().enumerate() {
            let (entries, exits) = (choices[index], choices[index + 1]);
            let mut next = [f64::INFINITY; 3];
            for exit in distinct(exits) {
                for entry in distinct(entries) {
                    let cost = stretch.cost(&mut self.funnel, entries[entry], exits[exit]);
                    if (entry, exit) == (0, 0) {
                        unmoved += cost;
                    }
                    if costs[entry] + cost < next[exit] {
                        (next[exit], best_before[index][exit]) = (costs[entry] + cost, entry);
                    }
                }
            }
            costs = next;
        }
        let mut choice = 0;
        for index in (0..self.stretches.len()).rev() {
            choice = best_before[index][choice];
            self.gates[index].point = choices[index][choice];
        }
        1.0 - costs[0] / unmoved
    }
}
