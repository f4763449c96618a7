//! How cells lie in the plane. Squares and hexes are both lattices, so one linear map serves for either.

use glam::{DMat2, DVec2, I64Vec2};
use navd_api::{GridLayout, GridShape, HexOrientation, Point};

use crate::geometry::Bounds;
use crate::mesh::Mesh;
use crate::navdata::{NavData, Profile};
use crate::search::heuristic::Metric;
use crate::{Error, Result};

/// By default a map is at most this many cells across.
const DEFAULT_CELLS_ACROSS: f64 = 256.0;

const fn cell(x: i64, y: i64) -> I64Vec2 {
    I64Vec2::new(x, y)
}

/// Counter-clockwise, so the odd ones are the diagonals.
const SQUARE_DIRECTIONS: [I64Vec2; 8] =
    [cell(1, 0), cell(1, 1), cell(0, 1), cell(-1, 1), cell(-1, 0), cell(-1, -1), cell(0, -1), cell(1, -1)];
const HEX_DIRECTIONS: [I64Vec2; 6] = [cell(1, 0), cell(0, 1), cell(-1, 1), cell(-1, 0), cell(0, -1), cell(1, -1)];

/// The moves of a square grid that are not diagonal, a bit for each direction.
pub(super) const STRAIGHT_MOVES: u8 = 0b0101_0101;

/// Those of a square's free neighbours that can be stepped to.
#[inline]
pub(super) fn without_cut_corners(free: u8) -> u8 {
    free & (STRAIGHT_MOVES | (free.rotate_left(1) & free.rotate_right(1)))
}

/// A lattice of cells. In *cell space* their centres are the whole numbers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub shape: GridShape,
    pub cell_size: f64,
    orientation: HexOrientation,
    /// The centre of cell `[0, 0]`.
    origin: DVec2,
    steps: DMat2,
    inverse: DMat2,
}

impl Layout {
    /// The map's own layout, but for the shape and size that a question gives.
    pub fn new(data: &NavData, shape: Option<GridShape>, cell_size: Option<f64>) -> Result<Self> {
        let settings = data.settings().header.grid.unwrap_or_default();
        let shape = shape.unwrap_or(settings.shape);
        let size = match cell_size.or(settings.cell_size) {
            Some(size) if size > 0.0 && size <= data.limits().coordinate => size,
            Some(size) => {
                let most = data.limits().coordinate;
                return Err(Error::invalid(
                    "/cell_size",
                    format!("`cell_size` must be above 0 and at most {most}, not {size:?}"),
                ));
            }
            None => round_size(data.navigator(&Profile::default())?.mesh().bounds().size().max_element()),
        };
        let origin = settings.origin.map_or(Ok(DVec2::ZERO), |origin| data.to_plane(origin, ""))?;
        let rows = size * settings.stretch.filter(|_| shape == settings.shape).unwrap_or(1.0);
        let hex_rows = rows * 0.75_f64.sqrt();
        let orientation = settings.orientation.unwrap_or_default();
        let (origin, steps) = match (shape, orientation) {
            (GridShape::Square, _) => (origin + DVec2::new(size, rows) / 2.0, [[size, 0.0], [0.0, rows]]),
            (GridShape::Hex, HexOrientation::Pointy) => (origin, [[size, 0.0], [size / 2.0, hex_rows]]),
            (GridShape::Hex, HexOrientation::Flat) => (origin, [[hex_rows, size / 2.0], [0.0, size]]),
        };
        let steps = DMat2::from_cols_array_2d(&steps);
        Ok(Self { shape, cell_size: size, orientation, origin, steps, inverse: steps.inverse() })
    }

    /// Equal for equal layouts.
    pub(super) fn key(&self) -> impl std::hash::Hash + use<> {
        (self.shape, self.origin.to_array().map(f64::to_bits), self.steps.to_cols_array().map(f64::to_bits))
    }

