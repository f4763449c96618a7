//! Spreads what a point can see across the mesh, one polygon at a time.
//!
//! Every point and direction here is on the lattice, so each test of sides is exact and none needs a tolerance.

use glam::DVec2;

use crate::bake::{NONE, Side};
use crate::mesh::{Joint, Mesh, Place, PolygonId};

/// The side of a path that an obstacle is on, and so the way that the path turns round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hand {
    Right,
    Left,
}

impl Hand {
    /// The sign of the cross product of a turn this way.
    pub fn sign(self) -> f64 {
        if self == Self::Left { 1.0 } else { -1.0 }
    }
}

/// A wedge of sight, narrower than a half-plane, that is about to enter a polygon.
#[derive(Clone, Copy)]
pub(crate) struct Cone {
    /// The directions that bound it.
    pub right: DVec2,
    pub left: DVec2,
    /// The side of that polygon which it enters by.
    pub entry: u32,
}

/// A corner that a line of sight brushes, with hidden space behind it.
#[derive(Clone, Copy)]
pub(crate) struct Turn {
    /// The corner's id.
    pub corner: u32,
    /// The side that leaves the corner in the polygon where the shadow starts.
    pub side: u32,
    pub point: DVec2,
    pub hand: Hand,
}

/// Steers a sweep, and hears what it finds.
pub(crate) trait Watcher {
    /// Whether to report the corners that hide only walls and unwanted pockets.
    const EVERY_TURN: bool = false;

    /// Whether the pocket of `size` polygons from `first` on is worth entering.
    fn wants_pocket(&self, first: u32, size: u32) -> bool;

    /// Part of a polygon is in view. Says whether it holds anything sought, in view or not.
    fn polygon(&mut self, polygon: PolygonId, sees: impl Fn(DVec2) -> bool) -> bool;

    /// Sight passes a side whose right and left `ends` are given from the eye.
    fn cone(&mut self, cone: Cone, ends: [DVec2; 2]);

    fn turn(&mut self, turn: Turn);
}

/// One polygon's sides.
struct Outline<'a> {
    sides: &'a [Side],
    joints: &'a [Joint],
    /// The id of the first side.
    first: u32,
    /// The id of the tile's first polygon.
    tile: u32,
}

impl<'a> Outline<'a> {
    /// The polygon of a side, and the side's position in it.
    #[inline(always)]
    fn of(mesh: &'a Mesh, side: u32) -> (Self, usize) {
        let (view, number) = mesh.view(side);
        let (position, count) = (view.sides[number].position as usize, view.sides[number].count as usize);
        let range = number - position..number - position + count;
        let (sides, joints) = (&view.sides[range.clone()], &view.joints[range]);
        (Self { sides, joints, first: side - position as u32, tile: side - number as u32 }, position)
    }

    #[inline(always)]
    fn polygon(&self) -> PolygonId {
        PolygonId(self.tile + self.sides[0].polygon)
    }

    #[inline(always)]
    fn after(&self, position: usize) -> usize {
        if position + 1 == self.sides.len() { 0 } else { position + 1 }
    }

    #[inline(always)]
    fn is_open(&self, position: usize, watcher: &impl Watcher) -> bool {
        let side = &self.sides[position];
        self.joints[position].twin != NONE
            && (side.pocket_size == 0 || watcher.wants_pocket(self.tile + side.pocket_first, side.pocket_size))
    }

    /// Reports a turn where a side starts, if that is a corner.
    #[inline(always)]
    fn turn(&self, position: usize, hand: Hand, watcher: &mut impl Watcher) {
        let corner = self.joints[position].corner;
        if corner != NONE {
            watcher.turn(Turn { corner, side: self.first + position as u32, point: self.sides[position].from, hand });
        }
    }

    /// Sight runs along this side, from `start` to `end`: what lies beyond it is reached by turning at its near end.
    #[inline]
    fn turn_alongside<W: Watcher>(&self, position: usize, [start, end]: [DVec2; 2], watcher: &mut W) {
        if W::EVERY_TURN || self.is_open(position, watcher) {
            if start.length_squared() < end.length_squared() {
                self.turn(position, Hand::Right, watcher);
            } else {
                self.turn(self.after(position), Hand::Left, watcher);
            }
        }
    }

    /// Looks out through every side from `eye`, which is in the polygon or on its border. With a `shadow`, only what is
    /// on that hand of that direction counts.
    #[inline(always)]
    fn radiate(&self, eye: DVec2, shadow: Option<(Hand, DVec2)>, watcher: &mut impl Watcher) {
        watcher.polygon(self.polygon(), |_| true);
        for position in 0..self.sides.len() {
            let ends = [self.sides[position].from - eye, self.sides[self.after(position)].from - eye];
            let [mut right, mut left] = ends;
            let width = right.perp_dot(left);
            if width == 0.0 && right.dot(left) > 0.0 {
                self.turn_alongside(position, ends, watcher);
            }
            if width <= 0.0 || !self.is_open(position, watcher) {
                continue;
            }
            match shadow {
                Some((Hand::Right, edge)) if edge.perp_dot(right) >= 0.0 => continue,
                Some((Hand::Left, edge)) if edge.perp_dot(left) <= 0.0 => continue,
                Some((Hand::Right, edge)) if edge.perp_dot(left) > 0.0 => left = edge,
                Some((Hand::Left, edge)) if edge.perp_dot(right) < 0.0 => right = edge,
                _ => {}
            }
            watcher.cone(Cone { right, left, entry: self.joints[position].twin }, ends);
        }
    }
}

