//! For each leg, a box round all that a taut path can come to see after it. Most legs lead only into some nook, and a
//! search passes them by unless its goal or a new obstacle is in that box. Nothing here supposes that a path is the
//! shortest, so it holds whichever doors are shut.

use std::ops::Range;

use super::cells::CellBox;
use super::legs::Leg;
use super::{Node, Roadmap};
use crate::bake::NONE;

#[derive(Clone, Copy, PartialEq)]
enum Progress {
    Untouched,
    Begun,
    Done,
}

impl Roadmap {
    /// The horizon of a leg that is not its own.
    pub(super) fn horizon(&self, leg: &Leg) -> CellBox {
        let Some(node) = self.nodes.get(leg.to.corner()) else { return CellBox::ALL };
        self.horizons[onward(node, &self.legs, leg)].iter().copied().fold(sight(node), CellBox::union)
    }
}

pub(super) fn horizons(nodes: &[Node], legs: &[Leg]) -> Vec<CellBox> {
    // A path that may go on by one leg may also go on by those that turn more sharply, which come just before it.
    let mut sharper: Vec<u32> = (0..legs.len() as u32).map(|leg| leg.wrapping_sub(1)).collect();
    for node in nodes {
        for first in [0, node.split].into_iter().filter(|&first| first < node.legs) {
            sharper[(node.first_leg + first) as usize] = NONE;
        }
    }
    let onward: Vec<u32> = legs
        .iter()
        .map(|leg| onward(&nodes[leg.to.corner()], legs, leg).next_back().map_or(NONE, |last| last as u32))
        .collect();
    let in_sight = |leg: usize| sight(&nodes[legs[leg].to.corner()]);

    // Each leg's box together with those of the sharper ones. One that leads round in a ring keeps the whole map.
    let (mut unions, mut progress) = (vec![CellBox::ALL; legs.len()], vec![Progress::Untouched; legs.len()]);
    let union_at = |unions: &[CellBox], leg: u32| unions.get(leg as usize).copied().unwrap_or(CellBox::EMPTY);
    let mut pending = Vec::new();
    for first in 0..legs.len() {
        pending.push(first);
        while let Some(&leg) = pending.last() {
            if progress[leg] != Progress::Done {
                progress[leg] = Progress::Begun;
                let mut needs = [sharper[leg], onward[leg]].into_iter().map(|it| it as usize);
                if let Some(needed) = needs.find(|&it| progress.get(it) == Some(&Progress::Untouched)) {
                    pending.push(needed);
                    continue;
                }
                unions[leg] =
                    in_sight(leg).union(union_at(&unions, onward[leg])).union(union_at(&unions, sharper[leg]));
                progress[leg] = Progress::Done;
            }
            pending.pop();
        }
    }
    (0..legs.len()).map(|leg| in_sight(leg).union(union_at(&unions, onward[leg]))).collect()
}

/// A node that a path may leave in any direction may lead anywhere.
fn sight(node: &Node) -> CellBox {
    if node.split == NONE { CellBox::ALL } else { node.sight }
}

/// The indices of the legs that a taut path may take from a corner after it has come by `leg`.
fn onward(node: &Node, legs: &[Leg], leg: &Leg) -> Range<usize> {
    let range = Leg::for_hand(node.legs, node.split, leg.to.hand()).unwrap_or_default();
    let first = node.first_leg as usize + range.start;
    let is_taut = |next: &&Leg| leg.heading.is_taut(next.heading, leg.to.hand());
    first..first + legs[first..][..range.len()].iter().take_while(is_taut).count()
}
