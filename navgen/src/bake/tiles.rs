//! Bakes all of a map's tiles, keeping those of an earlier bake that are still right.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::drawing::Drawing;
use super::regions::regions;
use super::stitch::stitch;
use super::triangulate::triangulate;
use super::{Tile, clearance};
use crate::geometry::{Bounds, segment_distance};
use crate::lattice::crossings::Tally;
use crate::lattice::key;
use crate::lattice::offset::OVERSHOOT;
use crate::source::{JoinLine, Layout, Piece, Role, Source, Tiling};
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

    /// How far the floor is shrunk, in lattice steps.
    pub fn shrinkage(self, layout: &Layout) -> f64 {
        (self.radius - layout.inset).max(0.0) / layout.frame.step
    }

    /// How far off a piece can be and still shape a tile, in lattice steps.
    pub fn margin(self, layout: &Layout) -> f64 {
        (OVERSHOOT * self.shrinkage(layout) + 4.0 * layout.weld + 64.0).ceil()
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
    pub tiling: Arc<Tiling>,
    /// By slot.
    pub tiles: Vec<Arc<Baked>>,
    /// The bake of radius 0, where tiles near joins are made from it.
    base: Option<Arc<Self>>,
}

impl Bake {
    /// `base` is the bake of radius 0, unless this is it.
    pub fn new(
        source: &Source,
        config: BakeConfig,
        earlier: Option<&Self>,
        base: Option<&Arc<Self>>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let layout = source.layout.clone();
        let tiling = match earlier.filter(|earlier| earlier.layout.matches(&layout)) {
            Some(earlier) => earlier.tiling.clone(),
            None => Arc::new(layout.tiling.for_margin(config.margin(&layout))),
        };
        let base = base.filter(|_| config.shrinkage(&layout) > 0.0 && !layout.joins.is_empty()).cloned();
        let mut bake = Self { config, layout, tiling, tiles: Vec::new(), base };
        let mut kept = bake.kept_from(earlier);
        let groups = bake.groups_of((0..kept.len()).filter(|&slot| kept[slot].is_none()));
        groups.iter().flatten().for_each(|&slot| kept[slot] = None);
        let tally = bake.layout.tally(kept.iter().flatten().map(|it| it.crossings).sum(), &source.settings.limits);
        tally.add(0)?;
        cancel.expect(groups.len());
        let drawn = parallel::map(&groups, |group| cancel.step().and_then(|()| bake.draw(group, &tally, cancel)))?;
        let mut drawings: Vec<Option<(Vec<DVec2>, Drawing)>> = vec![None; kept.len()];
        for (&slot, drawing) in groups.iter().flatten().zip(drawn.into_iter().flatten()) {
            drawings[slot] = Some((drawing.border_points(), drawing));
        }

        let border = |slot: usize| match (kept[slot], &drawings[slot]) {
            (Some(baked), _) => &baked.border[..],
            (None, drawn) => drawn.as_ref().map_or(&[][..], |(border, _)| border),
        };
        let mut affected: Vec<usize> =
            groups.iter().flatten().flat_map(|&slot| bake.around(slot, bake.level_of(slot))).collect();
        affected.sort_unstable();
        affected.dedup();
        let rebaked = parallel::map(&affected, |&slot| {
            cancel.check()?;
            let borrowed = bake.borrowed(slot, border);
            let drawing = match (kept[slot], &drawings[slot]) {
                (Some(baked), _) if baked.borrowed == borrowed => return Ok(baked.clone()),
                (_, Some((_, drawing))) => drawing.clone(),
                _ => {
                    let group = bake.group_of(slot);
                    let mut drawings = bake.draw(&group, &Tally::new(0, usize::MAX), cancel)?;
                    drawings.swap_remove(group.partition_point(|&other| other < slot))
                }
            };
            bake.finish(slot, drawing, border(slot).to_vec(), borrowed)
        })?;

        let mut tiles: Vec<Option<Arc<Baked>>> = kept.into_iter().map(Option::<&_>::cloned).collect();
        affected.into_iter().zip(rebaked).for_each(|(slot, baked)| tiles[slot] = Some(baked));
        bake.tiles = tiles.into_iter().flatten().collect();
        Ok(bake)
    }

