//! A* over points on the mesh's portals and points round standing bodies.
//!
//! Nothing is built beforehand. From each point the search aims at the portals, links and goals of its polygon. Where a
//! body is in the way it aims at the two sides of each corner of that body's cluster too. The way
//! that it finds is then pulled taut.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use navgen::Bounds;
use navgen::mesh::{EdgeId, Place};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cluster::Clusters;
use super::toll::{Leg, Tolls};
use crate::crowd::{COMPASS, Disc, nearest_compass_point};
use crate::motion::path::Corner;

/// The points round a body are this many summed radii from it, so that the legs between them are free.
const RING: f64 = 1.06;
/// From on or inside that ring, the sides of a body are at the angle with this cosine: near enough to the next points.
const NEXT_POINT: f64 = 0.94;
/// A taut way does not leave a point of a ring within the angle of this cosine of straight out.
const STEEP: f64 = 0.6;
/// Within this many rings of its start, a way may bend at any body, and not only at a cluster's corners.
const NOTCH: f64 = 1.5;
/// A portal holds one point in each of its parts, which are this many at most and this many leeways long at least.
const PORTAL_PARTS: f64 = 4.0;
const LEAST_PART: f64 = 3.0;
/// A way is taken on at up to this many times the bound, as it shortens when it is pulled taut.
const SLACK: f64 = 1.05;

/// Where a search may end.
pub(super) struct End {
    pub place: Place,
    /// The cost of going on from there.
    pub beyond: f64,
    /// The goal that it leads to.
    pub choice: usize,
}

/// What a search finds.
pub(super) struct Way {
    pub corners: Vec<Corner>,
    /// With what lies beyond its end.
    pub cost: f64,
    /// Its place among the ends.
    pub end: usize,
}

/// Names a point of the search.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Start,
    /// Just beyond a part of a portal.
    Portal(EdgeId, u8),
    /// At a point of the compass from an agent.
    Ring(u32, u8),
    /// At the far end of a link.
    Link(u32),
    End(usize),
}

#[derive(Clone, Copy)]
struct Node {
    key: Key,
    place: Place,
    cost: f64,
    parent: usize,
}

pub(super) struct Search<'a, 'b> {
    tolls: &'b mut Tolls<'a>,
    ends: &'b [End],
    leeway: f64,
    bound: f64,
    /// The box round the links' entrances, and the least that the rest of a way can cost from one.
    by_link: Option<(Bounds, f64)>,
    nodes: Vec<Node>,
    /// The least estimate for each key, and the node that has it.
    best: FxHashMap<Key, (f64, usize)>,
    /// Estimates are never negative, so their bits sort as they do.
    open: BinaryHeap<Reverse<(u64, usize)>>,
    /// The bodies to go round from the present node, and all that have been.
    in_the_way: Vec<&'a Disc>,
    met: FxHashSet<u32>,
    clusters: Clusters<'a>,
}

impl<'a, 'b> Search<'a, 'b> {
    /// A search for a way that costs less than `bound`.
    pub fn new(tolls: &'b mut Tolls<'a>, ends: &'b [End], leeway: f64, bound: f64) -> Self {
        let links = tolls.navigator.mesh().links();
        tolls.work += links.len() as u64;
        let (nodes, best, open, in_the_way, met, clusters) = Default::default();
        let mut search = Self {
            tolls,
            ends,
            leeway,
            bound: SLACK * bound,
            by_link: None,
            nodes,
            best,
            open,
            in_the_way,
            met,
            clusters,
        };
        let onwards = links.iter().map(|link| link.cost + search.estimate(link.to.point).0).reduce(f64::min);
        search.by_link = onwards.map(|onwards| (Bounds::of(links.iter().map(|link| link.from.point)), onwards));
        search
    }

    /// The cheapest way that is found before the tolls' work comes to `most_work`.
    pub fn run(mut self, start: Place, most_work: u64) -> Option<Way> {
        self.add(Node { key: Key::Start, place: start, cost: 0.0, parent: 0 }, 0.0);
        while let Some(Reverse((_, index))) = self.open.pop().filter(|_| self.tolls.work < most_work) {
            match self.nodes[index].key {
                key if self.best[&key].1 != index => {}
                Key::End(end) => return self.way_to(index, end),
                key => {
                    // It is never taken up again.
                    self.best.insert(key, (0.0, index));
                    self.expand(index, most_work);
                }
            }
        }
        None
    }

    /// The least that the rest of a way can cost from a point, and the end that promises most.
    fn estimate(&self, point: DVec2) -> (f64, DVec2) {
        let rate = self.tolls.navigator.least_multiplier();
        let ends = self.ends.iter().map(|end| (rate * point.distance(end.place.point) + end.beyond, end.place.point));
        let (walked, aim) = ends.fold((f64::INFINITY, point), |best, next| if next.0 < best.0 { next } else { best });
        (
            self.by_link.map_or(walked, |(entrances, onwards)| walked.min(rate * entrances.distance(point) + onwards)),
            aim,
        )
    }

