//! The points on portals at which the terrain search may cross them.

use std::ops::Range;

use glam::DVec2;
use rustc_hash::FxHashMap;

/// No edge is halved more often than this.
const MOST_HALVINGS: u32 = 16;

/// Steiner points are laid on an edge when a search first meets it, so that their spacing can suit that search.
#[derive(Default)]
pub(super) struct SteinerPoints {
    pub points: Vec<DVec2>,
    by_edge: FxHashMap<u32, Range<u32>>,
}

impl SteinerPoints {
    /// The Steiner points of the edge with the given slot, as indices of `points`. A new edge gets its two ends, and is
    /// halved at least `halvings` times and until no piece is `too_long`.
    #[inline]
    pub fn on(
        &mut self,
        slot: usize,
        [from, to]: [DVec2; 2],
        halvings: u32,
        too_long: impl Fn(DVec2, DVec2) -> bool,
    ) -> Range<usize> {
        let points = &mut self.points;
        let range = self.by_edge.entry(slot as u32).or_insert_with(|| {
            let first = points.len() as u32;
            points.push(from);
            divide(points, from, to, 0, &|depth, a, b| depth < halvings || (depth < MOST_HALVINGS && too_long(a, b)));
            first..points.len() as u32
        });
        range.start as usize..range.end as usize
    }
}

/// Adds the Steiner points after `from`, up to and with `to`.
fn divide(points: &mut Vec<DVec2>, from: DVec2, to: DVec2, depth: u32, halve: &impl Fn(u32, DVec2, DVec2) -> bool) {
    if halve(depth, from, to) {
        let middle = from.midpoint(to);
        divide(points, from, middle, depth + 1, halve);
        divide(points, middle, to, depth + 1, halve);
    } else {
        points.push(to);
    }
}
