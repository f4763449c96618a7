//! The one A* that serves every graph. With no estimate it is Dijkstra's algorithm.

use std::cell::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;
use navd_api::{Trace, TraceNode};

use crate::budget;
use crate::source::Source;

/// Estimates that differ only in these lowest bits are a tie, which rounding would otherwise decide.
const NOISE_BITS: u32 = 16;
/// A thread keeps its slot table between searches, unless it is larger than this.
const KEPT_SLOTS: usize = 4 << 20;
/// The memory budget is asked once in so many expansions.
const CHECK_EVERY: usize = 1024;

thread_local! {
    static SPARE_SLOTS: Cell<Vec<u32>> = const { Cell::new(Vec::new()) };
}

/// Something that A* can search.
pub(crate) trait Graph {
    /// A node, with whatever the graph remembers of the way there.
    type Node: Copy;

    /// Offers `search` each neighbour of `node`, which cost `g` to reach.
    fn expand(&mut self, node: Self::Node, g: f64, search: &mut Search<Self::Node>);
}

/// The cheapest known way to a node.
#[derive(Clone, Copy)]
pub(crate) struct Visit<N> {
    pub node: N,
    /// The cost from the start.
    pub g: f64,
    /// The estimate of the rest.
    h: f64,
    slot: u32,
    parent: Option<u32>,
    closed: bool,
}

/// The state of one search. A graph names each node by a slot: a small number of its own choosing.
pub(crate) struct Search<N> {
    visits: Vec<Visit<N>>,
    /// Indexes `visits`. An entry counts only if that visit points back at it, so the table is never cleared.
    slots: Vec<u32>,
    open: BinaryHeap<Reverse<u128>>,
    /// Indexes `visits`, in the order of expansion.
    closed: Vec<u32>,
}

impl<N: Copy> Search<N> {
    /// A search with nothing open. Slots may pass `expected_slots`.
    pub fn new(expected_slots: usize) -> Self {
        let spare = SPARE_SLOTS.take();
        Self {
            visits: Vec::with_capacity(512),
            slots: if spare.len() < expected_slots { vec![0; expected_slots] } else { spare },
            open: BinaryHeap::with_capacity(256),
            closed: Vec::with_capacity(512),
        }
    }

    #[inline]
    fn index_of(&self, slot: usize) -> Option<usize> {
        let index = *self.slots.get(slot)? as usize;
        (self.visits.get(index)?.slot as usize == slot).then_some(index)
    }

    /// Whether a way to `slot` at cost `g` would be taken. Lets a graph skip dear work.
    #[inline]
    pub fn would_take(&self, slot: usize, g: f64) -> bool {
        self.index_of(slot).is_none_or(|index| !self.visits[index].closed && g < self.visits[index].g)
    }

    /// Offers a way to `slot` from the node being expanded, or a start if none is yet. `describe` gives the node and
    /// its estimate, and is called only if the way is the cheapest so far.
    #[inline]
    pub fn offer(&mut self, slot: usize, g: f64, describe: impl FnOnce() -> (N, f64)) {
        let known = self.index_of(slot);
        if known.is_some_and(|index| self.visits[index].closed || self.visits[index].g <= g) {
            return;
        }
        let (node, h) = describe();
        let visit = Visit { node, g, h, slot: slot as u32, parent: self.closed.last().copied(), closed: false };
        let index = known.unwrap_or(self.visits.len());
        if known.is_some() {
            self.visits[index] = visit;
        } else {
            if slot >= self.slots.len() {
                self.slots.resize(2 * slot + 1, 0);
            }
            self.slots[slot] = index as u32;
            self.visits.push(visit);
        }
        self.open.push(Reverse(priority(&visit, index)));
    }

    /// Closes nodes, cheapest first, until `is_done` accepts one. Gives that one, or nothing if the graph ran out
    /// or the memory budget refused.
    pub fn run<G: Graph<Node = N>>(
        &mut self,
        graph: &mut G,
        mut is_done: impl FnMut(&Visit<N>) -> bool,
    ) -> Option<Visit<N>> {
        while let Some(Reverse(entry)) = self.open.pop() {
            let index = !(entry as u32);
            let visit = &mut self.visits[index as usize];
            if visit.closed || entry != priority(visit, index as usize) {
                continue;
            }
            visit.closed = true;
            let visit = *visit;
            self.closed.push(index);
            if is_done(&visit) {
                return Some(visit);
            }
            if self.closed.len().is_multiple_of(CHECK_EVERY) {
                budget::grow(&mut self.visits, 8 * CHECK_EVERY).and_then(|()| budget::check()).ok()?;
            }
            graph.expand(visit.node, visit.g, self);
        }
        None
    }

    /// The closed nodes, in order.
    pub fn closed(&self) -> impl ExactSizeIterator<Item = &Visit<N>> {
        self.closed.iter().map(|&index| &self.visits[index as usize])
    }

    /// The node that `visit` was reached from.
    pub fn parent(&self, visit: &Visit<N>) -> Option<&Visit<N>> {
        visit.parent.map(|index| &self.visits[index as usize])
    }

    /// The way from a start to `end`, both included.
    pub fn way_to(&self, end: &Visit<N>) -> Vec<Visit<N>> {
        let mut way: Vec<_> = std::iter::successors(Some(end), |visit| self.parent(visit)).copied().collect();
        way.reverse();
        way
    }

    /// What the search did, cut at the map's limit. `site` gives a node's position and level.
    pub fn trace(&self, source: &Source, site: impl Fn(&N) -> (DVec2, i32)) -> Trace {
        let limit = source.settings.limits.trace_entries;
        let mut rank = vec![0; self.visits.len()];
        for (order, &index) in self.closed.iter().enumerate() {
            rank[index as usize] = order;
        }
        let describe = |visit: &Visit<N>| {
            let (point, level) = site(&visit.node);
            let parent = visit.parent.map(|index| rank[index as usize]);
            TraceNode {
                position: source.settings.projection.to_point(point),
                level,
                height: source.height_at(point, level),
                parent,
                g: visit.g,
                h: visit.h,
                f: visit.g + visit.h,
            }
        };
        let closed: Vec<_> = self.closed().take(limit).map(describe).collect();
        let mut open: Vec<_> =
            self.visits.iter().filter(|visit| !visit.closed).take(limit - closed.len()).map(describe).collect();
        open.sort_by(|a, b| a.f.total_cmp(&b.f));
        Trace { closed, open, truncated: self.visits.len() > limit }
    }
}

impl<N> Drop for Search<N> {
    fn drop(&mut self) {
        if self.slots.len() <= KEPT_SLOTS {
            SPARE_SLOTS.set(std::mem::take(&mut self.slots));
        }
    }
}

/// Orders by `g + h`, whose bits sort as its value does, and then newest first, which dives through plateaus.
#[inline]
fn priority<N>(visit: &Visit<N>, index: usize) -> u128 {
    u128::from((visit.g + visit.h).to_bits() >> NOISE_BITS) << 64 | u128::from(!(index as u32))
}
