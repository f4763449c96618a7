//! Frees a way over terrain from the fixed points at which a roadmap crosses borders.

use glam::DVec2;

use super::Fitted;
use super::query::Way;
use super::sites::{Kind, carry};
use crate::mesh::Place;
use crate::search::Route;
use crate::search::polyline::{Polyline, clear_leg, price};

/// A way is trusted that costs as much as so many gaps between those points do on the dearest ground.
const TRUSTED_GAPS: f64 = 6.0;
const ROUNDS: usize = 2;
const NEWTON_STEPS: usize = 4;
/// The polygons that are crossed, in all, for each point of a way.
const STEPS_PER_POINT: u64 = 60;

pub(super) fn shortest_trusted(spacing: f64, greatest_multiplier: f64) -> f64 {
    TRUSTED_GAPS * spacing * greatest_multiplier
}

struct Bend {
    place: Place,
    /// The ends of the border that it may slide along.
    border: Option<[DVec2; 2]>,
    /// The link that leads here, or else the cost of the leg that does.
    link: Option<u32>,
    cost: f64,
}

impl Fitted {
    /// Slides each crossing towards where Snell's law has it, and then drops the bends that save nothing.
    pub(super) fn relaxed(&self, from: Place, way: &Way, to: Place, work: &mut u64) -> Route {
        let (terrain, mesh) = (&self.terrain, self.terrain.mesh());
        let fixed = |place: Place, link| Bend { place, border: None, link, cost: 0.0 };
        let mut bends = vec![fixed(from, None)];
        for &(node, link) in &way.nodes {
            if let Some(crossed) = link.map(|link| &mesh.links()[link as usize]) {
                bends.extend([fixed(crossed.from, None), fixed(crossed.to, link)]);
                continue;
            }
            let (site, its_mesh) = self.site(node);
            let is_own = std::ptr::eq(its_mesh, &**mesh);
            let Some(place) = (if is_own { Some(site.place()) } else { carry(site.place(), its_mesh, mesh) }) else {
                continue;
            };
            let border = if let Kind::Border(edge) = site.kind { Some(its_mesh.edge(edge)) } else { None };
            let place = Place { point: mesh.frame().tidy(site.point), ..place };
            bends.push(Bend { border: border.map(|edge| [edge.from, edge.to]), ..fixed(place, None) });
        }
        bends.push(fixed(to, None));
        for index in 1..bends.len() {
            if bends[index].link.is_none() {
                bends[index].cost = clear_leg(terrain, bends[index - 1].place, bends[index].place);
            }
        }
        let inner = 1..bends.len() - 1;
        for index in (0..ROUNDS).flat_map(|_| inner.clone()) {
            if let [before, bend, after, ..] = &mut bends[index - 1..] {
                self.slide(before.place, bend, after);
            }
        }
        *work += STEPS_PER_POINT * bends.len() as u64;

        let mut line = Polyline::new(from);
        for bend in &bends[1..] {
            match bend.link {
                Some(link) => line.cross(mesh, link),
                None => line.go(bend.place, bend.cost),
            }
        }
        line.pull(|from, to| price(terrain, from, to));
        line.into_route(mesh, true)
    }

    fn slide(&self, before: Place, bend: &mut Bend, after: &mut Bend) -> Option<()> {
        let ([a, b], mesh) = (bend.border?, self.terrain.mesh());
        let ends = [(before.point, bend.cost), (after.place.point, after.cost)];
        let ends = ends.map(|(end, cost)| (end, cost / end.distance(bend.place.point)));
        let point = mesh.frame().tidy(cheapest_between(a, b, bend.place.point, ends)?);
        let place = Place { point, polygon: mesh.raycast(bend.place, point).end.polygon };
        let costs = (price(&self.terrain, before, place)?, price(&self.terrain, place, after.place)?);
        if costs.0 + costs.1 < bend.cost + after.cost {
            (bend.place, bend.cost, after.cost) = (place, costs.0, costs.1);
        }
        Some(())
    }
}

/// A point from `a` to `b` that is cheaper than `guess` to pass between two ends, each of which has its rate.
fn cheapest_between(a: DVec2, b: DVec2, guess: DVec2, ends: [(DVec2, f64); 2]) -> Option<DVec2> {
    let (along, length) = (b - a).normalize_and_length();
    let cost = |at: f64| ends.iter().map(|&(end, rate)| rate * end.distance(a + along * at)).sum::<f64>();
    let first = along.dot(guess - a);
    let (mut at, mut low, mut high) = (first, 0.0, length);
    for _ in 0..NEWTON_STEPS {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for (end, rate) in ends {
            let (direction, distance) = (a + along * at - end).normalize_and_length();
            slope += rate * direction.dot(along);
            curvature += rate * direction.perp_dot(along).powi(2) / distance;
        }
        (low, high) = if slope > 0.0 { (low, at) } else { (at, high) };
        let next = at - slope / curvature;
        at = if (low..=high).contains(&next) { next } else { low.midpoint(high) };
    }
    (cost(at) < cost(first) * (1.0 - 1e-6)).then(|| a + along * at)
}
