//! Where segments cross, and how many crossings a map may have.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::DVec2;

use super::{Segment, clusters, sweep};
use crate::geometry::{orient, segments_cross};
use crate::{Error, Result};

/// The lattice point nearest to where two segments cross. Touching is not crossing.
#[inline]
pub(crate) fn crossing([a, b]: Segment, [c, d]: Segment) -> Option<DVec2> {
    if !segments_cross([a, b], [c, d]) {
        return None;
    }
    let (from_a, from_b) = (orient(c, d, a), orient(c, d, b));
    let (part, whole) = (from_a.abs() as i128, from_a.abs() as i128 + from_b.abs() as i128);
    let rounded = |span: f64| (2 * span as i128 * part + whole).div_euclid(2 * whole) as f64;
    Some(a + DVec2::new(rounded(b.x - a.x), rounded(b.y - a.y)))
}

/// Counts a map's vertices and crossings against the limit, from any thread.
pub(crate) struct Tally {
    used: AtomicUsize,
    limit: usize,
}

impl Tally {
    pub fn new(used: usize, limit: usize) -> Self {
        Self { used: used.into(), limit }
    }

    pub fn add(&self, count: usize) -> Result<()> {
        let used = self.used.fetch_add(count, Ordering::Relaxed) + count;
        if used > self.limit {
            let found = format!("a map of at least {used} vertices, crossings counted,");
            return Err(Error::limit("", found, "vertices", self.limit));
        }
        Ok(())
    }

    /// Adds the crossings among `segments`, and tells `found` the two indices of each.
    pub fn add_crossings(&self, segments: &[Segment], mut found: impl FnMut(usize, usize)) -> Result<()> {
        let point = |(i, j): (usize, usize)| crossing(segments[i], segments[j]);
        let mut count = |(i, j)| self.add(1).map(|()| found(i, j));
        if let Some(pairs) = sweep::near_pairs(segments, 0.0)? {
            let pairs = pairs.into_iter().map(|[i, j]| (i as usize, j as usize));
            return pairs.filter(|&pair| point(pair).is_some()).try_for_each(count);
        }
        clusters::for_each(segments, 1.0, |cluster| {
            cluster.pairs().filter(|&pair| point(pair).is_some_and(|it| cluster.owns(it))).try_for_each(&mut count)
        })
    }
}
