//! Classic navmesh search: A* from portal to portal, then the funnel.

use glam::DVec2;
use navd_api::Trace;

use super::astar::{Graph, Search, Visit};
use super::goals::Goals;
use super::heuristic::{Heuristic, Straight};
use super::polyline::{Polyline, price};
use super::refraction::{Via, tighten};
use crate::mesh::{Edge, Place};
use crate::search::{Route, WeightedMesh};
use crate::source::Source;

/// A point of entry into a polygon.
#[derive(Clone, Copy)]
struct Entry {
    place: Place,
    via: Via,
}

/// The graph whose nodes are the start, the goal, the ends of links and a point on each portal.
struct Portals<'a> {
    terrain: &'a WeightedMesh,
    goals: Goals<'a>,
    heuristic: Heuristic<Straight>,
    /// Midpoints make the textbook graph. Crossing where a walker would picks shorter corridors, in fewer steps.
    midpoints: bool,
}

const START_SLOT: usize = 0;
const GOAL_SLOT: usize = 1;
/// Edges follow, and then links.
const FIRST_EDGE_SLOT: usize = 2;

impl Graph for Portals<'_> {
    type Node = Entry;

    #[inline]
    fn expand(&mut self, entry: Entry, g: f64, search: &mut Search<Entry>) {
        let mesh = self.terrain.mesh();
        let Place { point: at, polygon } = entry.place;
        let rate = self.terrain.multiplier(polygon);
        let aim = self.heuristic.aim(at);
        let mut offer = |slot, g, place: Place, via| {
            search.offer(slot, g, || (Entry { place, via }, self.heuristic.at(place.point)));
        };
        for (index, goal) in self.goals.within(polygon) {
            offer(GOAL_SLOT, g + rate * at.distance(goal.point), goal, Via::Goal(index));
        }
        for edge in mesh.edges(polygon) {
            let Some(twin) = edge.twin else { continue };
            let beyond = mesh.polygon_of(twin);
            if matches!(entry.via, Via::Edge(back) if back == twin) || self.goals.rule_out(edge.id) {
                continue;
            }
            let point = if self.midpoints { edge.from.midpoint(edge.to) } else { crossing(&edge, at, aim) };
            let slot = FIRST_EDGE_SLOT + mesh.edge_slot(edge.id).min(mesh.edge_slot(twin));
            offer(slot, g + rate * at.distance(point), Place { point, polygon: beyond }, Via::Edge(edge.id));
        }
        for index in mesh.links_from(polygon) {
            let link = &mesh.links()[index as usize];
            let slot = FIRST_EDGE_SLOT + mesh.edge_slots() + index as usize;
            offer(slot, g + rate * at.distance(link.from.point) + link.cost, link.to, Via::Link(index));
        }
    }
}

/// The point of `edge` that makes the way from `from` to `aim` shortest.
#[inline]
fn crossing(edge: &Edge, from: DVec2, aim: DVec2) -> DVec2 {
    let share = edge.crossing(from, aim);
    if share > 0.0 { edge.from + (edge.to - edge.from) * share } else { edge.from }
}

/// The way to the cheapest of `goals` that A* finds. Unless `smooth`, it joins the midpoints of the edges crossed.
pub(crate) fn find(
    terrain: &WeightedMesh,
    from: Place,
    goals: &[Place],
    smooth: bool,
    trace: Option<(&Source, &mut Trace)>,
) -> Option<Route> {
    let mesh = terrain.mesh();
    let heuristic = Heuristic::straight(terrain, goals);
    let mut graph = Portals { terrain, goals: Goals::reachable(mesh, from, goals), heuristic, midpoints: !smooth };
    if graph.goals.count() == 0 {
        return None;
    }
    let mut search = Search::new(FIRST_EDGE_SLOT + mesh.edge_slots() + mesh.links().len());
    search.offer(START_SLOT, 0.0, || (Entry { place: from, via: Via::Start }, graph.heuristic.at(from.point)));
    let end = search.run(&mut graph, |visit| matches!(visit.node.via, Via::Goal(_)));
    if let Some((source, trace)) = trace {
        *trace = search.trace(source, |entry| (entry.place.point, mesh.level(entry.place.polygon)));
    }
    let end = end?;
    let Via::Goal(goal) = end.node.via else { return None };
    let way = search.way_to(&end);
    let mut work = search.closed().len() as u64;
    let mut line = if smooth {
        tighten(terrain, from, way.iter().map(|visit| (visit.node.via, visit.node.place.point)), goals, &mut work)
    } else {
        raw_line(terrain, &way)
    };
    if smooth && !terrain.is_uniform() {
        line.pull(|from, to| price(terrain, from, to));
    }
    Some(Route { goal: goal as usize, work, ..line.into_route(mesh, smooth) })
}

fn raw_line(terrain: &WeightedMesh, way: &[Visit<Entry>]) -> Polyline {
    let mesh = terrain.mesh();
    let mut line = Polyline::new(way[0].node.place);
    for visit in &way[1..] {
        if let Via::Link(link) = visit.node.via {
            line.go_straight(terrain, mesh.links()[link as usize].from);
            line.cross(mesh, link);
        } else {
            line.go_straight(terrain, visit.node.place);
        }
    }
    line
}
