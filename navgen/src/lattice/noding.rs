//! Snap rounding: splits segments until they meet only at their ends.
//!
//! Every end and every rounded crossing is the centre of a "hot" unit square, and a segment is bent through the centre
//! of each hot square that it passes. Nothing moves across anything else, so what was sealed stays sealed.

use glam::DVec2;

use super::crossings::crossing;
use super::{Segment, clusters, key, sweep};
use crate::Result;
use crate::geometry::{Bounds, orient};

/// Past this many crossings, it does not pay to try each against all the segments above and below it.
const FEW_CROSSINGS: usize = 4096;

/// The points at which segments must be split, as (segment index, point), in any order and some more than once.
pub(crate) fn splits(segments: &[Segment]) -> Result<Vec<(u32, DVec2)>> {
    match sweep::near_pairs(segments, 0.0)?.and_then(|pairs| splits_of_pairs(segments, &pairs)) {
        Some(splits) => Ok(splits),
        None => splits_by_clusters(segments),
    }
}

fn splits_of_pairs(segments: &[Segment], pairs: &[[u32; 2]]) -> Option<Vec<(u32, DVec2)>> {
    let (mut splits, mut hot) = (Vec::new(), Vec::new());
    for &[i, j] in pairs {
        let (first, second) = (segments[i as usize], segments[j as usize]);
        for (index, segment, ends) in [(i, first, second), (j, second, first)] {
            splits.extend(ends.into_iter().filter(|&end| passes(segment, end)).map(|end| (index, end)));
        }
        hot.extend(crossing(first, second));
        if hot.len() > FEW_CROSSINGS {
            return None;
        }
    }
    hot.sort_unstable_by_key(|&point| key(point));
    hot.dedup();
    for (index, &[a, b]) in (0..).zip(segments) {
        let from_left = hot[hot.partition_point(|center| center.x < a.x.min(b.x))..].iter();
        let between = from_left.take_while(|center| center.x <= a.x.max(b.x));
        splits.extend(between.filter(|&&center| passes([a, b], center)).map(|&center| (index, center)));
    }
    Some(splits)
}

fn splits_by_clusters(segments: &[Segment]) -> Result<Vec<(u32, DVec2)>> {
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
#[inline]
fn passes([a, b]: Segment, center: DVec2) -> bool {
    let along = b - a;
    center != a
        && center != b
        && Bounds { min: a.min(b), max: a.max(b) }.contains(center)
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
