//! How a path passes a corner, and whether it is taut there.

use glam::DVec2;

use crate::lattice::low_bits;
use crate::visibility::sweep::Hand;

/// A corner and the hand that a path passes it on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pass(pub u32);

impl Pass {
    #[inline]
    pub fn new(corner: u32, hand: Hand) -> Self {
        Self(2 * corner + hand as u32)
    }

    #[inline]
    pub fn corner(self) -> usize {
        self.0 as usize / 2
    }

    #[inline]
    pub fn hand(self) -> Hand {
        if self.0.is_multiple_of(2) { Hand::Right } else { Hand::Left }
    }

    /// The pass itself, or the only one of its corner where that `is_newel`.
    pub fn or_only(self, is_newel: bool) -> Self {
        Self(self.0 & !u32::from(is_newel))
    }

    /// The same pass, walked the other way.
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// A direction as a whole number that grows counter-clockwise and wraps after a full turn. It is measured along a
/// diamond rather than a circle, which keeps the order and needs no trigonometry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Heading(pub u32);

impl Heading {
    /// About a thousandth of a radian. Of two paths that tie within rounding, the one kept may bend the wrong way by far less.
    const SLACK: i32 = 1 << 20;

    #[inline]
    pub fn of(direction: DVec2) -> Self {
        Self(Self::units(direction) as i64 as u32)
    }

    /// The same to within one unit, but sooner.
    #[inline]
    pub fn near(direction: DVec2) -> Self {
        Self(low_bits(Self::units(direction)))
    }

    #[inline]
    fn units(direction: DVec2) -> f64 {
        let quarters = 1.0 - direction.x / direction.abs().element_sum();
        quarters.copysign(direction.y) * f64::from(1 << 30)
    }

    /// A direction that has this heading.
    pub fn direction(self) -> DVec2 {
        let quarters = f64::from(self.0 as i32) / f64::from(1 << 30);
        let x = 1.0 - quarters.abs();
        DVec2::new(x, (1.0 - x.abs()).copysign(quarters))
    }

    /// How far a path turns towards `hand` to go from this heading to `onward`.
    #[inline]
    pub fn turn_to(self, onward: Self, hand: Hand) -> i32 {
        let left = onward.0.wrapping_sub(self.0) as i32;
        if hand == Hand::Left { left } else { left.wrapping_neg() }
    }

    /// Whether a path that bends so round an obstacle on `hand` is pulled tight.
    #[inline]
    pub fn is_taut(self, onward: Self, hand: Hand) -> bool {
        self.turn_to(onward, hand) >= -Self::SLACK
    }

    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1 << 31)
    }
}
