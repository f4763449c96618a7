//! What flattening a surface would lose: floors above floors, and ledges.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use rustc_hash::FxHashSet;

use super::{clip, sides};

/// The pairs that may be compared, for each part and besides. Only heaps of coincident faces need more.
const PAIRS_EACH: usize = 200;
const PAIRS_BESIDES: usize = 20_000_000;

/// A convex face with height as z, counter-clockwise from above.
pub(super) struct Face {
    pub corners: Vec<DVec3>,
    pub normal: DVec3,
    /// The number of its patch in the scene.
    pub patch: usize,
}

impl Face {
    pub fn plan(&self) -> Vec<DVec2> {
        self.corners.iter().map(|corner| corner.xy()).collect()
    }

    fn height(&self, at: DVec2) -> f64 {
        self.corners[0].z - (at - self.corners[0].xy()).dot(self.normal.xy()) / self.normal.z
    }

    /// The part of a convex polygon that is over or under it, and at least `margin` from its sides.
    fn covered(&self, corners: &[DVec3], margin: f64) -> Vec<DVec3> {
        sides(&self.corners).fold(corners.to_vec(), |part, [from, to]| {
            let along = (to - from).xy().normalize_or_zero();
            clip(&part, |at| along.perp_dot((at - from).xy()) - margin)
        })
    }
}

/// Whether no point has two floors more than `step` apart.
pub(super) fn is_one_layer(faces: &[&Face], weld: f64, step: f64) -> bool {
    all_near_pairs(
        faces,
        |face| &face.corners,
        0.0,
        step,
        |a, b| b.covered(&a.corners, weld).iter().all(|at| (at.z - b.height(at.xy())).abs() <= step),
    )
}

/// Whether no wall is between two heights above a floor. False for a heap.
pub(super) fn is_clear_of(
    floors: &[&Face],
    mut walls: impl Iterator<Item = [DVec3; 3]>,
    weld: f64,
    [low, high]: [f64; 2],
) -> bool {
    let plan = |corners: &[DVec3]| {
        let (min, max) = corners.iter().fold((DVec2::MAX, DVec2::MIN), |it, at| (it.0.min(at.xy()), it.1.max(at.xy())));
        AABB::from_corners(min.to_array(), max.to_array())
    };
    let entries = floors.iter().map(|&floor| GeomWithData::new(Rectangle::from(plan(&floor.corners)), floor));
    let (tree, mut pairs) = (RTree::bulk_load(entries.collect()), 0..PAIRS_BESIDES);
    walls.all(|wall| {
        tree.locate_in_envelope_intersecting(plan(&wall)).all(|floor| {
            let (part, rise) = (floor.data.covered(&wall, weld), |at: &DVec3| at.z - floor.data.height(at.xy()));
            let is_clear = part.iter().all(|at| rise(at) <= low) || part.iter().all(|at| rise(at) >= high);
            is_clear && pairs.next().is_some()
        })
    })
}

/// The stretches where two floors meet from above, but are more than `step` apart in height. `None` for a heap.
pub(super) fn ledges(faces: &[&Face], weld: f64, step: f64) -> Option<Vec<[DVec2; 2]>> {
    let key = |ends: [DVec3; 2]| ends.map(|end| end.to_array().map(f64::to_bits));
    let all = || faces.iter().flat_map(|face| sides(&face.corners));
    let keys: FxHashSet<_> = all().map(key).collect();
    let rims: Vec<_> = all().filter(|&[a, b]| a.xy() != b.xy() && !keys.contains(&key([b, a]))).collect();

    let mut ledges = Vec::new();
    all_near_pairs(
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
    )
    .then_some(ledges)
}

/// Whether `visit` gives true for all the pairs whose boxes come within `margin` from above and span more than `step`
/// in height. False where there are too many.
fn all_near_pairs<T>(
    parts: &[T],
    corners: impl Fn(&T) -> &[DVec3],
    margin: f64,
    step: f64,
    mut visit: impl FnMut(&T, &T) -> bool,
) -> bool {
    let grow = |(min, max): (DVec3, DVec3), corner: &DVec3| (min.min(*corner), max.max(*corner));
    let boxes: Vec<_> = parts.iter().map(|part| corners(part).iter().fold((DVec3::MAX, DVec3::MIN), grow)).collect();
    let (lowest, highest) = boxes.iter().flat_map(|(min, max)| [min, max]).fold((DVec3::MAX, DVec3::MIN), grow);
    if highest.z - lowest.z <= step {
        return true;
    }
    let plan = |(min, max): &(DVec3, DVec3)| AABB::from_corners((min.xy() - margin).to_array(), max.xy().to_array());
    let entries =
        boxes.iter().enumerate().map(|(index, bounds)| GeomWithData::new(Rectangle::from(plan(bounds)), index));
    let tree = RTree::bulk_load(entries.collect());
    let mut pairs_left = PAIRS_BESIDES + PAIRS_EACH * parts.len();
    for (index, bounds) in boxes.iter().enumerate() {
        for other in tree.locate_in_envelope_intersecting(plan(bounds)).map(|entry| entry.data) {
            pairs_left -= 1;
            let span = (bounds.1.z - boxes[other].0.z).max(boxes[other].1.z - bounds.0.z);
            if pairs_left == 0 || (other > index && span > step && !visit(&parts[index], &parts[other])) {
                return false;
            }
        }
    }
    true
}
