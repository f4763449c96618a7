//! Cheapest costs by brute force: Dijkstra's algorithm over every pair of corners and points on borders.

use navgen::api::PathQuery;

use crate::scene::{Scene, Spot, point, sides};

/// How far apart the points on the borders of areas are.
const SPACING: f64 = 0.5;

pub fn query(from: Spot, to: Spot) -> PathQuery {
    PathQuery { from_level: from.1, to_level: to.1, ..PathQuery::new(point(from.0), point(to.0)) }
}

/// The least cost to each node, given the costs of starting at each.
pub fn dijkstra(mut costs: Vec<f64>, edges: &[Vec<(usize, f64)>]) -> Vec<f64> {
    let mut open: std::collections::BTreeSet<_> = costs.iter().map(|cost| cost.to_bits()).zip(0..).collect();
    while let Some((_, node)) = open.pop_first() {
        for &(next, cost) in &edges[node] {
            if costs[node] + cost < costs[next] {
                open.remove(&(costs[next].to_bits(), next));
                costs[next] = costs[node] + cost;
                open.insert((costs[next].to_bits(), next));
            }
        }
    }
    costs
}

/// Exact where costs are uniform, and else a little too dear.
pub struct Oracle {
    nodes: Vec<Spot>,
    edges: Vec<Vec<(usize, f64)>>,
}

fn leg(scene: &Scene, a: Spot, b: Spot) -> f64 {
    if a.1 == b.1 && scene.is_clear(a.0, b.0, a.1, 1e-9) { scene.leg_cost(a.0, b.0, a.1) } else { f64::INFINITY }
}

impl Oracle {
    pub fn new(scene: &Scene) -> Self {
        let mut nodes: Vec<Spot> = scene.links.iter().flat_map(|link| [link.0, link.1]).collect();
        nodes.extend(scene.obstacles.iter().flat_map(|shape| shape.ring.iter().map(|&corner| (corner, shape.level))));
        for (area, _) in &scene.areas {
            for (a, b) in sides(&area.ring) {
                let pieces = (a.distance(b) / SPACING).ceil();
                nodes.extend((0..pieces as u32).map(|piece| (a.lerp(b, f64::from(piece) / pieces), area.level)));
            }
        }
        nodes.retain(|&(at, level)| scene.is_clear(at, at, level, 1e-9));
        let mut edges = vec![Vec::new(); nodes.len()];
        for (a, b) in (0..nodes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let cost = leg(scene, nodes[a], nodes[b]);
            edges[a].push((b, cost));
            edges[b].push((a, cost));
        }
        scene.links.iter().enumerate().for_each(|(index, link)| edges[2 * index].push((2 * index + 1, link.2)));
        Self { nodes, edges }
    }

    /// The cost from `from` to any spot; infinite where there is no way.
    pub fn from<'a>(&'a self, scene: &'a Scene, from: Spot) -> impl Fn(Spot) -> f64 + 'a {
        let costs = dijkstra(self.nodes.iter().map(|&node| leg(scene, from, node)).collect(), &self.edges);
        move |to| {
            let by_node = |best: f64, (&node, &cost): (&Spot, &f64)| {
                if cost < best { best.min(cost + leg(scene, node, to)) } else { best }
            };
            self.nodes.iter().zip(&costs).fold(leg(scene, from, to), by_node)
        }
    }
}

/// Ratios of our costs to the oracle's.
#[derive(Default)]
pub struct Ratios(pub Vec<f64>);

impl Ratios {
    pub fn assert_within(&self, mean: f64, worst: f64) {
        let found = (self.0.iter().sum::<f64>() / self.0.len() as f64, self.0.iter().copied().fold(0.0, f64::max));
        println!("{} costs: {found:?} times the oracle's, on average and at worst", self.0.len());
        assert!(self.0.len() > 100 && found.0 <= mean && found.1 <= worst, "{found:?}");
    }
}
