//! A map's joins as lines in plan: which levels they lead between, whether or not floors end on them.

use std::sync::Arc;

use glam::DVec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree, SelectionFunction};
use smallvec::{SmallVec, smallvec};

use super::Piece;
use crate::geometry::{Bounds, orient};
use crate::lattice::Segment;

/// A straight piece of a join, as one of its two levels has it.
#[derive(Clone, Copy)]
pub(crate) struct JoinLine {
    /// On the lattice.
    pub ends: Segment,
    pub bounds: Bounds,
    /// The level that it leads to.
    pub beyond: i32,
}

impl JoinLine {
    /// The share of the way from `a` to `b` at which that first comes within about `reach` of the line.
    #[inline]
    fn met_by(&self, a: DVec2, b: DVec2, reach: f64) -> Option<f64> {
        if !self.bounds.grown(reach).overlaps(Bounds { min: a.min(b), max: a.max(b) }) {
            return None;
        }
        let [from, to] = self.ends;
        let (direction, length) = (to - from).normalize_and_length();
        let [a, b] = [a, b].map(|point| DVec2::new(direction.dot(point - from), direction.perp_dot(point - from)));
        Bounds { min: DVec2::ZERO, max: DVec2::new(length, 0.0) }.grown(reach).clip(a, b).map(|[enters, _]| enters)
    }

    /// The share of the way from `a` to `b` at which that crosses the line, unless either is within `reach` of it.
    #[inline]
    fn crossed_by(&self, a: DVec2, b: DVec2, reach: f64) -> Option<f64> {
        let [from, to] = self.ends;
        let (before, after, least) = (orient(from, to, a), orient(from, to, b), reach * from.distance(to));
        (before * after < 0.0 && before.abs().min(after.abs()) > least).then(|| before / (before - after))
    }
}

/// Up to this many lines on a level are all tried, with no tree.
const FEW_LINES: usize = 12;

/// The lines that lead off one level.
#[derive(Default)]
struct Exits {
    lines: Vec<JoinLine>,
    /// Their indices by place, where they are many.
    tree: Option<RTree<Filed>>,
}

type Filed = GeomWithData<Rectangle<[f64; 2]>, u32>;

/// Selects by a test of boxes.
struct Within<F>(F);

impl<F: Fn(Bounds) -> bool> SelectionFunction<Filed> for Within<F> {
    fn should_unpack_parent(&self, envelope: &AABB<[f64; 2]>) -> bool {
        self.0(Bounds { min: envelope.lower().into(), max: envelope.upper().into() })
    }

    fn should_unpack_leaf(&self, leaf: &Filed) -> bool {
        self.0(Bounds { min: leaf.geom().lower().into(), max: leaf.geom().upper().into() })
    }
}

impl Exits {
    fn file(&mut self) {
        let filed = |(index, line): (u32, &JoinLine)| {
            Filed::new(Rectangle::from_corners(line.ends[0].to_array(), line.ends[1].to_array()), index)
        };
        self.tree =
            (self.lines.len() > FEW_LINES).then(|| RTree::bulk_load((0..).zip(&self.lines).map(filed).collect()));
    }

    /// In the document's order, at least the lines whose boxes pass a test that larger boxes pass too.
    #[inline]
    fn candidates<F: Fn(Bounds) -> bool>(&self, is_near: F) -> impl Iterator<Item = &JoinLine> + use<'_, F> {
        let (mut all, mut some) = (&self.lines[..], SmallVec::<[u32; 8]>::new());
        if let Some(tree) = &self.tree {
            some.extend(tree.locate_with_selection_function(Within(is_near)).map(|filed| filed.data));
            some.sort_unstable();
            all = &[];
        }
        all.iter().chain(some.into_iter().map(|index| &self.lines[index as usize]))
    }
}

/// The enabled joins between levels that have a floor. Points are on the lattice.
#[derive(Default)]
pub(crate) struct Joins {
    levels: Arc<[i32]>,
    /// For each level. Empty where the map has no joins.
    exits: Vec<Exits>,
    /// For each level, the lowest that joins lead to from it.
    surfaces: Vec<i32>,
    /// How far from a join a floor may end and still be on it.
    pub reach: f64,
}

