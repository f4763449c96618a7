//! Totals over a level's faces, which show whether it is the right way up and of a likely size.

use glam::DVec3;

use super::Floors;
use super::part::{Kind, Part, Role, Totals};
use super::scene::{Face, range};
use crate::geometry::signed_area;

/// A level's walls are not judged by fewer faces than this.
const FEW_WALLS: f64 = 8.0;

/// In the map's units.
pub(crate) struct Survey {
    /// The area of the faces as seen along each axis, the plan's first.
    pub facing: DVec3,
    /// The area in plan of the faces that are gentle enough, and of the floor that is left of them.
    pub gentle: f64,
    pub floor: f64,
    /// The geometric mean of the heights of the upright faces, or 0.
    pub wall_height: f64,
}

impl Totals {
    fn of(part: &Part) -> Self {
        let mut totals = Self::default();
        for face in (0..part.polygons.len() as u32).map(|number| Face::new(part, number)) {
            let (area, [low, high]) = (face.normal.abs() / 2.0, range(face.heights));
            totals.facing += area;
            totals.gentle += if face.kind == Kind::Floor { area.z } else { 0.0 };
            if 10.0 * area.z < area.x + area.y {
                totals.walls += 1.0;
                totals.wall_exponents += f64::from(libm::frexp(high - low).1) - 0.5;
            }
        }
        totals
    }
}

impl Floors {
    pub fn survey(&self) -> Survey {
        let levels = || {
            self.parts.values().filter(|it| it.role == Role::Level).map(|it| *it.totals.get_or_init(|| Totals::of(it)))
        };
        let (unit, walls) = (self.rules.unit, levels().map(|it| it.walls).sum::<f64>());
        let rings = self.cells.iter().flat_map(|cell| &cell.tile().sheets).flat_map(|sheet| &sheet.rings);
        let exponent = levels().map(|it| it.wall_exponents).sum::<f64>() / walls;
        Survey {
            facing: levels().map(|it| it.facing).sum::<DVec3>() * unit * unit,
            gentle: levels().map(|it| it.gentle).sum::<f64>() * unit * unit,
            floor: rings.map(|ring| signed_area(ring)).sum::<f64>() * unit * unit,
            wall_height: if walls < FEW_WALLS { 0.0 } else { libm::exp2(exponent) * unit },
        }
    }
}
