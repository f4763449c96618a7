//! The tiles about one tile, whose sheets its seams and leaps may name.

use std::sync::Arc;

use super::quadtree::Leaf;

/// Some tiles, whose sheets are numbered one tile after another.
pub(super) struct Neighborhood {
    leaves: Vec<Arc<Leaf>>,
    /// The number of each one's first sheet.
    firsts: Vec<u32>,
}

impl Neighborhood {
    pub fn new(leaves: Vec<Arc<Leaf>>) -> Self {
        let counts = leaves.iter().map(|leaf| leaf.tile().sheets.len() as u32);
        let firsts = counts.scan(0, |next, count| Some(std::mem::replace(next, *next + count))).collect();
        Self { leaves, firsts }
    }

    /// Each tile, with the number of its first sheet.
    pub fn leaves(&self) -> impl Iterator<Item = (&Leaf, u32)> {
        self.leaves.iter().map(|leaf| &**leaf).zip(self.firsts.iter().copied())
    }

    /// The number of the first sheet of one of its tiles.
    pub fn first_of(&self, own: &Arc<Leaf>) -> u32 {
        self.firsts[self.leaves.iter().take_while(|leaf| !Arc::ptr_eq(leaf, own)).count()]
    }

    /// Whether it has these very tiles.
    pub fn is_of<'a>(&self, leaves: impl Iterator<Item = &'a Arc<Leaf>>) -> bool {
        leaves.map(Arc::as_ptr).eq(self.leaves.iter().map(Arc::as_ptr))
    }

    /// Which of its tiles a sheet is in, and its number there.
    pub fn locate(&self, sheet: u32) -> (usize, u32) {
        let tile = self.firsts.partition_point(|&first| first <= sheet) - 1;
        (tile, sheet - self.firsts[tile])
    }
}
