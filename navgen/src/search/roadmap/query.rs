//! A* over a fitted roadmap.

use std::cell::Cell;

use glam::DVec2;

use super::Fitted;
use super::landmarks::Band;
use super::legs::{Leg, Sight};
use super::sites::Names;
use crate::bake::NONE;
use crate::geometry::Bounds;
use crate::mesh::{Place, PolygonId};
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
/// Expanding a node takes about as long as crossing this many polygons, and so does reading this many legs.
const STEPS_PER_NODE: u64 = 3;
const LEGS_PER_STEP: u64 = 6;
const CHECK_EVERY: u64 = 1024;

/// What one search knows of a node.
#[derive(Clone, Copy, Default)]
struct Record {
    /// Tells the records of this search from older ones.
    stamp: u32,
    parent: u32,
    /// The link that led here from the parent.
    link: u32,
    /// No more than the cost from here.
    rest: f32,
    cost: f64,
    /// The cost of the leg to the goal, where there is one.
    to_goal: f64,
}

/// Buffers that a thread keeps between searches.
#[derive(Default)]
struct Scratch {
    sight: Sight,
    records: Vec<Record>,
    stamp: u32,
    /// Each with the cost from the start.
    open: OpenList<Leg>,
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

/// The nodes of a way, each with the link that leads to it, and what it costs.
pub(super) struct Way {
    pub nodes: Vec<(u32, Option<u32>)>,
    pub cost: f64,
    pub work: u64,
}

impl Fitted {
    /// The shortest way on plain ground, and on terrain one close to the cheapest. `None` where it cannot tell, and on
    /// terrain where the way costs less than `share` of what it takes for that to be close. The effort is added to `work`.
    pub fn route(&self, from: Place, to: Place, share: f64, work: &mut u64, cancel: &Cancel) -> Option<Route> {
        let mesh = self.terrain.mesh();
        let mut scratch = SCRATCH.take().unwrap_or_default();
        let way = self.search([from, to].map(|end| mesh.pin(end)), &mut scratch, cancel);
        SCRATCH.set(Some(scratch));
        let way = way?;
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

    fn search(&self, [start, goal]: [Place; 2], scratch: &mut Scratch, cancel: &Cancel) -> Option<Way> {
        let (mesh, Scratch { sight, records, stamp, open }) = (self.terrain.mesh(), scratch);
        let straight = price(&self.terrain, start, goal).unwrap_or(f64::INFINITY);
        if straight <= self.least_rate * start.point.distance(goal.point) {
            return Some(Way { nodes: Vec::new(), cost: straight, work: STEPS_PER_NODE });
        }
        if *stamp == u32::MAX {
            records.clear();
        }
        *stamp = stamp.wrapping_add(1).max(1);
        open.clear();
        let look_round = |sight: &mut Sight, eye: Place, other: Place| {
            sight.work = 0;
            match self.terrain.is_uniform() {
                true => sight.look_around(&self.terrain, self, eye, &mut OtherEnd(&mesh.touching(other))),
                false => sight.look_around(&self.terrain, self, eye, &mut Everything),
            }
            sight.work
        };

        let mut work = look_round(sight, goal, start);
        let mut is_blind = false;
        let last_legs = sight.legs.iter().filter_map(|leg| {
            let number = leg.to.corner() as u32;
            let node = self.node(number).filter(|&(point, _)| !self.is_stray(number, point));
            is_blind |= node.is_none();
            Some((node?.1, leg.cost))
        });
        let band = self.roadmap.landmarks.band(last_legs);
        if is_blind {
            return None;
        }
        let greed = if self.terrain.is_uniform() { 1.0 } else { GREED };
        let mut search = Search {
            fitted: self,
            goal: goal.point,
            band,
            greed,
            records,
            stamp: *stamp,
            open,
            best: straight,
            is_blind,
        };
        for leg in &sight.legs {
            let record = search.record(leg.to.corner());
            record.to_goal = record.to_goal.min(leg.cost);
        }
        work += look_round(sight, start, goal);
        sight.legs.iter().for_each(|&leg| search.offer(leg, NONE, NONE));
        let last = search.run(sight, &mut work, cancel)?;

        let record = |node: u32| search.records.get(node as usize).map(|record| (node, record));
        let way = std::iter::successors(record(last), |(_, later)| record(later.parent));
        let mut nodes: Vec<_> = way.map(|(node, it)| (node, (it.link != NONE).then_some(it.link))).collect();
        nodes.reverse();
        (search.best.is_finite() && !search.is_blind).then_some(Way { nodes, cost: search.best, work })
    }
}

struct Search<'a> {
    fitted: &'a Fitted,
    goal: DVec2,
    band: Band,
    greed: f64,
    records: &'a mut Vec<Record>,
    stamp: u32,
    open: &'a mut OpenList<Leg>,
    /// The cost of the best way so far.
    best: f64,
    /// Whether it has met a node that it cannot judge.
    is_blind: bool,
}

impl Search<'_> {
    /// Gives the last node of the best way, which is [`NONE`] for a straight one.
    fn run(&mut self, sight: &mut Sight, work: &mut u64, cancel: &Cancel) -> Option<u32> {
        let (fitted, mut last, mut expanded, mut read) = (self.fitted, NONE, 0, 0);
        let goal_cells = fitted.roadmap.cells.of(Bounds::around(self.goal, fitted.terrain.mesh().tolerance()));
        while let Some((_, Leg { to, heading, cost })) = self.open.pop().filter(|(estimate, _)| *estimate < self.best) {
            let (node, record) = (to.corner() as u32, &mut self.records[to.corner()]);
            if cost > record.cost {
                continue;
            }
            if cost + record.to_goal < self.best {
                (self.best, last) = (cost + record.to_goal, node);
            }
            // A greedy search would come back to its nodes over and over.
            if self.greed > 1.0 {
                record.cost = -1.0;
            }
            expanded += 1;
            if expanded % CHECK_EVERY == 0 && (cancel.is_cancelled() || budget::check().is_err()) {
                return None;
            }
            fitted.with_legs(node, sight, |legs, split, horizons| {
                let range = Leg::for_hand(legs.len() as u32, split, to.hand());
                for index in range.clone().unwrap_or(0..legs.len()) {
                    let leg = &legs[index];
                    if range.is_some() && !heading.is_taut(leg.heading, to.hand()) {
                        break;
                    }
                    read += 1;
                    if horizons.get(index).is_none_or(|&it| it.overlaps(goal_cells) || fitted.is_changed(it)) {
                        self.offer(Leg { cost: cost + leg.cost, ..*leg }, node, NONE);
                    }
                }
                if range.is_some() {
                    return;
                }
                for crossing in fitted.ends().from(node) {
                    let cost = cost + fitted.terrain.mesh().links()[crossing.link as usize].cost;
                    self.offer(
                        Leg { to: Pass::new(crossing.to, Hand::Right), heading: Heading(0), cost },
                        node,
                        crossing.link,
                    );
                }
            });
        }
        *work += STEPS_PER_NODE * expanded + read / LEGS_PER_STEP;
        Some(last)
    }