/// Starts a sweep all round a pinned place.
#[inline]
pub(crate) fn look_around(mesh: &Mesh, eye: Place, watcher: &mut impl Watcher) {
    for polygon in mesh.touching(eye) {
        let (view, number) = mesh.view(polygon.0);
        let first_side = polygon.0 - number as u32 + view.tile.polygons[number].sides().start as u32;
        Outline::of(mesh, first_side).0.radiate(eye.point, None, watcher);
    }
}

/// Starts a sweep of the shadow behind a corner that was reached going in `direction`.
#[inline]
pub(crate) fn look_behind(mesh: &Mesh, turn: Turn, direction: DVec2, watcher: &mut impl Watcher) {
    let (mut side, mut shadow) = (turn.side, Some((turn.hand, direction)));
    loop {
        let (outline, position) = Outline::of(mesh, side);
        outline.radiate(turn.point, shadow.take(), watcher);
        let onward = match turn.hand {
            Hand::Right => position,
            Hand::Left => position.checked_sub(1).unwrap_or(outline.sides.len() - 1),
        };
        if !outline.is_open(onward, watcher) {
            return;
        }
        let twin = outline.joints[onward].twin;
        side = if turn.hand == Hand::Right { mesh.next(twin) } else { twin };
    }
}

/// Carries a cone across the polygon that it enters.
#[inline(always)]
pub(crate) fn advance<W: Watcher>(mesh: &Mesh, eye: DVec2, cone: Cone, watcher: &mut W) {
    let (outline, entry) = Outline::of(mesh, cone.entry);
    let is_in_cone = |point: DVec2| cone.right.perp_dot(point - eye) >= 0.0 && cone.left.perp_dot(point - eye) <= 0.0;
    let is_sought = watcher.polygon(outline.polygon(), is_in_cone) || W::EVERY_TURN;

    // The sides are taken from the right end of the entry round to its left end.
    let first = outline.after(entry);
    let (mut position, mut start) = (first, outline.sides[first].from - eye);
    let mut start_past_right = cone.right.perp_dot(start);
    let brushes_right = start_past_right == 0.0 && outline.joints[first].corner != NONE;
    let mut hides_right = false;

    // First those that are wholly right of the cone.
    let mut next = outline.after(position);
    let mut end = outline.sides[next].from - eye;
    loop {
        let end_past_right = cone.right.perp_dot(end);
        if end_past_right > 0.0 {
            break;
        }
        if brushes_right {
            hides_right = hides_right || is_sought || outline.is_open(position, watcher);
        }
        if start_past_right == 0.0 && end_past_right == 0.0 && position != first {
            outline.turn_alongside(position, [start, end], watcher);
        }
        (position, start, start_past_right) = (next, end, end_past_right);
        next = outline.after(position);
        end = outline.sides[next].from - eye;
    }
    if brushes_right && (hides_right || (start_past_right < 0.0 && outline.is_open(position, watcher))) {
        outline.turn(first, Hand::Right, watcher);
    }

    // Then those in it.
    let mut right = cone.right;
    let (mut end_past_left, mut is_open);
    loop {
        end_past_left = cone.left.perp_dot(end);
        is_open = outline.is_open(position, watcher);
        if is_open {
            let left = if end_past_left >= 0.0 { cone.left } else { end };
            watcher.cone(Cone { right, left, entry: outline.joints[position].twin }, [start, end]);
        }
        if end_past_left >= 0.0 {
            break;
        }
        (position, start, right) = (next, end, end);
        next = outline.after(position);
        end = outline.sides[next].from - eye;
    }

    // Those left of it matter only where the cone's edge passes through the entry's left end.
    if next == entry || cone.left.perp_dot(outline.sides[entry].from - eye) != 0.0 {
        return;
    }
    let mut hides_left = is_sought || (end_past_left > 0.0 && is_open);
    while next != entry {
        let start_past_left = end_past_left;
        (position, start) = (next, end);
        next = outline.after(position);
        end = outline.sides[next].from - eye;
        end_past_left = cone.left.perp_dot(end);
        hides_left = hides_left || outline.is_open(position, watcher);
        if start_past_left == 0.0 && end_past_left == 0.0 && next != entry {
            outline.turn_alongside(position, [start, end], watcher);
        }
    }
    if hides_left {
        outline.turn(entry, Hand::Left, watcher);
    }
}
