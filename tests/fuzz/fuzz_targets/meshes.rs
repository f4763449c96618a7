//! Any triangles bake without a panic, and an edited level answers as a fresh bake of its document does.

#![no_main]

use arbitrary::{Result, Unstructured};
use navd_fuzz::{levels, options, several};
use navgen::World;
use navgen::api::{ExportFormat, ExportOptions, PathQuery, RaycastQuery};
use serde_json::from_value;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = run(&mut Unstructured::new(bytes));
});

fn run(input: &mut Unstructured) -> Result<()> {
    let Ok(mut world) = World::with_options(from_value(levels::map(input)?).unwrap(), options()) else { return Ok(()) };
    for edit in several(input, 3, levels::edit)? {
        world = world.edit(&from_value(edit).unwrap()).unwrap_or(world);
    }
    let fresh = World::with_options(world.document(), options()).expect("an edited map is a valid map");
    assert_eq!(world.summary(), fresh.summary());
    for mut ends in several(input, 3, levels::ends)? {
        let query =
            PathQuery { radius: *input.choose(&[0.0, 0.4])?, follow_ground: true, ..from_value(ends.clone()).unwrap() };
        let path = world.path(&query).unwrap();
        assert_eq!(path, fresh.path(&query).unwrap(), "{query:?}");
        assert!(path.length.is_finite() && path.heights.iter().all(|height| height.is_finite()), "{path:?}");

        ends["mode"] = "sight".into();
        let ray: RaycastQuery = from_value(ends).unwrap();
        assert_eq!(world.raycast(&ray).unwrap(), fresh.raycast(&ray).unwrap(), "{ray:?}");
    }
    navgen::export::export(&world, &ExportOptions { format: ExportFormat::Glb, ..ExportOptions::default() }).unwrap();
    Ok(())
}
