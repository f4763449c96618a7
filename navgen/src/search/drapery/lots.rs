//! The polygons again, packed so that a line can be followed across them with little reading. All is on the lattice.

use glam::{I64Vec2, IVec2};

use super::creases::Branch;
use crate::bake::NONE;
use crate::mesh::{Mesh, Passage, PolygonId};
use crate::source::HAIRLINE;
use crate::{Result, budget};

/// A polygon, and the ground under it.
#[derive(Clone, Copy)]
pub(super) struct Lot {
    pub polygon: PolygonId,
    pub level: i32,
    /// That of its slopes.
    pub root: u32,
    pub creases: Branch,
    first_side: u32,
    sides: u32,
}

#[derive(Clone, Copy)]
struct Side {
    from: IVec2,
    /// The side that comes after its twin, and the lot of those; [`NONE`] for a wall.
    beyond: u32,
    lot: u32,
}

/// They are numbered by the slots of their polygons.
pub(super) struct Lots {
    lots: Vec<Lot>,
    /// Each polygon's go round twice, so that any may be taken for the first.
    sides: Vec<Side>,
}

/// Where a line goes from one lot into the next.
pub(super) struct Crossing<'a> {
    pub lots: [&'a Lot; 2],
    /// The right and the left end of the side between them.
    pub ends: [IVec2; 2],
}

impl Lots {
    /// `roots` and `creases` are by the slot of a polygon.
    pub fn new(mesh: &Mesh, roots: &[u32], creases: &[Branch]) -> Result<Self> {
        let closed = Lot { polygon: PolygonId(NONE), level: 0, root: 0, creases: NONE, first_side: 0, sides: 0 };
        let (mut lots, mut after, mut count) = (vec![closed; roots.len()], vec![NONE; mesh.edge_slots()], 0);
        for polygon in mesh.polygons() {
            let (slot, level, sides) =
                (mesh.polygon_slot(polygon), mesh.level(polygon), mesh.edges(polygon).len() as u32);
            lots[slot] = Lot { polygon, level, root: roots[slot], creases: creases[slot], first_side: count, sides };
            (count + 1..).zip(mesh.edges(polygon)).for_each(|(next, edge)| after[mesh.edge_slot(edge.id)] = next);
            count += 2 * sides;
        }
        let mut sides = Vec::new();
        budget::grow(&mut sides, count as usize)?;
        sides.extend(mesh.polygons().flat_map(|it| mesh.edges(it).chain(mesh.edges(it))).map(|edge| Side {
            from: mesh.frame().lattice_point(edge.from),
            beyond: edge.twin.map_or(NONE, |twin| after[mesh.edge_slot(twin)]),
            lot: edge.twin.map_or(NONE, |twin| mesh.polygon_slot(mesh.polygon_of(twin)) as u32),
        }));
        Ok(Self { lots, sides })
    }

    #[inline]
    pub fn get(&self, number: u32) -> &Lot {
        &self.lots[number as usize]
    }

    /// Goes from a point well inside a lot to another.
    #[inline(always)]
    pub fn follow(&self, start: u32, [from, to]: [IVec2; 2], mut cross: impl FnMut(Crossing)) -> Passage {
        let (mut lot, along) = (self.get(start), (to - from).as_i64vec2());
        let offset = along.perp_dot(from.as_i64vec2());
        let leftness = |side: &Side| along.perp_dot(side.from.as_i64vec2()) - offset;
        // Counter-clockwise, the way out runs from the line's right to its left.
        let own = (lot.first_side..).zip(&self.sides[lot.first_side as usize..][..lot.sides as usize]);
        let mut exit = own.fold(NONE, |right, (number, side)| if leftness(side) < 0 { number } else { right });
        if exit == NONE {
            return Passage::Unsure;
        }
        loop {
            while leftness(&self.sides[exit as usize + 1]) < 0 {
                exit += 1;
            }
            let (right, left) = (&self.sides[exit as usize], &self.sides[exit as usize + 1]);
            let across = (left.from - right.from).as_i64vec2();
            let beyond = (to - right.from).as_i64vec2().perp_dot(across);
            if beyond <= 0 {
                return Passage::Arrives(lot.polygon);
            }
            let Some(next) = self.lots.get(right.lot as usize) else {
                let margin = |line: I64Vec2| 4 * HAIRLINE as i64 * line.abs().element_sum();
                let is_square = leftness(left).min(-leftness(right)) > margin(along) && beyond > margin(across);
                return if is_square { Passage::Blocked } else { Passage::Unsure };
            };
            cross(Crossing { lots: [lot, next], ends: [right.from, left.from] });
            (lot, exit) = (next, right.beyond);
        }
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.lots[..]) + size_of_val(&self.sides[..])
    }
}
