//! The graph of the terrain search: stations on portals, joined by waves that run straight through one terrain.
//!
//! Joining stations polygon by polygon would zigzag, and misjudge routes by more than they differ. So each station
//! passes on the wave that reached it, narrowed to the cone that fits through its portal, and starts a wave of its
//! own only for what lies outside that cone. Within one terrain costs are then those of taut lines.

use glam::DVec2;

use super::stations::Stations;
use crate::Navigator;
use crate::mesh::{Edge, EdgeId, Place, PolygonId};
use crate::search::astar::{Graph, Search};
use crate::search::cone::Cone;
use crate::search::estimate::{Estimate, Straight};
use crate::search::goals::Goals;
use crate::search::refract::Via;

/// Straight lines from one point across one polygon.
#[derive(Clone, Copy)]
pub(crate) struct Wave {
    pub polygon: PolygonId,
    pub source: DVec2,
    /// The cost of reaching `source`.
    pub cost: f64,
    /// What the portals since `source` let through. Nothing if `source` is in the polygon, and so sees it all.
    pub cone: Option<Cone>,
}

impl Wave {
    /// Whether the wave gets to a point of its polygon.
    #[inline]
    pub fn covers(&self, point: DVec2) -> bool {
        self.cone.is_none_or(|cone| cone.contains(point - self.source))
    }

    /// The part of the wave that leaves its polygon by `edge`, into `beyond`.
    fn through(&self, edge: &Edge, beyond: PolygonId) -> Option<Self> {
        let portal = Cone::through(self.source, edge.from, edge.to)?;
        let cone = self.cone.map_or(Some(portal), |cone| cone.overlap(&portal))?;
        Some(Self { polygon: beyond, cone: Some(cone), ..*self })
    }
}

/// A point of entry into a polygon.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub place: Place,
    pub via: Via,
    /// Where the edge was crossed, which is short of `place` if the way ran along it.
    pub crossing: DVec2,
    /// The index of the wave that goes on into this polygon, if it is of the same terrain.
    wave: Option<u32>,
}

/// How far apart stations are, as shares of the cost of a route through them.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// Between two terrains.
    pub border: f64,
    /// Within one.
    pub inner: f64,
    /// Cheaper routes count as costing this much.
    pub least_cost: f64,
}

/// The graph. Slots are the start, the links, the goals and then the stations.
pub(super) struct Waves<'a> {
    navigator: &'a Navigator,
    pub goals: Goals<'a>,
    estimate: Estimate<Straight>,
    spacing: Spacing,
    stations: Stations,
    first_station_slot: usize,
    /// Every wave so far.
    pub waves: Vec<Wave>,
}

impl<'a> Waves<'a> {
    /// The graph, and a search of it from `from` that is drawn towards `aims`. With no goals it explores everything.
    pub fn start(
        navigator: &'a Navigator,
        from: Place,
        goals: &'a [Place],
        aims: &[Place],
        spacing: Spacing,
    ) -> (Self, Search<Entry>) {
        let mesh = navigator.mesh();
        let graph = Self {
            navigator,
            goals: Goals::reachable(mesh, from, goals),
            estimate: Estimate::straight(navigator, aims),
            spacing,
            stations: Stations::default(),
            first_station_slot: 1 + mesh.links().len() + goals.len(),
            waves: Vec::new(),
        };
        let mut search = Search::new(graph.first_station_slot);
        search.offer(0, 0.0, || (Entry { place: from, via: Via::Start, crossing: from.point, wave: None }, 0.0));
        (graph, search)
    }

    fn add_wave(&mut self, wave: Wave) -> (u32, Wave) {
        self.waves.push(wave);
        (self.waves.len() as u32 - 1, wave)
    }

    /// Offers the stations of one portal of the polygon that `front` is in.
    fn offer_stations(&mut self, front: &Front, edge: &Edge, twin: EdgeId, search: &mut Search<Entry>) {
        let (navigator, mesh) = (self.navigator, self.navigator.mesh());
        let beyond = mesh.polygon_of(twin);
        let rate_beyond = navigator.multiplier(beyond);
        let is_border = rate_beyond != front.rate;
        let share = if is_border { self.spacing.border } else { self.spacing.inner };
        let (_, own) = front.own;
        let too_long = |a: DVec2, b: DVec2| {
            let (middle, length, least) = (a.midpoint(b), a.distance(b), navigator.least_multiplier());
            let route = own.cost + least * (own.source.distance(middle) - length).max(0.0) + self.estimate.at(middle);
            length * front.rate.min(rate_beyond) > share * route.max(self.spacing.least_cost)
                && length > mesh.tolerance()
        };
        let slot = mesh.edge_slot(edge.id).min(mesh.edge_slot(twin));
        let shore = (rate_beyond < front.rate).then(|| Shore::new(edge, rate_beyond / front.rate));
        for station in self.stations.on(slot, [edge.from, edge.to], u32::from(is_border), too_long) {
            // On a border, the way onto the cheap side and the way off it are two nodes.
            let slot = self.first_station_slot + 2 * station + usize::from(rate_beyond > front.rate);
            let point = self.stations.points[station];
            if !search.would_take(slot, front.least_cost) {
                continue;
            }
            let landing = |wave: &Wave| shore.as_ref().map_or(point, |shore| shore.landing(wave.source, point));
            let (wave, crossing, cost) = front.reach(landing);
            let along = if shore.is_some() { rate_beyond * crossing.distance(point) } else { 0.0 };
            search.offer(slot, cost + along, || {
                let (place, wave) = (Place { point, polygon: beyond }, (!is_border).then_some(wave));
                (Entry { place, via: Via::Edge(edge.id), crossing, wave }, self.estimate.at(point))
            });
        }
    }
}

