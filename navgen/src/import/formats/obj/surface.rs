//! What flattening a surface would lose: floors above floors, and ledges.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashSet;

use crate::{Error, Result};

/// The pairs that may be compared, for each part and besides. Only heaps of coincident faces need more.
const PAIRS_EACH: usize = 200;
const PAIRS_BESIDES: usize = 20_000_000;

/// A convex face with height as z, counter-clockwise from above.
pub(super) struct Face {
    pub corners: Vec<DVec3>,
    pub normal: DVec3,
    pub group: usize,
}

impl Face {
    pub fn plan(&self) -> Vec<DVec2> {
        self.corners.iter().map(|corner| corner.xy()).collect()
    }

    fn height(&self, at: DVec2) -> f64 {
        self.corners[0].z - (at - self.corners[0].xy()).dot(self.normal.xy()) / self.normal.z
    }
}

fn sides(corners: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| [*a, *b])
}

/// The part of a convex polygon where `depth` is 0 or more.
pub(super) fn clip(corners: &[DVec3], depth: impl Fn(DVec3) -> f64) -> Vec<DVec3> {
    let mut kept = Vec::new();
    for [a, b] in sides(corners) {
        if depth(a) >= 0.0 {
            kept.push(a);
        }
        // Always from the inner end, so that two faces cut their shared side at the very same point.
        let (inner, outer) = if depth(a) > depth(b) { (a, b) } else { (b, a) };
        if depth(inner) > 0.0 && depth(outer) < 0.0 {
            kept.push(inner.lerp(outer, depth(inner) / (depth(inner) - depth(outer))));
        }
    }
    kept
}

/// A point with two floors more than `step` apart, and their heights.
pub(super) fn overlap(faces: &[&Face], weld: f64, step: f64) -> Result<Option<(DVec2, f64, f64)>> {
    let mut found = None;
    for_near_pairs(
        faces,
        |face| &face.corners,
        0.0,
        step,
        |a, b| {
            let mut shared = a.corners.clone();
            for [from, to] in sides(&b.corners) {
                let along = (to - from).xy().normalize_or_zero();
                shared = clip(&shared, |at| along.perp_dot((at - from).xy()) - weld);
            }
            let heights = shared.iter().map(|at| (at.xy(), at.z.min(b.height(at.xy())), at.z.max(b.height(at.xy()))));
            found = heights.into_iter().find(|(_, low, high)| high - low > step);
            found.is_none()
        },
    )?;
    Ok(found)
}

/// The stretches where two floors meet from above, but are more than `step` apart in height.
pub(super) fn ledges(faces: &[&Face], weld: f64, step: f64) -> Result<Vec<[DVec2; 2]>> {
    let key = |ends: [DVec3; 2]| ends.map(|end| end.to_array().map(f64::to_bits));
    let all = || faces.iter().flat_map(|face| sides(&face.corners));
    let keys: FxHashSet<_> = all().map(key).collect();
    let rims: Vec<_> = all().filter(|&[a, b]| a.xy() != b.xy() && !keys.contains(&key([b, a]))).collect();

    let mut ledges = Vec::new();
    for_near_pairs(
        &rims,
        |ends| ends,
        weld,
        step,
        |&[a, b], &[c, d]| {
            let (along, length) = (b - a).xy().normalize_and_length();
            let [start, end] = [d, c].map(|at| along.dot((at - a).xy()));
            let shared = [start.max(0.0), end.min(length)];
            if shared[1] - shared[0] > weld {
                let here = shared.map(|distance| a.lerp(b, distance / length));
                let there = shared.map(|distance| d.lerp(c, (distance - start) / (end - start)));
                let gaps = [here[0] - there[0], here[1] - there[1]];
                if gaps.iter().all(|gap| gap.xy().length() <= weld) && gaps.iter().any(|gap| gap.z.abs() > step) {
                    ledges.push(here.map(|at| at.xy()));
                }
            }
            true
        },
    )?;
    Ok(ledges)
}

/// Visits the pairs whose boxes come within `margin` from above and span more than `step` in height, while `visit`
/// gives true.
fn for_near_pairs<T>(
    parts: &[T],
    corners: impl Fn(&T) -> &[DVec3],
    margin: f64,
    step: f64,
    mut visit: impl FnMut(&T, &T) -> bool,
) -> Result<()> {
    let grow = |(min, max): (DVec3, DVec3), corner: &DVec3| (min.min(*corner), max.max(*corner));
    let boxes: Vec<_> = parts.iter().map(|part| corners(part).iter().fold((DVec3::MAX, DVec3::MIN), grow)).collect();
    let (lowest, highest) = boxes.iter().flat_map(|(min, max)| [min, max]).fold((DVec3::MAX, DVec3::MIN), grow);
    if highest.z - lowest.z <= step {
        return Ok(());
    }
    let plan = |(min, max): &(DVec3, DVec3)| AABB::from_corners((min.xy() - margin).to_array(), max.xy().to_array());
    let entries =
        boxes.iter().enumerate().map(|(index, bounds)| GeomWithData::new(Rectangle::from(plan(bounds)), index));
    let tree = RTree::bulk_load(entries.collect());
    let mut pairs_left = PAIRS_BESIDES + PAIRS_EACH * parts.len();
    for (index, bounds) in boxes.iter().enumerate() {
        for other in tree.locate_in_envelope_intersecting(plan(bounds)).map(|entry| entry.data) {
            let heaped = || Error::invalid("", "too many faces of the OBJ overlap: the file should be a navmesh");
            pairs_left = pairs_left.checked_sub(1).ok_or_else(heaped)?;
            let span = (bounds.1.z - boxes[other].0.z).max(boxes[other].1.z - bounds.0.z);
            if other > index && span > step && !visit(&parts[index], &parts[other]) {
                return Ok(());
            }
        }
    }
    Ok(())
}
