//! Spreads what a point can see across the mesh, one polygon at a time.
//!
//! Every point and direction here is on the lattice, so each test of sides is exact and none needs a tolerance.

use glam::DVec2;

use super::Cone;
use crate::bake::{NONE, Side};
use crate::mesh::{Adjacency, EdgeId, Mesh, Place, PolygonId};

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

/// A cone of sight, narrower than a half-plane, that is about to enter a polygon.
#[derive(Clone, Copy)]
pub(crate) struct Window {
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
pub(crate) trait Visitor {
    /// Whether to report the corners that hide only walls and unwanted pockets.
    const EVERY_TURN: bool = false;

    /// Whether the pocket of `size` polygons from `first` on is worth entering.
    fn wants_pocket(&self, _first: u32, _size: u32) -> bool {
        true
    }

    /// Part of a polygon is in view. Says whether it holds anything sought, in view or not.
    fn polygon(&mut self, _polygon: PolygonId, _sees: impl Fn(DVec2) -> bool) -> bool {
        false
    }

    /// [`advance`] carries sight to a side, which may be a wall.
    #[inline(always)]
    fn side(&mut self, _side: EdgeId, _cone: Cone) {}

    /// Sight passes a side whose right and left `ends` are given from the eye.
    fn window(&mut self, _window: Window, _ends: [DVec2; 2]) {}

    /// Sight brushes a corner.
    fn turn(&mut self, _turn: Turn) {}
}

/// One polygon's sides.
struct Outline<'a> {
    sides: &'a [Side],
    adjacency: &'a [Adjacency],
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
        let (sides, adjacency) = (&view.sides[range.clone()], &view.adjacency[range]);
        (Self { sides, adjacency, first: side - position as u32, tile: side - number as u32 }, position)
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
    fn is_open(&self, position: usize, visitor: &impl Visitor) -> bool {
        let side = &self.sides[position];
        self.adjacency[position].twin != NONE
            && (side.pocket_size == 0 || visitor.wants_pocket(self.tile + side.pocket_first, side.pocket_size))
    }

    /// Reports a turn where a side starts, if that is a corner.
    #[inline(always)]
    fn turn(&self, position: usize, hand: Hand, visitor: &mut impl Visitor) {
        let corner = self.adjacency[position].corner;
        if corner != NONE {
            visitor.turn(Turn { corner, side: self.first + position as u32, point: self.sides[position].from, hand });
        }
    }

    /// Sight runs along this side, from `start` to `end`: what lies beyond it is reached by turning at its near end.
    #[inline]
    fn turn_alongside<W: Visitor>(&self, position: usize, [start, end]: [DVec2; 2], visitor: &mut W) {
        if W::EVERY_TURN || self.is_open(position, visitor) {
            if start.length_squared() < end.length_squared() {
                self.turn(position, Hand::Right, visitor);
            } else {
                self.turn(self.after(position), Hand::Left, visitor);
            }
        }
    }

    /// Looks out through every side from `eye`, which is in the polygon or on its border. With a `shadow`, only what is
    /// on that hand of that direction counts.
    #[inline(always)]
    fn radiate(&self, eye: DVec2, shadow: Option<(Hand, DVec2)>, visitor: &mut impl Visitor) {
        visitor.polygon(self.polygon(), |_| true);
        for position in 0..self.sides.len() {
            let ends = [self.sides[position].from - eye, self.sides[self.after(position)].from - eye];
            let [mut right, mut left] = ends;
            let width = right.perp_dot(left);
            if width == 0.0 && right.dot(left) > 0.0 {
                self.turn_alongside(position, ends, visitor);
            }
            if width <= 0.0 || !self.is_open(position, visitor) {
                continue;
            }
            match shadow {
                Some((Hand::Right, edge)) if edge.perp_dot(right) >= 0.0 => continue,
                Some((Hand::Left, edge)) if edge.perp_dot(left) <= 0.0 => continue,
                Some((Hand::Right, edge)) if edge.perp_dot(left) > 0.0 => left = edge,
                Some((Hand::Left, edge)) if edge.perp_dot(right) < 0.0 => right = edge,
                _ => {}
            }
            visitor.window(Window { right, left, entry: self.adjacency[position].twin }, ends);
        }
    }
}