    /// For each slot, the earlier tile if nothing that it is made from has changed.
    fn kept_from<'a>(&self, earlier: Option<&'a Self>) -> Vec<Option<&'a Arc<Baked>>> {
        let compared = earlier.and_then(|earlier| Some((earlier, self.layout.differences(&earlier.layout)?)));
        let Some((earlier, differences)) = compared else {
            return vec![None; self.tiling.slot_count()];
        };
        let mut kept: Vec<_> = earlier.tiles.iter().map(Some).collect();
        for difference in differences.iter().filter(|difference| self.config.uses(difference.piece)) {
            let piece = difference.piece;
            let is_toggle = piece.is_door() && difference.before.is_some() && difference.after.is_some();
            if !is_toggle {
                let near = difference.bounds.grown(self.margin() + 1.0);
                self.slots_in(piece.level, near).for_each(|slot| kept[slot] = None);
            }
        }
        if let Some((base, old)) = self.base.as_ref().zip(earlier.base.as_ref()) {
            for slot in (0..base.tiles.len()).filter(|&slot| !Arc::ptr_eq(&base.tiles[slot], &old.tiles[slot])) {
                // A stamp may start beyond the window, and which sides are walls depends on the tiles beside them.
                let (level, near) = (base.level_of(slot), base.square(slot).grown(2.0 * self.margin()));
                let levels = self.layout.joins.joined_to(level).chain([level]);
                let joined = levels.flat_map(|level| self.slots_in(level, near)).filter(|&it| {
                    kept[it].is_some() && matches!(&self.levels_with(it)[..], all @ [_, _, ..] if all.contains(&level))
                });
                joined.collect::<Vec<_>>().into_iter().for_each(|slot| kept[slot] = None);
            }
        }
        kept
    }

    fn margin(&self) -> f64 {
        self.config.margin(&self.layout)
    }

    /// The slots whose tiles a piece can shape.
    pub fn slots_near(&self, piece: &Piece) -> impl Iterator<Item = usize> + use<> {
        self.slots_in(piece.level, piece.bounds.grown(self.margin() + 1.0))
    }

    /// The slots of a level whose tiles meet a box on the lattice.
    pub fn slots_in(&self, level: i32, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        self.tiling.slots_in(level, bounds).into_iter()
    }

    pub fn level_of(&self, slot: usize) -> i32 {
        self.tiling.level_of(slot)
    }

    /// A slot's tile, on the lattice.
    pub fn square(&self, slot: usize) -> Bounds {
        self.tiling.bounds(self.tiling.tile_of(slot))
    }

    /// The slots of a level that are on or beside a slot's tile.
    pub fn around(&self, slot: usize, level: i32) -> impl Iterator<Item = usize> + use<> {
        self.slots_in(level, self.square(slot).grown(1.0))
    }

    /// The joins of a level that can shape a slot's tile.
    fn joins_near(&self, slot: usize, level: i32) -> impl Iterator<Item = &JoinLine> {
        self.layout.joins.within(level, self.square(slot).grown(self.margin()))
    }

    /// A slot's level and those that joins near its tile lead to, ascending. They are drawn together.
    pub fn levels_with(&self, slot: usize) -> Vec<i32> {
        let (mut levels, mut pending) = (BTreeSet::from([self.level_of(slot)]), vec![self.level_of(slot)]);
        while let Some(level) = pending.pop() {
            pending.extend(self.joins_near(slot, level).map(|it| it.beyond).filter(|&it| levels.insert(it)));
        }
        levels.into_iter().collect()
    }

    /// The slots of those levels on the same tile, ascending.
    fn group_of(&self, slot: usize) -> Vec<usize> {
        self.levels_with(slot)
            .into_iter()
            .filter_map(|level| self.tiling.slot(level, self.tiling.tile_of(slot)))
            .collect()
    }

    /// The groups that these slots are in, once each.
    fn groups_of(&self, slots: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let (mut groups, mut seen) = (Vec::new(), FxHashSet::default());
        for slot in slots {
            if !seen.contains(&slot) {
                let group = self.group_of(slot);
                seen.extend(group.iter().copied());
                groups.push(group);
            }
        }
        groups
    }

    fn draw(&self, group: &[usize], tally: &Tally, cancel: &Cancel) -> Result<Vec<Drawing>> {
        let (square, layout) = (self.square(group[0]), &self.layout);
        let levels = self.levels_with(group[0]);
        let regions = match &self.base {
            Some(base) if levels.len() > 1 => {
                let window = square.grown(self.margin()).intersection(layout.frame.window());
                clearance::regions(base, &levels, window, self.config.shrinkage(layout), cancel)?
            }
            _ => {
                let alone =
                    |&level: &i32| cancel.check().and_then(|()| regions(layout, self.config, level, square, tally));
                levels.iter().map(alone).collect::<Result<_>>()?
            }
        };
        let mut drawings: Vec<Drawing> =
            regions.into_iter().map(|it| Drawing::new(it, square)).collect::<Result<_>>()?;
        let mut joins = Vec::new();
        for (index, &level) in levels.iter().enumerate() {
            let beyond = self
                .joins_near(group[0], level)
                .map(|it| (it.ends, [index, levels.partition_point(|&level| level < it.beyond)]));
            joins.extend(beyond.filter(|(_, [own, other])| own < other));
        }
        stitch(&mut drawings, &joins, layout.joins.reach)?;
        let has_slot = |level: i32| self.tiling.slot(level, self.tiling.tile_of(group[0])).is_some();
        Ok(levels.into_iter().zip(drawings).filter(|&(level, _)| has_slot(level)).map(|(_, drawing)| drawing).collect())
    }

    fn borrowed<'a>(&self, slot: usize, border: impl Fn(usize) -> &'a [DVec2]) -> Vec<DVec2> {
        let (square, own, reach) = (self.square(slot), border(slot), self.layout.joins.reach + 1.0);
        let is_lacking = |point: &DVec2| own.binary_search_by_key(&key(*point), |&own| key(own)).is_err();
        let mut theirs: Vec<DVec2> = self.around(slot, self.level_of(slot)).flat_map(&border).copied().collect();
        // Where a join crosses a seam, a hair of the seam may have the other level beyond it.
        for join in self.joins_near(slot, self.level_of(slot)) {
            let points = self.around(slot, join.beyond).flat_map(&border);
            theirs.extend(points.filter(|&&point| segment_distance(point, join.ends[0], join.ends[1]) <= reach));
        }
        theirs.into_iter().filter(|&point| !own.is_empty() && square.contains(point)).filter(is_lacking).collect()
    }

    fn finish(
        &self,
        slot: usize,
        mut drawing: Drawing,
        border: Vec<DVec2>,
        borrowed: Vec<DVec2>,
    ) -> Result<Arc<Baked>> {
        drawing.add_border_points(&borrowed);
        let joins: Vec<JoinLine> = self.joins_near(slot, self.level_of(slot)).copied().collect();
        let tile = Arc::new(Tile::new(triangulate(&mut drawing)?, self.square(slot), &joins, &self.layout));
        Ok(Arc::new(Baked { tile, border, borrowed, crossings: drawing.crossings }))
    }
}
