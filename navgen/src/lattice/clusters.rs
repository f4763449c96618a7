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
    /// Indices of the segments.
    pub members: &'a [u32],
    /// The members start with so many horizontal ones, and then so many vertical ones.
    parallel: [usize; 2],
}

impl Cluster<'_> {
    /// True in exactly one cluster for each point, so that nothing is handled twice.
    pub fn owns(&self, point: DVec2) -> bool {
        self.cell.min.cmple(point).all() && point.cmplt(self.cell.max).all()
    }

    /// Every pair of members that may cross, once.
    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let (members, [horizontal, vertical]) = (self.members, self.parallel);
        (horizontal..members.len()).flat_map(move |i| {
            let (own, earlier) = (members[i], if i < horizontal + vertical { horizontal } else { i });
            members[..earlier].iter().map(move |&other| (other.min(own) as usize, other.max(own) as usize))
        })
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
        let members = &mut self.members[first..];
        self.pairs_left = self.pairs_left.checked_sub(members.len().pow(2)).ok_or_else(|| {
            let detail = format!(
                "{} edges lie on top of each other, which is past the limit `vertices` with their crossings counted; \
                 merge the shapes, or lower `weld`",
                members.len()
            );
            Error::new(ErrorKind::Limit, "", detail)
        })?;
        crate::budget::check()?;
        // Shapes that are cut at a tile's border all have a side along it, and no split parts those.
        let mut parallel = [0; 2];
        if members.len() > SMALL_CLUSTER {
            let axis = |&member: &u32| {
                let [a, b] = self.segments[member as usize];
                if a.y == b.y { 0 } else { 1 + usize::from(a.x != b.x) }
            };
            members.sort_by_key(axis);
            parallel = [0, 1].map(|wanted| members.iter().filter(|member| axis(member) == wanted).count());
        }
        (self.visit)(&Cluster { cell, members, parallel })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lattice::crossings::crossing;

    #[test]
    fn sides_along_one_border_are_not_tried_in_pairs() {
        let mut segments = [DVec2::X, DVec2::Y].map(|along| [-1000.0 * along, 1000.0 * along]).repeat(100);
        segments.push([DVec2::new(-500.0, 600.0), DVec2::new(600.0, -500.0)]);
        let mut crossings = 0;
        let count = |cluster: &Cluster| {
            for (i, j) in cluster.pairs() {
                let [first, second] = [i, j].map(|index| segments[index][1] - segments[index][0]);
                assert!(first.perp_dot(second) != 0.0);
                crossings += usize::from(crossing(segments[i], segments[j]).is_some_and(|point| cluster.owns(point)));
            }
            Ok(())
        };
        for_each(&segments, 1.0, count).unwrap();
        assert_eq!(crossings, 100 * 100 + 200);
    }
}