/// Starts a sweep all round a pinned place.
#[inline]
pub(crate) fn look_around(mesh: &Mesh, eye: Place, visitor: &mut impl Visitor) {
    for polygon in mesh.touching(eye) {
        let (view, number) = mesh.view(polygon.0);
        let first_side = polygon.0 - number as u32 + view.tile.polygons[number].sides().start as u32;
        Outline::of(mesh, first_side).0.radiate(eye.point, None, visitor);
    }
}

/// The turn of a path that comes to a corner along its other wall, the direction that it comes in, and the right and left
/// edge of its shadow. That holds every way of leaving the corner with the obstacle on `hand`.
pub(crate) fn widest_turn(mesh: &Mesh, id: EdgeId, hand: Hand) -> (Turn, DVec2, [DVec2; 2]) {
    let corner = mesh.corner(id);
    let point = corner.place.point;
    let [arriving, leaving] = corner.walls.map(|end| end - point);
    let (shadow, direction) = match hand {
        Hand::Right => ([leaving, -arriving], -arriving),
        Hand::Left => ([-leaving, arriving], -leaving),
    };
    let holds_direction = |&side: &u32| {
        let [right, left] = [mesh.next(side), mesh.previous(side)].map(|other| mesh.origin(other) - point);
        right.perp_dot(direction) >= 0.0 && left.perp_dot(direction) <= 0.0
    };
    let side = mesh.fan_counter_clockwise(id.0).find(holds_direction).unwrap_or(id.0);
    (Turn { corner: id.0, side, point, hand }, direction, shadow)
}

/// Starts a sweep of the shadow behind a corner that was reached going in `direction`.
#[inline]
pub(crate) fn look_behind(mesh: &Mesh, turn: Turn, direction: DVec2, visitor: &mut impl Visitor) {
    let (mut side, mut shadow) = (turn.side, Some((turn.hand, direction)));
    loop {
        let (outline, position) = Outline::of(mesh, side);
        outline.radiate(turn.point, shadow.take(), visitor);
        let onward = match turn.hand {
            Hand::Right => position,
            Hand::Left => position.checked_sub(1).unwrap_or(outline.sides.len() - 1),
        };
        if !outline.is_open(onward, visitor) {
            return;
        }
        let twin = outline.adjacency[onward].twin;
        side = if turn.hand == Hand::Right { mesh.next(twin) } else { twin };
    }
}

/// Carries a cone across the polygon that it enters.
#[inline(always)]
pub(crate) fn advance<W: Visitor>(mesh: &Mesh, eye: DVec2, cone: Window, visitor: &mut W) {
    let (outline, entry) = Outline::of(mesh, cone.entry);
    let is_in_cone = |point: DVec2| cone.right.perp_dot(point - eye) >= 0.0 && cone.left.perp_dot(point - eye) <= 0.0;
    let is_sought = visitor.polygon(outline.polygon(), is_in_cone) || W::EVERY_TURN;

    // The sides are taken from the right end of the entry round to its left end.
    let first = outline.after(entry);
    let (mut position, mut start) = (first, outline.sides[first].from - eye);
    let mut start_past_right = cone.right.perp_dot(start);
    let brushes_right = start_past_right == 0.0 && outline.adjacency[first].corner != NONE;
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
            hides_right = hides_right || is_sought || outline.is_open(position, visitor);
        }
        if start_past_right == 0.0 && end_past_right == 0.0 && position != first {
            outline.turn_alongside(position, [start, end], visitor);
        }
        (position, start, start_past_right) = (next, end, end_past_right);
        next = outline.after(position);
        end = outline.sides[next].from - eye;
    }
    if brushes_right && (hides_right || (start_past_right < 0.0 && outline.is_open(position, visitor))) {
        outline.turn(first, Hand::Right, visitor);
    }

    // Then those in it.
    let mut right = cone.right;
    let (mut end_past_left, mut is_open);
    loop {
        end_past_left = cone.left.perp_dot(end);
        is_open = outline.is_open(position, visitor);
        let left = if end_past_left >= 0.0 { cone.left } else { end };
        visitor.side(EdgeId(outline.first + position as u32), Cone { right, left });
        if is_open {
            visitor.window(Window { right, left, entry: outline.adjacency[position].twin }, [start, end]);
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
        hides_left = hides_left || outline.is_open(position, visitor);
        if start_past_left == 0.0 && end_past_left == 0.0 && next != entry {
            outline.turn_alongside(position, [start, end], visitor);
        }
    }
    if hides_left {
        outline.turn(entry, Hand::Left, visitor);
    }
}
