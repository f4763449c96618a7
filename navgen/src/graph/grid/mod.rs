//! Square and hex grids over a mesh.

mod cell_graph;
mod crossings;
mod jump;
mod jump_table;
mod layout;
mod occupied;
mod path;
mod raster;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2};
use navd_api::{GraphKind, GridShape};

use self::crossings::Crossing;
use self::jump_table::JumpTable;
use crate::Result;
use crate::mesh::{Mesh, Place, PolygonId};
use crate::navdata::Footprint;
use crate::navdata::{NavData, Navigator};
pub(crate) use cell_graph::{CellGraph, Flow, Step};
pub(crate) use layout::Layout;
pub(super) use path::find;

/// A point whose own cell cannot be used joins the grid at most this many cells away.
const JOINING_RANGE: i64 = 3;

/// The cells that a kind of graph has, if any.
pub(crate) fn shape_of(graph: GraphKind) -> Option<GridShape> {
    match graph {
        GraphKind::Grid => Some(GridShape::Square),
        GraphKind::Hex => Some(GridShape::Hex),
        _ => None,
    }
}

/// The block of cells that covers one level, with a rim of cells that are never free.
#[derive(Clone, Copy)]
pub(crate) struct Layer {
    pub level: i32,
    /// The least cell, which is on the rim.
    pub first: I64Vec2,
    pub width: usize,
    pub height: usize,
    /// The index of `first`. The others follow row by row.
    start: usize,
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
    fn step(&self, index: usize, step: I64Vec2) -> usize {
        index.wrapping_add_signed(step.y as isize * self.width as isize + step.x as isize)
    }

    pub fn indices(&self) -> std::ops::Range<usize> {
        self.start..self.start + self.width * self.height
    }
}

/// One of the mesh's links, between the cells that its ends join.
#[derive(Clone, Copy)]
pub(crate) struct CellLink {
    pub from: usize,
    pub to: usize,
    /// Its index among the mesh's links.
    pub link: u32,
}

/// The cells of all levels, each named by its index. It holds no costs, so it serves any.
pub(crate) struct Grid {
    pub layout: Layout,
    mesh: Arc<Mesh>,
    /// By level.
    pub layers: Vec<Layer>,
    /// For each cell, 0 if it is not free, else one more than an index in `polygons`.
    owners: Vec<u32>,
    polygons: Vec<PolygonId>,
    /// For each cell, a bit for each direction in which an agent can step.
    pub moves: Vec<u8>,
    /// The same for the moves that touch the border of an area.
    mixed: Vec<u8>,
    /// Sorted by `from`.
    pub links: Vec<CellLink>,
    /// The moves onto other levels, which `moves` leaves out. Sorted.
    pub crossings: Vec<Crossing>,
    /// For four ways and for eight, built on first use.
    jump_tables: [OnceLock<JumpTable>; 2],
}

impl Footprint for Grid {
    fn bytes(&self) -> usize {
        let per_cell = size_of::<u32>() + 2 + 2 * JumpTable::BYTES_PER_CELL;
        self.owners.len() * per_cell
            + size_of_val(&*self.polygons)
            + size_of_val(&*self.links)
            + size_of_val(&*self.crossings)
    }
}

impl Grid {
    /// The grid of a navigator's mesh, from the world's cache.
    pub fn of(data: &NavData, navigator: &Navigator, layout: Layout) -> Result<Arc<Self>> {
        let mesh = navigator.mesh();
        // The grid keeps its mesh alive, so no other can take that address.
        data.cached((Arc::as_ptr(mesh), layout.key()), || raster::build(data, mesh, layout))
    }

    pub fn layer(&self, level: i32) -> Option<&Layer> {
        self.layers.binary_search_by_key(&level, |layer| layer.level).ok().map(|index| &self.layers[index])
    }

    #[inline]
    pub fn layer_of(&self, index: usize) -> &Layer {
        &self.layers[self.layers.partition_point(|layer| layer.start <= index) - 1]
    }

    #[inline]
    pub fn cell(&self, index: usize) -> I64Vec2 {
        self.layer_of(index).cell(index)
    }

    #[inline]
    pub fn is_free(&self, index: usize) -> bool {
        self.owners[index] != 0
    }

    /// The polygon that holds the centre of a free cell.
    #[inline]
    pub fn polygon(&self, index: usize) -> PolygonId {
        self.polygons[self.owners[index] as usize - 1]
    }

    /// The centre of a free cell.
    #[inline]
    pub fn place(&self, index: usize) -> Place {
        Place { point: self.layout.center(self.cell(index)), polygon: self.polygon(index) }
    }

    /// The free cell that holds a point of a level, or else of the nearest level that is joined to it.
    pub fn free_cell_at(&self, point: DVec2, level: i32) -> Option<usize> {
        let on = |level: i32| self.layer(level)?.index(self.layout.cell_at(point)).filter(|&index| self.is_free(index));
        let joined = || self.mesh.bake.layout.joins.joined_to(level).filter(|&other| on(other).is_some());
        on(level).or_else(|| on(joined().min_by_key(|other| other.abs_diff(level))?))
    }

    /// The free cells with these coordinates on the levels that a straight line from a place may come to.
    fn free_cells(&self, from: Place, cell: I64Vec2) -> impl Iterator<Item = usize> {
        let levels = self.mesh.levels_along(from.point, self.mesh.level(from.polygon), self.layout.center(cell));
        levels.into_iter().filter_map(move |level| self.layer(level)?.index(cell)).filter(|&index| self.is_free(index))
    }

    /// The moves from a cell onto other levels.
    #[inline]
    pub fn crossings_from(&self, index: usize) -> impl Iterator<Item = &Crossing> {
        let first = self.crossings.partition_point(|crossing| crossing.from < index);
        self.crossings[first..].iter().take_while(move |crossing| crossing.from == index)
    }

    /// The cell at which a place joins the grid: its own, or else the nearest that it can walk straight to.
    pub fn join(&self, place: Place) -> Option<usize> {
        let mut own = self.free_cells(place, self.layout.cell_at(place.point));
        own.find(|&index| self.mesh.sees(place, self.place(index))).or_else(|| self.in_sight(place).next())
    }

    /// The free cells close to a place that it can walk straight to, nearest first.
    fn in_sight(&self, place: Place) -> impl Iterator<Item = usize> {
        let (middle, range) = (self.layout.cell_at(place.point), -JOINING_RANGE..=JOINING_RANGE);
        let block = range.clone().flat_map(|y| range.clone().map(move |x| middle + I64Vec2::new(x, y)));
        let mut near: Vec<_> = block.flat_map(|cell| self.free_cells(place, cell)).collect();
        near.sort_by_cached_key(|&index| self.place(index).point.distance_squared(place.point).to_bits());
        near.into_iter().filter(move |&index| self.mesh.sees(place, self.place(index)))
    }
}
