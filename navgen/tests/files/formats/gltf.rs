use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::models::*;
use super::*;

pub const COMPRESSED: [&[u8]; 3] = [
    include_bytes!("../models/keep.draco.glb"),
    include_bytes!("../models/keep.quantized.glb"),
    include_bytes!("../models/keep.meshopt.glb"),
];

/// The corners of a floor 2 by 1, as a strip, and then the indices of its two triangles.
fn buffer() -> Vec<u8> {
    let corners: [f32; 12] = [0., 0., 0., 0., 0., 1., 2., 0., 0., 2., 0., 1.];
    corners.iter().flat_map(|number| number.to_le_bytes()).chain([0, 1, 2, 2, 1, 3, 0, 0]).collect()
}

/// A model of that floor, with some members replaced.
fn model(changes: Value) -> Value {
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(buffer()));
    let mut model = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "name": "floor"}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
        "materials": [{"name": "Tiles", "normalTexture": "broken"}],
        "images": [{"uri": "missing.png"}],
        "accessors": [
            {"bufferView": 0, "count": 4, "type": "VEC3", "componentType": 5126},
            {"bufferView": 0, "byteOffset": 48, "count": 6, "type": "SCALAR", "componentType": 5121},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 56}],
        "buffers": [{"byteLength": 56, "uri": uri}],
    });
    model.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    model
}

fn text(changes: Value) -> String {
    format!("{:#}", model(changes))
}

fn glb() -> Vec<u8> {
    let json = format!("{:<1200}", model(json!({"buffers": [{"byteLength": 56}]})).to_string());
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + 56), word(json.len()), *b"JSON"];
    [header.as_flattened(), json.as_bytes(), &word(56), b"BIN\0", &buffer()].concat()
}

#[test]
fn the_buffer_may_be_inside_or_beside() {
    let expected = read(text(json!({})), "");
    assert!(plan_area(&expected.0) == 2.0 && expected.1.contains("as a navmesh"));
    assert_eq!(read(glb(), ""), expected);
    assert_eq!(read([glb(), b"\r\n".into()].concat(), ""), expected);
    let beside = text(json!({"buffers": [{"byteLength": 56, "uri": "data/my%20floor.bin"}]}));
    let litter = [&buffer()[..], b"\nv \n"].concat();
    assert_eq!(read(zipped(&[("a/floor.gltf", beside.as_bytes()), ("a/data/My floor.bin", &litter)]), ""), expected);
    assert_refused(&beside, "", &["`data/my floor.bin`", "zip"]);
}

#[test]
fn references_never_leave_the_upload() {
    for uri in ["/etc/passwd", "../../../../etc/passwd", "file:///etc/passwd", "https://example.invalid/a.bin"] {
        let model = text(json!({"buffers": [{"byteLength": 56, "uri": uri}]}));
        assert_refused(&model, "", &[uri]);
        assert_refused(zipped(&[("floor.gltf", model.as_bytes())]), "", &[uri]);
    }
}

#[test]
fn nodes_place_and_name_their_instances() {
    let half = 0.5_f64.sqrt();
    let nodes = json!([
        {"name": "site", "translation": [5_000_000.125, 3, 0], "children": [1, 2, 3]},
        {"name": "turned", "mesh": 0, "rotation": [0, half, 0, half]},
        {"name": "mirrored", "mesh": 0, "matrix": [-3, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 7, 1]},
        {"name": "figure", "mesh": 0, "skin": 0},
        {"name": "unused", "mesh": 0},
    ]);
    let model = text(json!({"nodes": nodes}));
    let (map, warnings) = read(&model, "");
    assert!(warnings.contains("as a navmesh") && warnings.contains("skeleton"), "{warnings}");
    assert!(map.meshes.len() == 2 && Arc::ptr_eq(&map.meshes[0].vertices, &map.meshes[1].vertices));
    assert_eq!(bounds(named(&map, "mirrored")), [[4_999_994.125, 3.0, 7.0], [5_000_000.125, 3.0, 8.0]]);
    assert!((bounds(named(&map, "turned"))[0][2] + 2.0).abs() < 1e-9);
    for (term, count) in [("site", 2), ("tiles", 2), ("turned", 1)] {
        assert_eq!(read(&model, &format!("walkable={term}")).0.meshes.len(), count);
    }
    assert!(refusal_within(&model, "", |limits| limits.triangles = 3).contains("`triangles`"));
}

