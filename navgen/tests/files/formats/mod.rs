//! Each format is imported, baked and then probed, so that what is checked is where an agent can stand.

mod corpus;
mod footprints;
mod geojson;
mod gltf;
mod guesses;
mod joins;
mod ldtk;
mod levels;
mod links;
mod models;
mod navmeshes;
mod obj;
mod rasters;
mod stairs;
mod tiled;
mod tiled_games;
mod tiled_projects;
mod zips;

use std::io::{Cursor, Write};

use navgen::api::{ImportOptions, Limits, MapDocument, PathQuery, PathStatus};
use navgen::import::import;
use navgen::{Error, World};

struct Map {
    document: MapDocument,
    warnings: String,
    world: World,
}

impl Map {
    #[track_caller]
    fn assert_area(&self, expected: f64) {
        let area = self.world.summary().stats.area;
        assert!((area - expected).abs() <= expected * 1e-4, "the area is {area}, not {expected}");
    }

    #[track_caller]
    fn assert_warns(&self, words: &str) {
        assert!(self.warnings.contains(words), "no `{words}` in: {}", self.warnings);
    }

    /// Checks that along a part of each join, the floor of one level ends from one side and the other's from the other.
    #[track_caller]
    fn assert_joins_hold(&self) {
        assert!(self.world.summary().warnings.iter().all(|warning| warning.code != "join_adrift"));
        let apart = World::new(MapDocument { joins: Vec::new(), ..self.document.clone() }).unwrap();
        let is_free = |at, level| is_free_in(&apart, at, level);
        for join in &self.document.joins {
            let holds = |ends: &[navgen::api::Point], side: f64| {
                let (a, b) = (ends[0], ends[1]);
                let beside = |by: f64| [(a.x + b.x) / 2.0 + (a.y - b.y) * by, (a.y + b.y) / 2.0 + (b.x - a.x) * by];
                let (here, there) = (beside(side), beside(-side));
                let floors =
                    [join.from_level, join.to_level].map(|level| [is_free(here, level), is_free(there, level)]);
                floors == [[true, false], [false, true]]
            };
            assert!(join.points.windows(2).any(|ends| holds(ends, 0.005) || holds(ends, -0.005)), "{join:?}");
        }
    }

    fn is_free_on(&self, at: [f64; 2], level: i32) -> bool {
        is_free_in(&self.world, at, level)
    }

    #[track_caller]
    fn assert_free_and_blocked(&self, free: &[[f64; 2]], blocked: &[[f64; 2]]) {
        for at in free {
            assert!(self.is_free_on(*at, 0), "{at:?} is blocked");
        }
        for at in blocked {
            assert!(!self.is_free_on(*at, 0), "{at:?} is free");
        }
    }
}

fn is_free_in(world: &World, at: [f64; 2], level: i32) -> bool {
    let query = PathQuery { from_level: level, to_level: level, snap: Some(0.0), ..PathQuery::new(at, at) };
    world.path(&query).unwrap().status == PathStatus::Complete
}

/// Options written as a query string, with nothing escaped.
fn options(query: &str) -> ImportOptions {
    let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
    let value = |key: &str, text: &str| match serde_json::from_str(text) {
        Ok(value) if !["walkable", "obstacles", "areas", "radii"].contains(&key) => value,
        _ => serde_json::Value::from(text),
    };
    serde_json::from_value(pairs.map(|(key, text)| (key, value(key, text))).collect()).unwrap()
}

#[track_caller]
fn load(bytes: impl AsRef<[u8]>, query: &str) -> Map {
    let imported = import(bytes.as_ref(), &options(query), &Limits::default()).unwrap();
    let warnings = imported.warnings.iter().map(|warning| format!("{}: {}\n", warning.code, warning.detail)).collect();
    Map { world: World::new(imported.document.clone()).unwrap(), document: imported.document, warnings }
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, query: &str, mentions: &[&str]) -> Error {
    let error = import(bytes.as_ref(), &options(query), &Limits::default()).map(drop).unwrap_err();
    for mention in mentions {
        assert!(error.detail.contains(mention), "no `{mention}` in: {error}");
    }
    error
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Checks that `text` gives one map, however it was saved.
#[track_caller]
fn assert_saving_changes_nothing(text: &str) {
    let expected = load(text, "").document;
    let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(text.as_bytes()).unwrap();
    let variants: [Vec<u8>; 7] = [
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.replace('\n', "\r").into(),
        format!("\n\n{} \n\n", text.replace('\n', " \n")).into(),
        gzip.finish().unwrap(),
        zipped(&[("__MACOSX/._carte", b"\0\x05"), ("été/.DS_Store", b"\0\0\0\x01"), ("été/carte", text.as_bytes())]),
    ];
    for (index, bytes) in variants.iter().enumerate() {
        assert_eq!(load(bytes, "").document, expected, "variant {index}");
    }
}

#[test]
fn our_own_document_is_kept_and_can_be_scaled() {
    let text = r#"{"walkable": [{"rect": {"min": [0, 0], "max": [10, 10]}}], "radii": [0.5],
        "obstacles": [{"line": {"points": [[2, 2], [6, 2]], "width": 1}}],
        "links": [{"from": [1, 1], "to": [9, 9], "cost": 3, "duration": 1}]}"#;
    assert_saving_changes_nothing(text);
    let map = load(text, "scale=2&radii=1,3");
    map.assert_area(384.0);
    let link = &map.document.links[0];
    assert_eq!((link.to, link.cost, link.duration), ([18.0, 18.0].into(), Some(6.0), Some(1.0)));
    assert_eq!(map.document.radii, [1.0, 3.0]);
    assert_refused(text, "scale=0", &["`scale`", "above 0"]);
    assert_refused(text, "obstacles=walls", &["no layers"]);
}

#[test]
fn a_file_that_is_no_map_is_named() {
    assert_refused("level.tmx", "", &["--data-binary"]);
    assert_refused("GIF89a", "", &["PNG"]);
    assert_refused("<tileset name='a'/>", "", &["tileset"]);
    assert_refused(r#"{"walkabel": []}"#, "", &["did you mean `walkable`?"]);
    assert_refused("", "", &["empty"]);
    assert_refused("```json\n{}\n```", "", &["code fence"]);
}
