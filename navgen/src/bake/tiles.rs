//! Bakes all of a map's tiles, keeping those of an earlier bake that are still right.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::DVec2;

use super::Tile;
use super::drawing::Drawing;
use super::regions::regions;
use super::triangulate::triangulate;
use crate::geometry::Bounds;
use crate::lattice::crossings::Tally;
use crate::lattice::key;
use crate::lattice::offset::OVERSHOOT;
use crate::source::{Layout, Piece, Role, Source, Tiling};
use crate::{Cancel, Result, parallel};

/// What a bake is for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BakeConfig {
    pub radius: f64,
    /// Leaves out what does not block sight.
    pub for_sight: bool,
}

impl Hash for BakeConfig {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.radius.to_bits(), self.for_sight).hash(state);
    }
}

impl BakeConfig {
    /// The free space itself.
    pub const BASE: Self = Self { radius: 0.0, for_sight: false };

    pub fn uses(self, piece: &Piece) -> bool {
        !self.for_sight || (piece.blocks_sight && piece.role != Role::Area)
    }

    /// How far off a piece can be and still shape a tile, in lattice steps.
    pub fn margin(self, layout: &Layout) -> f64 {
        (OVERSHOOT * self.radius / layout.frame.step + 4.0 * layout.weld + 64.0).ceil()
    }
}

/// A tile, with what decides whether it can be kept.
pub(crate) struct Baked {
    pub tile: Arc<Tile>,
    /// The vertices that its own drawing puts on its border.
    border: Vec<DVec2>,
    /// The vertices that the tiles beside it add to those. Rounding can differ on the two sides of a seam.
    borrowed: Vec<DVec2>,
    crossings: usize,
}

/// The tiles of every level, for one config.
pub(crate) struct Bake {
    pub config: BakeConfig,
    pub layout: Arc<Layout>,
    pub tiling: Tiling,
    /// Level by level, and row by row within each. An index here is a tile's slot.
    pub tiles: Vec<Arc<Baked>>,
}

impl Bake {
    pub fn new(source: &Source, config: BakeConfig, earlier: Option<&Self>, cancel: &Cancel) -> Result<Self> {
        let layout = source.layout.clone();
        let tiling = layout.tiling.for_margin(config.margin(&layout));
        let mut bake = Self { config, layout, tiling, tiles: Vec::new() };
        let kept = bake.kept_from(earlier);
        let stale: Vec<usize> = (0..kept.len()).filter(|&slot| kept[slot].is_none()).collect();
        let tally = bake.layout.tally(kept.iter().flatten().map(|it| it.crossings).sum(), &source.settings.limits);
        tally.add(0)?;
        let drawings = parallel::map(&stale, |&slot| cancel.check().and_then(|()| bake.draw(slot, &tally)))?;

        let borders: Vec<Vec<DVec2>> = drawings.iter().map(Drawing::border_points).collect();
        let fresh = |slot: usize| stale.binary_search(&slot).ok();
        let border = |slot: usize| match kept[slot] {
            Some(baked) => &baked.border[..],
            None => fresh(slot).map_or(&[][..], |at| &borders[at]),
        };
        let mut affected: Vec<usize> = stale.iter().flat_map(|&slot| bake.around(slot)).collect();
        affected.sort_unstable();
        affected.dedup();
        let rebaked = parallel::map(&affected, |&slot| {
            cancel.check()?;
            let borrowed = bake.borrowed(slot, border);
            let drawing = match (kept[slot], fresh(slot)) {
                (Some(baked), _) if baked.borrowed == borrowed => return Ok(baked.clone()),
                (_, Some(at)) => drawings[at].clone(),
                _ => bake.draw(slot, &Tally::new(0, usize::MAX))?,
            };
            bake.finish(slot, drawing, border(slot).to_vec(), borrowed)
        })?;

        let mut tiles: Vec<Option<Arc<Baked>>> = kept.into_iter().map(Option::<&_>::cloned).collect();
        affected.into_iter().zip(rebaked).for_each(|(slot, baked)| tiles[slot] = Some(baked));
        bake.tiles = tiles.into_iter().flatten().collect();
        Ok(bake)
    }

    /// For each slot, the earlier tile if no piece near it has changed.
    fn kept_from<'a>(&self, earlier: Option<&'a Self>) -> Vec<Option<&'a Arc<Baked>>> {
        let compared = earlier.and_then(|earlier| Some((earlier, self.layout.differences(&earlier.layout)?)));
        let Some((earlier, differences)) = compared else {
            return vec![None; self.layout.levels.len() * self.tiling.len()];
        };
        let mut kept: Vec<_> = earlier.tiles.iter().map(Some).collect();
        for difference in differences.iter().filter(|difference| self.config.uses(difference.piece)) {
            let piece = difference.piece;
            let is_toggle = piece.is_door() && difference.before.is_some() && difference.after.is_some();
            if !is_toggle {
                self.slots_near(piece).for_each(|slot| kept[slot] = None);
            }
        }
        kept
    }

    /// The slots whose tiles a piece can shape.
    pub fn slots_near(&self, piece: &Piece) -> impl Iterator<Item = usize> + use<> {
        let tiles = self.tiling.tiles_in(piece.bounds.grown(self.config.margin(&self.layout) + 1.0));
        self.first_slot(piece.level).into_iter().flat_map(move |first| tiles.clone().map(move |tile| first + tile))
    }

    /// The slot of a level's first tile.
    #[inline]
    pub fn first_slot(&self, level: i32) -> Option<usize> {
        self.layout.levels.binary_search(&level).ok().map(|index| index * self.tiling.len())
    }

    pub fn level_of(&self, slot: usize) -> i32 {
        self.layout.levels[slot / self.tiling.len()]
    }

    /// A slot's tile, on the lattice.
    pub fn square(&self, slot: usize) -> Bounds {
        self.tiling.bounds(slot % self.tiling.len())
    }

    /// The slot and the eight round it.
    pub fn around(&self, slot: usize) -> impl Iterator<Item = usize> + use<> {
        let tile = slot % self.tiling.len();
        self.tiling.around(tile).map(move |other| slot - tile + other)
    }

    fn draw(&self, slot: usize, tally: &Tally) -> Result<Drawing> {
        let square = self.square(slot);
        Drawing::new(regions(&self.layout, self.config, self.level_of(slot), square, tally)?, square)
    }

    fn borrowed<'a>(&self, slot: usize, border: impl Fn(usize) -> &'a [DVec2]) -> Vec<DVec2> {
        let (square, own) = (self.square(slot), border(slot));
        let is_lacking = |point: &DVec2| own.binary_search_by_key(&key(*point), |&own| key(own)).is_err();
        let theirs = self.around(slot).flat_map(&border).copied();
        theirs.filter(|&point| !own.is_empty() && square.contains(point)).filter(is_lacking).collect()
    }

    fn finish(
        &self,
        slot: usize,
        mut drawing: Drawing,
        border: Vec<DVec2>,
        borrowed: Vec<DVec2>,
    ) -> Result<Arc<Baked>> {
        drawing.add_border_points(&borrowed);
        let square = self.square(slot);
        let tile = Arc::new(Tile::new(triangulate(&mut drawing)?, square, &self.layout.frame));
        Ok(Arc::new(Baked { tile, border, borrowed, crossings: drawing.crossings }))
    }
}
