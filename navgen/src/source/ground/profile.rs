//! The rise and fall of the ground under a straight line.

use glam::DVec2;
use rstar::{AABB, SelectionFunction};

use super::Ground;
use super::facets::Facet;
use crate::geometry::{Bounds, orient};
use crate::source::HAIRLINE;

/// Picks the facets whose boxes a segment meets.
struct Along(DVec2, DVec2);

impl SelectionFunction<Facet> for Along {
    fn should_unpack_parent(&self, envelope: &AABB<[f64; 2]>) -> bool {
        Bounds { min: envelope.lower().into(), max: envelope.upper().into() }.meets_segment(self.0, self.1)
    }

    fn should_unpack_leaf(&self, facet: &Facet) -> bool {
        Bounds::of(facet.plan()).meets_segment(self.0, self.1)
    }
}

impl Ground {
    /// The ground of a level from `a` to `b`, as points of (distance, height) that straight lines join. A stair's riser
    /// is two points at one distance.
    pub fn profile(&self, a: DVec2, b: DVec2, level: i32) -> Vec<DVec2> {
        let mut profile = vec![DVec2::new(0.0, self.height_at(a, level))];
        self.add_bends(a, b, level, &mut profile);
        profile.push(DVec2::new(a.distance(b), self.height_at(b, level)));
        profile
    }

    /// Adds the points of that profile that are between its ends.
    pub fn add_bends(&self, a: DVec2, b: DVec2, level: i32, profile: &mut Vec<DVec2>) {
        let length = a.distance(b);
        if let Some(storey) = self.storeys.get(&level).filter(|storey| storey.range[0] < storey.range[1]) {
            let mut shares = vec![0.0, 1.0];
            for [first, second, third] in storey.facets.locate_with_selection_function(Along(a, b)).map(Facet::plan) {
                for [from, to] in [[first, second], [second, third], [third, first]] {
                    let (before, after) = (orient(from, to, a), orient(from, to, b));
                    if before * after < 0.0 && orient(a, b, from) * orient(a, b, to) <= 0.0 {
                        shares.push(before / (before - after));
                    }
                }
            }
            shares.sort_by(f64::total_cmp);
            // What is shorter than this only brushes a floor beside the line.
            let brief = 4.0 * HAIRLINE * self.frame.step;
            for part in shares.windows(2).filter(|part| (part[1] - part[0]) * length > brief) {
                let Some(facet) = self.facet_at(storey, a.lerp(b, part[0].midpoint(part[1]))) else { continue };
                let height = |share: f64| facet.height_at(facet.nearest(a.lerp(b, share)));
                profile.extend(part.iter().map(|&share| DVec2::new(share * length, height(share))));
            }
        }
        self.baked.iter().for_each(|floors| floors.add_bends(a, b, level, profile));
    }
}

/// The fewest points of a profile, more or less, that keep a line within `tolerance` above and below it (Douglas and
/// Peucker). The ends are left out.
pub(crate) fn simplified(profile: &[DVec2], tolerance: f64) -> Vec<DVec2> {
    let (mut is_kept, mut pending) = (vec![false; profile.len()], vec![(0, profile.len() - 1)]);
    while let Some((first, last)) = pending.pop() {
        let (start, across) = (profile[first], profile[last] - profile[first]);
        let gap = |index: usize| (across.perp_dot(profile[index] - start) / across.x).abs();
        let worst = (first + 1..last).filter(|_| across.x > 0.0).max_by(|&a, &b| gap(a).total_cmp(&gap(b)));
        if let Some(worst) = worst.filter(|&worst| gap(worst) > tolerance) {
            is_kept[worst] = true;
            pending.extend([(first, worst), (worst, last)]);
        }
    }
    profile.iter().zip(is_kept).filter(|&(_, is_kept)| is_kept).map(|(&point, _)| point).collect()
}
