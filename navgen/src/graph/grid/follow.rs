//! Makes a grid from that of an earlier mesh, drawing again only where the two meshes differ.
//!
//! Each such place is drawn as a small grid of its own, by the code that draws a whole one, and its middle is copied in.

use std::sync::Arc;

use super::layers::{Block, Extents};
use super::{Crossing, Grid, Layer, raster};
use crate::Result;
use crate::geometry::Bounds;
use crate::mesh::{Mesh, PolygonId};
use crate::navdata::NavData;
use crate::source::Region;

/// A cell's moves depend on nothing further off than this many cells.
const REACH: i64 = 2;

/// Cells to draw again, on all the levels that a move among them may lead to.
struct Patch {
    /// Ascending.
    layers: Vec<Layer>,
    block: Block,
    /// Holds every polygon that matters to them.
    surroundings: Bounds,
}

impl Grid {
    /// The grid of `mesh`, which differs from this one's only inside the regions.
    pub(super) fn follow(&self, data: &NavData, mesh: &Arc<Mesh>, regions: &[Region]) -> Result<Self> {
        let layout = self.layout;
        let is_inside = regions.iter().all(|region| self.extents.enclose(region, &layout));
        let extents = if is_inside { self.extents.clone() } else { Extents::of(mesh, &layout) };
        let mut grid = Self::blank(mesh, layout, extents.blocks(data, mesh, &layout)?)?;
        let patches: Vec<Patch> = regions.iter().map(|region| grid.patch(region)).collect();
        let mut changed: Vec<(Layer, Block)> = patches.iter().flat_map(|patch| patch.parts(0)).collect();
        if changed.iter().map(|(_, block)| block.size().element_product() as usize).sum::<usize>() > grid.moves.len() {
            drop(grid);
            return Self::build(data, mesh, layout, extents);
        }

        self.layers.iter().for_each(|layer| grid.copy_cells(self, layer, layer.block()));
        grid.copy_crossings(self, |_| true);
        for patch in &patches {
            grid.redraw(data, patch)?;
        }
        grid.crossings.sort_unstable();
        grid.land_links();

        if grid.layers == self.layers {
            let cell = |index: usize| (*grid.layer_of(index), Block { min: grid.cell(index), max: grid.cell(index) });
            changed.extend(self.links.iter().chain(&grid.links).map(|link| cell(link.from)));
            for (diagonal, (table, old)) in
                [false, true].into_iter().zip(grid.jump_tables.iter().zip(&self.jump_tables))
            {
                if let Some(old) = old.get() {
                    table.get_or_init(|| old.follow(&grid, &changed, diagonal));
                }
            }
        }
        Ok(Self { extents, ..grid })
    }

    fn patch(&self, region: &Region) -> Patch {
        let slack = 8.0 * self.layout.margin(&self.mesh);
        let block = Block::within(self.layout.bounds_in_cells(region.bounds).grown(slack + REACH as f64));
        let drawn = Bounds { min: block.min.as_dvec2(), max: block.max.as_dvec2() }.grown(REACH as f64);
        let surroundings = self.layout.bounds_in_plane(drawn.grown(slack + 1.0));
        let mut levels = self.mesh.levels_within(region.level, surroundings);
        levels.sort_unstable();
        Patch {
            layers: levels.into_iter().filter_map(|level| self.layer(level)).copied().collect(),
            block,
            surroundings,
        }
    }

    fn redraw(&mut self, data: &NavData, patch: &Patch) -> Result<()> {
        let blocks = patch.parts(REACH).map(|(layer, block)| (layer.level, block));
        let mut part = Self::blank(&self.mesh, self.layout, blocks.collect())?;
        let near = part.layers.iter().flat_map(|layer| self.mesh.polygons_in(layer.level, patch.surroundings));
        let polygons: Vec<PolygonId> = near.collect();
        raster::draw(data, &mut part, &polygons)?;

        part.layers.iter().for_each(|layer| self.copy_cells(&part, layer, patch.block));
        let is_redrawn = |grid: &Self, index: usize| {
            part.layer(grid.layer_of(index).level).is_some() && patch.block.contains(grid.cell(index))
        };
        let mut crossings = std::mem::take(&mut self.crossings);
        crossings.retain(|crossing| !is_redrawn(self, crossing.from));
        self.crossings = crossings;
        self.copy_crossings(&part, |from| is_redrawn(&part, from));
        Ok(())
    }

    /// Takes over a block of one of another grid's layers, as far as both have those cells.
    fn copy_cells(&mut self, other: &Self, layer: &Layer, block: Block) {
        let Some(&own) = self.layer(layer.level) else { return };
        let block = block.intersection(layer.block()).intersection(own.block());
        for (to, from) in own.rows(block).zip(layer.rows(block)) {
            self.owners[to.clone()].copy_from_slice(&other.owners[from.clone()]);
            self.moves[to.clone()].copy_from_slice(&other.moves[from.clone()]);
            self.mixed[to].copy_from_slice(&other.mixed[from]);
        }
    }

    /// Adds those of another grid's crossings that leave a wanted cell, where this one has both their cells.
    fn copy_crossings(&mut self, other: &Self, is_wanted: impl Fn(usize) -> bool) {
        let own = |index: usize| {
            let (layer, cell) = (self.layer(other.layer_of(index).level)?, other.cell(index));
            layer.index(cell).filter(|_| layer.block().contains(cell))
        };
        let wanted = other.crossings.iter().filter(|crossing| is_wanted(crossing.from));
        let copies: Vec<_> =
            wanted.filter_map(|it| Some(Crossing { from: own(it.from)?, to: own(it.to)?, ..*it })).collect();
        self.crossings.extend(copies);
    }
}

impl Patch {
    /// What each layer has of the block and so many cells round it.
    fn parts(&self, border: i64) -> impl Iterator<Item = (Layer, Block)> {
        let parts = self.layers.iter().map(move |&layer| (layer, self.block.grown(border).intersection(layer.block())));
        parts.filter(|(_, block)| !block.is_empty())
    }
}
