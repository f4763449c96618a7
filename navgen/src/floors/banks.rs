//! Edges of floors, and the stretches along which two of them face each other.

use glam::{DVec2, DVec3};

use super::boxes::{BoxTree, Cuboid};
use super::rules::{CLEAR, Rules, TOUCH};
use super::scene::{Plane, range};
use crate::geometry::Bounds;
use crate::lattice::Segment;

/// An edge with floor on its left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Bank {
    pub ends: [DVec3; 2],
    /// The floor that it is an edge of.
    pub owner: u32,
}

/// Where two banks face each other: at each of its ends, a point of the first and the point of the second across from
/// it.
#[derive(Clone, Copy)]
pub(super) struct Stretch(pub [[DVec3; 2]; 2]);

/// How two floors meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Meeting {
    /// As one surface, along this segment.
    Walk(Segment),
    /// At different heights.
    Cliff,
}

impl Bank {
    #[inline]
    pub fn new(ends: Segment, plane: &Plane, owner: u32) -> Self {
        Self { ends: ends.map(|end| end.extend(plane.at(end))), owner }
    }

    #[inline]
    pub fn plan(&self) -> Segment {
        self.ends.map(DVec3::truncate)
    }

    #[inline]
    pub fn along(&self) -> DVec2 {
        (self.ends[1] - self.ends[0]).truncate()
    }

    /// Where another bank runs the opposite way, between two distances to its right.
    pub fn facing(&self, other: &Self, gaps: [f64; 2]) -> Option<Stretch> {
        let (along, back) = (self.along(), other.along());
        let (dot, squares) = (along.dot(back), [along.length_squared(), back.length_squared()]);
        if dot >= 0.0 || 2.0 * dot * dot < squares[0] * squares[1] {
            return None;
        }
        // The direction of a short edge is mostly rounding.
        if squares[0] < squares[1] {
            return other.facing(self, gaps).map(|Stretch([[a, b], [c, d]])| Stretch([[d, c], [b, a]]));
        }
        let (start, length) = (self.ends[0].truncate(), squares[0].sqrt());
        let [far, near] = other.plan().map(|end| DVec2::new(along.dot(end - start), (end - start).perp_dot(along)));
        let window = Bounds { min: DVec2::new(0.0, gaps[0] * length), max: DVec2::new(squares[0], gaps[1] * length) };
        let pair = |share: f64| {
            let own = self.ends[0].lerp(self.ends[1], near.lerp(far, share).x / squares[0]);
            [own, other.ends[1].lerp(other.ends[0], share)]
        };
        window.clip(near, far).filter(|[first, last]| first < last).map(|shares| Stretch(shares.map(pair)))
    }

    /// Tells `meet` how its floor and another's meet, if they do.
    pub fn meet(&self, other: &Self, rules: &Rules, mut meet: impl FnMut(Meeting, Stretch)) {
        let Some(near) = self.facing(other, [-CLEAR, CLEAR]) else { return };
        let stride = rules.stride();
        let cliffs = [[f64::NEG_INFINITY, -stride], [stride, f64::INFINITY]].map(|rises| near.rising(rises));
        cliffs.into_iter().flatten().filter(|it| it.length() > 1.0).for_each(|cliff| meet(Meeting::Cliff, cliff));
        let walk = self.facing(other, [-CLEAR, TOUCH]).and_then(|touching| touching.rising([-stride, stride]));
        if let Some(walk) = walk.filter(|walk| walk.length() > 2.0 * TOUCH) {
            meet(Meeting::Walk(walk.0.map(|[own, _]| crate::lattice::round(own.truncate()))), walk);
        }
    }
}

impl Stretch {
    pub fn length(&self) -> f64 {
        (self.0[1][0] - self.0[0][0]).truncate().length()
    }

    /// How much higher the second bank is, at each end.
    pub fn rises(&self) -> [f64; 2] {
        self.0.map(|[own, other]| other.z - own.z)
    }

    /// The distance between the banks, at each end.
    pub fn gaps(&self) -> [f64; 2] {
        self.0.map(|[own, other]| (other - own).truncate().length())
    }

    /// The part of it where the rise is within a range.
    pub fn rising(&self, [low, high]: [f64; 2]) -> Option<Self> {
        let ([from, to], [[a, b], [c, d]]) = (self.rises(), self.0);
        let window = Bounds { min: DVec2::new(low, 0.0), max: DVec2::new(high, 0.0) };
        let shares = window.clip(DVec2::new(from, 0.0), DVec2::new(to, 0.0))?;
        Some(Self(shares.map(|share| [a.lerp(c, share), b.lerp(d, share)])))
    }
}

/// Visits once each pair of banks that may come within `reach` in plan and `rise` in height.
pub(super) fn pairs(banks: &[Bank], reach: f64, rise: f64, mut visit: impl FnMut(usize, usize)) {
    let tree = BoxTree::new(banks.iter().map(|bank| Cuboid::of(bank.ends)));
    for (index, bank) in banks.iter().enumerate() {
        let [low, high] = range(bank.ends.map(|end| end.z));
        tree.near(Cuboid::over(Bounds::of(bank.plan()).grown(reach), [low - rise, high + rise]), |other| {
            if other > index {
                visit(index, other);
            }
        });
    }
}