impl Joins {
    pub(super) fn new<'a>(levels: &Arc<[i32]>, pieces: impl Iterator<Item = &'a Piece>, reach: f64) -> Self {
        let mut joins = Self { levels: levels.clone(), exits: Vec::new(), surfaces: Vec::new(), reach };
        for piece in pieces {
            if let (Ok(index), Ok(_)) = (levels.binary_search(&piece.level), levels.binary_search(&piece.beyond)) {
                joins.exits.resize_with(levels.len(), Exits::default);
                let ends = [piece.ring[0], piece.ring[1]];
                joins.exits[index].lines.push(JoinLine { ends, bounds: piece.bounds, beyond: piece.beyond });
            }
        }
        joins.exits.iter_mut().for_each(Exits::file);
        let mut surfaces = vec![None; joins.exits.len()];
        for (first, &lowest) in levels.iter().enumerate().take(surfaces.len()) {
            let mut pending = vec![first];
            while let Some(index) = pending.pop() {
                if surfaces[index].is_none() {
                    surfaces[index] = Some(lowest);
                    pending
                        .extend(joins.exits[index].lines.iter().filter_map(|it| levels.binary_search(&it.beyond).ok()));
                }
            }
        }
        joins.surfaces = surfaces.into_iter().flatten().collect();
        joins
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.exits.is_empty()
    }

    #[inline]
    fn exits(&self, level: i32) -> &Exits {
        static NONE: Exits = Exits { lines: Vec::new(), tree: None };
        self.levels.binary_search(&level).ok().and_then(|index| self.exits.get(index)).unwrap_or(&NONE)
    }

    /// The lines that lead off a level and meet a box, in the document's order.
    pub fn within(&self, level: i32, window: Bounds) -> impl Iterator<Item = &JoinLine> {
        let near = self.exits(level).candidates(move |bounds| bounds.overlaps(window));
        near.filter(move |line| window.meets_segment(line.ends[0], line.ends[1]))
    }

    /// The lines that lead off a level and that a segment meets, each with the share of the way at which it does.
    #[inline]
    fn along(&self, level: i32, a: DVec2, b: DVec2) -> impl Iterator<Item = (&JoinLine, f64)> {
        let reach = self.reach;
        let near = self.exits(level).candidates(move |bounds| bounds.grown(2.0 * reach).meets_segment(a, b));
        near.filter_map(move |line| Some((line, line.met_by(a, b, reach)?)))
    }

    /// The same number for levels that joins lead between: the lowest of them.
    pub fn surface(&self, level: i32) -> i32 {
        self.levels.binary_search(&level).ok().and_then(|index| self.surfaces.get(index)).copied().unwrap_or(level)
    }

    /// The other levels of a level's surface.
    pub fn joined_to(&self, level: i32) -> impl Iterator<Item = i32> + '_ {
        let (all, own) = (self.levels.iter().zip(&self.surfaces), self.surface(level));
        all.filter(move |&(&other, &surface)| surface == own && other != level).map(|(&other, _)| other)
    }

    /// The levels that a straight line may come to, walls aside, its own first.
    pub fn levels_along(&self, from: DVec2, level: i32, to: DVec2) -> SmallVec<[i32; 4]> {
        let (mut reached, mut at): (SmallVec<[(i32, DVec2); 4]>, _) = (smallvec![(level, from)], 0);
        while let Some(&(level, start)) = reached.get(at) {
            at += 1;
            for (line, share) in self.along(level, start, to) {
                if reached.iter().all(|known| known.0 != line.beyond) {
                    reached.push((line.beyond, start.lerp(to, share)));
                }
            }
        }
        reached.into_iter().map(|(level, _)| level).collect()
    }

    /// Tells `change` the share of the way at which a clear straight leg enters each new level. It gives up, with false,
    /// where the lines alone leave a doubt.
    #[inline]
    pub fn follow(&self, [a, b]: Segment, [mut level, last]: [i32; 2], mut change: impl FnMut(f64, i32)) -> bool {
        let (mut start, mut entered) = (a, None);
        loop {
            let came_by = entered;
            let mut met = self.along(level, start, b).map(|(line, _)| line).filter(|line| Some(line.ends) != came_by);
            // A leg that ends on another level must leave this one, and so by the only line that it meets.
            let line = match (met.next(), met.next()) {
                (None, _) => return level == last,
                (Some(line), None) if level != last => line,
                _ => return false,
            };
            let (Some(_), Some(share)) = (line.crossed_by(start, b, self.reach), line.crossed_by(a, b, 0.0)) else {
                return false;
            };
            (level, start, entered) = (line.beyond, a.lerp(b, share), Some(line.ends));
            change(share, level);
        }
    }
}
