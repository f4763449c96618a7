//! Answers a query: joins its ends to the roadmap, searches, and makes a route of the way.

use std::cell::Cell;

use super::Fitted;
use super::landmarks::Bearings;
use super::legs::{Leg, Sight};
use super::search::{Arrival, STEPS_PER_NODE, Scratch, Search};
use super::sites::Key;
use crate::Cancel;
use crate::bake::NONE;
use crate::mesh::{Place, PolygonId};
use crate::search::lead::{Bend, Lead};
use crate::search::polyline::price;
use crate::search::tangency::{Heading, Pass};
use crate::search::{Route, Stop};
use crate::visibility::visible_corners::{Everything, Interest};

/// On terrain, where very many ways cost nearly the same, the estimate counts this much more.
const GREED: f64 = 1.008;

static NO_LEAD: Lead = Lead { is_shut_late: false, bends: [None, None], tail: Vec::new() };

thread_local! {
    static SCRATCH: Cell<Option<Box<Scratch>>> = const { Cell::new(None) };
}

/// What a sweep from one end looks out for: the polygons that the other touches, its own first.
struct OtherEnd<'a>(&'a [PolygonId]);

impl Interest for OtherEnd<'_> {
    #[inline(always)]
    fn is_among(&self, first: u32, size: u32) -> bool {
        self.0[0].0.wrapping_sub(first) < size
    }

    #[inline(always)]
    fn notice(&mut self, polygon: PolygonId) -> bool {
        self.0.contains(&polygon)
    }
}

/// A pinned end of a path, with its first bends if those are known.
#[derive(Clone, Copy)]
struct End<'a> {
    eye: Place,
    bends: Option<&'a [Bend]>,
}

/// The nodes of a way, each with the link that leads to it, and what it costs.
pub(super) struct Way {
    pub nodes: Vec<(u32, Option<u32>)>,
    /// How many stops of the lead's tail come after them.
    tail: usize,
    pub cost: f64,
    pub work: u64,
}

impl Fitted {
    /// The shortest way on plain ground, and on terrain one close to the cheapest. `None` where it cannot tell, and on
    /// terrain where the way costs less than `share` of what it takes for that to be close. The effort is added to `work`.
    ///
    /// With a `lead` it also learns from earlier searches, so its effort and its choice among equal ways depend on them.
    pub fn route(
        &self,
        [from, to]: [Place; 2],
        lead: Option<&Lead>,
        share: f64,
        work: &mut u64,
        cancel: &Cancel,
    ) -> Option<Route> {
        let (mesh, learns) = (self.terrain.mesh(), lead.is_some() && self.terrain.is_uniform());
        let (lead, surveyed) = (lead.unwrap_or(&NO_LEAD), if learns { self.survey.bearings() } else { &[] });
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let mut ends = [0, 1].map(|end| End { eye: mesh.pin([from, to][end]), bends: lead.bends[end].as_deref() });
        let is_backwards = lead.is_shut_late && mesh.links().is_empty();
        if is_backwards {
            ends.reverse();
        }
        let way = self.search(ends, &lead.tail, surveyed, &mut scratch, cancel);
        SCRATCH.set(Some(scratch));
        let way = way?;
        *work += way.work;
        if learns {
            self.pay_for_survey(way.work, cancel);
        }
        if !self.terrain.is_uniform() {
            let is_least = way.cost <= self.least_rate * (from.point.distance(to.point) + mesh.tolerance());
            return (is_least || way.cost >= share * self.roadmap.shortest_trusted)
                .then(|| self.relaxed(from, &way, to, work));
        }
        let mut stops = Vec::with_capacity(way.nodes.len() + way.tail + 2);
        let [first, last] = if is_backwards { [to, from] } else { [from, to] };
        stops.push(Stop::at(mesh, first));
        for &(node, link) in &way.nodes {
            if let Some(index) = link {
                let link = &mesh.links()[index as usize];
                stops.extend([Stop { link: Some(index), ..Stop::at(mesh, link.from) }, Stop::at(mesh, link.to)]);
            } else {
                let (site, its_mesh) = self.site(node);
                stops.push(Stop { point: mesh.frame().tidy(site.point), ..Stop::at(its_mesh, site.place()) });
            }
        }
        stops.extend(lead.tail[..way.tail].iter().skip(1).rev());
        stops.push(Stop::at(mesh, last));
        if is_backwards {
            stops.reverse();
        }
        Some(Route::on_plain_ground(mesh, stops))
    }

