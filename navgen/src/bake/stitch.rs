//! Gives the levels that meet at a join the same vertices along it, so that their edges pair off as on a seam.

use glam::DVec2;

use super::along_joins::overlap;
use super::drawing::{Drawing, FLOOR, SQUARE};
use crate::Result;
use crate::geometry::{nearest_on_segment, segment_distance};
use crate::lattice::{Segment, key, round};

/// Moving a stroke can make it cross another, which adds a vertex to share. That dies out within a round or two.
const ROUNDS: usize = 6;
/// A stroke that passes this near a vertex on a join is led through it.
const GRAZE: f64 = 1.5;

/// `joins` each name two of the `drawings`. Whatever runs within `reach` of one is led through the same points.
pub(super) fn stitch(drawings: &mut [Drawing], joins: &[(Segment, [usize; 2])], reach: f64) -> Result<()> {
    for _ in 0..ROUNDS {
        let mut is_moved = vec![false; drawings.len()];
        for &(line, pair) in joins {
            let along = pair.map(|drawing| strokes_along(&drawings[drawing], line, reach));
            let has_floor = |side: usize| along[side].iter().any(|&it| drawings[pair[side]].layers[it] == FLOOR);
            if !(has_floor(0) && has_floor(1)) {
                continue;
            }
            let strokes =
                |side: usize| along[side].iter().map(|&it| drawings[pair[side]].strokes[it]).collect::<Vec<_>>();
            let chain = Chain::new(line, &[strokes(0), strokes(1)].concat(), reach);
            for (drawing, along) in pair.into_iter().zip(along) {
                is_moved[drawing] |= chain.lead(&mut drawings[drawing], &along, reach);
            }
        }
        if !is_moved.contains(&true) {
            break;
        }
        for (drawing, _) in drawings.iter_mut().zip(is_moved).filter(|&(_, is_moved)| is_moved) {
            drawing.untangle()?;
            drawing.cancel_pairs();
        }
    }
    Ok(())
}

fn strokes_along(drawing: &Drawing, line: Segment, reach: f64) -> Vec<usize> {
    let is_along =
        |&index: &usize| drawing.layers[index] != SQUARE && overlap(drawing.strokes[index], line, reach).is_some();
    (0..drawing.strokes.len()).filter(is_along).collect()
}

/// The vertices by a join, in their order along it.
struct Chain {
    line: Segment,
    points: Vec<DVec2>,
}

impl Chain {
    fn new(line: Segment, strokes: &[Segment], reach: f64) -> Self {
        let ends = strokes.iter().flatten().copied();
        let mut points: Vec<DVec2> =
            ends.filter(|&end| segment_distance(end, line[0], line[1]) <= reach + 1.0).collect();
        // Where a floor's edge goes on past the join, it needs a vertex at which the wall starts.
        for end in line {
            if points.iter().all(|point| point.distance(end) > reach + 1.0) {
                let feet = strokes.iter().map(|&[a, b]| nearest_on_segment(end, a, b));
                points.extend(feet.filter(|foot| foot.distance(end) <= reach).map(round).take(1));
            }
        }
        let mut chain = Self { line, points: Vec::new() };
        points.sort_unstable_by_key(|&point| chain.order(point));
        points.dedup();
        chain.points = points;
        chain
    }

    /// Leads the strokes `along` the join through the chain. Says whether any was bent.
    fn lead(&self, drawing: &mut Drawing, along: &[usize], reach: f64) -> bool {
        let (count, mut is_bent) = (drawing.strokes.len(), false);
        for &stroke in along {
            let points = self.between(drawing.strokes[stroke]);
            is_bent |= !points.is_empty();
            drawing.lead_through(stroke, points);
        }
        if !is_bent {
            return false;
        }
        // A stroke that leaves the join at a slant would now cross it afresh, and the crossing would creep on each round.
        for stroke in (0..count).filter(|stroke| along.binary_search(stroke).is_err()) {
            let [a, b] = drawing.strokes[stroke];
            let is_on_join = |end: DVec2| segment_distance(end, self.line[0], self.line[1]) <= reach + 1.0;
            if drawing.layers[stroke] != SQUARE && (is_on_join(a) || is_on_join(b)) {
                let mut points = self.between([a, b]);
                points.retain(|&it| (it - a).dot(it - b) < 0.0 && segment_distance(it, a, b) <= GRAZE);
                drawing.lead_through(stroke, points);
            }
        }
        drawing.cancel_pairs();
        true
    }

    fn order(&self, point: DVec2) -> (i64, (i32, i32)) {
        ((point - self.line[0]).dot(self.line[1] - self.line[0]) as i64, key(point))
    }

    /// Its points between the ends of a stroke, in the stroke's direction.
    fn between(&self, stroke: Segment) -> Vec<DVec2> {
        let [start, end] = stroke.map(|point| self.order(point));
        let first = self.points.partition_point(|&point| self.order(point) <= start.min(end));
        let last = self.points.partition_point(|&point| self.order(point) < start.max(end));
        let mut points = self.points[first..last.max(first)].to_vec();
        if start > end {
            points.reverse();
        }
        points
    }
}
