//! The tiles that a map is cut into: a grid that suits its average detail, with a quadtree in each crowded cell.
//!
//! They follow from the map's content in coarse steps. So two equal maps bake alike however they came about, and few
//! edits change them. All levels are cut alike, and each has a *slot* for those tiles that its floor may reach.

use std::collections::BTreeMap;

use glam::{DVec2, UVec2};
use smallvec::SmallVec;

use super::frame::{Frame, SPAN, power_of_two_above};
use crate::geometry::Bounds;

/// Smaller tiles make edits cheaper, and add seams for searches to cross.
const VERTICES_PER_TILE: f64 = 800.0;
/// A tile is quartered where one level has more vertices than this in it.
const CROWDED: usize = 3200;
/// No tile is quartered that is this many lattice steps across.
const LEAST_SIDE: f64 = 16_384.0;
/// The most cells in the grid. While there are no more slots than this, every level has one for every tile.
const MAX_CELLS: usize = 1024;
/// Leaves most of a 32-bit id for numbering within a tile.
const MAX_SLOTS: usize = 4095;

/// A square of the quadtree.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Node {
    Tile(u32),
    /// The index of the first of four.
    Quartered(u32),
    /// Beyond the frame's window.
    Outside,
}

/// Some of a level's vertices, all at about one point.
pub(super) struct Detail {
    pub level: i32,
    pub point: DVec2,
    pub vertices: usize,
}

/// Square cells over a frame's window, numbered row by row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cells {
    side: f64,
    counts: UVec2,
    window: Bounds,
}

impl Cells {
    /// Cells for a map whose fullest level has this many vertices. `floors` has a box on the lattice for each level.
    pub fn for_content(frame: &Frame, floor: Bounds, vertices: usize, floors: &BTreeMap<i32, Bounds>) -> Self {
        let (size, mut cells) = (floor.size() / frame.step, Self::of_side(frame.window(), 2.0 * SPAN));
        loop {
            let finer = Self::of_side(cells.window, cells.side / 2.0);
            let cells_in_use = (size / cells.side).max(DVec2::ONE).element_product();
            let slots = || floors.values().map(|&floor| finer.within(floor).count()).sum::<usize>();
            if vertices as f64 <= VERTICES_PER_TILE * cells_in_use || finer.len() > MAX_CELLS || slots() > MAX_SLOTS {
                return cells;
            }
            cells = finer;
        }
    }

    fn of_side(window: Bounds, side: f64) -> Self {
        Self { side, counts: (window.max / side).ceil().as_uvec2(), window }
    }

    fn len(&self) -> usize {
        self.counts.element_product() as usize
    }

    #[inline]
    fn at(&self, point: DVec2) -> UVec2 {
        (point / self.side).as_uvec2().min(self.counts - 1)
    }

    #[inline]
    fn number(&self, cell: UVec2) -> usize {
        (cell.y * self.counts.x + cell.x) as usize
    }

    fn within(self, bounds: Bounds) -> impl Iterator<Item = UVec2> {
        let (low, high) = (self.at(bounds.min), self.at(bounds.max));
        (low.y..=high.y).flat_map(move |row| (low.x..=high.x).map(move |column| UVec2::new(column, row)))
    }

    fn square(&self, cell: UVec2) -> Square {
        Square { min: cell.as_dvec2() * self.side, side: self.side }
    }
}

#[derive(Clone, Copy)]
struct Square {
    min: DVec2,
    side: f64,
}

impl Square {
    fn bounds(self) -> Bounds {
        Bounds { min: self.min, max: self.min + self.side }
    }

    #[inline]
    fn quarter(self, number: usize) -> Self {
        let side = self.side / 2.0;
        Self { min: self.min + DVec2::new((number % 2) as f64, (number / 2) as f64) * side, side }
    }

    #[inline]
    fn quarter_at(self, point: DVec2) -> usize {
        point.cmpge(self.min + self.side / 2.0).bitmask() as usize
    }
}

/// A map's tiles and their slots, in lattice units.
#[derive(Debug, PartialEq)]
pub(crate) struct Tiling {
    cells: Cells,
    /// The cells, and then their quarters.
    nodes: Vec<Node>,
    tiles: Vec<Bounds>,
    /// The level and the tile of each slot, sorted.
    slots: Vec<(i32, u32)>,
    /// The first slot of each level that has one for every tile.
    whole_levels: Vec<(i32, u32)>,
}

impl Tiling {
    /// Quarters the crowded tiles, a size at a time, for as long as there are slots to spare.
    pub(super) fn new(cells: Cells, floors: &BTreeMap<i32, Bounds>, detail: &[Detail]) -> Self {
        let mut tiling = Self::grown(cells, |_| false).with_slots_for(floors);
        loop {
            let mut vertices = BTreeMap::new();
            for it in detail {
                *vertices.entry((tiling.tile_at(it.point), it.level)).or_insert(0) += it.vertices;
            }
            let mut is_crowded = vec![false; tiling.tiles.len()];
            vertices.into_iter().for_each(|((tile, _), count)| is_crowded[tile] |= count > CROWDED);
            if !is_crowded.contains(&true) {
                return tiling;
            }
            let finer = Self::grown(cells, |square| {
                let (tile, side) = tiling.leaf_at(square.min);
                side < square.side || (side == square.side && side > LEAST_SIDE && is_crowded[tile])
            });
            let finer = finer.with_slots_for(floors);
            if finer.nodes.len() == tiling.nodes.len() || finer.slots.len() > MAX_SLOTS {
                return tiling;
            }
            tiling = finer;
        }
    }

