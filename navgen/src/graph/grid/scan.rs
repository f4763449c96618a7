//! The rows and the moves that a segment in cell space touches.

use std::ops::RangeInclusive;

use glam::{DVec2, I64Vec2};

/// Calls `touch` with each whole `y` that a segment comes within `margin` of, and the least and greatest `x` there.
#[inline]
pub(super) fn scan(a: DVec2, b: DVec2, margin: f64, mut touch: impl FnMut(i64, f64, f64)) {
    let (low, high) = if a.y <= b.y { (a, b) } else { (b, a) };
    let slope = (high.x - low.x) / (high.y - low.y);
    for y in whole_numbers(low.y - margin, high.y + margin) {
        let (below, above) = (y as f64 - margin, y as f64 + margin);
        let first = if below <= low.y {
            low.x
        } else if below >= high.y {
            high.x
        } else {
            low.x + slope * (below - low.y)
        };
        let last = if above >= high.y {
            high.x
        } else if above <= low.y {
            low.x
        } else {
            low.x + slope * (above - low.y)
        };
        touch(y, first.min(last) - margin, first.max(last) + margin);
    }
}

#[inline]
pub(super) fn whole_numbers(low: f64, high: f64) -> RangeInclusive<i64> {
    low.ceil() as i64..=high.floor() as i64
}

/// Calls `touch` with each cell whose move by `step` comes within `margin` of a segment in cell space.
#[inline]
pub(super) fn for_moves_touching(segment: [DVec2; 2], step: I64Vec2, margin: f64, mut touch: impl FnMut(I64Vec2)) {
    // With `step` and `across` as the axes, the moves are the unit pieces of the rows.
    let across = if step.y == 0 { I64Vec2::Y } else { I64Vec2::NEG_X };
    let [a, b] = segment.map(|end| DVec2::new(end.perp_dot(across.as_dvec2()), step.as_dvec2().perp_dot(end)));
    scan(a, b, margin, |row, left, right| {
        whole_numbers(left - 1.0, right).for_each(|along| touch(step * along + across * row));
    });
}
