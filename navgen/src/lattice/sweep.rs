//! Finding the segments whose boxes meet, by a sweep from left to right.
//!
//! That is quickest for outlines as most maps have them. It gives up where they lie thick, and
//! [`clusters`](super::clusters) take over.

use super::Segment;
use crate::{Result, budget};

/// How many pairs it may try, and how many it may find, for each segment.
const TRIES_PER_SEGMENT: usize = 256;
const PAIRS_PER_SEGMENT: usize = 8;
/// Its box and its key.
const BYTES_PER_SEGMENT: usize = 24;

/// Every pair whose boxes come within `reach` of each other, once, with the lesser index first. `None` if it gave up.
pub(super) fn near_pairs(segments: &[Segment], reach: f64) -> Result<Option<Vec<[u32; 2]>>> {
    budget::reserve(segments.len() * BYTES_PER_SEGMENT)?;
    let key = |(index, [a, b]): (i64, &Segment)| i64::from(a.x.min(b.x) as i32) << 32 | index;
    let mut order: Vec<i64> = (0..).zip(segments).map(key).collect();
    order.sort_unstable();
    let bounds = |&key: &i64| {
        let [a, b] = segments[key as u32 as usize];
        [a.min(b).as_ivec2(), (a.max(b) + reach).as_ivec2()]
    };
    let boxes: Vec<_> = order.iter().map(bounds).collect();

    let (mut pairs, mut tries) = (Vec::new(), 0);
    budget::grow(&mut pairs, 2 * segments.len())?;
    for (first, &[min, max]) in boxes.iter().enumerate() {
        let mut second = first + 1;
        while let Some([other_min, other_max]) = boxes.get(second).filter(|other| other[0].x <= max.x) {
            if (other_min.y <= max.y) & (min.y <= other_max.y) {
                let (one, other) = (order[first] as u32, order[second] as u32);
                budget::grow(&mut pairs, 1)?;
                pairs.push([one.min(other), one.max(other)]);
            }
            second += 1;
        }
        tries += second - first;
        if tries > TRIES_PER_SEGMENT * segments.len() || pairs.len() > PAIRS_PER_SEGMENT * segments.len() {
            return Ok(None);
        }
        if first % 4096 == 4095 {
            budget::check()?;
        }
    }
    Ok(Some(pairs))
}
