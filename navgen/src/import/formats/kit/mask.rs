//! Turns filled cells into outlines with holes.

use glam::{IVec2, UVec2};
use rustc_hash::FxHashMap;

use super::draft::Room;
use crate::Result;

/// The corners of a closed outline, on the corners of cells.
pub type Ring = Vec<IVec2>;

pub struct Mask {
    size: IVec2,
    cells: Vec<bool>,
}

impl Mask {
    pub(super) fn new(size: UVec2) -> Self {
        Self { size: size.as_ivec2(), cells: vec![false; size.x as usize * size.y as usize] }
    }

    /// Sets the cells row by row.
    pub fn fill(&mut self, cells: impl Iterator<Item = bool>) {
        self.cells.iter_mut().zip(cells).for_each(|(cell, is_filled)| *cell = is_filled);
    }

    pub fn set(&mut self, cell: IVec2) {
        self.cells[cell.y as usize * self.size.x as usize + cell.x as usize] = true;
    }

    fn get(&self, cell: IVec2) -> bool {
        let is_inside = cell.min_element() >= 0 && cell.cmplt(self.size).all();
        is_inside && self.cells[cell.y as usize * self.size.x as usize + cell.x as usize]
    }

    /// For each group of cells joined by their sides, its outline and then its holes. No ring touches itself.
    pub fn outlines(&self, room: Room) -> Result<Vec<Vec<Ring>>> {
        let owners = vec![0; (self.size.x as usize + 1) * self.size.y as usize];
        let mut tracer = Tracer { mask: self, owners, polygons: Vec::new(), room };
        for y in 0..self.size.y {
            let (mut was_filled, mut owner) = (false, 0);
            for x in 0..=self.size.x {
                let cell = IVec2::new(x, y);
                if self.get(cell) == was_filled {
                    continue;
                }
                was_filled = !was_filled;
                // A new ring met on the way into a run is an outline. On the way out, it is a hole of that run's group.
                match (*tracer.owner(cell), was_filled) {
                    (0, true) => {
                        tracer.polygons.push(vec![Ring::new()]);
                        owner = tracer.polygons.len() as u32;
                        tracer.trace(cell + IVec2::Y, IVec2::NEG_Y, owner)?;
                    }
                    (0, false) => tracer.trace(cell, IVec2::Y, owner)?,
                    (known, _) => owner = known,
                }
            }
        }
        Ok(tracer.polygons)
    }
}

struct Tracer<'a> {
    mask: &'a Mask,
    /// For the left side of each cell, the polygon that it bounds, counted from 1.
    owners: Vec<u32>,
    polygons: Vec<Vec<Ring>>,
    room: Room,
}

impl Tracer<'_> {
    fn owner(&mut self, cell: IVec2) -> &mut u32 {
        &mut self.owners[cell.y as usize * (self.mask.size.x as usize + 1) + cell.x as usize]
    }

    /// Walks once round a boundary, with the filled cells on the side of `heading.perp()`.
    fn trace(&mut self, start: IVec2, first_heading: IVec2, owner: u32) -> Result<()> {
        let (mut at, mut heading) = (start, first_heading);
        let mut ring = Ring::new();
        let mut pinches = FxHashMap::default();
        loop {
            if heading.x == 0 {
                *self.owner(at.min(at + heading)) = owner;
            }
            at += heading;
            let inward = heading.perp();
            let is_filled = |side: IVec2| self.mask.get(at + (heading + side).min(IVec2::ZERO));
            let (inner, outer) = (is_filled(inward), is_filled(-inward));
            if !inner || outer {
                heading = if inner { -inward } else { inward };
                self.room.take(1)?;
                // Passing twice between cells that touch at a corner closes a loop, which becomes a ring of its own.
                if !inner && outer {
                    let first_visit = *pinches.entry(at).or_insert(ring.len());
                    if ring.get(first_visit) == Some(&at) {
                        self.keep(ring.split_off(first_visit), owner);
                    }
                }
                ring.push(at);
            }
            if (at, heading) == (start, first_heading) {
                self.keep(ring, owner);
                return Ok(());
            }
        }
    }

    fn keep(&mut self, ring: Ring, owner: u32) {
        let sides = ring.iter().zip(ring.iter().cycle().skip(1));
        let is_outline = sides.map(|(a, b)| a.as_i64vec2().perp_dot(b.as_i64vec2())).sum::<i64>() > 0;
        let rings = &mut self.polygons[owner as usize - 1];
        if is_outline { rings[0] = ring } else { rings.push(ring) }
    }
}
