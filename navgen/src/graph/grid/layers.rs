//! The block of cells that each level gets, and how they are numbered.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{DVec2, I64Vec2};

use super::Layout;
use crate::geometry::Bounds;
use crate::mesh::Mesh;
use crate::navdata::NavData;
use crate::source::Region;
use crate::{Error, Result};

/// Past this, cell coordinates lose their last digits in an `f64`.
const FARTHEST_CELL: f64 = (1_u64 << 48) as f64;

/// The cells from one corner to another, both included.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub min: I64Vec2,
    pub max: I64Vec2,
}

impl Block {
    /// The cells whose centres are in a box in cell space.
    pub fn within(bounds: Bounds) -> Self {
        let whole = |corner: DVec2| corner.clamp(DVec2::splat(-4.0 * FARTHEST_CELL), DVec2::splat(4.0 * FARTHEST_CELL));
        Self { min: whole(bounds.min.ceil()).as_i64vec2(), max: whole(bounds.max.floor()).as_i64vec2() }
    }

    pub fn grown(self, cells: i64) -> Self {
        Self { min: self.min - cells, max: self.max + cells }
    }

    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn contains(self, cell: I64Vec2) -> bool {
        self.min.cmple(cell).all() && cell.cmple(self.max).all()
    }

    /// Its width and height.
    pub fn size(self) -> I64Vec2 {
        (self.max - self.min + 1).max(I64Vec2::ZERO)
    }
}

/// The block of cells that covers one level, with a rim of cells that are never free.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layer {
    pub level: i32,
    /// The least cell, which is on the rim.
    pub first: I64Vec2,
    pub width: usize,
    pub height: usize,
    /// The index of `first`. The others follow row by row.
    pub(super) start: usize,
}

impl Layer {
    /// The index of a cell, if it is in the block.
    #[inline]
    pub fn index(&self, cell: I64Vec2) -> Option<usize> {
        let local = cell.saturating_sub(self.first);
        let (x, y) = (local.x as usize, local.y as usize);
        (x < self.width && y < self.height).then(|| self.start + y * self.width + x)
    }

    #[inline]
    pub fn cell(&self, index: usize) -> I64Vec2 {
        let local = index - self.start;
        self.first + I64Vec2::new((local % self.width) as i64, (local / self.width) as i64)
    }

    /// The index one step on. The rim keeps the neighbours of a free cell inside the block.
    #[inline]
    pub(super) fn step(&self, index: usize, step: I64Vec2) -> usize {
        index.wrapping_add_signed(step.y as isize * self.width as isize + step.x as isize)
    }

    pub fn indices(&self) -> Range<usize> {
        self.start..self.start + self.width * self.height
    }

    /// Its cells, without the rim.
    pub(super) fn block(&self) -> Block {
        Block { min: self.first + 1, max: self.first + I64Vec2::new(self.width as i64, self.height as i64) - 2 }
    }

    /// The indices of a block's cells, a row at a time. The block must lie in the layer or on its rim.
    pub(super) fn rows(self, block: Block) -> impl Iterator<Item = Range<usize>> {
        let row =
            move |y| Some(self.index(I64Vec2::new(block.min.x, y))?..self.index(I64Vec2::new(block.max.x, y))? + 1);
        (block.min.y..=block.max.y).filter(move |_| !block.is_empty()).filter_map(row)
    }
}

/// A layer for each block, numbered one after another. The levels must ascend.
pub(super) fn stack(blocks: Vec<(i32, Block)>) -> Vec<Layer> {
    let mut start = 0;
    let layer = |(level, block): (i32, Block)| {
        let [width, height] = block.size().to_array().map(|cells| cells as usize + 2);
        let layer = Layer { level, first: block.min - 1, width, height, start };
        start = layer.indices().end;
        layer
    };
    blocks.into_iter().map(layer).collect()
}

/// A box in cell space round the free space of each level that has any.
#[derive(Clone, Default)]
pub(super) struct Extents(BTreeMap<i32, Bounds>);

impl Extents {
    pub fn of(mesh: &Mesh, layout: &Layout) -> Self {
        let mut extents = BTreeMap::new();
        for polygon in mesh.polygons() {
            let extent = extents.entry(mesh.level(polygon)).or_insert(Bounds::EMPTY);
            *extent = extent.union(Bounds::of(mesh.edges(polygon).map(|edge| layout.to_cell_space(edge.from))));
        }
        Self(extents)
    }

    /// Whether a region is so far inside that no change in it can move them.
    pub fn enclose(&self, region: &Region, layout: &Layout) -> bool {
        let Bounds { min, max } = layout.bounds_in_cells(region.bounds);
        self.0.get(&region.level).is_some_and(|extent| extent.min.cmplt(min).all() && max.cmplt(extent.max).all())
    }

    /// The block of each level, or the refusal of too many cells.
    pub fn blocks(&self, data: &NavData, mesh: &Mesh, layout: &Layout) -> Result<Vec<(i32, Block)>> {
        let margin = layout.margin(mesh);
        // The very smallest cells overflow, and leave no extent.
        let cells = |extent: &Bounds| {
            if extent.size().is_finite() {
                ((extent.max + margin).floor() - (extent.min - margin).ceil() + 1.0).max(DVec2::ONE).element_product()
            } else {
                f64::INFINITY
            }
        };
        let count: f64 = self.0.values().map(cells).sum();
        let limit = data.limits().cells;
        if count > limit as f64 {
            return Err(Error::limit("/cell_size", format_args!("a grid of {count:.3e} cells"), "cells", limit));
        }
        if !self.0.values().all(|extent| extent.min.abs().cmplt(DVec2::splat(FARTHEST_CELL)).all()) {
            let detail = "cells this small cannot be numbered so far from the grid's origin";
            return Err(Error::invalid("/cell_size", detail));
        }
        Ok(self.0.iter().map(|(&level, extent)| (level, Block::within(extent.grown(margin)))).collect())
    }
}