    /// `leg` has the cost from the start.
    #[inline(always)]
    fn offer(&mut self, leg: Leg, parent: u32, link: u32) {
        let record = self.record(leg.to.corner());
        if leg.cost < record.cost * SURELY_CHEAPER {
            (record.cost, record.parent, record.link) = (leg.cost, parent, link);
            let estimate = leg.cost + f64::from(record.rest);
            if estimate < self.best {
                self.open.push(estimate, leg);
            }
        }
    }

    #[inline(always)]
    fn record(&mut self, node: usize) -> &mut Record {
        if self.records.get(node).is_none_or(|record| record.stamp != self.stamp) {
            self.meet(node);
        }
        &mut self.records[node]
    }

    #[inline(always)]
    fn meet(&mut self, node: usize) {
        let Fitted { roadmap, rebate, least_rate, .. } = self.fitted;
        if node >= self.records.len() {
            self.records.resize(roadmap.nodes.len().max(node + 1), Record::default());
        }
        let rest = self.fitted.node(node as u32).map(|(point, bearings)| {
            let (by_landmarks, straight) =
                (roadmap.landmarks.bound(&bearings, &self.band) - rebate, least_rate * point.distance(self.goal));
            if by_landmarks > straight { by_landmarks } else { straight }
        });
        self.is_blind |= rest.is_none();
        let rest = (rest.unwrap_or(0.0) * (self.greed - f64::from(f32::EPSILON))) as f32;
        self.records[node] =
            Record { stamp: self.stamp, parent: NONE, link: NONE, rest, cost: f64::INFINITY, to_goal: f64::INFINITY };
    }
}