    fn add(&mut self, node: Node, estimate: f64) {
        self.best.insert(node.key, (estimate, self.nodes.len()));
        self.open.push(Reverse((estimate.to_bits(), self.nodes.len())));
        self.nodes.push(node);
    }

    fn expand(&mut self, index: usize, most_work: u64) {
        let (Node { key, place: here, .. }, mesh) = (self.nodes[index], self.tolls.navigator.mesh());
        self.met.clear();
        for (number, end) in self.ends.iter().enumerate().filter(|(_, end)| end.place.polygon == here.polygon) {
            self.offer(index, Key::End(number), end.place.point, Some((end.place, 0.0)));
        }
        for number in mesh.links_from(here.polygon) {
            let link = &mesh.links()[number as usize];
            // There and back again would only be a dear way to bend at the link's end.
            if !matches!(key, Key::Link(came_by) if mesh.links()[came_by as usize].from == link.to) {
                self.offer(index, Key::Link(number), link.from.point, Some((link.to, link.cost)));
            }
        }
        let aim = self.estimate(here.point).1;
        for edge in mesh.edges(here.polygon) {
            let Some(twin) = edge.twin.filter(|&twin| !matches!(key, Key::Portal(back, _) if back == twin)) else {
                continue;
            };
            let polygon = mesh.polygon_of(twin);
            let is_of_use = || {
                self.ends.iter().any(|end| end.place.polygon == polygon) || mesh.links_from(polygon).next().is_some()
            };
            if edge.leads_to_dead_end && self.in_the_way.is_empty() && !is_of_use() {
                continue;
            }
            let parts = (edge.from.distance(edge.to) / (LEAST_PART * self.leeway)).clamp(1.0, PORTAL_PARTS).floor();
            let part = |share: f64| (share * parts).min(parts - 1.0) as u8;
            let mut offer = |share: f64| {
                let point = edge.from.lerp(edge.to, share);
                self.offer(index, Key::Portal(edge.id, part(share)), point, Some((Place { point, polygon }, 0.0)))
            };
            let [towards, nearest] = [aim, here.point].map(|aim| edge.crossing(here.point, aim));
            if !offer(towards) {
                [0.0, 0.5, 1.0].into_iter().filter(|&share| share != towards).for_each(|share| _ = offer(share));
            } else if part(nearest) != part(towards) {
                offer(nearest);
            }
        }
        let mut rounded = FxHashSet::default();
        while let Some(body) = self.in_the_way.pop().filter(|_| self.tolls.work < most_work) {
            if self.is_near_start(index, body) && here.point.distance(body.position) < NOTCH * self.ring(body) {
                self.go_round(index, body);
            }
            let cluster = self.clusters.number(body, self.tolls, most_work);
            for corner in if rounded.insert(cluster) { self.clusters.corners(cluster).to_vec() } else { Vec::new() } {
                self.go_round(index, corner);
            }
        }
    }

    /// Tries the legs from a node to the two sides of a body.
    fn go_round(&mut self, parent: usize, body: &Disc) {
        let Node { key, place: here, .. } = self.nodes[parent];
        let (ring, offset) = (self.ring(body), here.point - body.position);
        let cosine = (ring / offset.length()).min(NEXT_POINT);
        for side in [1.0, -1.0] {
            let tangent = DVec2::new(cosine, side * (1.0 - cosine * cosine).sqrt()).rotate(offset);
            let way = nearest_compass_point(tangent);
            let point = body.position + COMPASS[usize::from(way)] * ring;
            let leaves_steeply =
                |from: u8| COMPASS[usize::from(from)].dot((point - here.point).normalize_or_zero()) > STEEP;
            if self.is_near_start(parent, body) || !matches!(key, Key::Ring(_, from) if leaves_steeply(from)) {
                self.offer(parent, Key::Ring(body.agent, way), point, None);
            }
        }
    }

    fn ring(&self, body: &Disc) -> f64 {
        RING * (body.radius + self.tolls.disc.radius)
    }

    /// Whether a node may still be on its way out of a notch between two bodies, where the agent stands.
    fn is_near_start(&self, node: usize, body: &Disc) -> bool {
        self.nodes[node].place.point.distance(self.nodes[0].place.point) < NOTCH * self.ring(body)
    }

    /// Notes a body to go round from the present node.
    fn meet(&mut self, body: &'a Disc) {
        if self.met.insert(body.agent) {
            self.in_the_way.push(body);
        }
    }

