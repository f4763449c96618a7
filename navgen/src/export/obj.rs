//! The navmesh as Wavefront OBJ: levels become groups, and area types materials.

use std::io::{self, Write};

use super::model::{Model, Part};

pub(super) fn write(model: &Model, radius: f64, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "# navd navmesh, radius {radius}")?;
    model.vertices.iter().try_for_each(|at| writeln!(out, "v {} {} {}", at.x, at.y, at.z))?;
    for Part { level, material, faces } in &model.parts {
        writeln!(out, "g level_{level}\nusemtl {}", material.replace(|c: char| !c.is_alphanumeric(), "_"))?;
        for face in faces {
            write!(out, "f")?;
            face.iter().try_for_each(|corner| write!(out, " {}", corner + 1))?;
            writeln!(out)?;
        }
    }
    Ok(())
}
