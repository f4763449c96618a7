//! A map's pieces, filed by where they are. Edits copy only the buckets that they touch.

use std::collections::BTreeMap;
use std::sync::Arc;

use navd_api::Limits;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::catalog::FIRST_NUMBER;
use super::piece::Piece;
use super::tiling::Detail;
use super::{Frame, Joins, Key, Role, Tiling};
use crate::geometry::{Bounds, ring_sides};
use crate::lattice::crossings::Tally;
use crate::lattice::key;

/// A piece that meets more tiles than this, or none of its level's, is filed once for its level instead.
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
    /// Where it makes a difference: its own box, or less where a baked floor has only changed its outline.
    pub bounds: Bounds,
    key: Key,
    /// Whether it was enabled; `None` where it was not there.
    pub before: Option<bool>,
    /// Whether it is enabled; `None` where it is gone.
    pub after: Option<bool>,
}

/// A layout's frame, levels, weld and inset. Pieces that are prepared for one basis suit no other.
pub(super) type Basis = (Frame, Arc<[i32]>, f64, f64);

/// The geometry of a map.
#[derive(Clone)]
pub(crate) struct Layout {
    pub frame: Frame,
    pub tiling: Arc<Tiling>,
    /// The levels that have a floor, ascending.
    pub levels: Arc<[i32]>,
    /// The widest gap that is closed, in lattice steps.
    pub weld: f64,
    /// How far the floor already keeps from the walls, in the plane.
    pub inset: f64,
    /// The vertices that the shapes count for, with each one's crossings of itself.
    pub vertices: usize,
    pub joins: Arc<Joins>,
    /// One for each slot, and then one for the wide pieces of each level.
    buckets: Vec<Arc<Vec<Placed>>>,
    /// The number of vertices of each level in each tile.
    detail: BTreeMap<(i32, usize), usize>,
}

impl Layout {
    pub(super) fn new((frame, levels, weld, inset): Basis, tiling: Tiling) -> Self {
        let buckets = (0..tiling.slot_count() + levels.len()).map(|_| Arc::default()).collect();
        let (vertices, joins, detail) = Default::default();
        Self { frame, tiling: Arc::new(tiling), levels, weld, inset, vertices, joins, buckets, detail }
    }

    pub(super) fn basis(&self) -> Basis {
        (self.frame, self.levels.clone(), self.weld, self.inset)
    }

    /// Whether the two are laid out alike, so that they can be compared piece by piece.
    pub fn matches(&self, other: &Self) -> bool {
        self.basis() == other.basis() && (Arc::ptr_eq(&self.tiling, &other.tiling) || self.tiling == other.tiling)
    }

    /// Where the vertices are, to the nearest tile.
    pub(super) fn detail(&self) -> Vec<Detail> {
        let tiles = self.detail.iter().map(|(&(level, tile), &vertices)| (level, self.tiling.bounds(tile), vertices));
        tiles.map(|(level, tile, vertices)| Detail { level, point: tile.min, vertices }).collect()
    }

    fn count(&mut self, piece: &Piece, sign: isize) {
        let tiles: Vec<usize> = piece.ring.iter().map(|&vertex| self.tiling.tile_at(vertex)).collect();
        for run in tiles.chunk_by(|a, b| a == b) {
            let count = self.detail.entry((piece.level, run[0])).or_default();
            *count = count.saturating_add_signed(sign * run.len() as isize);
        }
    }

    /// A count that starts from the shapes' vertices and `more`.
    pub fn tally(&self, more: usize, limits: &Limits) -> Tally {
        Tally::new(self.vertices + more, limits.vertices)
    }

    fn wide_bucket(&self, level: i32) -> Option<usize> {
        self.levels.binary_search(&level).ok().map(|index| self.tiling.slot_count() + index)
    }

