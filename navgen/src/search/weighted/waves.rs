//! The graph of the terrain search: Steiner points on portals, joined by waves that run straight through one terrain.
//!
//! Joining the points polygon by polygon would zigzag, and misjudge routes by more than they differ. So each point
//! passes on the wave that reached it, narrowed to the cone that fits through its portal, and starts a wave of its
//! own only for what lies outside that cone. Within one terrain costs are then those of taut lines.

use glam::DVec2;

use super::steiner_points::SteinerPoints;
use crate::mesh::{Edge, EdgeId, Place, PolygonId};
use crate::search::WeightedMesh;
use crate::search::astar::{Graph, Search};
use crate::search::goals::Goals;
use crate::search::heuristic::{Heuristic, Straight};
use crate::search::refraction::Via;
use crate::visibility::Cone;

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

/// How far apart Steiner points are, as shares of the cost of a route through them.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// Between two terrains.
    pub border: f64,
    /// Within one.
    pub inner: f64,
    /// Cheaper routes count as costing this much.
    pub least_cost: f64,
}

/// The graph. Slots are the start, the links, the goals and then the Steiner points.
pub(super) struct Waves<'a> {
    terrain: &'a WeightedMesh,
    pub goals: Goals<'a>,
    heuristic: Heuristic<Straight>,
    spacing: Spacing,
    steiner_points: SteinerPoints,
    first_point_slot: usize,
    /// Every wave so far.
    pub waves: Vec<Wave>,
}

impl<'a> Waves<'a> {
    /// The graph, and a search of it from `from` that is drawn towards `aims`. With no goals it explores everything.
    pub fn start(
        terrain: &'a WeightedMesh,
        from: Place,
        goals: &'a [Place],
        aims: &[Place],
        spacing: Spacing,
    ) -> (Self, Search<Entry>) {
        let mesh = terrain.mesh();
        let graph = Self {
            terrain,
            goals: Goals::reachable(mesh, from, goals),
            heuristic: Heuristic::straight(terrain, aims),
            spacing,
            steiner_points: SteinerPoints::default(),
            first_point_slot: 1 + mesh.links().len() + goals.len(),
            waves: Vec::new(),
        };
        let mut search = Search::new(graph.first_point_slot);
        search.offer(0, 0.0, || (Entry { place: from, via: Via::Start, crossing: from.point, wave: None }, 0.0));
        (graph, search)
    }

    fn add_wave(&mut self, wave: Wave) -> (u32, Wave) {
        self.waves.push(wave);
        (self.waves.len() as u32 - 1, wave)
    }

    /// Offers the Steiner points of one portal of the polygon that `front` is in.
    fn offer_points(&mut self, front: &Front, edge: &Edge, twin: EdgeId, search: &mut Search<Entry>) {
        let (terrain, mesh) = (self.terrain, self.terrain.mesh());
        let beyond = mesh.polygon_of(twin);
        let rate_beyond = terrain.multiplier(beyond);
        let is_border = rate_beyond != front.rate;
        let share = if is_border { self.spacing.border } else { self.spacing.inner };
        let (_, own) = front.own;
        let too_long = |a: DVec2, b: DVec2| {
            let (middle, length, least) = (a.midpoint(b), a.distance(b), terrain.least_multiplier());
            let route = own.cost + least * (own.source.distance(middle) - length).max(0.0) + self.heuristic.at(middle);
            length * front.rate.min(rate_beyond) > share * route.max(self.spacing.least_cost)
                && length > mesh.tolerance()
        };
        let slot = mesh.edge_slot(edge.id).min(mesh.edge_slot(twin));
        let shore = (rate_beyond < front.rate).then(|| Shore::new(edge, rate_beyond / front.rate));
        for number in self.steiner_points.on(slot, [edge.from, edge.to], u32::from(is_border), too_long) {
            // On a border, the way onto the cheap side and the way off it are two nodes.
            let slot = self.first_point_slot + 2 * number + usize::from(rate_beyond > front.rate);
            let point = self.steiner_points.points[number];
            if !search.would_take(slot, front.least_cost) {
                continue;
            }
            let landing = |wave: &Wave| shore.as_ref().map_or(point, |shore| shore.landing(wave.source, point));
            let (wave, crossing, cost) = front.reach(landing);
            let along = if shore.is_some() { rate_beyond * crossing.distance(point) } else { 0.0 };
            search.offer(slot, cost + along, || {
                let (place, wave) = (Place { point, polygon: beyond }, (!is_border).then_some(wave));
                (Entry { place, via: Via::Edge(edge.id), crossing, wave }, self.heuristic.at(point))
            });
        }
    }
}

impl Graph for Waves<'_> {
    type Node = Entry;

    fn expand(&mut self, entry: Entry, g: f64, search: &mut Search<Entry>) {
        let (terrain, mesh, polygon) = (self.terrain, self.terrain.mesh(), entry.place.polygon);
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
            rate: terrain.multiplier(polygon),
            least_cost: passed_on.map_or(g, |wave| wave.cost),
            passed_on: passed_on.map(|wave| self.add_wave(wave)),
            own: self.add_wave(Wave { polygon, source: entry.place.point, cost: g, cone: None }),
        };
        let mut offer = |slot, place: Place, via, departure: DVec2, toll: f64| {
            let entry = Entry { place, via, crossing: departure, wave: None };
            search.offer(slot, front.reach(|_| departure).2 + toll, || (entry, self.heuristic.at(place.point)));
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
            let rate_beyond = terrain.multiplier(beyond);
            // Turning back pays only after a run along the cheap side of a border, and a dead end only if it is cheap.
            let is_futile = if came_by == Some(twin) {
                rate_beyond <= front.rate
            } else {
                let cheapest_beyond = if edge.leads_to_dead_end { rate_beyond } else { terrain.least_multiplier() };
                cheapest_beyond >= front.rate && self.goals.count() > 0 && self.goals.rule_out(edge.id)
            };
            if !is_futile {
                self.offer_points(&front, &edge, twin, search);
            }
        }
    }
}

/// The waves that one Steiner point sends across a polygon, with their indices.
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

    /// Where the cheapest way from `source` to a point on the shore lands: it meets the shore at no more than the
    /// critical angle, and does the rest on the cheap side. So a thin dear strip is crossed squarely, wherever the
    /// Steiner points of its two banks happen to be.
    fn landing(&self, source: DVec2, point: DVec2) -> DVec2 {
        let (foot, goal) = (self.direction.dot(source - self.from), self.direction.dot(point - self.from));
        let drift = self.slant * self.direction.perp_dot(source - self.from).abs();
        if (goal - foot).abs() > drift {
            self.from + self.direction * (foot + drift.copysign(goal - foot)).clamp(0.0, self.length)
        } else {
            point
        }
    }
}
