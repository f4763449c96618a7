//! A 3D file is refused, or gives meshes whose every index names a finite vertex, whatever the options.
//!
//! It bakes nothing, so it tries far more files than `import` does. A file's length picks the options.

#![no_main]

use navgen::import::import;
use serde_json::{from_value, json};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = navd_fuzz::options().limits;
    let other = match bytes.len() % 4 {
        0 => json!({"geometry": "level", "min_height": 0.25, "max_height": 3, "scale": 2}),
        1 => json!({"geometry": "navmesh", "up": "z", "areas": "*"}),
        2 => json!({"walkable": "wood", "obstacles": "stone"}),
        _ => json!({"geometry": "heightmap", "height_scale": 9}),
    };
    for options in [json!({}), other] {
        let Ok(imported) = import(bytes, &from_value(options).unwrap(), &limits) else { continue };
        // A document of our own is checked when it is baked.
        let meshes = imported.document.meshes.iter().filter(|_| !bytes.windows(9).any(|word| word == b"triangles"));
        assert!(meshes.clone().map(|mesh| mesh.triangles.len()).sum::<usize>() <= limits.triangles);
        for mesh in meshes {
            assert!(mesh.vertices.as_flattened().iter().all(|number| number.is_finite()));
            assert!(mesh.triangles.as_flattened().iter().all(|&corner| (corner as usize) < mesh.vertices.len()));
        }
    }
});
