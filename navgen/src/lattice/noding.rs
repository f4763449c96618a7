//! Snap rounding: splits segments until they meet only at their ends.
//!
//! Every end and every rounded crossing is the centre of a "hot" unit square, and a segment is bent through the centre
//! of each hot square that it passes. Nothing moves across anything else, so what was sealed stays sealed.

use glam::DVec2;

use super::crossings::crossing;
use super::{Segment, clusters, key};
use crate::Result;
use crate::geometry::{Bounds, orient};

/// The points at which segments must be split, as (segment index, point).
pub(crate) fn splits(segments: &[Segment]) -> Result<Vec<(u32, DVec2)>> {
    let (mut splits, mut hot) = (Vec::new(), Vec::new());
    clusters::for_each(segments, 1.0, |cluster| {
        hot.clear();
        hot.extend(cluster.members.iter().flat_map(|&member| segments[member as usize]));
        hot.extend(cluster.pairs().filter_map(|(i, j)| crossing(segments[i], segments[j])));
        hot.retain(|&point| cluster.owns(point));
        hot.sort_unstable_by_key(|&point| key(point));
        hot.dedup();
        for &member in cluster.members {
            let segment = segments[member as usize];
            splits.extend(hot.iter().filter(|&&center| passes(segment, center)).map(|&center| (member, center)));
        }
        Ok(())
    })?;
    Ok(splits)
}

/// Whether the segment passes the square about `center`, which holds its least corner and no other.
fn passes([a, b]: Segment, center: DVec2) -> bool {
    let along = b - a;
    Bounds { min: a.min(b), max: a.max(b) }.contains(center)
        && center != a
        && center != b
        && (2.0 * orient(a, b, center).abs() < along.abs().element_sum()
            || 2.0 * orient(a, b, center) == along.x - along.y)
}

/// Walks each segment through its splits in order, telling `piece` the segment's index and each part.
pub(crate) fn bend(segments: &[Segment], mut splits: Vec<(u32, DVec2)>, mut piece: impl FnMut(usize, Segment)) {
    let order = |&(index, point): &(u32, DVec2)| {
        let [a, b] = segments[index as usize];
        (index, (point - a).dot(b - a) as i64, key(point))
    };
    splits.sort_unstable_by_key(order);
    splits.dedup();
    let mut splits = splits.into_iter().peekable();
    for (index, &[mut from, to]) in segments.iter().enumerate() {
        while let Some((_, point)) = splits.next_if(|split| split.0 as usize == index) {
            piece(index, [from, point]);
            from = point;
        }
        piece(index, [from, to]);
    }
}
