//! A path under construction, its price, and string pulling.

use glam::DVec2;

use crate::mesh::{Mesh, Place, PolygonId};
use crate::search::{Route, Stop, WeightedMesh};

/// A short cut may be dearer by this share, which is rounding.
const ROUNDING: f64 = 1e-9;

/// A point of a line.
#[derive(Clone, Copy)]
struct Vertex {
    place: Place,
    /// The cost from the start.
    cost: f64,
    /// The link that leaves here.
    link: Option<u32>,
}

/// Straight legs and links, with their costs. Never empty.
pub(crate) struct Polyline(Vec<Vertex>);

impl Polyline {
    pub fn new(start: Place) -> Self {
        Self(vec![Vertex { place: start, cost: 0.0, link: None }])
    }

    fn last(&mut self) -> &mut Vertex {
        let last = self.0.len() - 1;
        &mut self.0[last]
    }

    /// Where the line has got to.
    pub fn end(&self) -> Place {
        self.0[self.0.len() - 1].place
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        self.0.iter().map(|vertex| vertex.place)
    }

    /// The cost so far.
    pub fn cost(&self) -> f64 {
        self.0[self.0.len() - 1].cost
    }

    /// Adds a leg that costs `cost`.
    pub fn go(&mut self, to: Place, cost: f64) {
        let last = self.last();
        let vertex = Vertex { place: to, cost: last.cost + cost, link: None };
        if last.place.point == to.point { *last = vertex } else { self.0.push(vertex) }
    }

    /// Adds a leg over terrain whose multiplier is `rate`.
    pub fn walk(&mut self, to: Place, rate: f64) {
        self.go(to, rate * self.end().point.distance(to.point));
    }

    /// Adds a leg that is known to be clear, at its price.
    pub fn go_straight(&mut self, terrain: &WeightedMesh, to: Place) {
        self.go(to, clear_leg(terrain, self.end(), to));
    }

    /// Adds a link, which must start where the line ends.
    pub fn cross(&mut self, mesh: &Mesh, link: u32) {
        self.last().link = Some(link);
        let link = &mesh.links()[link as usize];
        self.0.push(Vertex { place: link.to, cost: self.cost() + link.cost, link: None });
    }

    /// Skips points wherever a straight leg costs no more. `price` gives a leg's cost, or nothing if it is barred.
    pub fn pull(&mut self, mut price: impl FnMut(Place, Place) -> Option<f64>) {
        // A pass stops at the first point that it cannot skip to, so a second one finds more.
        for _ in 0..2 {
            let vertices = std::mem::take(&mut self.0);
            let mut at = 0;
            self.0.push(vertices[0]);
            while at + 1 < vertices.len() {
                let (mut next, mut leg) = (at + 1, vertices[at + 1].cost - vertices[at].cost);
                while next + 1 < vertices.len() && vertices[at].link.is_none() && vertices[next].link.is_none() {
                    let around = leg + vertices[next + 1].cost - vertices[next].cost;
                    match price(vertices[at].place, vertices[next + 1].place) {
                        Some(straight) if straight <= around * (1.0 + ROUNDING) => (next, leg) = (next + 1, straight),
                        _ => break,
                    }
                }
                self.0.push(Vertex { cost: self.cost() + leg, ..vertices[next] });
                at = next;
            }
        }
    }

    /// The finished route. If `smooth`, it has no point on a straight stretch.
    pub fn into_route(self, mesh: &Mesh, smooth: bool) -> Route {
        let stop = |vertex: &Vertex| Stop { link: vertex.link, ..Stop::at(mesh, vertex.place) };
        let mut route = Route { stops: self.0.iter().map(stop).collect(), cost: self.cost(), goal: 0, work: 0 };
        if smooth {
            route.drop_needless_stops(mesh);
        }
        route
    }
}

/// The cost of the straight leg between two places, or nothing if a wall is in the way.
pub(crate) fn price(terrain: &WeightedMesh, from: Place, to: Place) -> Option<f64> {
    let mesh = terrain.mesh();
    if terrain.is_uniform() {
        return mesh.sees(from, to).then(|| clear_leg(terrain, from, to));
    }
    let (direction, mut cost, mut travelled) = ((to.point - from.point).normalize_or_zero(), 0.0, 0.0);
    let ray = mesh.trace_ray(mesh.facing(from, to), to.point, |polygon, length| {
        cost += stretch_cost(terrain, polygon, from.point + direction * travelled, direction, length);
        travelled += length;
    });
    (ray.normal.is_none() && mesh.is_same_place(ray.end, to)).then_some(cost)
}

/// The cost of a straight leg that is known to be clear.
pub(crate) fn clear_leg(terrain: &WeightedMesh, from: Place, to: Place) -> f64 {
    let plain = terrain.multiplier(from.polygon) * from.point.distance(to.point);
    // A leg that grazes a wall may be clear one way and not the other.
    if terrain.is_uniform() {
        plain
    } else {
        price(terrain, from, to).or_else(|| price(terrain, to, from)).unwrap_or(plain)
    }
}

/// The cost of a straight stretch within one polygon. Along a border it is that of the cheaper side.
fn stretch_cost(terrain: &WeightedMesh, polygon: PolygonId, from: DVec2, direction: DVec2, length: f64) -> f64 {
    let (mesh, rate) = (terrain.mesh(), terrain.multiplier(polygon));
    let mut cost = rate * length;
    for edge in mesh.edges(polygon).take_while(|_| rate > terrain.least_multiplier()) {
        let Some(twin) = edge.twin else { continue };
        // The edge's ends, along the stretch and across it.
        let [a, b] =
            [edge.from, edge.to].map(|end| DVec2::new(direction.dot(end - from), direction.perp_dot(end - from)));
        let (first, last) = (a.x.min(b.x).max(0.0), a.x.max(b.x).min(length));
        let gap = |along: f64| (a.y + (b.y - a.y) * (along - a.x) / (b.x - a.x)).abs();
        if last > first && gap(first).max(gap(last)) <= mesh.tolerance() {
            cost -= (last - first) * (rate - terrain.multiplier(mesh.polygon_of(twin))).max(0.0);
        }
    }
    // Both long sides of a sliver may count.
    cost.max(terrain.least_multiplier() * length)
}

/// A point well inside a polygon: the mean of its vertices.
pub(crate) fn center(mesh: &Mesh, polygon: PolygonId) -> DVec2 {
    let (sum, count) =
        mesh.edges(polygon).fold((DVec2::ZERO, 0.0), |(sum, count), edge| (sum + edge.from, count + 1.0));
    sum / count
}
