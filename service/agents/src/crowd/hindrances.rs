//! The bodies that stand or are held up, as a plan meets them.

use glam::DVec2;

use super::disc::Disc;
use super::neighbors::Layers;
use crate::navigation::Spot;

/// A line is looked along in pieces of this many radii, and for at most this many pieces.
const PIECE: f64 = 8.0;
const MOST_PIECES: f64 = 128.0;

/// Those who stood or were held up at the start of the last step.
pub(crate) struct Hindrances<'a> {
    pub(super) layers: &'a Layers,
    /// Everyone's, in the order of the roster.
    pub(super) discs: &'a [Disc],
}

impl<'a> Hindrances<'a> {
    pub fn disc(&self, agent: usize) -> &'a Disc {
        &self.discs[agent]
    }

    /// Visits, once each, those on a level that are within `swath` times their radius and `radius` together of a line,
    /// and some others. Gives the steps taken.
    #[inline]
    pub fn along(
        &self,
        [from, to]: [DVec2; 2],
        level: i32,
        swath: f64,
        radius: f64,
        mut visit: impl FnMut(&'a Disc),
    ) -> u64 {
        let ((direction, length), mut steps) = ((to - from).normalize_and_length(), 0_u64);
        for layer in self.layers.iter() {
            let (side, longest) = (swath * (radius + layer.largest_radius), PIECE * radius.max(layer.largest_radius));
            let length = length.min(MOST_PIECES * longest);
            let pieces = (length / longest).ceil() as u32;
            let piece = length / f64::from(pieces);
            for number in 0..pieces {
                let (start, end) = (piece * f64::from(number), piece * f64::from(number + 1));
                let center = Spot { point: from + direction * (0.5 * (start + end)), level };
                // Each belongs to the piece that it is beside.
                let start = if number == 0 { f64::NEG_INFINITY } else { start };
                let end = if number + 1 == pieces { f64::INFINITY } else { end };
                steps += 2;
                layer.near(self.discs, center, piece / 2.0 + side, 0, |other| {
                    let along = direction.dot(other.position - from);
                    steps += 1;
                    if (start <= along) & (along < end) {
                        visit(other);
                    }
                });
            }
        }
        steps.div_ceil(2)
    }
}
