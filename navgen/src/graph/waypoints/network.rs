//! Searching the waypoint graph, with the ends of a question joined to it.

use glam::DVec2;
use navd_api::Trace;

use super::Waypoints;
use crate::mesh::Place;
use crate::navdata::{NavData, Navigator};
use crate::search::astar::{Graph, Search};
use crate::search::heuristic::{Heuristic, Straight};
use crate::search::polyline::{Polyline, clear_leg};

#[derive(Clone, Copy)]
enum Node {
    Start,
    Goal,
    /// A site, and the link that led to it.
    Site(u32, Option<u32>),
}

/// The graph as one question sees it. Slots are the sites, the start and the goal.
struct Network<'a> {
    graph: &'a Waypoints,
    navigator: &'a Navigator,
    from: Place,
    /// The goal, and the sites that are joined to it, sorted.
    goal: Option<(Place, Vec<u32>)>,
    heuristic: Heuristic<Straight>,
}

impl<'a> Network<'a> {
    fn start(graph: &'a Waypoints, navigator: &'a Navigator, from: Place, to: Option<Place>) -> (Self, Search<Node>) {
        let goal = to.map(|to| (to, graph.neighbors(to, DVec2::X, None).0));
        let network =
            Self { graph, navigator, from, goal, heuristic: Heuristic::straight(navigator.terrain(), to.as_slice()) };
        let mut search = Search::new(graph.sites.all.len() + 2);
        network.offer(&mut search, Node::Start, 0.0);
        (network, search)
    }

    fn place(&self, node: Node) -> Place {
        match (node, &self.goal) {
            (Node::Site(site, _), _) => self.graph.sites.all[site as usize].place,
            (Node::Goal, Some((goal, _))) => *goal,
            _ => self.from,
        }
    }

    fn slot(&self, node: Node) -> usize {
        match node {
            Node::Site(site, _) => site as usize,
            Node::Start => self.graph.sites.all.len(),
            Node::Goal => self.graph.sites.all.len() + 1,
        }
    }

    /// What is paid on leaving a node. To start at a waypoint is not to pass it.
    fn toll(&self, node: Node) -> f64 {
        let Node::Site(site, _) = node else { return 0.0 };
        let site = &self.graph.sites.all[site as usize];
        if site.place.point == self.from.point { 0.0 } else { site.toll }
    }

    fn offer(&self, search: &mut Search<Node>, node: Node, g: f64) {
        search.offer(self.slot(node), g, || (node, self.heuristic.at(self.place(node).point)));
    }
}

impl Graph for Network<'_> {
    type Node = Node;

    fn expand(&mut self, node: Node, g: f64, search: &mut Search<Node>) {
        let (mesh, here, g) = (self.navigator.mesh(), self.place(node), g + self.toll(node));
        let mut walk_to = |next: Node| {
            let there = self.place(next);
            if search
                .would_take(self.slot(next), g + self.navigator.least_multiplier() * here.point.distance(there.point))
            {
                self.offer(search, next, g + clear_leg(self.navigator.terrain(), here, there));
            }
        };
        let Node::Site(site, _) = node else {
            self.graph.neighbors(here, DVec2::X, None).0.into_iter().for_each(|next| walk_to(Node::Site(next, None)));
            if self.goal.as_ref().is_some_and(|(goal, _)| mesh.sees(here, *goal)) {
                walk_to(Node::Goal);
            }
            return;
        };
        self.graph.joined_to(site).for_each(|next| walk_to(Node::Site(next, None)));
        if self.goal.as_ref().is_some_and(|(_, joined)| joined.binary_search(&site).is_ok()) {
            walk_to(Node::Goal);
        }
        let ends = &self.graph.sites.link_ends;
        let first = self.graph.links_by_start.partition_point(|&link| ends[link as usize][0] < site);
        for &link in self.graph.links_by_start[first..].iter().take_while(|&&link| ends[link as usize][0] == site) {
            self.offer(search, Node::Site(ends[link as usize][1], Some(link)), g + mesh.links()[link as usize].cost);
        }
    }
}

/// The cheapest way through the graph's nodes.
pub(crate) fn find(
    data: &NavData,
    navigator: &Navigator,
    graph: &Waypoints,
    [from, to]: [Place; 2],
    trace: Option<&mut Trace>,
) -> Option<Polyline> {
    let mesh = navigator.mesh();
    let (mut network, mut search) = Network::start(graph, navigator, from, Some(to));
    let end = search.run(&mut network, |visit| matches!(visit.node, Node::Goal));
    if let Some(trace) = trace {
        *trace =
            search.trace(data.source(), |&node| (network.place(node).point, mesh.level(network.place(node).polygon)));
    }
    let mut line = Polyline::new(from);
    for pair in search.way_to(&end?).windows(2) {
        if let Node::Site(_, Some(link)) = pair[1].node {
            line.go(line.end(), network.toll(pair[0].node));
            line.cross(mesh, link);
        } else {
            line.go(network.place(pair[1].node), pair[1].g - pair[0].g);
        }
    }
    Some(line)
}

/// The sites that can be reached for `budget`, cheapest first, with their costs.
pub(crate) fn within(navigator: &Navigator, graph: &Waypoints, from: Place, budget: f64) -> Vec<(usize, f64)> {
    let (mut network, mut search) = Network::start(graph, navigator, from, None);
    search.run(&mut network, |visit| visit.g > budget);
    let site = |node| if let Node::Site(site, _) = node { Some(site as usize) } else { None };
    search.closed().filter(|visit| visit.g <= budget).filter_map(|visit| Some((site(visit.node)?, visit.g))).collect()
}