    /// Finds the legs from one end that may lead to the other, and gives the work.
    fn look_round(&self, sight: &mut Sight, End { eye, bends }: End, other: Place) -> u64 {
        let mesh = self.terrain.mesh();
        sight.legs.clear();
        let leg_to = |&Bend { point, hand }: &Bend| {
            let node = self.known_number(point, Key::of_corner(mesh, point, mesh.level(eye.polygon)))?;
            let along = point - eye.point;
            sight.legs.push(Leg { to: Pass::new(node, hand), heading: Heading::near(along), cost: along.length() });
            Some(())
        };
        if bends.is_some_and(|bends| bends.iter().try_for_each(leg_to).is_some()) {
            return 0;
        }
        sight.work = 0;
        match self.terrain.is_uniform() {
            true => sight.look_around(&self.terrain, self, eye, &mut OtherEnd(&mesh.touching(other))),
            false => sight.look_around(&self.terrain, self, eye, &mut Everything),
        }
        sight.work
    }

    /// A search need not go on from a stop of a lead's tail.
    fn mark_exits(&self, tail: &[Stop], scratch: &mut Scratch) {
        let (mesh, mut rest) = (self.terrain.mesh(), 0.0);
        for (place, leg) in (1..).zip(tail.windows(2)) {
            let Stop { point, level, .. } = leg[1];
            rest += point.distance(leg[0].point);
            if let Some(node) = self.known_number(point, Key::of_corner(mesh, point, level)).filter(|_| rest > 0.0) {
                scratch.costs_of(node as usize).to_goal = -rest;
                scratch.exits.push((node, place));
            }
        }
    }

    fn search(
        &self,
        ends: [End; 2],
        tail: &[Stop],
        surveyed: &[Bearings],
        scratch: &mut Scratch,
        cancel: &Cancel,
    ) -> Option<Way> {
        let ([start, goal], may_see) = (ends.map(|end| end.eye), ends.iter().all(|end| end.bends.is_none()));
        let straight = may_see.then(|| price(&self.terrain, start, goal)).flatten().unwrap_or(f64::INFINITY);
        if straight <= self.least_rate * start.point.distance(goal.point) {
            return Some(Way { nodes: Vec::new(), tail: 0, cost: straight, work: STEPS_PER_NODE });
        }
        scratch.clear();
        let mut work = self.look_round(&mut scratch.sight, ends[1], start);
        std::mem::swap(&mut scratch.last_legs, &mut scratch.sight.legs);
        for index in 0..scratch.last_legs.len() {
            let leg = scratch.last_legs[index];
            let costs = scratch.costs_of(leg.to.corner());
            costs.to_goal = costs.to_goal.min(leg.cost);
        }
        let mut is_blind = false;
        let last_legs = scratch.last_legs.iter().filter_map(|leg| {
            let number = leg.to.corner() as u32;
            let node = self.node(number).filter(|&(point, _)| !self.is_stray(number, point));
            is_blind |= node.is_none();
            Some((node?.1, leg.cost))
        });
        let band = self.roadmap.landmarks.band(last_legs);
        if is_blind {
            return None;
        }
        let last_legs = scratch.last_legs.iter().filter_map(|leg| Some((surveyed.get(leg.to.corner())?, leg.cost)));
        let survey = (surveyed, self.roadmap.landmarks.band(last_legs));
        work += self.look_round(&mut scratch.sight, ends[0], goal);
        self.mark_exits(tail, scratch);
        let greed = if self.terrain.is_uniform() { 1.0 } else { GREED };
        let mut search =
            Search { fitted: self, goal: goal.point, band, survey, greed, scratch, best: straight, last: NONE };
        for index in 0..search.scratch.sight.legs.len() {
            search.arrive(Arrival { leg: search.scratch.sight.legs[index], earlier: NONE, link: NONE })?;
        }
        search.run(&mut work, cancel)?;

        let (Scratch { arrivals, exits, .. }, last) = (&*search.scratch, search.last);
        let way = || std::iter::successors(arrivals.get(last as usize), |later| arrivals.get(later.earlier as usize));
        let mut nodes = Vec::with_capacity(way().count());
        nodes.extend(way().map(|it| (it.leg.to.corner() as u32, (it.link != NONE).then_some(it.link))));
        nodes.reverse();
        let exit = exits.iter().find(|(exit, _)| nodes.last().is_some_and(|(node, _)| node == exit));
        search.best.is_finite().then_some(Way { nodes, tail: exit.map_or(0, |exit| exit.1), cost: search.best, work })
    }
}