    /// The same tiles, or coarser ones where they must look `margin` beyond their borders.
    pub fn for_margin(&self, margin: f64) -> Self {
        let least = power_of_two_above(8.0 * margin);
        let cells = Cells::of_side(self.cells.window, self.cells.side.max(least));
        let coarser = Self::grown(cells, |square| square.side > least && self.leaf_at(square.min).1 < square.side);
        let slots =
            self.slots.iter().map(|&(level, tile)| (level, coarser.tile_at(self.tiles[tile as usize].min) as u32));
        let slots = slots.collect();
        coarser.with_slots(slots)
    }

    fn grown(cells: Cells, is_quartered: impl Fn(Square) -> bool) -> Self {
        let (mut nodes, mut tiles) = (vec![Node::Outside; cells.len()], Vec::new());
        let mut pending: Vec<_> = cells.within(cells.window).map(|it| (cells.number(it), cells.square(it))).collect();
        pending.reverse();
        while let Some((node, square)) = pending.pop() {
            if square.min.cmpge(cells.window.max).any() {
                continue;
            }
            if is_quartered(square) {
                nodes[node] = Node::Quartered(nodes.len() as u32);
                pending.extend((0..4).rev().map(|number| (nodes.len() + number, square.quarter(number))));
                nodes.extend([Node::Outside; 4]);
            } else {
                nodes[node] = Node::Tile(tiles.len() as u32);
                tiles.push(square.bounds().intersection(cells.window));
            }
        }
        Self { cells, nodes, tiles, slots: Vec::new(), whole_levels: Vec::new() }
    }

    fn with_slots_for(self, floors: &BTreeMap<i32, Bounds>) -> Self {
        // With slots to spare, a floor can grow without a change of tiles.
        let is_roomy = floors.len() * self.tiles.len() <= MAX_CELLS;
        let tiles = |floor: Bounds| self.tiles_in(if is_roomy { self.cells.window } else { floor });
        let slots =
            floors.iter().flat_map(|(&level, &floor)| tiles(floor).into_iter().map(move |it| (level, it as u32)));
        let slots = slots.collect();
        self.with_slots(slots)
    }

    fn with_slots(mut self, mut slots: Vec<(i32, u32)>) -> Self {
        slots.sort_unstable();
        slots.dedup();
        let mut first = 0;
        for level in slots.chunk_by(|a, b| a.0 == b.0) {
            self.whole_levels.extend((level.len() == self.tiles.len()).then_some((level[0].0, first)));
            first += level.len() as u32;
        }
        Self { slots, ..self }
    }

    /// The tile that holds the point, or the nearest, with the side of its whole square.
    #[inline]
    fn leaf_at(&self, point: DVec2) -> (usize, f64) {
        let cell = self.cells.at(point);
        let (mut node, mut square) = (self.nodes[self.cells.number(cell)], self.cells.square(cell));
        loop {
            match node {
                Node::Tile(tile) => return (tile as usize, square.side),
                Node::Quartered(first) => {
                    let number = square.quarter_at(point.min(self.cells.window.max - 0.5));
                    (node, square) = (self.nodes[first as usize + number], square.quarter(number));
                }
                Node::Outside => unreachable!("the point is held inside the window"),
            }
        }
    }

    /// The tile that holds the point, or the nearest.
    #[inline]
    pub fn tile_at(&self, point: DVec2) -> usize {
        self.leaf_at(point).0
    }

    pub fn bounds(&self, tile: usize) -> Bounds {
        self.tiles[tile]
    }

    /// The tiles that the box meets, or the nearest, in order.
    pub fn tiles_in(&self, bounds: Bounds) -> SmallVec<[usize; 8]> {
        let mut tiles = SmallVec::new();
        let [min, max] = [bounds.min, bounds.max].map(|corner| corner.min(self.cells.window.max - 0.5));
        for cell in self.cells.within(bounds) {
            self.gather(self.cells.number(cell), self.cells.square(cell), Bounds { min, max }, &mut tiles);
        }
        tiles
    }

    fn gather(&self, node: usize, square: Square, bounds: Bounds, tiles: &mut SmallVec<[usize; 8]>) {
        match self.nodes[node] {
            Node::Tile(tile) => tiles.push(tile as usize),
            Node::Quartered(first) => {
                // A box that lies over the middle on one axis has its low bit clear and its high bit set.
                let (low, high) = (square.quarter_at(bounds.min), square.quarter_at(bounds.max));
                for number in (0..4).filter(|number| number & low == low && number | high == high) {
                    self.gather(first as usize + number, square.quarter(number), bounds, tiles);
                }
            }
            Node::Outside => {}
        }
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    #[inline]
    pub fn slot(&self, level: i32, tile: usize) -> Option<usize> {
        match self.whole_levels.binary_search_by_key(&level, |it| it.0) {
            Ok(index) => Some(self.whole_levels[index].1 as usize + tile),
            Err(_) => self.slots.binary_search(&(level, tile as u32)).ok(),
        }
    }

    /// A level's slots whose tiles the box meets, in order.
    pub fn slots_in(&self, level: i32, bounds: Bounds) -> SmallVec<[usize; 8]> {
        self.tiles_in(bounds).into_iter().filter_map(|tile| self.slot(level, tile)).collect()
    }

    pub fn level_of(&self, slot: usize) -> i32 {
        self.slots[slot].0
    }

    pub fn tile_of(&self, slot: usize) -> usize {
        self.slots[slot].1 as usize
    }
}
