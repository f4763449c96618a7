//! Baking, editing and searching never panic, and an edited world answers as a fresh bake of its document does.

#![no_main]

use arbitrary::{Result, Unstructured};
use navd_fuzz::{maps, options, several};
use navgen::World;
use navgen::api::{Algorithm, GraphKind, PathQuery, PathStatus};
use serde_json::from_value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});

fn run(input: &mut Unstructured) -> Result<()> {
    let Ok(mut world) = World::with_options(from_value(maps::map(input)?).unwrap(), options()) else { return Ok(()) };
    for edit in several(input, 4, maps::edit)? {
        world = world.edit(&from_value(edit).unwrap()).unwrap_or(world);
    }
    let fresh = World::with_options(world.document(), options()).expect("an edited map is a valid map");
    for query in several(input, 4, maps::path_query)? {
        let query: PathQuery = from_value(query).unwrap();
        let Ok(path) = world.path(&query) else { continue };
        assert_eq!(path, fresh.path(&query).unwrap(), "{query:?}");
        assert!(path.cost.is_finite() && path.levels.len() == path.points.len(), "{path:?}");
        assert_eq!(path.points.is_empty(), path.status == PathStatus::None);

        if path.status == PathStatus::Complete && path.optimal && query.graph == GraphKind::Navmesh {
            let classic = world.path(&PathQuery { algorithm: Algorithm::Astar, ..query.clone() }).unwrap();
            assert!(
                classic.status == path.status && path.cost <= classic.cost + 1e-4,
                "{query:?} {path:?} {classic:?}"
            );
        }
    }
    Ok(())
}
