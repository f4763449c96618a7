//! Finding the segments that lie near each other, without trying every pair.

use std::ops::Range;

use glam::DVec2;

use super::Segment;
use crate::geometry::Bounds;
use crate::{Error, ErrorKind, Result};

/// A cell with no more segments than this is not split.
const SMALL_CLUSTER: usize = 20;
/// How many splits in a row may give both halves most of a cell's segments. Segments that lie on top of each other never part.
const PATIENCE: u32 = 4;
/// Pairs that may be tried beyond [`PAIRS_PER_SEGMENT`]: about a second's work.
const SPARE_PAIRS: usize = 400_000_000;
const PAIRS_PER_SEGMENT: usize = 1_000;

/// A cell of the plane and the segments that come near it. Cells do not overlap.
pub(crate) struct Cluster<'a> {
    cell: Bounds,
    /// Indices of the segments, ascending.
    pub members: &'a [u32],
}

impl Cluster<'_> {
    /// True in exactly one cluster for each point, so that nothing is handled twice.
    pub fn owns(&self, point: DVec2) -> bool {
        self.cell.min.cmple(point).all() && point.cmplt(self.cell.max).all()
    }

    /// Every pair of members, once.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let members = self.members;
        (0..members.len()).flat_map(move |i| members[..i].iter().map(move |&j| (j as usize, members[i] as usize)))
    }
}

/// Visits cells that cover the segments, each with every segment that comes within `reach` of it.
pub(crate) fn for_each(segments: &[Segment], reach: f64, visit: impl FnMut(&Cluster) -> Result<()>) -> Result<()> {
    let pairs_left = SPARE_PAIRS + PAIRS_PER_SEGMENT * segments.len();
    let cell = Bounds::of(segments.iter().flatten().copied()).grown(1.0);
    let members = (0..segments.len() as u32).collect();
    Splitter { segments, reach, visit, members, pairs_left }.split(cell, 0, PATIENCE)
}

struct Splitter<'a, F> {
    segments: &'a [Segment],
    reach: f64,
    visit: F,
    /// A stack of member lists: the current cell's is on top.
    members: Vec<u32>,
    pairs_left: usize,
}

impl<F: FnMut(&Cluster) -> Result<()>> Splitter<'_, F> {
    fn split(&mut self, cell: Bounds, first: usize, patience: u32) -> Result<()> {
        let end = self.members.len();
        let count = end - first;
        if count <= SMALL_CLUSTER || patience == 0 || cell.size().max_element() <= 4.0 * self.reach {
            return self.finish(cell, first);
        }
        let axis = cell.size().max_position();
        let (mut low, mut high) = (cell, cell);
        low.max[axis] = ((cell.min[axis] + cell.max[axis]) / 2.0).floor();
        high.min[axis] = low.max[axis];
        let low = self.push_members(low, first..end);
        let middle = self.members.len();
        let high = self.push_members(high, first..end);
        let is_doubled = 2 * (self.members.len() - end) > 3 * count;
        for (half, first) in [(high, middle), (low, end)] {
            let kept = self.members.len() - first;
            if kept > 1 {
                let is_thinned = kept * 8 < count * 7;
                self.split(half, first, if is_thinned { PATIENCE } else { patience - u32::from(is_doubled) })?;
            }
            self.members.truncate(first);
        }
        Ok(())
    }

    /// Stacks those of `candidates` that come near a cell, and gives the part of the cell that they use.
    fn push_members(&mut self, cell: Bounds, candidates: Range<usize>) -> Bounds {
        let (window, mut used) = (cell.grown(self.reach), Bounds::EMPTY);
        for index in candidates {
            let member = self.members[index];
            let [a, b] = self.segments[member as usize];
            if window.meets_segment(a, b) {
                self.members.push(member);
                used = used.union(Bounds { min: a.min(b), max: a.max(b) });
            }
        }
        cell.intersection(used.grown(1.0))
    }

    fn finish(&mut self, cell: Bounds, first: usize) -> Result<()> {
        let members = &self.members[first..];
        self.pairs_left = self.pairs_left.checked_sub(members.len().pow(2)).ok_or_else(|| {
            let detail = format!(
                "{} edges lie on top of each other, which is past the limit `vertices` with their crossings counted; \
                 merge the shapes, or lower `weld`",
                members.len()
            );
            Error::new(ErrorKind::Limit, "", detail)
        })?;
        (self.visit)(&Cluster { cell, members })
    }
}
