//! The funnel algorithm: the shortest line through a run of portals.

use std::collections::VecDeque;

use glam::DVec2;

use crate::mesh::PolygonId;

/// An edge that a path crosses, with its ends named as the walker sees them.
#[derive(Clone, Copy)]
pub(crate) struct Portal {
    pub left: DVec2,
    pub right: DVec2,
    /// The polygon that it leads into.
    pub beyond: PolygonId,
}

/// A portal's end, at which the line may bend.
#[derive(Clone, Copy)]
struct Post {
    point: DVec2,
    portal: usize,
}

#[derive(Clone, Copy)]
enum Side {
    Left,
    Right,
}

/// Two taut chains that spread from the last certain bend. Kept between runs for its buffers.
#[derive(Default)]
pub(crate) struct Funnel {
    apex: DVec2,
    left: VecDeque<Post>,
    right: VecDeque<Post>,
}

impl Funnel {
    /// Calls `bend` with each corner of the shortest line, and the index of a portal that ends there. `start` and
    /// `end` must lie strictly inside the first and last polygon.
    pub fn run(&mut self, start: DVec2, portals: &[Portal], end: DVec2, mut bend: impl FnMut(DVec2, usize)) {
        self.apex = start;
        self.left.clear();
        self.right.clear();
        for (index, portal) in portals.iter().enumerate() {
            self.extend(Side::Left, Post { point: portal.left, portal: index }, &mut bend);
            self.extend(Side::Right, Post { point: portal.right, portal: index }, &mut bend);
        }
        // The end joins the left chain, which is then the rest of the line.
        self.extend(Side::Left, Post { point: end, portal: portals.len() }, &mut bend);
        self.left.pop_back();
        self.left.iter().for_each(|post| bend(post.point, post.portal));
    }

    #[inline(always)]
    fn extend(&mut self, side: Side, post: Post, bend: &mut impl FnMut(DVec2, usize)) {
        let (own, other, outwards) = match side {
            Side::Left => (&mut self.left, &mut self.right, 1.0),
            Side::Right => (&mut self.right, &mut self.left, -1.0),
        };
        if own.back().map_or(self.apex, |last| last.point) == post.point {
            return;
        }
        let turn = |from: DVec2, through: DVec2| outwards * (through - from).perp_dot(post.point - from);
        while let Some(last) = own.back() {
            let before = own.len().checked_sub(2).map_or(self.apex, |index| own[index].point);
            let turned = turn(before, last.point);
            // Round the foot of a ramp, a line turns right back on itself.
            if turned > 0.0 || (turned == 0.0 && (last.point - before).dot(post.point - last.point) < 0.0) {
                return own.push_back(post);
            }
            own.pop_back();
        }
        // The post is in sight of the apex, unless it lies across the other chain. The line then wraps around that.
        while let Some(corner) = other.pop_front_if(|first| turn(self.apex, first.point) < 0.0) {
            self.apex = corner.point;
            bend(corner.point, corner.portal);
        }
        own.push_back(post);
    }
}
