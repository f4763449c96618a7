//! Any file is refused, or gives a map that can be stored, read back and baked without a panic.
//!
//! What follows `~~~` in the input stands for every file that the map refers to.

#![no_main]

use navgen::World;
use navgen::api::{ImportOptions, MapDocument};
use navgen::import::import_with;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let split = bytes.windows(3).position(|mark| mark == b"~~~");
    let (file, companion) = split.map_or((bytes, None), |at| (&bytes[..at], Some(&bytes[at + 3..])));
    let options = navd_fuzz::options();
    let beside = |_: &str| companion.map(<[u8]>::to_vec);
    let Ok(imported) = import_with(file, &ImportOptions::default(), &options.limits, &beside) else { return };
    let Ok(world) = World::with_options(imported.document, options) else { return };
    let stored = serde_json::to_vec(&world.document()).unwrap();
    assert_eq!(navgen::json::parse::<MapDocument>(&stored).unwrap(), world.document());
});
