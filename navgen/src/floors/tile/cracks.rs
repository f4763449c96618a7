//! Bridges cracks. A floor gets an *apron* that reaches over to the other bank, and is then cut like the rest of it, so
//! a wall that stands in a crack is still a wall.

use glam::DVec2;
use smallvec::SmallVec;

use super::Work;
use super::patches::Patches;
use crate::floors::banks::{Bank, pairs};
use crate::floors::boxes::{BoxTree, Cuboid};
use crate::floors::part::{Role, pinned};
use crate::floors::rules::{Rules, TOUCH};
use crate::geometry::orient;

/// Rounding leaves gaps this wide, which need no apron.
const HAIR: f64 = TOUCH / 3.0;

/// A convex addition to a patch.
pub(super) struct Apron {
    pub ring: SmallVec<[DVec2; 4]>,
    pub patch: u32,
}

/// The aprons of a tile, in the order of their patches.
pub(super) struct Aprons {
    pub all: Vec<Apron>,
    pub tree: BoxTree,
}

impl Aprons {
    pub fn new(patches: &Patches, mut banks: Vec<Bank>, rules: &Rules, work: &mut Work) -> Self {
        banks.retain(|bank| bank.along().length_squared() > (rules.crack / 8.0).powi(2));
        let (mut all, mut mouths) = (Vec::new(), Vec::new());
        pairs(&banks, rules.crack, rules.step, |first, second| {
            if work.spend(1) {
                bridge([&banks[first], &banks[second]], patches, rules, &mut all, &mut mouths);
            }
        });
        // Where cracks cross or bend, a hole is left between their ends. The end across from each covers most of it.
        let mut partners = vec![(f64::INFINITY, 0); mouths.len()];
        pairs(&mouths, rules.crack, rules.step, |first, second| {
            let (a, b) = (&mouths[first], &mouths[second]);
            let cosine = a.along().normalize().dot(b.along().normalize());
            let remoteness = (a.ends[0] + a.ends[1]).distance(b.ends[0] + b.ends[1]) * (2.0 + cosine);
            for (own, other) in [(first, second), (second, first)] {
                if work.spend(1) && cosine < 0.7 && remoteness < partners[own].0 {
                    partners[own] = (remoteness, other);
                }
            }
        });
        for (own, &(remoteness, other)) in partners.iter().enumerate() {
            if remoteness.is_finite() && (own < other || partners[other].1 != own) {
                all.extend(apron([mouths[own].plan(), mouths[other].plan()].as_flattened(), mouths[own].owner));
            }
        }
        all.sort_by_key(|apron| apron.patch);
        let cuboid = |apron: &Apron| {
            let plane = &patches.all[apron.patch as usize].plane;
            Cuboid::of(apron.ring.iter().map(|&point| point.extend(plane.at(point))))
        };
        Self { tree: BoxTree::new(all.iter().map(cuboid)), all }
    }

    pub fn of(&self, patch: u32) -> &[Apron] {
        let first = self.all.partition_point(|apron| apron.patch < patch);
        &self.all[first..first + self.all[first..].partition_point(|apron| apron.patch == patch)]
    }
}

/// Adds the apron between two banks, and its two open ends.
fn bridge(banks: [&Bank; 2], patches: &Patches, rules: &Rules, aprons: &mut Vec<Apron>, mouths: &mut Vec<Bank>) {
    let sides = banks.map(|bank| &patches.all[bank.owner as usize]);
    // A navmesh has its gaps on purpose.
    let widest =
        if sides.iter().any(|it| it.seed.part.role == Role::Navmesh) { rules.crack / 16.0 } else { rules.crack };
    // A crack is long beside its width. Between short sides there is only the detail of some ornament.
    let widest = banks.iter().fold(widest, |widest, bank| widest.min(bank.along().length() / 3.0));
    let stretch = banks[0].facing(banks[1], [0.0, widest]).and_then(|it| it.rising([-rules.step, rules.step]));
    let Some(stretch) = stretch.filter(|it| it.length() > TOUCH && it.gaps().iter().any(|&gap| gap > HAIR)) else {
        return;
    };
    // The lower floor reaches under the higher, unless it is steep.
    let slopes = sides.map(|patch| patch.plane.gradient.length());
    let own = match slopes.iter().any(|&slope| slope > rules.gradient) {
        true => usize::from(slopes[1] < slopes[0]),
        false => usize::from(stretch.rises().iter().sum::<f64>() < 0.0),
    };
    let (patch, plane) = (banks[own].owner, &sides[own].plane);
    if slopes[own] > rules.gradient && stretch.gaps().iter().any(|gap| gap * slopes[own] > rules.step / 2.0) {
        return;
    }
    let across = -banks[0].along().normalize().perp() * HAIR;
    let [[a, b], [c, d]] = stretch.0.map(|[near, far]| [near.truncate() - across, far.truncate() + across].map(pinned));
    aprons.extend(apron(&[a, b, c, d], patch));
    let ends = [[a, b], [d, c]].into_iter().zip(stretch.gaps()).filter(|&(_, gap)| gap > TOUCH);
    mouths.extend(ends.map(|(ends, _)| Bank::new(ends, plane, patch)));
}

/// The convex hull of a few lattice points (Andrew's monotone chain), if it has an area.
fn apron(points: &[DVec2], patch: u32) -> Option<Apron> {
    let mut points = SmallVec::<[DVec2; 4]>::from_slice(points);
    points.sort_unstable_by_key(|&point| crate::lattice::key(point));
    let mut ring = SmallVec::<[DVec2; 4]>::new();
    for _ in 0..2 {
        let first = ring.len();
        for &point in &points {
            while matches!(ring[first..], [.., a, b] if orient(a, b, point) <= 0.0) {
                ring.pop();
            }
            ring.push(point);
        }
        ring.pop();
        points.reverse();
    }
    (ring.len() > 2).then_some(Apron { ring, patch })
}