    fn homes(&self, piece: &Piece) -> SmallVec<[usize; 8]> {
        let slots = self.tiling.slots_in(piece.level, piece.bounds);
        if slots.is_empty() || slots.len() > WIDE { self.wide_bucket(piece.level).into_iter().collect() } else { slots }
    }

    pub(super) fn insert(&mut self, key: Key, pieces: &[Arc<Piece>], enabled: bool) {
        for (number, piece) in pieces.iter().enumerate() {
            self.count(piece, 1);
            for home in self.homes(piece) {
                let placed = Placed { order: (key, number as u32), enabled, piece: piece.clone() };
                Arc::make_mut(&mut self.buckets[home]).push(placed);
            }
        }
    }

    /// Takes out these pieces, and any other of the same shapes. `keys` is sorted.
    pub(super) fn remove<'a>(&mut self, keys: &[Key], pieces: impl Iterator<Item = &'a Arc<Piece>>) {
        let mut homes = Vec::new();
        for piece in pieces {
            self.count(piece, -1);
            homes.extend(self.homes(piece));
        }
        homes.sort_unstable();
        homes.dedup();
        for home in homes {
            Arc::make_mut(&mut self.buckets[home]).retain(|placed| keys.binary_search(&placed.order.0).is_err());
        }
    }

    /// The pieces whose boxes meet `window`, in the document's order.
    pub fn near(&self, level: i32, window: Bounds) -> Vec<&Placed> {
        let buckets = self.tiling.slots_in(level, window).into_iter().chain(self.wide_bucket(level));
        let filed = buckets.flat_map(|bucket| self.buckets[bucket].iter());
        let mut near: Vec<&Placed> = filed.filter(|placed| placed.piece.bounds.overlaps(window)).collect();
        near.sort_unstable_by_key(|placed| placed.order);
        near.dedup_by_key(|placed| placed.order);
        near
    }

    /// The pieces that differ from `older`'s. `None` where the layouts do not match.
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
                    differences.push(Difference::new(placed, before, after));
                }
            }
            let gone = unpaired.into_iter().filter(|old| was.contains_key(&Arc::as_ptr(&old.piece)));
            differences.extend(gone.map(|old| Difference::new(old, Some(old.enabled), None)));
        }
        narrow(&mut differences);
        Some(differences)
    }
}

impl<'a> Difference<'a> {
    fn new(placed: &'a Placed, before: Option<bool>, after: Option<bool>) -> Self {
        Self { piece: &placed.piece, bounds: placed.piece.bounds, key: placed.order.0, before, after }
    }

    /// Whether it is one ring of a floor that is baked from meshes, whose other rings may have stayed.
    pub fn is_baked_floor(&self) -> bool {
        self.piece.role == Role::Floor && self.key.1 < FIRST_NUMBER
    }
}

/// Lists each piece once. A baked floor that gives way to another differs from it only among the sides that they do not
/// share.
fn narrow(differences: &mut Vec<Difference>) {
    let group = |it: &Difference| (it.key, it.piece.level);
    let mut seen = FxHashSet::default();
    differences.retain(|it| seen.insert(std::ptr::from_ref(it.piece)));
    differences.sort_by_key(group);
    for floor in differences.chunk_by_mut(|a, b| group(a) == group(b)).filter(|it| it[0].is_baked_floor()) {
        let mut balances = FxHashMap::<_, i32>::default();
        for it in floor.iter() {
            let sign = i32::from(it.after == Some(true)) - i32::from(it.before == Some(true));
            ring_sides(&it.piece.ring).for_each(|side| *balances.entry(side.map(key)).or_default() += sign);
        }
        let sides = floor.iter().flat_map(|it| ring_sides(&it.piece.ring));
        let changed = Bounds::of(sides.filter(|side| balances[&side.map(key)] != 0).flatten());
        floor.iter_mut().for_each(|it| it.bounds = it.bounds.intersection(changed));
    }
    differences.retain(|difference| !difference.bounds.is_empty());
}
