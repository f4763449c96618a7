//! Where a map's cells lie.
//!
//! The map's coordinates are those that Tiled stores for objects. They are the screen's pixels, except on an isometric
//! map, where they run along its two axes and a cell is a square as wide as a tile is high.

use glam::{DAffine2, DMat2, DVec2, IVec2, Vec2Swizzles};
use navd_api::{GridSettings, GridShape, HexOrientation};
use serde_json::Value;

use super::kit::{Job, Mask, Polygon};
use super::model::{Map, Orientation};
use crate::{Error, Result};

pub(super) struct Lattice {
    pub orientation: Orientation,
    /// A cell's size on the screen.
    pub tile: DVec2,
    stagger: Option<Stagger>,
}

/// Hexes or diamonds in rows, every other one shifted. Columns are rows with x and y swapped.
///
/// Such cells meet as bricks do, so each is traced as two squares of a mask whose corners are then moved.
struct Stagger {
    is_swapped: bool,
    /// The parity of the shifted rows.
    shifted: i32,
    half_width: f64,
    row_height: f64,
    /// How far a cell's tip rises above its sides.
    tip: f64,
}

impl Stagger {
    fn swap<V: Vec2Swizzles>(&self, vector: V) -> V {
        if self.is_swapped { vector.yx() } else { vector }
    }

    /// The first of a cell's two squares.
    fn brick(&self, cell: IVec2) -> IVec2 {
        let cell = self.swap(cell);
        IVec2::new(2 * cell.x + i32::from(cell.y & 1 == self.shifted), cell.y)
    }

    fn corner(&self, square: IVec2) -> DVec2 {
        let is_tip = (square.x + square.y) & 1 == self.shifted;
        let y = f64::from(square.y) * self.row_height + if is_tip { 0.0 } else { self.tip };
        self.swap(DVec2::new(f64::from(square.x) * self.half_width, y))
    }
}

/// Cells that are being gathered into outlines.
pub(super) struct Cells {
    mask: Mask,
    origin: IVec2,
}

impl Lattice {
    pub fn new(map: &Map) -> Result<Self> {
        let mut tile = DVec2::new(map.tilewidth.into(), map.tileheight.into());
        let mut stagger = None;
        if matches!(map.orientation, Orientation::Staggered | Orientation::Hexagonal) {
            // Tiled works in whole pixels, and a cell's halves are equal.
            let is_swapped = map.staggeraxis.as_deref() == Some("x");
            let given = if is_swapped { tile.yx() } else { tile };
            let mut size = (given / 2.0).floor() * 2.0;
            let is_exact = keeps_odd_hexes(map);
            let height = if is_exact { given.y } else { size.y };
            let side =
                if map.orientation == Orientation::Hexagonal { height.min(map.hexsidelength.into()) } else { 0.0 };
            let tip = ((height - side) / 2.0).floor();
            if is_exact {
                size.y = side + 2.0 * tip;
            }
            tile = if is_swapped { size.yx() } else { size };
            let shifted = i32::from(map.staggerindex.as_deref() != Some("even"));
            stagger = Some(Stagger { is_swapped, shifted, half_width: size.x / 2.0, row_height: tip + side, tip });
        }
        if tile.min_element() <= 0.0 {
            return Err(Error::invalid("", "the map's `tilewidth` or `tileheight` is too small"));
        }
        Ok(Self { orientation: map.orientation, tile, stagger })
    }

    /// Takes an offset on the screen to the map.
    pub fn unproject(&self) -> DMat2 {
        if self.orientation == Orientation::Isometric { isometric(self.tile).inverse() } else { DMat2::IDENTITY }
    }

    /// Where a map of so many rows has its origin, when a world puts the top left of its picture at `corner`.
    pub fn origin_in_world(&self, corner: DVec2, rows: u32) -> DVec2 {
        let indent = if self.orientation == Orientation::Isometric { f64::from(rows) * self.tile.x / 2.0 } else { 0.0 };
        self.unproject() * (corner + DVec2::X * indent)
    }

    /// The size of a cell of a map that is not staggered.
    fn cell_size(&self) -> DVec2 {
        if self.orientation == Orientation::Isometric { self.tile.yy() } else { self.tile }
    }

    /// An offset on the map, in columns and rows.
    pub fn in_cells(&self, offset: DVec2) -> DVec2 {
        let pitch = |stagger: &Stagger| stagger.swap(DVec2::new(2.0 * stagger.half_width, stagger.row_height));
        offset / self.stagger.as_ref().map_or(self.cell_size(), pitch)
    }

