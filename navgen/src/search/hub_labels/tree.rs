//! Trees of taut shortest paths, cut off wherever a hub already knows a shorter way.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::graph::{CornerGraph, Tangent};
use crate::bake::NONE;
use crate::search::tangency::{Heading, Pass};
use crate::visibility::sweep::Hand;

/// A way through a hub must be shorter by more than rounding to cut a tree. So no shortest path is ever cut.
const SURELY_SHORTER: f64 = 1.0 - 1e-12;

/// The hubs so far, and what each corner knows of them.
pub(super) struct Labelling {
    /// Each corner's place in the order of hubs, or [`NONE`].
    pub ranks: Vec<u32>,
    /// For each corner, the ranks of its hubs and the distances to them.
    pub distances: Vec<Vec<(u32, f64)>>,
}

/// A corner in a tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// How the path from the root arrives.
    pub pass: Pass,
    pub heading: Heading,
    pub distance: f64,
    /// The parent's index; [`NONE`] for the root.
    pub parent: u32,
    /// The number of nodes below it, itself included.
    pub size: u32,
}

/// Nodes in depth-first order with the largest branch first, so that a walk to the root mostly steps back by one.
pub(super) type Tree = Vec<Node>;

/// Grows trees, and keeps its buffers for the next.
pub(super) struct Grower<'a> {
    graph: &'a CornerGraph,
    /// The best way so far to each corner.
    reached: Vec<Node>,
    touched: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    /// By rank, the distances from the root to its hubs.
    from_root: Vec<f64>,
}

impl<'a> Grower<'a> {
    pub fn new(graph: &'a CornerGraph) -> Self {
        let unreached = Node { pass: Pass(0), heading: Heading(0), distance: f64::INFINITY, parent: NONE, size: 1 };
        let (reached, from_root) = (vec![unreached; graph.len()], vec![f64::INFINITY; graph.len()]);
        Self { graph, reached, touched: Vec::new(), queue: BinaryHeap::new(), from_root }
    }

    /// The paths from `root` that pass no corner of an earlier rank.
    pub fn grow(&mut self, root: u32, labelling: &Labelling) -> Tree {
        let (known, rank) = (&labelling.distances[root as usize], labelling.ranks[root as usize]);
        known.iter().for_each(|&(hub, distance)| self.from_root[hub as usize] = distance);
        let first =
            Node { pass: Pass::new(root, Hand::Right), heading: Heading(0), distance: 0.0, parent: NONE, size: 1 };
        let mut nodes = vec![first];
        self.reached[root as usize] = first;
        self.touched.push(root);
        self.relax(first.pass, 0, 0.0, None);
        self.relax(first.pass.reversed(), 0, 0.0, None);

        while let Some(Reverse((distance, corner))) = self.queue.pop() {
            let node = self.reached[corner as usize];
            if node.distance.to_bits() != distance || labelling.ranks[corner as usize] < rank {
                continue;
            }
            let limit = node.distance * SURELY_SHORTER;
            let hubs = &labelling.distances[corner as usize];
            if !hubs.iter().rev().any(|&(hub, distance)| self.from_root[hub as usize] + distance < limit) {
                self.relax(node.pass, nodes.len() as u32, node.distance, Some(node.heading));
                nodes.push(node);
            }
        }

        known.iter().for_each(|&(hub, _)| self.from_root[hub as usize] = f64::INFINITY);
        self.touched.drain(..).for_each(|corner| self.reached[corner as usize].distance = f64::INFINITY);
        depth_first(nodes)
    }

    /// For each corner, the length of the shortest taut path that starts with one of `firsts`, and the corner before it.
    pub fn flood(&mut self, firsts: impl Iterator<Item = Tangent>) -> (Vec<f32>, Vec<u32>) {
        firsts.for_each(|tangent| self.offer(&tangent, NONE, 0.0));
        while let Some(Reverse((distance, corner))) = self.queue.pop() {
            let node = self.reached[corner as usize];
            if node.distance.to_bits() == distance {
                self.relax(node.pass, corner, node.distance, Some(node.heading));
            }
        }
        let parent = |node: &Node| if node.distance.is_finite() { node.parent } else { NONE };
        let flood = self.reached.iter().map(|node| (node.distance as f32, parent(node))).unzip();
        self.touched.drain(..).for_each(|corner| self.reached[corner as usize].distance = f64::INFINITY);
        flood
    }

    #[inline]
    fn relax(&mut self, from: Pass, parent: u32, distance: f64, arriving: Option<Heading>) {
        let arriving = arriving.filter(|_| !self.graph.is_newel[from.corner()]);
        for tangent in self.graph.tangents(from) {
            if arriving.is_some_and(|arriving| !arriving.is_taut(tangent.heading, from.hand())) {
                break;
            }
            self.offer(tangent, parent, distance);
        }
    }

    #[inline(always)]
    fn offer(&mut self, tangent: &Tangent, parent: u32, distance: f64) {
        let (corner, distance) = (tangent.to.corner(), distance + tangent.length);
        if distance < self.reached[corner].distance {
            self.reached[corner] = Node { pass: tangent.to, heading: tangent.heading, distance, parent, size: 1 };
            self.touched.push(corner as u32);
            self.queue.push(Reverse((distance.to_bits(), corner as u32)));
        }
    }
}

/// Reorders nodes whose parents come before them.
fn depth_first(mut nodes: Vec<Node>) -> Tree {
    let mut largest_child = vec![0; nodes.len()];
    for index in (1..nodes.len()).rev() {
        let Node { parent, size, .. } = nodes[index];
        nodes[parent as usize].size += size;
        let largest = &mut largest_child[parent as usize];
        if *largest == 0 || size > nodes[*largest].size {
            *largest = index;
        }
    }
    // The largest child comes straight after its parent, and the others fill the parent's run from its end.
    let (mut tree, mut places, mut ends) = (nodes.clone(), vec![0; nodes.len()], vec![nodes[0].size; nodes.len()]);
    for (index, &node) in nodes.iter().enumerate().skip(1) {
        let parent = node.parent as usize;
        if largest_child[parent] == index {
            places[index] = places[parent] + 1;
        } else {
            ends[parent] -= node.size;
            places[index] = ends[parent];
        }
        ends[index] = places[index] + node.size;
        tree[places[index] as usize] = Node { parent: places[parent], ..node };
    }
    tree
}
