//! A* over a fitted roadmap.

use std::cell::Cell;

use glam::DVec2;

use super::Fitted;
use super::cells::CellBox;
use super::landmarks::Band;
use super::legs::{Leg, Sight};
use super::sites::{Key, Names};
use crate::bake::NONE;
use crate::geometry::Bounds;
use crate::mesh::{Place, PolygonId};
use crate::search::lead::{Bend, Lead};
use crate::search::open_list::OpenList;
use crate::search::polyline::price;
use crate::search::tangency::{Heading, Pass};
use crate::search::{Route, Stop};
use crate::visibility::sweep::Hand;
use crate::visibility::visible_corners::{Everything, Interest};
use crate::{Cancel, budget};

/// A way must be cheaper than another by more than rounding to replace it.
const SURELY_CHEAPER: f64 = 1.0 - 1e-13;
/// On terrain, where very many ways cost nearly the same, the estimate counts this much more.
const GREED: f64 = 1.008;
/// The share by which an estimate is lowered, lest rounding make it too high.
const ROUNDING: f64 = 1e-9;
/// Expanding a node takes about as long as crossing this many polygons, and so does reading this many legs.
const STEPS_PER_NODE: u64 = 3;
const LEGS_PER_STEP: u64 = 6;
const CHECK_EVERY: u64 = 1024;

/// A way to a node that was the best when it was found.
#[derive(Clone, Copy)]
struct Arrival {
    /// The last leg, with the cost from the start.
    leg: Leg,
    /// The arrival before it, and the link that led here from that.
    earlier: u32,
    link: u32,
}

/// What one search knows of a node.
#[derive(Clone, Copy)]
struct Costs {
    from_start: f64,
    /// That of the leg to the goal, where there is one.
    to_goal: f64,
}

impl Costs {
    const UNKNOWN: Self = Self { from_start: f64::INFINITY, to_goal: f64::INFINITY };
}

/// Buffers that a thread keeps between searches.
#[derive(Default)]
struct Scratch {
    sight: Sight,
    /// By node. They are unknown but for the nodes of `last_legs` and `arrivals`.
    costs: Vec<Costs>,
    last_legs: Vec<Leg>,
    arrivals: Vec<Arrival>,
    /// The legs from a node that are worth following.
    promising: Vec<Leg>,
    open: OpenList<u32>,
}

impl Scratch {
    fn clear(&mut self) {
        for leg in self.last_legs.drain(..).chain(self.arrivals.drain(..).map(|it| it.leg)) {
            self.costs[leg.to.corner()] = Costs::UNKNOWN;
        }
        self.open.clear();
    }

    #[inline(always)]
    fn costs_of(&mut self, node: usize) -> &mut Costs {
        if node >= self.costs.len() {
            self.costs.resize(node + 1, Costs::UNKNOWN);
        }
        &mut self.costs[node]
    }
}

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
    pub cost: f64,
    pub work: u64,
}

