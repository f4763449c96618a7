//! Drapes a leg by walking its polygons, and the slopes under each.

use super::legs::{Join, Joins, Leg};
use super::{Drapery, Footing};
use crate::floors::Slope;
use crate::mesh::Passage;
use crate::search::Stop;
use crate::source::Source;

/// A stretch that is shorter than this many times the mesh's tolerance only brushes a floor beside the line.
const BRIEF: f64 = 4.0;
/// Slopes that differ by less are one.
const PARALLEL: f64 = 2e-6;

/// The floor under a stretch of the leg: its height at the leg's start, and what that gains up to the leg's end.
#[derive(Clone, Copy)]
struct Stretch {
    level: i32,
    start: f64,
    rise: f64,
}

impl Stretch {
    #[inline]
    fn at(&self, share: f64) -> f64 {
        self.start + share * self.rise
    }
}

impl Drapery {
    /// The leg from a footing to a stop, whose own `footing` may be known; or where it `is_reversed`, that from the stop.
    /// `None` where it brushes a wall or ends on the edge of a step.
    #[inline]
    pub(super) fn walk(
        &self,
        from: Footing,
        to: Stop,
        footing: Option<Footing>,
        is_reversed: bool,
        source: &Source,
        joins: &mut Joins,
    ) -> Option<Leg> {
        let (mesh, eye) = (&*self.mesh, self.mesh.pin(from.place));
        let aim = footing.map_or_else(|| mesh.frame().rounded(to.point), |goal| mesh.pin(goal.place).point);
        let along = aim - eye.point;
        let (squared, length) = (along.length_squared(), along.length());
        let (brief, parallel) = (BRIEF * mesh.tolerance() / length, PARALLEL * length);
        let (mut ends, mut excess, mut entered) = (None::<[Stretch; 2]>, 0.0, 0.0);
        let passage = mesh.follow_line(eye, aim, |polygon, leaves| {
            let (root, level) = (self.roots[mesh.polygon_slot(polygon)], mesh.level(polygon));
            let shares = [std::mem::replace(&mut entered, leaves), leaves];
            self.slopes.along(root, [eye.point, along], shares, &mut |slope: &Slope, [first, last]: [f64; 2]| {
                if last - first <= brief {
                    return;
                }
                let stretch = Stretch { level, start: slope.at(eye.point), rise: slope.gradient.dot(along) };
                let before = std::mem::replace(&mut ends.get_or_insert([stretch; 2])[1], stretch);
                let step = (stretch.at(first) - before.at(first)).abs();
                let is_flush = (step <= self.noise) & ((stretch.rise - before.rise).abs() <= parallel);
                excess += (last - first) * ((squared + stretch.rise * stretch.rise).sqrt() - length);
                excess += if is_flush { 0.0 } else { step };
                if before.level != level {
                    let (onto, point) = (if is_reversed { before } else { stretch }, eye.point + along * first);
                    joins.push(Join {
                        point: mesh.frame().tidy(point),
                        level: onto.level,
                        height: onto.at(first) + 0.0,
                    });
                }
            });
        });
        let [near, far] = ends.filter(|_| matches!(passage, Passage::Arrives(_)) && excess.is_finite())?;

        let plain = |point, level| source.ground().height_at(point, level);
        let is_own = near.level == mesh.level(from.place.polygon);
        let start = if is_own { from.height } else { plain(from.place.point, near.level) };
        let known = || footing.map(|goal| goal.height).or_else(|| self.legs.height_at(mesh, to));
        let end = (far.level == to.level).then(known).flatten().unwrap_or_else(|| plain(to.point, far.level));
        if (start - near.at(0.0)).abs().max((end - far.at(1.0)).abs()) > mesh.tolerance() {
            return None;
        }
        if is_reversed {
            joins.reverse();
            return Some(Leg { level: far.level, heights: [end, start], excess });
        }
        Some(Leg { level: near.level, heights: [start, end], excess })
    }
}