    /// The steps to a cell's neighbours, counter-clockwise. Each is opposite the one half the list away.
    pub fn directions(&self) -> &'static [I64Vec2] {
        match self.shape {
            GridShape::Square => &SQUARE_DIRECTIONS,
            GridShape::Hex => &HEX_DIRECTIONS,
        }
    }

    #[inline]
    pub fn center(&self, cell: I64Vec2) -> DVec2 {
        self.origin + self.offset(cell)
    }

    /// A step between cells, in the plane.
    #[inline]
    pub fn offset(&self, step: I64Vec2) -> DVec2 {
        self.steps * step.as_dvec2()
    }

    #[inline]
    pub(super) fn to_cell_space(self, point: DVec2) -> DVec2 {
        self.inverse * (point - self.origin)
    }

    /// A box in cell space that holds one in the plane.
    pub(super) fn bounds_in_cells(&self, bounds: Bounds) -> Bounds {
        Bounds::of(bounds.corners().map(|corner| self.to_cell_space(corner)))
    }

    /// A box in the plane that holds one in cell space.
    pub(super) fn bounds_in_plane(&self, bounds: Bounds) -> Bounds {
        Bounds::of(bounds.corners().map(|corner| self.origin + self.steps * corner))
    }

    /// How far outside a mesh a free centre may be, in cells: one on a wall is free, wherever rounding put the wall.
    pub(super) fn margin(&self, mesh: &Mesh) -> f64 {
        mesh.tolerance() / 2.0 * self.inverse.row(0).length().max(self.inverse.row(1).length())
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: DVec2) -> I64Vec2 {
        let exact = self.to_cell_space(point);
        let mut near = (exact + 0.5).floor();
        if self.shape == GridShape::Hex {
            // A hex's three coordinates sum to 0, so the one that rounds worst follows from the other two.
            let third = (0.5 - exact.element_sum()).floor();
            let (error, third_error) = ((near - exact).abs(), (third + exact.element_sum()).abs());
            if error.x > error.y.max(third_error) {
                near.x = -near.y - third;
            } else if error.y > third_error {
                near.y = -near.x - third;
            }
        }
        near.as_i64vec2()
    }

    /// A cell's corners in cell space, counter-clockwise about its centre.
    pub(super) fn corners(&self) -> Vec<DVec2> {
        match self.shape {
            GridShape::Square => SQUARE_DIRECTIONS.iter().skip(1).step_by(2).map(|way| way.as_dvec2() / 2.0).collect(),
            GridShape::Hex => {
                (0..6).map(|way| (HEX_DIRECTIONS[way] + HEX_DIRECTIONS[(way + 1) % 6]).as_dvec2() / 3.0).collect()
            }
        }
    }

    /// A cell's corners in the plane.
    pub fn outline(&self, cell: I64Vec2) -> impl Iterator<Item = DVec2> {
        self.corners().into_iter().map(move |corner| self.origin + self.steps * (cell.as_dvec2() + corner))
    }

    /// The layout in the user's coordinates.
    pub fn describe(&self, data: &NavData) -> GridLayout {
        let zero = data.to_point(DVec2::ZERO);
        let vector = |offset: DVec2| {
            let end = data.to_point(self.steps * offset);
            Point::new(end.x - zero.x, end.y - zero.y)
        };
        GridLayout {
            shape: self.shape,
            orientation: (self.shape == GridShape::Hex).then_some(self.orientation),
            cell_size: self.cell_size,
            center: data.to_point(self.origin),
            x_step: vector(DVec2::X),
            y_step: vector(DVec2::Y),
            outline: self.corners().into_iter().map(vector).collect(),
        }
    }

    /// The cost of moving over open ground at `rate`: the octile, Manhattan or hex distance.
    pub(super) fn metric(&self, diagonal: bool, rate: f64) -> Steps {
        let length = |step: I64Vec2| rate * self.offset(step).length();
        let axes = DVec2::new(length(I64Vec2::X), length(I64Vec2::Y));
        let saving = |step: I64Vec2| {
            if diagonal && self.directions().contains(&step) { axes.element_sum() - length(step) } else { 0.0 }
        };
        Steps { axes, rising: saving(cell(1, 1)), falling: saving(cell(1, -1)) }
    }
}

/// Distance in cell space by a grid's own moves.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    /// The cost of a step along each axis.
    axes: DVec2,
    /// What a step along `[1, 1]` saves over one along each axis.
    rising: f64,
    /// The same for `[1, -1]`.
    falling: f64,
}

impl Metric for Steps {
    #[inline]
    fn cost(&self, offset: DVec2) -> f64 {
        let saving = if offset.x * offset.y > 0.0 { self.rising } else { self.falling };
        self.axes.dot(offset.abs()) - saving * offset.x.abs().min(offset.y.abs())
    }
}

/// The least of 1, 2 or 5 times a power of ten that fits [`DEFAULT_CELLS_ACROSS`].
fn round_size(extent: f64) -> f64 {
    if extent <= 0.0 {
        return 1.0;
    }
    let least = extent / DEFAULT_CELLS_ACROSS;
    let power = libm::exp10(libm::log10(least).floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&size| size >= least).unwrap_or(10.0 * power)
}
