//! How a tile's sheets meet those of the tiles about it.

use std::sync::Arc;

use super::banks::{Bank, Meeting};
use super::leaps::{self, SheetLeap};
use super::neighborhood::Neighborhood;
use super::quadtree::Leaf;
use super::rules::Rules;
use super::tile::{SheetJoin, merged};
use crate::geometry::Bounds;

/// A tile has the seams on the two sides where its coordinates are greatest, and the leaps that start in it.
pub(super) struct Seams {
    pub near: Neighborhood,
    pub joins: Vec<SheetJoin>,
    pub cliffs: Vec<[u32; 2]>,
    pub leaps: Vec<SheetLeap>,
}

impl Seams {
    /// `leaves` has the tile's own too.
    pub fn new(own: &Arc<Leaf>, leaves: Vec<Arc<Leaf>>, rules: &Rules) -> Self {
        let near = Neighborhood::new(leaves);
        let first = near.first_of(own);
        let (mut joins, mut cliffs) = (Vec::new(), Vec::new());
        for (other, other_first) in near.leaves() {
            let seam = own.square.intersection(other.square);
            let Some(axis) = (0..2).find(|&axis| own.square.max[axis] == other.square.min[axis]) else { continue };
            let on_seam = |leaf: &Leaf| {
                let boxes = leaf.tile().rim.iter().map(|bank| (*bank, Bounds::of(bank.plan())));
                boxes.filter(|(_, it)| it.size()[axis] == 0.0 && it.overlaps(seam)).collect::<Vec<(Bank, Bounds)>>()
            };
            let theirs = on_seam(other);
            for (bank, bounds) in on_seam(own) {
                for (other, _) in theirs.iter().filter(|other| other.1.overlaps(bounds)) {
                    let sheets = [first + bank.owner, other_first + other.owner];
                    bank.meet(other, rules, |meeting, _| match meeting {
                        Meeting::Walk(ends) => joins.push(SheetJoin { ends, sheets }),
                        Meeting::Cliff => cliffs.push(sheets),
                    });
                }
            }
        }
        cliffs.sort_unstable();
        cliffs.dedup();
        Self { joins: merged(joins), cliffs, leaps: leaps::from(own, first, &near, rules), near }
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.joins[..]) + size_of_val(&self.cliffs[..]) + size_of_val(&self.leaps[..])
    }
}
