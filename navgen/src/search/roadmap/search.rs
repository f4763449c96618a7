//! A* over a fitted roadmap, from the first legs of a path to its last.

use glam::DVec2;

use super::Fitted;
use super::cells::CellBox;
use super::landmarks::{Band, Bearings};
use super::legs::{Leg, Sight};
use super::sites::Names;
use crate::bake::NONE;
use crate::geometry::Bounds;
use crate::search::open_list::OpenList;
use crate::search::tangency::{Heading, Pass};
use crate::visibility::sweep::Hand;
use crate::{Cancel, budget};

/// A way must be cheaper than another by more than rounding to replace it.
const SURELY_CHEAPER: f64 = 1.0 - 1e-13;
/// The share by which an estimate is lowered, lest rounding make it too high.
const ROUNDING: f64 = 1e-9;
/// Expanding a node takes about as long as crossing this many polygons, and so does reading this many legs.
pub(super) const STEPS_PER_NODE: u64 = 3;
const LEGS_PER_STEP: u64 = 6;
const CHECK_EVERY: u64 = 1024;

/// A way to a node that was the best when it was found.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// The last leg, with the cost from the start.
    pub leg: Leg,
    /// The arrival before it, and the link that led here from that.
    pub earlier: u32,
    pub link: u32,
}

/// What one search knows of a node.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    from_start: f64,
    /// That of the leg to the goal, where there is one. At an exit it is that of the whole way on, and negative.
    pub to_goal: f64,
}

impl Costs {
    const UNKNOWN: Self = Self { from_start: f64::INFINITY, to_goal: f64::INFINITY };
}

/// Buffers that a thread keeps between searches.
#[derive(Default)]
pub(super) struct Scratch {
    pub sight: Sight,
    /// By node. They are unknown but for the nodes of `last_legs`, `arrivals` and `exits`.
    costs: Vec<Costs>,
    pub last_legs: Vec<Leg>,
    pub arrivals: Vec<Arrival>,
    /// The nodes from which the shortest way on is known, each with its place in the lead's tail.
    pub exits: Vec<(u32, usize)>,
    /// The legs from a node that are worth following.
    promising: Vec<Leg>,
    open: OpenList<u32>,
}

impl Scratch {
    pub fn clear(&mut self) {
        for leg in self.last_legs.drain(..).chain(self.arrivals.drain(..).map(|it| it.leg)) {
            self.costs[leg.to.corner()] = Costs::UNKNOWN;
        }
        self.exits.drain(..).for_each(|(node, _)| self.costs[node as usize] = Costs::UNKNOWN);
        self.open.clear();
    }

    #[inline(always)]
    pub fn costs_of(&mut self, node: usize) -> &mut Costs {
        if node >= self.costs.len() {
            self.costs.resize(node + 1, Costs::UNKNOWN);
        }
        &mut self.costs[node]
    }
}

pub(super) struct Search<'a> {
    pub fitted: &'a Fitted,
    pub goal: DVec2,
    pub band: Band,
    /// Other bearings for the first nodes, or for none, and the goal's band by those.
    pub survey: (&'a [Bearings], Band),
    pub greed: f64,
    pub scratch: &'a mut Scratch,
    /// The cost of the best way so far, and its last arrival, which is [`NONE`] for a straight one.
    pub best: f64,
    pub last: u32,
}

impl Search<'_> {
    /// Goes on until no way can beat the best. `None` where it cannot tell.
    #[inline(never)]
    pub fn run(&mut self, work: &mut u64, cancel: &Cancel) -> Option<()> {
        let (fitted, mut expanded, mut read) = (self.fitted, 0, 0);
        let goal_cells = fitted.roadmap.cells.of(Bounds::around(self.goal, fitted.terrain.mesh().tolerance()));
        while let Some((_, earlier)) = self.scratch.open.pop().filter(|(estimate, _)| *estimate < self.best) {
            let arriving @ Leg { to, cost, .. } = self.scratch.arrivals[earlier as usize].leg;
            let (node, costs) = (to.corner() as u32, &mut self.scratch.costs[to.corner()]);
            if cost > costs.from_start {
                continue;
            }
            if cost + costs.to_goal < self.best {
                (self.best, self.last) = (cost + costs.to_goal, earlier);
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
        Some(())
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
    pub fn arrive(&mut self, arrival: Arrival) -> Option<()> {
        let (Fitted { roadmap, rebate, least_rate, .. }, Leg { to, cost, .. }) = (self.fitted, arrival.leg);
        let (point, bearings) = self.fitted.node(to.corner() as u32)?;
        let costs = self.scratch.costs_of(to.corner());
        if cost < costs.from_start * SURELY_CHEAPER {
            costs.from_start = cost;
            if costs.to_goal < 0.0 {
                if cost - costs.to_goal < self.best {
                    (self.best, self.last) = (cost - costs.to_goal, self.scratch.arrivals.len() as u32);
                    self.scratch.arrivals.push(arrival);
                }
                return Some(());
            }
            roadmap.prefetch_legs(to.corner());
            let mut by_landmarks = roadmap.landmarks.bound(bearings, &self.band) - rebate;
            if let Some(bearings) = self.survey.0.get(to.corner()) {
                by_landmarks = by_landmarks.max(roadmap.landmarks.bound(bearings, &self.survey.1));
            }
            let straight = least_rate * point.distance(self.goal);
            let rest = if by_landmarks > straight { by_landmarks } else { straight };
            self.scratch.open.push(cost + rest * (self.greed - ROUNDING), self.scratch.arrivals.len() as u32);
            self.scratch.arrivals.push(arrival);
        }
        Some(())
    }
}
