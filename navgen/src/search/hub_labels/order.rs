//! Picks hubs greedily: first the corner that the most uncovered paths pass, as far as a sample of trees can tell.

use std::collections::BinaryHeap;

use super::tree::Tree;
use crate::bake::NONE;

/// Trees are counted in this many groups, and a corner's best group is left out. Every path of a tree passes its root,
/// which says nothing about other trees.
const GROUPS: usize = 16;

/// The corners to make hubs next, until all but `leave` of the sample's paths are covered.
pub(super) fn pick(sample: &[Tree], corners: usize, leave: f64) -> Vec<u32> {
    let mut paths = Paths::new(sample, corners);
    let enough = (paths.total() as f64 * leave) as usize;
    let scored = (0..corners as u32).filter(|&corner| !paths.nodes_of(corner).is_empty());
    let mut queue: BinaryHeap<(u64, u32)> = scored.map(|corner| (paths.score(corner), corner)).collect();
    let (mut picked, mut uncovered) = (Vec::new(), paths.total());
    while let Some((score, corner)) = queue.pop().filter(|_| uncovered > enough) {
        // Scores only fall, so one that is still true is the highest.
        if paths.score(corner) < score {
            queue.push((paths.score(corner), corner));
        } else {
            uncovered -= paths.cover(corner);
            picked.push(corner);
        }
    }
    picked
}

/// The sample's paths that no picked corner lies on.
struct Paths<'a> {
    sample: &'a [Tree],
    /// For each node of each tree, the uncovered paths that pass it.
    counts: Vec<Vec<u32>>,
    /// The same, summed for each corner over each group of trees.
    sums: Vec<[u32; GROUPS]>,
    /// Each corner's nodes, as a tree and an index in it.
    nodes: Vec<(u32, u32)>,
    starts: Vec<u32>,
}

impl<'a> Paths<'a> {
    fn new(sample: &'a [Tree], corners: usize) -> Self {
        let (mut sums, mut starts) = (vec![[0; GROUPS]; corners], vec![0; corners + 1]);
        sample.iter().flatten().for_each(|node| starts[node.pass.corner()] += 1);
        (1..=corners).for_each(|corner| starts[corner] += starts[corner - 1]);
        let mut nodes = vec![(0, 0); starts[corners] as usize];
        for (number, tree) in sample.iter().enumerate() {
            for (index, node) in tree.iter().enumerate() {
                let corner = node.pass.corner();
                sums[corner][number % GROUPS] += node.size;
                starts[corner] -= 1;
                nodes[starts[corner] as usize] = (number as u32, index as u32);
            }
        }
        let counts = sample.iter().map(|tree| tree.iter().map(|node| node.size).collect()).collect();
        Self { sample, counts, sums, nodes, starts }
    }

    fn total(&self) -> usize {
        self.nodes.len()
    }

    fn nodes_of(&self, corner: u32) -> std::ops::Range<usize> {
        self.starts[corner as usize] as usize..self.starts[corner as usize + 1] as usize
    }

    fn score(&self, corner: u32) -> u64 {
        let sums = self.sums[corner as usize].map(u64::from);
        let (all, best) = (sums.iter().sum::<u64>(), sums.into_iter().fold(0, u64::max));
        (all - best) * 64 + best.min(63)
    }

    /// Covers the paths through a corner, and says how many there were.
    fn cover(&mut self, corner: u32) -> usize {
        let mut covered = 0;
        for &(number, index) in &self.nodes[self.nodes_of(corner)] {
            let (tree, counts) = (&self.sample[number as usize], &mut self.counts[number as usize]);
            let (group, top, count) = (number as usize % GROUPS, tree[index as usize], counts[index as usize]);
            let mut above = if count == 0 { NONE } else { top.parent };
            while let Some(node) = tree.get(above as usize) {
                counts[above as usize] -= count;
                self.sums[node.pass.corner()][group] -= count;
                above = node.parent;
            }
            let mut below = index as usize;
            while below < (index + top.size) as usize {
                let count = std::mem::take(&mut counts[below]);
                self.sums[tree[below].pass.corner()][group] -= count;
                below += if count == 0 { tree[below].size as usize } else { 1 };
            }
            covered += count as usize;
        }
        covered
    }
}
