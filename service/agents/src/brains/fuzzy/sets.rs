//! Fuzzy sets, and the exact centroid of their union.

use navd_api::{FuzzySet, FuzzyShape};
use navgen::{Error, Result};
use smallvec::SmallVec;

use crate::validate;

/// A trapezoid: it rises from the first corner to the second, and falls from the third to the fourth. On its open
/// side, a shoulder's corners are infinite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Set([f64; 4]);

impl Set {
    pub fn new(given: &FuzzySet) -> Result<Self> {
        const FAR: f64 = f64::INFINITY;
        let points = given.points.as_slice();
        let corners = match (given.shape, points) {
            (FuzzyShape::Triangle, &[a, b, c]) => [a, b, b, c],
            (FuzzyShape::Trapezoid, &[a, b, c, d]) => [a, b, c, d],
            (FuzzyShape::LeftShoulder, &[c, d]) => [-FAR, -FAR, c, d],
            (FuzzyShape::RightShoulder, &[a, b]) => [a, b, FAR, FAR],
            _ => return Err(Error::invalid("/points", "a triangle has 3 points, a trapezoid 4 and a shoulder 2")),
        };
        validate::each(points, "/points", |&point| validate::number(point, ""))?;
        if !points.is_sorted() || points.first() == points.last() {
            return Err(Error::invalid("/points", "must go from the least to the greatest, which must differ"));
        }
        Ok(Self(corners))
    }

    pub fn degree(&self, value: f64) -> f64 {
        let [a, b, c, d] = self.0;
        if value < b {
            if value <= a { 0.0 } else { (value - a) / (b - a) }
        } else if value > c {
            if value >= d { 0.0 } else { (d - value) / (d - c) }
        } else {
            1.0
        }
    }

    /// Where its outline bends once it is cut off at `height`. Some may be infinite, or not numbers.
    fn bends(&self, height: f64) -> [f64; 4] {
        let [a, b, c, d] = self.0;
        [a, a + height * (b - a), d - height * (d - c), d]
    }

    /// The ends of its outline, cut off at `height`, over a span with no bend in it. Which side of the trapezoid the
    /// span lies on is judged at its middle, as an upright side may stand at either end.
    fn line(&self, height: f64, span: [f64; 2]) -> [f64; 2] {
        let ([a, b, c, d], middle) = (self.0, span[0].midpoint(span[1]));
        match self.degree(middle) {
            0.0 => [0.0; 2],
            degree if degree >= height => [height; 2],
            _ if middle < b => span.map(|end| (end - a) / (b - a)),
            _ => span.map(|end| (d - end) / (d - c)),
        }
    }
}

/// The centroid of the union of some sets, each cut off at its height, between their least and greatest points.
/// None if it is empty.
pub(crate) fn centroid(sets: &[Set], heights: &[f64]) -> Option<f64> {
    let points = sets.iter().flat_map(|set| set.0).filter(|point| point.is_finite());
    let (least, greatest) = (points.clone().reduce(f64::min)?, points.reduce(f64::max)?);
    let cut = sets.iter().zip(heights.iter().copied()).filter(|&(_, height)| height > 0.0);
    let bends = cut.clone().flat_map(|(set, height)| set.bends(height)).filter(|bend| bend.is_finite());
    let mut bends: SmallVec<[f64; 32]> = bends.chain([least, greatest]).collect();
    bends.sort_unstable_by(f64::total_cmp);
    bends.dedup();
    let (mut area, mut moment) = (0.0, 0.0);
    for pair in bends.windows(2) {
        let lines: SmallVec<[_; 8]> = cut.clone().map(|(set, height)| set.line(height, [pair[0], pair[1]])).collect();
        trace_top(&lines, |shares, [y0, y1]| {
            let [x0, x1] = shares.map(|share| pair[0] + share * (pair[1] - pair[0]));
            area += (x1 - x0) * (y0 + y1) / 2.0;
            moment += (x1 - x0) * (x0 * (2.0 * y0 + y1) + x1 * (y0 + 2.0 * y1)) / 6.0;
        });
    }
    (area > 0.0).then(|| (moment / area).clamp(least, greatest))
}

/// Visits the straight pieces of the highest of some lines, which are given by their values at 0 and 1. Each piece is
/// steeper than the one before.
fn trace_top(lines: &[[f64; 2]], mut visit: impl FnMut([f64; 2], [f64; 2])) {
    let slope = |line: [f64; 2]| line[1] - line[0];
    let (mut from, mut top) = (0.0, lines.iter().copied().max_by(|a, b| a[0].total_cmp(&b[0])));
    while let Some(line) = top {
        let steeper = lines.iter().copied().filter(|&other| slope(other) > slope(line));
        let crossings = steeper.map(|other| ((line[0] - other[0]) / (slope(other) - slope(line)), other));
        let next = crossings.filter(|(at, _)| *at < 1.0).min_by(|a, b| a.0.total_cmp(&b.0));
        let piece = [from, next.map_or(1.0, |(at, _)| at.max(from))];
        visit(piece, piece.map(|at| line[0] + at * slope(line)));
        (from, top) = (piece[1], next.map(|(_, other)| other));
    }
}
