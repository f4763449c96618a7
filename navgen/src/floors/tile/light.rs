//! What is still lit of a patch, as convex fragments. It tells which shadows matter, so that the exact operation need
//! not see the hundreds that a stack of pallets casts on one spot.

use glam::DVec2;
use smallvec::SmallVec;

use crate::floors::scene::range;
use crate::geometry::{Bounds, orient, signed_area};

/// Past this many, fragments are no longer split. The light is then wider than it need be.
const MOST_FRAGMENTS: usize = 192;
/// A fragment that is narrower than this many lattice steps is rounding, and so is an overlap.
const SLIVER: f64 = 2.0;
const GRAZE: f64 = 0.25;

/// A convex ring, counter-clockwise.
pub(crate) type Convex = SmallVec<[DVec2; 8]>;

#[derive(Default)]
pub(super) struct Light {
    bounds: Vec<Bounds>,
    fragments: Vec<Convex>,
}

impl Light {
    pub fn clear(&mut self) {
        self.bounds.clear();
        self.fragments.clear();
    }

    pub fn is_out(&self) -> bool {
        self.fragments.is_empty()
    }

    pub fn fragment_count(&self) -> usize {
        self.fragments.len()
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds.iter().copied().fold(Bounds::EMPTY, Bounds::union)
    }

    pub fn add(&mut self, fragment: Convex) {
        self.bounds.push(Bounds::of(fragment.iter().copied()));
        self.fragments.push(fragment);
    }

    /// Whether it may reach into a box.
    #[inline]
    pub fn may_meet(&self, bounds: Bounds) -> bool {
        self.bounds.iter().any(|own| own.overlaps(bounds))
    }

    /// Whether it comes within about `gap` of a convex ring or a segment.
    pub fn meets(&self, ring: &[DVec2], gap: f64) -> bool {
        let near = Bounds::of(ring.iter().copied()).grown(gap);
        self.bounds.iter().zip(&self.fragments).any(|(bounds, it)| bounds.overlaps(near) && !are_apart(it, ring, gap))
    }

    /// Takes a shadow from it. False if that falls on none of it.
    pub fn shade(&mut self, shadow: &[DVec2]) -> bool {
        let (near, mut is_met) = (Bounds::of(shadow.iter().copied()).grown(-GRAZE), false);
        for index in (0..self.fragments.len()).rev() {
            if !self.bounds[index].overlaps(near) || are_apart(&self.fragments[index], shadow, -GRAZE) {
                continue;
            }
            is_met = true;
            if self.fragments.len() > MOST_FRAGMENTS {
                break;
            }
            self.bounds.swap_remove(index);
            let (mut rest, mut from) = (self.fragments.swap_remove(index), shadow[shadow.len() - 1]);
            for &to in shadow {
                let side = [std::mem::replace(&mut from, to), to];
                if rest.iter().any(|&point| orient(side[0], side[1], point) < 0.0) {
                    let [inside, outside] = split(&rest, side);
                    let length = Bounds::of(outside.iter().copied()).size().max_element();
                    if signed_area(&outside) > SLIVER / 2.0 * length {
                        self.add(outside);
                    }
                    rest = inside;
                }
            }
        }
        is_met
    }
}

/// The parts of a convex ring on the left and on the right of a line.
pub(super) fn split(ring: &[DVec2], [from, to]: [DVec2; 2]) -> [Convex; 2] {
    let mut parts = [Convex::new(), Convex::new()];
    let Some(mut last) = ring.last().map(|&point| (point, orient(from, to, point))) else { return parts };
    for &point in ring {
        let aside = orient(from, to, point);
        if last.1 * aside < 0.0 {
            let cut = last.0.lerp(point, last.1 / (last.1 - aside));
            parts.iter_mut().for_each(|part| part.push(cut));
        }
        if aside >= 0.0 {
            parts[0].push(point);
        }
        if aside <= 0.0 {
            parts[1].push(point);
        }
        last = (point, aside);
    }
    parts
}

/// Whether two convex rings are about `gap` or more apart. Below 0, they may overlap by that much.
#[inline]
pub(super) fn are_apart(first: &[DVec2], second: &[DVec2], gap: f64) -> bool {
    has_side_between(first, second, gap) || has_side_between(second, first, gap)
}

#[inline]
fn has_side_between(ring: &[DVec2], points: &[DVec2], gap: f64) -> bool {
    let mut from = ring[ring.len() - 1];
    ring.iter().any(|&to| {
        let along = to - std::mem::replace(&mut from, to);
        let is_beyond = |limit: f64| points.iter().all(|&point| along.perp_dot(point - to) <= limit);
        let limit = -gap * along.abs().element_sum();
        // Rounding can turn a short side, so that its own ring reaches over it.
        along != DVec2::ZERO
            && is_beyond(limit)
            && is_beyond(limit + range(ring.iter().map(|&point| along.perp_dot(point - to)))[0])
    })
}