impl Graph for Waves<'_> {
    type Node = Entry;

    fn expand(&mut self, entry: Entry, g: f64, search: &mut Search<Entry>) {
        let (navigator, mesh, polygon) = (self.navigator, self.navigator.mesh(), entry.place.polygon);
        let came_by = match entry.via {
            Via::Goal(_) => return,
            Via::Edge(edge) => Some(edge),
            Via::Start | Via::Link(_) => None,
        };
        let passed_on = entry
            .wave
            .zip(came_by)
            .and_then(|(wave, edge)| self.waves[wave as usize].through(&mesh.edge(edge), polygon));
        let front = Front {
            rate: navigator.multiplier(polygon),
            least_cost: passed_on.map_or(g, |wave| wave.cost),
            passed_on: passed_on.map(|wave| self.add_wave(wave)),
            own: self.add_wave(Wave { polygon, source: entry.place.point, cost: g, cone: None }),
        };
        let mut offer = |slot, place: Place, via, departure: DVec2, toll: f64| {
            let entry = Entry { place, via, crossing: departure, wave: None };
            search.offer(slot, front.reach(|_| departure).2 + toll, || (entry, self.estimate.at(place.point)));
        };
        for index in mesh.links_from(polygon) {
            let link = &mesh.links()[index as usize];
            offer(1 + index as usize, link.to, Via::Link(index), link.from.point, link.cost);
        }
        for (index, goal) in self.goals.within(polygon) {
            offer(1 + mesh.links().len() + index as usize, goal, Via::Goal(index), goal.point, 0.0);
        }
        for edge in mesh.edges(polygon) {
            let Some(twin) = edge.twin else { continue };
            let beyond = mesh.polygon_of(twin);
            let rate_beyond = navigator.multiplier(beyond);
            // Turning back pays only after a run along the cheap side of a border, and a dead end only if it is cheap.
            let is_futile = if came_by == Some(twin) {
                rate_beyond <= front.rate
            } else {
                let cheapest_beyond = if edge.leads_to_dead_end { rate_beyond } else { navigator.least_multiplier() };
                cheapest_beyond >= front.rate && self.goals.count() > 0 && self.goals.rule_out(edge.id)
            };
            if !is_futile {
                self.offer_stations(&front, &edge, twin, search);
            }
        }
    }
}

/// The waves that one station sends across a polygon, with their indices.
struct Front {
    rate: f64,
    passed_on: Option<(u32, Wave)>,
    own: (u32, Wave),
    /// Nothing that they reach costs less.
    least_cost: f64,
}

impl Front {
    /// The better wave to the point that `target` picks for it, that point, and the cost there.
    #[inline]
    fn reach(&self, target: impl Fn(&Wave) -> DVec2) -> (u32, DVec2, f64) {
        let aimed = |(index, wave): (u32, Wave)| (index, wave, target(&wave));
        let passed_on = self.passed_on.map(aimed).filter(|(_, wave, point)| wave.covers(*point));
        let (index, wave, point) = passed_on.unwrap_or_else(|| aimed(self.own));
        (index, point, wave.cost + self.rate * wave.source.distance(point))
    }
}

/// A border with cheaper terrain beyond it.
struct Shore {
    from: DVec2,
    direction: DVec2,
    length: f64,
    /// The tangent of the critical angle.
    slant: f64,
}

impl Shore {
    /// `ratio` is the cheap multiplier over the dear one.
    fn new(edge: &Edge, ratio: f64) -> Self {
        let (direction, length) = (edge.to - edge.from).normalize_and_length();
        Self { from: edge.from, direction, length, slant: ratio / (1.0 - ratio * ratio).sqrt() }
    }

    /// Where the cheapest way from `source` to a station on the shore lands: it meets the shore at no more than the
    /// critical angle, and does the rest on the cheap side. So a thin dear strip is crossed squarely, wherever the
    /// stations of its two banks happen to be.
    fn landing(&self, source: DVec2, station: DVec2) -> DVec2 {
        let (foot, goal) = (self.direction.dot(source - self.from), self.direction.dot(station - self.from));
        let drift = self.slant * self.direction.perp_dot(source - self.from).abs();
        if (goal - foot).abs() > drift {
            self.from + self.direction * (foot + drift.copysign(goal - foot)).clamp(0.0, self.length)
        } else {
            station
        }
    }
}
