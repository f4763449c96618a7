//! Square and hex grids over a mesh.

mod cell_graph;
mod crossings;
mod follow;
mod jump;
mod jump_table;
mod layers;
mod layout;
mod occupied;
mod path;
mod raster;
mod scan;

use std::sync::{Arc, OnceLock};

use glam::{DVec2, I64Vec2};
use navd_api::{GraphKind, GridShape};

use self::crossings::Crossing;
use self::jump_table::JumpTable;
use self::layers::{Block, Extents};
use crate::mesh::{Mesh, Place, PolygonId};
use crate::navdata::{Footprint, NavData, Navigator, OnMesh};
use crate::{Result, budget};
pub(crate) use cell_graph::{CellGraph, Flow, Step};
pub(crate) use layers::Layer;
pub(crate) use layout::Layout;
pub(super) use path::find;

/// A point whose own cell cannot be used joins the grid at most this many cells away.
const JOINING_RANGE: i64 = 3;
/// Its owner and two sets of moves, and the slot and the jump table that the first search takes.
const BYTES_PER_CELL: usize = 12;

/// The cells that a kind of graph has, if any.
pub(crate) fn shape_of(graph: GraphKind) -> Option<GridShape> {
    match graph {
        GraphKind::Grid => Some(GridShape::Square),
        GraphKind::Hex => Some(GridShape::Hex),
        _ => None,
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
    /// What the layers were laid out for.
    extents: Extents,
    /// For each cell, 0 if it is not free, else one more than the id of its polygon.
    owners: Vec<u32>,
    /// For each cell, a bit for each direction in which an agent can step.
    pub moves: Vec<u8>,
    /// The same for the moves that touch the border of an area. It says nothing of those that are not allowed.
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
        self.owners.len() * per_cell + size_of_val(&*self.links) + size_of_val(&*self.crossings)
    }
}

impl OnMesh for Grid {
    fn mesh(&self) -> &Arc<Mesh> {
        &self.mesh
    }
}

impl Grid {
    /// The grid of a navigator's mesh, from the world's cache.
    pub fn of(data: &NavData, navigator: &Navigator, layout: Layout) -> Result<Arc<Self>> {
        let mesh = navigator.mesh();
        data.graph(mesh, layout.key(), |earlier: Option<&Self>| {
            match earlier.and_then(|earlier| Some((earlier, mesh.difference(&earlier.mesh)?))) {
                Some((earlier, difference)) => earlier.follow(data, mesh, &difference.regions()),
                None => Self::build(data, mesh, layout, Extents::of(mesh, &layout)),
            }
        })
    }

    fn build(data: &NavData, mesh: &Arc<Mesh>, layout: Layout, extents: Extents) -> Result<Self> {
        let mut grid = Self::blank(mesh, layout, extents.blocks(data, mesh, &layout)?)?;
        raster::draw(data, &mut grid, &mesh.polygons().collect::<Vec<_>>())?;
        grid.land_links();
        Ok(Self { extents, ..grid })
    }

    /// One with no free cell, and a layer for each level's block.
    fn blank(mesh: &Arc<Mesh>, layout: Layout, blocks: Vec<(i32, Block)>) -> Result<Self> {
        let layers = layers::stack(blocks);
        let count = layers.last().map_or(0, |layer| layer.indices().end);
        budget::reserve(count * BYTES_PER_CELL)?;
        let (owners, moves, mixed) = (vec![0; count], vec![0; count], vec![0; count]);
        let (extents, links, crossings, jump_tables) = Default::default();
        Ok(Self {
            layout,
            mesh: Arc::clone(mesh),
            layers,
            extents,
            owners,
            moves,
            mixed,
            links,
            crossings,
            jump_tables,
        })
    }

    fn land_links(&mut self) {
        let ends = self.mesh.links().iter().zip(0..);
        self.links = ends
            .filter_map(|(ends, link)| Some(CellLink { from: self.join(ends.from)?, to: self.join(ends.to)?, link }))
            .collect();
        self.links.sort_by_key(|link| link.from);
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
        PolygonId(self.owners[index] - 1)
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
