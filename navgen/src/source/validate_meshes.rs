//! Checks on a user's meshes and on the settings of their bake. Pointers are relative to the thing checked.

use glam::{DMat4, DVec3, DVec4};
use navd_api::{BakeSettings, Limits, MeshRole, Shape, TriangleMesh};

use super::validate::{amount, height, heights, point, properties};
use crate::{Error, Result};

/// Refuses a map that has this many triangles in all its meshes, if they are past the limit.
pub(super) fn triangle_count(count: usize, limits: &Limits) -> Result<()> {
    if count > limits.triangles {
        return Err(Error::limit("", format_args!("{count} triangles"), "triangles", limits.triangles));
    }
    Ok(())
}

/// In a valid mesh every index names a vertex, and every vertex is within the limits before and after the transform.
pub(super) fn mesh(mesh: &TriangleMesh, limits: &Limits) -> Result<()> {
    properties(mesh.properties.as_ref())?;
    triangle_count(mesh.triangles.len(), limits).map_err(|error| error.under("/triangles"))?;
    if mesh.role == MeshRole::Obstacle && mesh.area_type.is_some() {
        return Err(Error::invalid("/type", "an obstacle has no floor to take a `type`"));
    }
    let transform = mesh.transform.as_ref().map(|numbers| transform(numbers, limits)).transpose()?;
    for (index, vertex) in mesh.vertices.iter().enumerate() {
        let placed = transform.map_or(*vertex, |matrix| matrix.transform_point3(DVec3::from(*vertex)).into());
        let checked = heights(vertex, limits).and_then(|()| heights(&placed, limits));
        checked.map_err(|error| error.under(format_args!("/vertices/{index}")))?;
    }
    let count = mesh.vertices.len();
    match mesh.triangles.as_flattened().iter().enumerate().find(|&(_, &corner)| corner as usize >= count) {
        Some((at, corner)) => {
            let detail = format!("there is no vertex {corner}: the mesh has {count}, counted from 0");
            Err(Error::invalid(format!("/triangles/{}/{}", at / 3, at % 3), detail))
        }
        None => Ok(()),
    }
}

/// The `walkable` shapes of a map with meshes, where floors are told apart by their heights alone.
pub(super) fn floors_among<'a>(floors: impl IntoIterator<Item = &'a Shape>) -> Result<()> {
    let is_vague = |floor: &Shape| floor.level != 0 && floor.height.is_none() && floor.heights.is_empty();
    floors.into_iter().position(is_vague).map_or(Ok(()), |index| {
        let detail = "navd numbers the levels of a map with `meshes`, so give this floor a `height`";
        Err(Error::invalid(format!("/walkable/{index}/level"), detail))
    })
}

fn transform(numbers: &[f64; 16], limits: &Limits) -> Result<DMat4> {
    heights(numbers, limits).map_err(|error| error.under("/transform"))?;
    let matrix = DMat4::from_cols_array(numbers);
    // Engines leave rounding errors in the last row.
    if !matrix.row(3).abs_diff_eq(DVec4::W, 1e-5) {
        let detail = "a `transform` is affine and given by columns, so it reads [.., .., .., 0, .., .., .., 0, .., .., \
                      .., 0, x, y, z, 1]";
        return Err(Error::invalid("/transform", detail));
    }
    Ok(matrix)
}

pub(super) fn bake(bake: &BakeSettings, limits: &Limits) -> Result<()> {
    let lengths = [
        (bake.agent_height, "/agent_height"),
        (bake.max_step, "/max_step"),
        (bake.drop_height, "/drop_height"),
        (bake.jump_distance, "/jump_distance"),
    ];
    lengths.into_iter().try_for_each(|(length, pointer)| amount(length.unwrap_or(0.0), pointer, limits))?;
    if bake.agent_height == Some(0.0) {
        return Err(Error::invalid("/agent_height", "`agent_height` must be above 0"));
    }
    if let Some(slope) = bake.max_slope.filter(|slope| !(0.0..90.0).contains(slope)) {
        return Err(Error::invalid(
            "/max_slope",
            format!("`max_slope` is in degrees, from 0 to below 90, not {slope}"),
        ));
    }
    bake.keep.iter().enumerate().try_for_each(|(index, keep)| {
        let checked = point(keep.position, "/position", limits).and_then(|()| height(keep.height, "/height", limits));
        checked.map_err(|error| error.under(format_args!("/keep/{index}")))
    })
}
