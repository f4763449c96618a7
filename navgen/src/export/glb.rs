//! The navmesh as binary glTF: one node, with a primitive for each area type and a material that is named after it.

use std::collections::BTreeMap;
use std::io::{self, Write};

use glam::{DVec3, Vec3};
use serde_json::{Value, json};

use super::colors;
use super::model::{Model, PLAIN};

const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTICES: u32 = 34962;
const INDICES: u32 = 34963;
/// Single precision keeps half a millimetre this far out. A model beyond is placed by its node.
const NEAR: f64 = 4096.0;

pub(super) fn write(model: &Model, radius: f64, out: &mut impl Write) -> io::Result<()> {
    let mut triangles = BTreeMap::<&str, Vec<[u32; 3]>>::new();
    for part in &model.parts {
        let fans = part.faces.iter().flat_map(|face| face.windows(2).skip(1).map(|it| [face[0], it[0], it[1]]));
        triangles.entry(part.material).or_default().extend(fans);
    }
    let origin = model.vertices.first().map_or(DVec3::ZERO, |first| (first / NEAR).trunc() * NEAR);
    let vertices: Vec<Vec3> = model.vertices.iter().map(|vertex| (vertex - origin).as_vec3()).collect();

    let mut text = serde_json::to_vec(&describe(&vertices, &triangles, origin, radius))?;
    text.resize(text.len().next_multiple_of(4), b' ');
    let data = 12 * (vertices.len() + triangles.values().map(Vec::len).sum::<usize>());
    let word = |number: usize| u32::try_from(number).map(u32::to_le_bytes).map_err(io::Error::other);
    let length = 20 + text.len() + if data > 0 { 8 + data } else { 0 };
    out.write_all([*b"glTF", word(2)?, word(length)?, word(text.len())?, *b"JSON"].as_flattened())?;
    out.write_all(&text)?;
    if data > 0 {
        out.write_all([word(data)?, *b"BIN\0"].as_flattened())?;
    }
    let vertices = vertices.iter().map(|vertex| vertex.to_array().map(f32::to_bits));
    let mut triples = vertices.chain(triangles.into_values().flatten());
    triples.try_for_each(|triple| out.write_all(triple.map(u32::to_le_bytes).as_flattened()))
}

fn describe(vertices: &[Vec3], triangles: &BTreeMap<&str, Vec<[u32; 3]>>, origin: DVec3, radius: f64) -> Value {
    let mut root = json!({
        "asset": {"version": "2.0", "generator": "navd"},
        "scene": 0,
        "scenes": [{"nodes": [0]}],
        "nodes": [{"name": "navmesh", "translation": origin, "extras": {"radius": radius}}],
    });
    // glTF allows no empty list.
    let [Some(min), Some(max)] = [Vec3::min, Vec3::max].map(|pick| vertices.iter().copied().reduce(pick)) else {
        return root;
    };
    let mut accessors = vec![
        json!({"bufferView": 0, "count": vertices.len(), "type": "VEC3", "componentType": FLOAT, "min": min, "max": max}),
    ];
    let (mut primitives, mut materials, mut offset) = (Vec::new(), Vec::new(), 0);
    for (index, (&name, triangles)) in triangles.iter().enumerate() {
        let count = 3 * triangles.len();
        accessors.push(
            json!({"bufferView": 1, "byteOffset": offset, "count": count, "type": "SCALAR", "componentType": UNSIGNED_INT}),
        );
        primitives.push(json!({"attributes": {"POSITION": 0}, "indices": index + 1, "material": index}));
        let color = if name == PLAIN { colors::GRAPH } else { colors::terrain(Some(name)) };
        let look = json!({"baseColorFactor": linear(color), "metallicFactor": 0});
        materials.push(json!({"name": name, "pbrMetallicRoughness": look, "alphaMode": "BLEND", "doubleSided": true}));
        offset += 4 * count;
    }
    let start = 12 * vertices.len();
    root["nodes"][0]["mesh"] = 0.into();
    root["meshes"] = json!([{"name": "navmesh", "primitives": primitives}]);
    (root["accessors"], root["materials"]) = (accessors.into(), materials.into());
    root["bufferViews"] = json!([
        {"buffer": 0, "byteLength": start, "target": VERTICES},
        {"buffer": 0, "byteOffset": start, "byteLength": offset, "target": INDICES},
    ]);
    root["buffers"] = json!([{"byteLength": start + offset}]);
    root
}

/// A colour such as `#4a86b8` as glTF takes it, clear enough to show the level beneath.
fn linear(color: &str) -> [f64; 4] {
    let [_, red, green, blue] = u32::from_str_radix(&color[1..], 16).unwrap_or(0).to_be_bytes();
    let channel = |value: u8| libm::pow(f64::from(value) / 255.0, 2.2);
    [channel(red), channel(green), channel(blue), 0.7]
}
