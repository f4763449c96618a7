//! The navmesh as a 3D model, in the axes of the map's meshes: with y up, a point `[x, y]` is `x height y`.

use glam::{DVec3, Vec3Swizzles};
use navd_api::{Navmesh, UpAxis};
use rustc_hash::FxHashMap;

use super::drape::drape;
use crate::{Result, World, budget};

/// The material of floor that has no area type.
pub(super) const PLAIN: &str = "default";
/// On a map with no heights, levels are drawn this many metres apart.
const STOREY: f64 = 3.0;
/// Faces keep within about this many metres of the ground.
const TOLERANCE: f64 = 0.01;
/// About what a face and its vertices take to number.
const BYTES_PER_FACE: usize = 200;

#[derive(Default)]
pub(super) struct Model<'a> {
    pub vertices: Vec<DVec3>,
    pub parts: Vec<Part<'a>>,
}

/// The floor of one level and one area type.
pub(super) struct Part<'a> {
    pub level: i32,
    pub material: &'a str,
    /// Convex, and counter-clockwise from above.
    pub faces: Vec<Vec<u32>>,
}

impl<'a> Model<'a> {
    pub fn of(navmesh: &'a Navmesh, world: &World) -> Result<Self> {
        let mut polygons: Vec<_> = navmesh.polygons.iter().collect();
        polygons.sort_by_key(|polygon| (polygon.level, &polygon.area_type));
        let (mut model, mut numbers, meter) = (Self::default(), FxHashMap::default(), world.units_per_meter());
        let is_y_up = world.source().settings.up() == UpAxis::Y;
        for group in polygons.chunk_by(|a, b| (a.level, &a.area_type) == (b.level, &b.area_type)) {
            let (level, mut faces) = (group[0].level, Vec::new());
            let mut number = |corner: DVec3| {
                // Round numbers differ only in their high bits, which would hash badly.
                let key = corner.to_array().map(|it| it.to_bits() ^ it.to_bits() >> 32);
                *numbers.entry((level, key)).or_insert_with(|| {
                    model.vertices.push(if is_y_up { corner.xzy() } else { corner });
                    model.vertices.len() as u32 - 1
                })
            };
            for polygon in group {
                let pieces = if world.has_heights() {
                    drape(navmesh, polygon, world, TOLERANCE * meter)?
                } else {
                    let corners = polygon.vertices.iter().map(|&vertex| world.to_plane(navmesh.vertices[vertex], ""));
                    let storey = f64::from(level) * STOREY * meter;
                    vec![corners.map(|corner| Ok(corner?.extend(storey))).collect::<Result<_>>()?]
                };
                budget::reserve(pieces.len() * BYTES_PER_FACE).and(budget::grow(&mut faces, pieces.len()))?;
                for mut piece in pieces {
                    // Counter-clockwise in (x, z) would face down.
                    if is_y_up {
                        piece.reverse();
                    }
                    faces.push(piece.into_iter().map(&mut number).collect());
                }
            }
            model.parts.push(Part { level, material: group[0].area_type.as_deref().unwrap_or(PLAIN), faces });
        }
        Ok(model)
    }
}