    /// Takes a place on the screen, measured from the bottom left of a cell's box, to the map.
    pub fn frame(&self, cell: IVec2) -> DAffine2 {
        let (anchor, to_bottom_left) = match &self.stagger {
            Some(stagger) => {
                let corner = stagger.brick(cell).as_dvec2() * DVec2::new(stagger.half_width, stagger.row_height);
                (stagger.swap(corner), DVec2::Y)
            }
            None if self.orientation == Orientation::Isometric => {
                (cell.as_dvec2() * self.tile.y, DVec2::new(-0.5, 1.0))
            }
            None => (cell.as_dvec2() * self.tile, DVec2::Y),
        };
        DAffine2::from_mat2_translation(self.unproject(), anchor)
            * DAffine2::from_translation(to_bottom_left * self.tile)
    }

    /// Room for the cells from `min` to `max`, both included.
    pub fn cells(&self, min: IVec2, max: IVec2, job: &mut Job) -> Result<Cells> {
        let size = max - min + 1;
        job.count_cells(size.x as u64, size.y as u64)?;
        let (origin, size) = match &self.stagger {
            Some(stagger) => (stagger.swap(min) * IVec2::new(2, 1), stagger.swap(size) * IVec2::new(2, 1) + IVec2::X),
            None => (min, size),
        };
        Ok(Cells { mask: job.mask(size.as_uvec2())?, origin })
    }

    pub fn fill(&self, cells: &mut Cells, cell: IVec2) {
        match &self.stagger {
            Some(stagger) => {
                (0..2).for_each(|half| cells.mask.set(stagger.brick(cell) + IVec2::X * half - cells.origin))
            }
            None => cells.mask.set(cell - cells.origin),
        }
    }

    pub fn outlines(&self, cells: &Cells, offset: DVec2, job: &Job) -> Result<Vec<Polygon>> {
        let mut room = job.draft.room();
        let mut place = |ring: &Vec<IVec2>| -> Result<Vec<DVec2>> {
            let Some(stagger) = &self.stagger else {
                return Ok(ring.iter().map(|at| (at + cells.origin).as_dvec2() * self.cell_size() + offset).collect());
            };
            // A straight run of bricks is a zigzag of cells.
            let mut corners = Vec::new();
            for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let steps = (to - from).abs().max_element();
                room.take(steps as usize)?;
                corners.extend(
                    (0..steps).map(|n| stagger.corner(cells.origin + from + (to - from).signum() * n) + offset),
                );
            }
            corners.dedup();
            Ok(corners)
        };
        cells.mask.outlines(job.draft.room())?.iter().map(|rings| rings.iter().map(&mut place).collect()).collect()
    }

    /// A grid whose centres are those of the cells, for a map that lies at `origin`.
    pub fn grid(&self, origin: DVec2) -> GridSettings {
        let unless_one = |stretch: f64| Some(stretch).filter(|stretch| *stretch != 1.0);
        let Some(stagger) = &self.stagger else {
            let size = self.cell_size();
            return GridSettings {
                cell_size: Some(size.x),
                origin: (origin != DVec2::ZERO).then(|| origin.to_array().into()),
                stretch: unless_one(size.y / size.x),
                ..Default::default()
            };
        };
        let center = origin + self.frame(IVec2::ZERO).transform_point2(self.tile * DVec2::new(0.5, -0.5));
        GridSettings {
            shape: GridShape::Hex,
            cell_size: Some(2.0 * stagger.half_width),
            origin: Some(center.to_array().into()),
            orientation: Some(if stagger.is_swapped { HexOrientation::Flat } else { HexOrientation::Pointy }),
            stretch: unless_one(stagger.row_height / (stagger.half_width * 3f64.sqrt())),
        }
    }

    /// The length that counts as a metre: a cell's narrower side.
    pub fn meter(&self) -> f64 {
        self.cell_size().min_element()
    }
}

/// Whether the map was drawn in Tiled 1.10.1 or later. Earlier ones first rounded a hex's size down to an even one.
fn keeps_odd_hexes(map: &Map) -> bool {
    let numbers = |version: &Value| -> Vec<u32> {
        let text = version.as_str().map_or_else(|| version.to_string(), str::to_owned);
        text.split(['.', '-']).map_while(|number| number.trim().parse().ok()).collect()
    };
    match (&numbers(&map.tiledversion)[..], &numbers(&map.version)[..]) {
        ([], []) => true,
        ([], format) => format >= &[1, 10][..],
        // Snapshots are numbered by their date.
        (date @ [year, ..], _) if *year >= 2000 => date >= &[2023, 4][..],
        (release, _) => release >= &[1, 10, 1][..],
    }
}

/// Takes an isometric grid's own coordinates to the screen, where its cells are diamonds of `size`.
pub(super) fn isometric(size: DVec2) -> DMat2 {
    let across = size.x / size.y / 2.0;
    DMat2::from_cols(DVec2::new(across, 0.5), DVec2::new(-across, 0.5))
}