impl Fitted {
    /// The shortest way on plain ground, and on terrain one close to the cheapest. `None` where it cannot tell, and on
    /// terrain where the way costs less than `share` of what it takes for that to be close. The effort is added to `work`.
    pub fn route(
        &self,
        [from, to]: [Place; 2],
        lead: &Lead,
        share: f64,
        work: &mut u64,
        cancel: &Cancel,
    ) -> Option<Route> {
        let mesh = self.terrain.mesh();
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let mut ends = [0, 1].map(|end| End { eye: mesh.pin([from, to][end]), bends: lead.bends[end].as_deref() });
        let is_backwards = lead.is_shut_late && mesh.links().is_empty();
        if is_backwards {
            ends.reverse();
        }
        let way = self.search(ends, &mut scratch, cancel);
        SCRATCH.set(Some(scratch));
        let mut way = way?;
        if is_backwards {
            way.nodes.reverse();
        }
        *work += way.work;
        if !self.terrain.is_uniform() {
            let is_least = way.cost <= self.least_rate * (from.point.distance(to.point) + mesh.tolerance());
            return (is_least || way.cost >= share * self.roadmap.shortest_trusted)
                .then(|| self.relaxed(from, &way, to, work));
        }
        let mut stops = Vec::with_capacity(way.nodes.len() + 2);
        stops.push(Stop::at(mesh, from));
        for &(node, link) in &way.nodes {
            if let Some(index) = link {
                let link = &mesh.links()[index as usize];
                stops.extend([Stop { link: Some(index), ..Stop::at(mesh, link.from) }, Stop::at(mesh, link.to)]);
            } else {
                let (site, its_mesh) = self.site(node);
                stops.push(Stop { point: mesh.frame().tidy(site.point), ..Stop::at(its_mesh, site.place()) });
            }
        }
        stops.push(Stop::at(mesh, to));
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

    fn search(&self, ends: [End; 2], scratch: &mut Scratch, cancel: &Cancel) -> Option<Way> {
        let ([start, goal], may_see) = (ends.map(|end| end.eye), ends.iter().all(|end| end.bends.is_none()));
        let straight = may_see.then(|| price(&self.terrain, start, goal)).flatten().unwrap_or(f64::INFINITY);
        if straight <= self.least_rate * start.point.distance(goal.point) {
            return Some(Way { nodes: Vec::new(), cost: straight, work: STEPS_PER_NODE });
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
        work += self.look_round(&mut scratch.sight, ends[0], goal);
        let greed = if self.terrain.is_uniform() { 1.0 } else { GREED };
        let mut search = Search { fitted: self, goal: goal.point, band, greed, scratch, best: straight };
        for index in 0..search.scratch.sight.legs.len() {
            search.arrive(Arrival { leg: search.scratch.sight.legs[index], earlier: NONE, link: NONE })?;
        }
        let last = search.run(&mut work, cancel)?;

        let arrivals = &search.scratch.arrivals;
        let way = || std::iter::successors(arrivals.get(last as usize), |later| arrivals.get(later.earlier as usize));
        let mut nodes = Vec::with_capacity(way().count());
        nodes.extend(way().map(|it| (it.leg.to.corner() as u32, (it.link != NONE).then_some(it.link))));
        nodes.reverse();
        search.best.is_finite().then_some(Way { nodes, cost: search.best, work })
    }
}

struct Search<'a> {
    fitted: &'a Fitted,
    goal: DVec2,
    band: Band,
    greed: f64,
    scratch: &'a mut Scratch,
    /// The cost of the best way so far.
    best: f64,
}

impl Search<'_> {
    /// Gives the last arrival of the best way, which is [`NONE`] for a straight one. `None` where it cannot tell.
    #[inline(never)]
    fn run(&mut self, work: &mut u64, cancel: &Cancel) -> Option<u32> {
        let (fitted, mut last, mut expanded, mut read) = (self.fitted, NONE, 0, 0);
        let goal_cells = fitted.roadmap.cells.of(Bounds::around(self.goal, fitted.terrain.mesh().tolerance()));
        while let Some((_, earlier)) = self.scratch.open.pop().filter(|(estimate, _)| *estimate < self.best) {
            let arriving @ Leg { to, cost, .. } = self.scratch.arrivals[earlier as usize].leg;
            let (node, costs) = (to.corner() as u32, &mut self.scratch.costs[to.corner()]);
            if cost > costs.from_start {
                continue;
            }
            if cost + costs.to_goal < self.best {
                (self.best, last) = (cost + costs.to_goal, earlier);
            }
            // A greedy search would come back to its nodes over and over.
            if self.greed > 1.0 {
                costs.from_start = -1.0;
            }
            expanded += 1;
            if expanded % CHECK_EVERY == 0 && (cancel.is_cancelled() || budget::check().is_err()) {
                return None;
            }
            let (legs, split, horizons) = fitted.legs(node, &mut self.scratch.sight);
            let range = Leg::for_hand(legs.len() as u32, split, to.hand());
            let kept = match range.clone() {
                Some(range) => {
                    let horizons = horizons.get(range.clone()).unwrap_or_default();
                    let is_taut = |leg: &&Leg| arriving.heading.is_taut(leg.heading, to.hand());
                    self.sift(cost, legs[range].iter(), is_taut, horizons, goal_cells, &mut read)
                }
                None => self.sift(cost, legs.iter(), |_| true, horizons, goal_cells, &mut read),
            };
            for index in 0..kept {
                self.arrive(Arrival { leg: self.scratch.promising[index], earlier, link: NONE })?;
            }
            if range.is_none() {
                for crossing in fitted.ends().from(node) {
                    let cost = cost + fitted.terrain.mesh().links()[crossing.link as usize].cost;
                    let leg = Leg { to: Pass::new(crossing.to, Hand::Right), heading: Heading(0), cost };
                    self.arrive(Arrival { leg, earlier, link: crossing.link })?;
                }
            }
        }
        *work += STEPS_PER_NODE * expanded + read / LEGS_PER_STEP;
        Some(last)
    }

    /// Puts first in `promising` those legs from a node, up to the first that is not taut, that may lead to the goal and
    /// beat the known ways. Gives their number.
    #[inline(always)]
    fn sift(
        &mut self,
        cost: f64,
        legs: std::slice::Iter<Leg>,
        is_taut: impl Fn(&&Leg) -> bool,
        horizons: &[CellBox],
        goal: CellBox,
        read: &mut u64,
    ) -> usize {
        let (Scratch { costs, promising, .. }, mut kept) = (&mut *self.scratch, 0);
        if promising.len() < legs.len() {
            promising.extend(legs.clone());
        }
        // Every leg is written and only some are kept, as a branch here would be a coin toss.
        for (index, leg) in legs.take_while(is_taut).enumerate() {
            let (known, cost) = (costs.get(leg.to.corner()).unwrap_or(&Costs::UNKNOWN), cost + leg.cost);
            let may_lead_on = horizons.get(index).is_none_or(|&it| it.overlaps(goal) | self.fitted.is_changed(it));
            promising[kept] = Leg { cost, ..*leg };
            kept += usize::from(may_lead_on & (cost < known.from_start * SURELY_CHEAPER));
            *read += 1;
        }
        kept
    }

    /// Opens a way, if it is the best to its node. `None` where that is one that it cannot judge.
    #[inline(always)]
    fn arrive(&mut self, arrival: Arrival) -> Option<()> {
        let (Fitted { roadmap, rebate, least_rate, .. }, Leg { to, cost, .. }) = (self.fitted, arrival.leg);
        let (point, bearings) = self.fitted.node(to.corner() as u32)?;
        let costs = self.scratch.costs_of(to.corner());
        if cost < costs.from_start * SURELY_CHEAPER {
            costs.from_start = cost;
            roadmap.prefetch_legs(to.corner());
            let by_landmarks = roadmap.landmarks.bound(bearings, &self.band) - rebate;
            let straight = least_rate * point.distance(self.goal);
            let rest = if by_landmarks > straight { by_landmarks } else { straight };
            self.scratch.open.push(cost + rest * (self.greed - ROUNDING), self.scratch.arrivals.len() as u32);
            self.scratch.arrivals.push(arrival);
        }
        Some(())
    }
}
