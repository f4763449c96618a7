//! The navmesh as Wavefront OBJ: a point `[x, y]` becomes `x height y`, and area types become materials.

use std::collections::BTreeMap;

use navd_api::Navmesh;

use crate::{Result, World};

/// On a map with no heights, levels are drawn this many metres apart.
const STOREY: f64 = 3.0;

pub(super) fn write(navmesh: &Navmesh, world: &World) -> Result<Vec<u8>> {
    let mut polygons: Vec<_> = navmesh.polygons.iter().collect();
    polygons.sort_by_key(|polygon| (polygon.level, &polygon.area_type));
    let mut numbers = BTreeMap::new();
    let (mut vertices, mut faces) = (format!("# navd navmesh, radius {}\n", navmesh.radius), String::new());
    for group in polygons.chunk_by(|a, b| (a.level, &a.area_type) == (b.level, &b.area_type)) {
        let level = group[0].level;
        let storey = f64::from(level) * STOREY * world.units_per_meter();
        let material = group[0].area_type.as_deref().unwrap_or("default");
        faces += &format!("g level_{level}\nusemtl {}\n", material.replace(|c: char| !c.is_alphanumeric(), "_"));
        for polygon in group {
            crate::budget::check()?;
            faces += "f";
            // Counter-clockwise in (x, z) would face down.
            for &vertex in polygon.vertices.iter().rev() {
                let next = numbers.len() + 1;
                let number = *numbers.entry((level, vertex)).or_insert(next);
                if number == next {
                    let at = world.to_plane(navmesh.vertices[vertex], "")?;
                    let height = navmesh.heights.get(vertex).unwrap_or(&storey);
                    vertices += &format!("v {} {height} {}\n", at.x, at.y);
                }
                faces += &format!(" {number}");
            }
            faces += "\n";
        }
    }
    Ok((vertices + &faces).into_bytes())
}
