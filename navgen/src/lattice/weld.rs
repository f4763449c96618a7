//! Closes hairline gaps between shapes.
//!
//! A side is bent outwards through every vertex that lies just outside it. Shapes only grow and no vertex moves, and
//! the two banks of a gap come to share their vertices, which no later rounding can part.

use super::{clusters, noding, sides_of, sweep};
use crate::Result;
use crate::geometry::{Bounds, Ring, orient, segment_distance};

/// How deep inside a wall a vertex can be and still be left outside it by rounding.
const SHALLOW: f64 = 2.0;

/// Which near misses count as gaps.
#[derive(Clone, Copy)]
pub(crate) enum Gaps {
    /// Between floors. Corners that nearly touch stay apart, as do corners that touch.
    Cracks,
    /// Between solids. The rings from `first_loose` on are not united with the rest, so a wall is also bent to those
    /// of their vertices that barely enter it.
    Slits { first_loose: usize },
}

/// Closes the gaps of up to `width` among the rings, and says whether there were any.
pub(crate) fn weld(rings: &mut [Ring], width: f64, gaps: Gaps) -> Result<bool> {
    let segments = sides_of(rings.iter());
    let first_loose = match gaps {
        Gaps::Cracks => segments.len(),
        Gaps::Slits { first_loose } => rings[..first_loose].iter().map(Vec::len).sum(),
    } as u32;
    let mut splits = Vec::new();
    let mut bend_to_start = |side: u32, owner: u32| {
        let (vertex, [a, b]) = (segments[owner as usize][0], segments[side as usize]);
        let near = Bounds::around(vertex, width);
        if vertex == a || vertex == b || a == b || !near.overlaps(Bounds { min: a.min(b), max: a.max(b) }) {
            return;
        }
        let is_outside = orient(a, b, vertex) < 0.0;
        let is_beside = (vertex - a).dot(b - a) >= 0.0 && (vertex - b).dot(a - b) >= 0.0;
        let reach = match gaps {
            Gaps::Cracks if is_outside && is_beside => width,
            Gaps::Slits { .. } if is_outside => width,
            Gaps::Slits { .. } if is_beside && side < first_loose && owner >= first_loose => SHALLOW,
            _ => return,
        };
        if segment_distance(vertex, a, b) <= reach {
            splits.push((side, vertex));
        }
    };
    if let Some(pairs) = sweep::near_pairs(&segments, width)? {
        for [i, j] in pairs {
            bend_to_start(i, j);
            bend_to_start(j, i);
        }
    } else {
        clusters::for_each(&segments, width, |cluster| {
            for &owner in cluster.members.iter().filter(|&&member| cluster.owns(segments[member as usize][0])) {
                cluster.members.iter().for_each(|&side| bend_to_start(side, owner));
            }
            Ok(())
        })?;
    }
    if splits.is_empty() {
        return Ok(false);
    }
    let ring_of: Vec<usize> = rings.iter().enumerate().flat_map(|(index, ring)| vec![index; ring.len()]).collect();
    rings.iter_mut().for_each(Vec::clear);
    noding::bend(&segments, splits, |side, [from, _]| rings[ring_of[side]].push(from));
    Ok(true)
}