#[test]
fn strips_fans_sparse_accessors_and_gpu_instances_are_read() {
    let area = |changes| plan_area(&read(text(changes), "geometry=level").0);
    let primitive = |mode: u8| json!([{"primitives": [{"attributes": {"POSITION": 0}, "mode": mode}]}]);
    assert_eq!(area(json!({"meshes": primitive(5)})), 2.0);
    // As a fan, the second triangle is turned over.
    assert_eq!(area(json!({"meshes": primitive(6)})), 0.0);
    assert_refused(text(json!({"meshes": primitive(1)})), "", &["no triangles"]);

    let instanced = json!([{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}]);
    let map = read(text(json!({"nodes": instanced})), "").0;
    assert_eq!((plan_area(&map), bounds(&map.meshes[3])), (8.0, [[2.0, 0.0, 1.0], [4.0, 0.0, 2.0]]));

    // Vertices 1 and 2 take the values of 1 and 2, and the rest are zero.
    let mut accessors = model(json!({}))["accessors"].take();
    accessors[0] = json!({"count": 4, "type": "VEC3", "componentType": 5126, "sparse": {
        "count": 2,
        "indices": {"bufferView": 0, "byteOffset": 49, "componentType": 5121},
        "values": {"bufferView": 0, "byteOffset": 12},
    }});
    let map = read(text(json!({"accessors": accessors})), "").0;
    assert_eq!(*map.meshes[0].vertices, [[0.0; 3], [0.0, 0.0, 1.0], [2.0, 0.0, 0.0]]);
}

#[test]
fn compression_changes_no_solid() {
    let plain = read(KEEP, "").0;
    for bytes in COMPRESSED {
        let map = read(bytes, "").0;
        assert_eq!(map.meshes.len(), plain.meshes.len());
        for mesh in &plain.meshes {
            let other = named(&map, mesh.id.as_deref().unwrap());
            assert!((volume(other) / volume(mesh) - 1.0).abs() < 5e-3, "{:?}", mesh.id);
            let (ours, theirs) = (bounds(mesh), bounds(other));
            assert!(ours.as_flattened().iter().zip(theirs.as_flattened()).all(|(a, b)| (a - b).abs() < 2e-3));
        }
    }
}

#[test]
fn a_damaged_model_is_refused_with_the_place() {
    let accessors = |index: usize, key: &str, value: u64| {
        let mut accessors = model(json!({}))["accessors"].take();
        accessors[index][key] = value.into();
        json!({"accessors": accessors})
    };
    for (changes, words, pointer) in [
        (accessors(0, "count", 5), "pass the end", "/accessors/0"),
        (accessors(0, "count", 3), "the vertex 3, and there are 3", "/meshes/0/primitives/0"),
        (accessors(0, "count", u64::MAX), "`unpacked_bytes`", "/accessors/0"),
        (accessors(1, "count", u64::MAX), "`triangles`", "/meshes/0/primitives/0"),
        (accessors(1, "bufferView", 7), "item 7", "/bufferViews"),
        (json!({"bufferViews": [{"buffer": 0, "byteLength": 99}]}), "99 bytes", "/bufferViews/0"),
        (json!({"nodes": [{"children": [1]}, {"children": [0]}]}), "its own children", "/nodes/0"),
        (json!({"nodes": [{"mesh": 0, "scale": [1e300, 1, 1]}]}), "`coordinate`", ""),
        (json!({"extensionsRequired": ["KHR_texture_basisu", "X_splats"]}), "needs `X_splats`", "/extensionsRequired"),
        (json!({"asset": {"version": "1.0"}, "nodes": {}}), "glTF 2", "/asset/version"),
    ] {
        assert_eq!(assert_refused(text(changes), "", &[words]).pointer, pointer);
    }
    let doubling: Vec<_> = (1..40).map(|next| json!({"children": [next, next]})).chain([json!({})]).collect();
    assert!(refusal_within(text(json!({"nodes": doubling})), "", |it| it.unpacked_bytes = 1 << 20).contains("unpack"));
    assert_damage_is_noticed(&glb());
    COMPRESSED.into_iter().for_each(assert_damage_is_noticed);
}
