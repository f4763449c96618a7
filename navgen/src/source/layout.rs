//! A map's pieces, filed by where they are. Edits copy only the buckets that they touch.

use std::sync::Arc;

use navd_api::Limits;
use rustc_hash::FxHashMap;

use super::piece::Piece;
use super::{Frame, Joins, Key, Tiling};
use crate::geometry::Bounds;
use crate::lattice::crossings::Tally;

/// A piece that meets more tiles than this is filed once for its level instead.
const WIDE: usize = 6;

/// A piece on a map.
#[derive(Clone)]
pub(crate) struct Placed {
    /// The shape's key and the ring's number in it: the document's order.
    pub order: (Key, u32),
    pub enabled: bool,
    pub piece: Arc<Piece>,
}

/// How a piece differs between two layouts.
pub(crate) struct Difference<'a> {
    pub piece: &'a Piece,
    /// Whether it was enabled; `None` where it was not there.
    pub before: Option<bool>,
    /// Whether it is enabled; `None` where it is gone.
    pub after: Option<bool>,
}

/// The geometry of a map.
#[derive(Clone)]
pub(crate) struct Layout {
    pub frame: Frame,
    pub tiling: Tiling,
    /// The levels that have a floor, ascending.
    pub levels: Arc<[i32]>,
    /// The widest gap that is closed, in lattice steps.
    pub weld: f64,
    /// The vertices that the shapes count for, with each one's crossings of itself.
    pub vertices: usize,
    pub joins: Arc<Joins>,
    /// For each level, one for each tile and one for wide pieces.
    buckets: Vec<Arc<Vec<Placed>>>,
}

impl Layout {
    pub(super) fn new(frame: Frame, tiling: Tiling, levels: Arc<[i32]>, weld: f64) -> Self {
        let buckets = (0..levels.len() * (tiling.len() + 1)).map(|_| Arc::default()).collect();
        Self { frame, tiling, levels, weld, vertices: 0, joins: Arc::default(), buckets }
    }

    /// Whether the two are laid out alike, so that they can be compared piece by piece.
    pub fn matches(&self, other: &Self) -> bool {
        (self.frame, self.tiling, &self.levels, self.weld) == (other.frame, other.tiling, &other.levels, other.weld)
    }

    /// A count that starts from the shapes' vertices and `more`.
    pub fn tally(&self, more: usize, limits: &Limits) -> Tally {
        Tally::new(self.vertices + more, limits.vertices)
    }

    /// The numbers of the level's buckets: those of `tiles`, and the wide one if asked.
    fn bucket_numbers(&self, level: i32, tiles: impl Iterator<Item = usize>) -> Vec<usize> {
        let Ok(slot) = self.levels.binary_search(&level) else { return Vec::new() };
        tiles.map(|tile| slot * (self.tiling.len() + 1) + tile).collect()
    }

    fn homes(&self, piece: &Piece) -> Vec<usize> {
        let tiles = self.tiling.tiles_in(piece.bounds);
        if tiles.clone().nth(WIDE).is_some() {
            self.bucket_numbers(piece.level, [self.tiling.len()].into_iter())
        } else {
            self.bucket_numbers(piece.level, tiles)
        }
    }

    pub(super) fn insert(&mut self, key: Key, pieces: &[Arc<Piece>], enabled: bool) {
        for (number, piece) in pieces.iter().enumerate() {
            for home in self.homes(piece) {
                let placed = Placed { order: (key, number as u32), enabled, piece: piece.clone() };
                Arc::make_mut(&mut self.buckets[home]).push(placed);
            }
        }
    }

    /// Takes out these pieces, and any other of the same shapes. `keys` is sorted.
    pub(super) fn remove<'a>(&mut self, keys: &[Key], pieces: impl Iterator<Item = &'a Arc<Piece>>) {
        let mut homes: Vec<usize> = pieces.flat_map(|piece| self.homes(piece)).collect();
        homes.sort_unstable();
        homes.dedup();
        for home in homes {
            Arc::make_mut(&mut self.buckets[home]).retain(|placed| keys.binary_search(&placed.order.0).is_err());
        }
    }

    /// The pieces whose boxes meet `window`, in the document's order.
    pub fn near(&self, level: i32, window: Bounds) -> Vec<&Placed> {
        let buckets = self.bucket_numbers(level, self.tiling.tiles_in(window).chain([self.tiling.len()]));
        let filed = buckets.into_iter().flat_map(|bucket| self.buckets[bucket].iter());
        let mut near: Vec<&Placed> = filed.filter(|placed| placed.piece.bounds.overlaps(window)).collect();
        near.sort_unstable_by_key(|placed| placed.order);
        near.dedup_by_key(|placed| placed.order);
        near
    }

    /// The pieces that differ from `older`'s, some more than once. `None` where the layouts do not match.
    pub fn differences<'a>(&'a self, older: &'a Self) -> Option<Vec<Difference<'a>>> {
        if !self.matches(older) {
            return None;
        }
        let mut differences = Vec::new();
        for (new, old) in self.buckets.iter().zip(&older.buckets).filter(|(new, old)| !Arc::ptr_eq(new, old)) {
            // Edits keep a bucket's order and add at its end, so nearly all pieces pair off in one pass.
            let mut new = new.iter().peekable();
            let is_same = |a: &Placed, b: &Placed| Arc::ptr_eq(&a.piece, &b.piece) && a.enabled == b.enabled;
            let unpaired: Vec<&Placed> =
                old.iter().filter(|old| new.next_if(|new| is_same(new, old)).is_none()).collect();
            let mut was: FxHashMap<_, bool> =
                unpaired.iter().map(|old| (Arc::as_ptr(&old.piece), old.enabled)).collect();
            for placed in new {
                let (before, after) = (was.remove(&Arc::as_ptr(&placed.piece)), Some(placed.enabled));
                if before != after {
                    differences.push(Difference { piece: &placed.piece, before, after });
                }
            }
            let gone = unpaired.into_iter().filter(|old| was.contains_key(&Arc::as_ptr(&old.piece)));
            differences.extend(gone.map(|old| Difference {
                piece: &old.piece,
                before: Some(old.enabled),
                after: None,
            }));
        }
        Some(differences)
    }
}
