//! A* over the portals of a mesh in which the obstacles that can be broken are open, but take a toll.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use navgen::Navigator;
use navgen::mesh::{EdgeId, Place};
use rustc_hash::FxHashMap;

/// Where a way first comes to an obstacle.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub obstacle: &'a str,
    /// On the near side.
    pub place: Place,
    /// Of the way there.
    pub cost: f64,
}

/// What a search finds.
pub(super) struct Way<'a> {
    /// None for one that breaks nothing.
    pub entry: Option<Entry<'a>>,
    pub cost: f64,
    /// Its place among the goals.
    pub goal: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Start,
    /// Just beyond a portal.
    Portal(EdgeId),
    /// At the far end of a link.
    Link(u32),
    Goal(usize),
}

#[derive(Clone, Copy)]
struct Node<'a> {
    key: Key,
    place: Place,
    cost: f64,
    entry: Option<Entry<'a>>,
}

/// The cheapest way that costs less than `bound`. `toll` prices an obstacle that can be broken. For the first on a way
/// it is given the cost of getting there.
pub(super) fn cheapest<'a>(
    navigator: &'a Navigator,
    start: Place,
    goals: &[Place],
    bound: f64,
    toll: impl Fn(&str, Option<f64>) -> Option<f64>,
    work: &mut u64,
) -> Option<Way<'a>> {
    let (mesh, rate) = (navigator.mesh(), navigator.least_multiplier());
    let aim = |point: DVec2| {
        let nearest = goals.iter().map(|goal| goal.point);
        nearest.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point))).unwrap_or(point)
    };
    let walk = |point: DVec2| rate * aim(point).distance(point);
    let by_link = mesh.links().iter().map(|link| link.cost + walk(link.to.point)).fold(f64::INFINITY, f64::min);
    *work += mesh.links().len() as u64;

    let mut nodes = vec![Node { key: Key::Start, place: start, cost: 0.0, entry: None }];
    // Estimates are never negative, so their bits sort as they do. A key that has been taken up has the estimate 0.
    let (mut open, mut best) = (BinaryHeap::from([Reverse((0, 0))]), FxHashMap::from_iter([(Key::Start, (0.0, 0))]));
    while let Some(Reverse((_, index))) = open.pop() {
        let node = nodes[index];
        match node.key {
            key if best[&key].1 != index => continue,
            Key::Goal(goal) => return Some(Way { entry: node.entry, cost: node.cost, goal }),
            key => _ = best.insert(key, (0.0, index)),
        }
        let here = node.place;
        let mut offer = |key: Key, exit: DVec2, place: Place, step: f64| {
            let arrival = node.cost + here.point.distance(exit) * navigator.multiplier(here.polygon);
            let mut next = Node { key, place, cost: arrival + step, entry: node.entry };
            for obstacle in mesh.obstacles_over(place.polygon) {
                if mesh.obstacles_over(here.polygon).all(|passed| passed != obstacle)
                    && let Some(toll) = toll(obstacle, next.entry.is_none().then_some(arrival))
                {
                    next.cost += toll;
                    next.entry.get_or_insert(Entry { obstacle, place: Place { point: exit, ..here }, cost: arrival });
                }
            }
            let estimate = next.cost + walk(place.point).min(by_link);
            *work += goals.len().div_ceil(8) as u64;
            if estimate < best.get(&key).map_or(bound, |best| best.0) {
                best.insert(key, (estimate, nodes.len()));
                open.push(Reverse((estimate.to_bits(), nodes.len())));
                nodes.push(next);
            }
        };
        for (number, &goal) in goals.iter().enumerate().filter(|(_, goal)| goal.polygon == here.polygon) {
            offer(Key::Goal(number), goal.point, goal, 0.0);
        }
        for number in mesh.links_from(here.polygon) {
            let link = &mesh.links()[number as usize];
            offer(Key::Link(number), link.from.point, link.to, link.cost);
        }
        let aim = aim(here.point);
        for edge in mesh.edges(here.polygon) {
            if let Some(twin) = edge.twin.filter(|&twin| node.key != Key::Portal(twin)) {
                let point = edge.from.lerp(edge.to, edge.crossing(here.point, aim));
                offer(Key::Portal(edge.id), point, Place { point, polygon: mesh.polygon_of(twin) }, 0.0);
            }
        }
    }
    None
}
