//! Tells whether rings already outline a region, which is far quicker than making them do so.

use glam::DVec2;

use super::crossings::crossing;
use super::{Segment, sides_of, sweep};
use crate::geometry::{Bounds, Ring, orient, segment_distance};
use crate::{Result, budget};

/// It gives up after trying so many rays against each side, on average.
const RAYS_PER_SIDE: usize = 64;
const BYTES_PER_SIDE: usize = 64;

/// Whether, inside `window`, every side has a winding of 1 on its left and 0 on its right, no ring touches itself, and no
/// two sides come within `gap` of each other but at a vertex of both. It may say no where that is slow to tell.
pub(crate) fn is_clean(rings: &[Ring], gap: f64, window: Bounds) -> Result<bool> {
    budget::reserve(rings.iter().map(Vec::len).sum::<usize>() * BYTES_PER_SIDE)?;
    let sides = sides_of(rings.iter());
    let Some(pairs) = sweep::near_pairs(&sides, gap)? else { return Ok(false) };
    let is_on_rim = |&[a, b]: &Segment| (a.max(b).cmple(window.min) | a.min(b).cmpge(window.max)).any();
    let is_inner: Vec<bool> = sides.iter().map(|side| !is_on_rim(side)).collect();

    // The winding beside a ring can change only where it meets the rim or another ring.
    let (mut ring_of, mut samples) = (Vec::with_capacity(sides.len()), Vec::new());
    for (number, ring) in rings.iter().enumerate() {
        let first = ring_of.len();
        ring_of.resize(first + ring.len(), number);
        let starts_arc =
            |&side: &usize| is_inner[side] && (side == first || !window.grown(-1.0).contains(sides[side][0]));
        samples.extend((first..ring_of.len()).filter(starts_arc));
    }
    for [i, j] in pairs.into_iter().map(|pair| pair.map(|side| side as usize)) {
        if !(is_inner[i] && is_inner[j]) {
            continue;
        }
        let (first, second) = (sides[i], sides[j]);
        // Most pairs are a side and the next, which can come close again only at a sharp angle.
        if first[1] == second[0] && is_blunt(first, second, gap) {
            continue;
        }
        if !(keeps_off(first, second, gap) && keeps_off(second, first, gap)) || crossing(first, second).is_some() {
            return Ok(false);
        }
        if first[0] == second[0] {
            if ring_of[i] == ring_of[j] {
                return Ok(false);
            }
            samples.extend([i, j]);
        }
    }
    Ok(!samples.is_empty() && part_inside_from_outside(&sides, samples))
}

/// Whether two sides in a row are longer than `gap`, and turn by no more than a right angle.
#[inline]
fn is_blunt([a, b]: Segment, [_, c]: Segment, gap: f64) -> bool {
    ((b - a).dot(c - b) >= 0.0) & (a.distance_squared(b).min(b.distance_squared(c)) > gap * gap)
}

/// Whether a side has an end of its own, and any such is more than `gap` from another side.
#[inline]
fn keeps_off(side: Segment, [a, b]: Segment, gap: f64) -> bool {
    let near = Bounds { min: a.min(b), max: a.max(b) }.grown(gap);
    let is_shared = |end: DVec2| end == a || end == b;
    let is_off = |end: DVec2| is_shared(end) || !near.contains(end) || segment_distance(end, a, b) > gap;
    is_off(side[0]) && is_off(side[1]) && !(is_shared(side[0]) && is_shared(side[1]))
}

/// Whether each of the sampled sides has a winding of 1 on its left, by a ray from its middle towards greater x.
fn part_inside_from_outside(sides: &[Segment], mut samples: Vec<usize>) -> bool {
    let middle = |side: usize| sides[side][0].midpoint(sides[side][1]);
    samples.sort_unstable_by(|&a, &b| middle(a).y.total_cmp(&middle(b).y));
    let starts: Vec<DVec2> = samples.iter().map(|&side| middle(side)).collect();
    let (mut windings, mut tries_left) = (vec![0; samples.len()], RAYS_PER_SIDE * sides.len());
    for &[a, b] in sides.iter().filter(|[a, b]| a.y != b.y) {
        let (low, high, sign) = if a.y < b.y { (a, b, 1) } else { (b, a, -1) };
        let first = starts.partition_point(|start| start.y < low.y);
        for (start, winding) in starts[first..].iter().take_while(|start| start.y < high.y).zip(&mut windings[first..])
        {
            *winding += if orient(low, high, *start) > 0.0 { sign } else { 0 };
            let Some(left) = tries_left.checked_sub(1) else { return false };
            tries_left = left;
        }
    }
    // A ray starts on the right of a side that rises, and above one that is level.
    samples.into_iter().zip(windings).all(|(side, winding)| {
        let along = sides[side][1] - sides[side][0];
        winding == i32::from(along.y < 0.0 || (along.y == 0.0 && along.x > 0.0))
    })
}

#[cfg(test)]
mod tests {
    use rand::{Rng, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;
    use crate::geometry::{signed_area, winding};
    use crate::lattice::boolean;
    use crate::lattice::clip::clip;

    #[test]
    fn clean_rings_are_their_own_union() {
        let (mut random, mut clean) = (Pcg64::seed_from_u64(1), 0);
        let window = Bounds { min: DVec2::splat(50.0), max: DVec2::splat(650.0) };
        for jitter in [0, 3].repeat(30_000) {
            let mut ring = || {
                let corners = random.random_range(3..6);
                let mut point = |_| {
                    DVec2::from_array(
                        [(); 2].map(|()| f64::from(100 * random.random_range(0..8) + random.random_range(0..=jitter))),
                    )
                };
                clip((0..corners).map(&mut point).collect(), window)
            };
            let rings = [ring(), ring()];
            if is_clean(&rings, 2.0, window).unwrap() {
                clean += 1;
                let area = |rings: &[Ring]| rings.iter().map(|ring| signed_area(ring)).sum::<f64>();
                assert_eq!(area(&rings), area(&boolean::union(&rings)), "{rings:?}");
                let inner =
                    sides_of(rings.iter()).into_iter().filter(|[a, b]| window.grown(-0.25).contains(a.midpoint(*b)));
                for [end, a, b] in inner.clone().flatten().flat_map(|end| inner.clone().map(move |[a, b]| [end, a, b]))
                {
                    assert!(end == a || end == b || segment_distance(end, a, b) > 2.0, "{rings:?}");
                }
                let point = window.min + DVec2::new(random.random(), random.random()) * window.size();
                assert!(matches!(rings.iter().map(|ring| winding(ring, point)).sum(), 0 | 1), "{rings:?}");
            }
        }
        assert!(clean > 200, "only {clean} were clean");
    }
}
