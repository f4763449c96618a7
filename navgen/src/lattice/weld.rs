//! Closes hairline gaps between shapes.
//!
//! A side is bent outwards through every vertex that lies just outside it. Shapes only grow and no vertex moves, and
//! the two banks of a gap come to share their vertices, which no later rounding can part.

use super::{Segment, clusters, noding};
use crate::Result;
use crate::geometry::{Bounds, Ring, orient, ring_sides, segment_distance};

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
    let segments: Vec<Segment> = rings.iter().flat_map(|ring| ring_sides(ring)).collect();
    let first_loose = match gaps {
        Gaps::Cracks => segments.len(),
        Gaps::Slits { first_loose } => rings[..first_loose].iter().map(Vec::len).sum(),
    } as u32;
    let mut splits = Vec::new();
    clusters::for_each(&segments, width, |cluster| {
        for &owner in cluster.members.iter().filter(|&&member| cluster.owns(segments[member as usize][0])) {
            let vertex = segments[owner as usize][0];
            let near = Bounds::around(vertex, width);
            for &side in cluster.members {
                let [a, b] = segments[side as usize];
                if vertex == a || vertex == b || a == b || !near.overlaps(Bounds { min: a.min(b), max: a.max(b) }) {
                    continue;
                }
                let is_outside = orient(a, b, vertex) < 0.0;
                let is_beside = (vertex - a).dot(b - a) >= 0.0 && (vertex - b).dot(a - b) >= 0.0;
                let reach = match gaps {
                    Gaps::Cracks if is_outside && is_beside => width,
                    Gaps::Slits { .. } if is_outside => width,
                    Gaps::Slits { .. } if is_beside && side < first_loose && owner >= first_loose => SHALLOW,
                    _ => continue,
                };
                if segment_distance(vertex, a, b) <= reach {
                    splits.push((side, vertex));
                }
            }
        }
        Ok(())
    })?;
    if splits.is_empty() {
        return Ok(false);
    }
    let ring_of: Vec<usize> = rings.iter().enumerate().flat_map(|(index, ring)| vec![index; ring.len()]).collect();
    rings.iter_mut().for_each(Vec::clear);
    noding::bend(&segments, splits, |side, [from, _]| rings[ring_of[side]].push(from));
    Ok(true)
}
