//! 3D levels, their edits and the ends of their paths, as JSON.

use arbitrary::{Result, Unstructured};
use serde_json::{Value, json};

use crate::{number, point, several};

const IDS: [&str; 4] = ["a", "b", "c", "d"];
const BOX_FACES: [[u8; 4]; 6] = [[0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6], [0, 4, 6, 2], [1, 3, 7, 5]];

pub fn map(input: &mut Unstructured) -> Result<Value> {
    let mut meshes = several(input, 8, mesh)?;
    meshes.iter_mut().zip(IDS).for_each(|(mesh, id)| mesh["id"] = json!(id));
    if !input.ratio(1, 8)? {
        meshes.push(slab([0.0, -1.0, 0.0], [16.0, 1.0, 16.0], 0.0));
    }
    let keep = |input: &mut Unstructured| Ok(json!({"position": point(input)?}));
    let bake = json!({
        "max_step": input.choose(&[0.4, 0.5, 0.0, 2.0])?, "max_slope": input.choose(&[45, 0, 80])?,
        "drop_height": input.choose(&[0, 0, 2])?, "jump_distance": input.choose(&[0, 0, 2])?,
        "keep": several(input, 1, keep)?,
    });
    Ok(json!({"meshes": meshes, "bake": bake, "inset": input.choose(&[0.0, 0.0, 0.25])?}))
}

pub fn edit(input: &mut Unstructured) -> Result<Value> {
    let id = *input.choose(&IDS)?;
    let named = |mut item: Value| {
        item["id"] = json!(id);
        item
    };
    Ok(match input.int_in_range(0..=5)? {
        0 | 1 => json!({"put": {"meshes": [named(mesh(input)?)]}}),
        2 => {
            let circle = json!({"circle": {"center": point(input)?, "radius": 1}, "span": [-1, height(input)?]});
            json!({"put": {"obstacles": [named(circle)]}})
        }
        3 => json!({"remove": [id]}),
        4 => json!({"enable": [id]}),
        _ => json!({"disable": [id]}),
    })
}

pub fn ends(input: &mut Unstructured) -> Result<Value> {
    Ok(json!({"from": point(input)?, "to": point(input)?, "from_height": height(input)?, "to_height": height(input)?}))
}

fn height(input: &mut Unstructured) -> Result<f64> {
    Ok(number(input)? * 0.4)
}

fn vertex(input: &mut Unstructured) -> Result<[f64; 3]> {
    Ok([number(input)?, height(input)?, number(input)?])
}

fn mesh(input: &mut Unstructured) -> Result<Value> {
    let mut mesh = match input.int_in_range(0..=3)? {
        0 | 1 => slab(vertex(input)?, vertex(input)?.map(|size| size / 2.0), 0.0),
        2 => slab(vertex(input)?, vertex(input)?.map(|size| size / 2.0), height(input)?),
        _ => {
            let vertices: Vec<_> = (0..6).map(|_| vertex(input)).collect::<Result<_>>()?;
            let triangles = several(input, 6, |input| Ok(input.arbitrary::<[u8; 3]>()?.map(|corner| corner % 6)))?;
            json!({"vertices": vertices, "triangles": triangles})
        }
    };
    mesh["role"] = json!(input.choose(&["level", "level", "level", "obstacle", "navmesh"])?);
    if input.ratio(1, 4)? {
        let ((sin, cos), mirror) = (number(input)?.sin_cos(), input.choose(&[1.0, -1.0, 0.0])?);
        mesh["transform"] = json!([cos * mirror, 0, sin * mirror, 0, 0, 1, 0, 0, -sin, 0, cos, 0, 8, 0, 8, 1]);
    }
    Ok(mesh)
}

/// A box whose far end in x is raised by `rise`.
fn slab(min: [f64; 3], size: [f64; 3], rise: f64) -> Value {
    let corner = |bits: u8| {
        let [x, y, z] = [0, 1, 2].map(|axis| min[axis] + size[axis] * f64::from(bits >> axis & 1));
        [x, y + rise * f64::from(bits & 1), z]
    };
    let triangles: Vec<_> = BOX_FACES.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    json!({"vertices": (0..8).map(corner).collect::<Vec<_>>(), "triangles": triangles})
}