    /// Tries the leg from a node to a point. `onward` is the place and the cost of the step on from there, for a point
    /// in the node's polygon. Gives false if a body shuts the leg.
    fn offer(&mut self, parent: usize, key: Key, point: DVec2, onward: Option<(Place, f64)>) -> bool {
        let Node { place: from, cost: before, .. } = self.nodes[parent];
        let (next, step) = onward.map_or((point, 0.0), |(place, cost)| (place.point, cost));
        let rest = if let Key::End(end) = key { self.ends[end].beyond } else { self.estimate(next).0 };
        let to_beat = self.best.get(&key).map_or(self.bound, |best| best.0);
        self.tolls.work += 1;
        if before + self.tolls.navigator.least_multiplier() * from.point.distance(point) + step + rest >= to_beat {
            return true;
        }
        let leg = match onward {
            Some((place, _)) => Some((self.tolls.cross(from, point), place)),
            None => self.tolls.trace(from, point),
        };
        let Some((Leg { cost, blocker, bystander, .. }, place)) = leg else { return true };
        blocker.or(bystander).inspect(|&(_, body)| self.meet(body));
        let cost = before + cost + step;
        // A point of a ring is for going round, so the leg to it may not go through.
        if blocker.is_none() && (bystander.is_none() || onward.is_some()) && cost + rest < to_beat {
            self.add(Node { key, place, cost, parent }, cost + rest);
        }
        blocker.is_none()
    }

    /// The taut way to the node at an end.
    fn way_to(mut self, last: usize, end: usize) -> Option<Way> {
        let mesh = self.tolls.navigator.mesh();
        let chain = std::iter::successors(Some(self.nodes[last]), |node| {
            (node.key != Key::Start).then(|| self.nodes[node.parent])
        });
        let chain: Vec<_> = chain.collect::<Vec<_>>().into_iter().rev().collect();
        let mut way = Way { corners: Vec::new(), cost: self.ends[end].beyond, end };
        let (mut line, mut portals) = (vec![chain[0].place], Vec::new());
        for node in &chain[1..] {
            let (to, link) = match node.key {
                Key::Portal(edge, _) => {
                    portals.push((edge, node.place));
                    continue;
                }
                Key::Link(number) => (mesh.links()[number as usize].from, Some(&mesh.links()[number as usize])),
                _ => (node.place, None),
            };
            // The leg to a ring may cross portals that the search did not note.
            let noted =
                if matches!(node.key, Key::Ring(..)) { portals.last().map(|portal| portal.1) } else { Some(to) };
            noted.inspect(|&noted| self.tighten(&mut line, &portals, noted));
            line.push(to);
            portals.clear();
            if link.is_some() || matches!(node.key, Key::End(_)) {
                way.cost += self.pull(&mut line)? + link.map_or(0.0, |link| link.cost);
                let corner =
                    |place: &Place| Corner { point: place.point, level: mesh.level(place.polygon), starts_link: false };
                way.corners.extend(line.iter().map(corner));
                way.corners.last_mut()?.starts_link = link.is_some();
                line = vec![node.place];
            }
        }
        Some(way)
    }

    /// Carries a line on through some portals to `to`: taut where that meets no firm body, and else by the points at
    /// which the search crossed them.
    fn tighten(&mut self, line: &mut Vec<Place>, portals: &[(EdgeId, Place)], to: Place) {
        let (from, guesses) = (line[line.len() - 1], portals.iter().map(|&(edge, place)| (edge, place.point)));
        if portals.is_empty() {
            return line.push(to);
        }
        let taut = self.tolls.navigator.tighten(from, &guesses.collect::<Vec<_>>(), to, &mut self.tolls.work);
        if taut.windows(2).all(|leg| self.price(leg[0], leg[1]).is_some()) {
            return line.extend(&taut[1..]);
        }
        let middle = portals.len() / 2;
        // The crossing lies in the polygons on both sides of its portal.
        let (edge, beyond) = portals[middle];
        self.tighten(
            line,
            &portals[..middle],
            Place { polygon: self.tolls.navigator.mesh().polygon_of(edge), ..beyond },
        );
        line.push(beyond);
        self.tighten(line, &portals[middle + 1..], to);
    }

    /// Drops the points of a line that a straight leg passes at no more cost, and gives the cost of what is left.
    fn pull(&mut self, line: &mut Vec<Place>) -> Option<f64> {
        let (hair, end) = (self.tolls.navigator.mesh().tolerance(), *line.last()?);
        line.dedup_by(|next, last| next.point.distance(last.point) <= hair);
        *line.last_mut()? = end;
        // Each point that is kept, and the cost of reaching it.
        let mut kept = vec![(line[0], 0.0)];
        for &place in &line[1..] {
            let (last, before) = *kept.last()?;
            let leg = self
                .tolls
                .trace(last, place.point)
                .map_or_else(|| last.point.distance(place.point), |(leg, _)| leg.cost);
            let mut cost = before + leg;
            while let [.., (earlier, before), _] = kept[..]
                && let Some(straight) = self.price(earlier, place).filter(|straight| before + straight <= cost + hair)
            {
                cost = before + straight;
                kept.pop();
            }
            kept.push((place, cost));
        }
        *line = kept.iter().map(|&(place, _)| place).collect();
        Some(kept.last()?.1)
    }

    /// The cost of a leg, if it is open and comes to the right floor.
    fn price(&mut self, from: Place, to: Place) -> Option<f64> {
        let (mesh, (leg, _)) = (self.tolls.navigator.mesh(), self.tolls.trace(from, to.point)?);
        let arrives = !mesh.has_joins() || mesh.sees(from, to);
        (leg.blocker.is_none() && arrives).then_some(leg.cost)
    }
}
