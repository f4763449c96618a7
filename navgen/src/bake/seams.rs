//! What lies across a side at which a tile ends: the next tile, or a joined level.

use glam::DVec2;

use super::{Bake, NONE};
use crate::geometry::segment_distance;
use crate::source::Piece;

/// A slot, and the number of a side in its tile.
pub(crate) type SideAt = (usize, usize);

impl Bake {
    /// The same side in the polygon beyond, with every door open. `None` for a wall.
    #[inline]
    pub fn across(&self, (slot, side): SideAt) -> Option<SideAt> {
        match self.tiles[slot].tile.twins[side] {
            NONE if self.layout.joins.is_empty() => self.facing((slot, side)),
            // Where three floors end on one line, only two of them pair off.
            NONE => self.facing((slot, side)).filter(|&other| self.facing(other) == Some((slot, side))),
            twin => Some((slot, twin as usize)),
        }
    }

    fn facing(&self, (slot, side): SideAt) -> Option<SideAt> {
        let (tile, frame) = (&self.tiles[slot].tile, &self.layout.frame);
        let [from, to] = tile.ends(side);
        let (own, level) = (self.tiling.tile_of(slot), self.level_of(slot));
        let place = match tile.seam_side([from, to]) {
            // A step to the right of the side's middle is in the next tile.
            Some(_) => self.tiling.tile_at(frame.to_lattice((from + to) / 2.0) - (to - from).perp().normalize()),
            None => own,
        };
        let next = self.tiling.slot(level, place).filter(|_| place != own);
        next.and_then(|next| Some((next, self.tiles[next].tile.seam_side([to, from])? as usize))).or_else(|| {
            tile.join_sides([from, to]).find_map(|(_, beyond)| {
                let other = self.tiling.slot(beyond, place)?;
                let (twin, _) = self.tiles[other].tile.join_sides([to, from]).find(|&(_, back)| back == level)?;
                Some((other, twin as usize))
            })
        })
    }

    /// Whether the floors of its two levels meet anywhere on a piece of a join.
    pub fn holds(&self, join: &Piece) -> bool {
        let (frame, reach) = (&self.layout.frame, self.layout.joins.reach + 1.0);
        let is_on = |end: &DVec2| segment_distance(frame.to_lattice(*end), join.ring[0], join.ring[1]) <= reach;
        self.slots_near(join).any(|slot| {
            let tile = &self.tiles[slot].tile;
            tile.on_joins()
                .filter(|&side| tile.ends(side).iter().all(is_on))
                .any(|side| self.across((slot, side)).is_some_and(|(other, _)| self.level_of(other) == join.beyond))
        })
    }
}
