//! Public files, found through `NAVD_CORPUS`.

use std::path::PathBuf;

use navgen::import::import_with;

use super::*;

#[test]
fn public_files_have_their_known_areas() {
    let Some(corpus) = std::env::var_os("NAVD_CORPUS").map(PathBuf::from) else {
        return writeln!(std::io::stderr(), "skipped the public files: NAVD_CORPUS is not set").unwrap();
    };
    let read = |path: PathBuf| {
        let beside = |name: &str| std::fs::read(path.with_file_name(name)).ok();
        let imported = import_with(&std::fs::read(&path).unwrap(), &options(""), &Limits::default(), &beside).unwrap();
        World::new(imported.document).unwrap().summary().stats
    };
    for (name, area) in [
        ("tiled/navmesh/map.json", 427_500.0),
        ("tiled/navmesh/map.tmx", 427_500.0),
        ("ldtk/Typical_TopDown_example.ldtk", 169_216.0),
        ("ros/depot.yaml", 448.7025),
        ("ros/tb3_sandbox.yaml", 19.7575),
        ("obj/unity-wenish/SampleScene Exported NavMesh.obj", 64.2917),
    ] {
        let found = read(corpus.join("files").join(name)).area;
        assert!((found / area - 1.0).abs() < 1e-4, "{name}: {found}");
    }
    for name in ["arena", "den520d", "ht_mansion_n"] {
        let [grid, polygons] = ["map", "json"].map(|kind| read(corpus.join(format!("maps/{name}.{kind}"))));
        assert_eq!((grid.area, grid.islands), (polygons.area, polygons.islands), "{name}");
    }
}
