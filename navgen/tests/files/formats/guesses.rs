//! Where navd guesses, it counts what it took for what, and each term that it suggests works when pasted.
//!
//! Every file is a row of squares with random names, so what became of each square can be seen in the map.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use super::geojson::{block, collection};
use super::*;

const WORDS: [&str; 22] = [
    "",
    "wall",
    "Walls",
    "public_building",
    "navmesh",
    "ground",
    "water",
    "Mud pit",
    "lake",
    "school",
    "player",
    "yes",
    "no",
    "none",
    "*",
    "a=b",
    "Trees, tall",
    "`x`",
    "été #2",
    "-1",
    "_x_",
    "1,5",
];
const KEYS: [&str; 11] =
    ["building", "natural", "collides", "walkable", "terrain", "name", "_my-key", "a=b", "a,b", "indoor", "Größe"];
const OPTIONS: [&str; 3] = ["obstacles", "walkable", "areas"];

#[derive(Clone, Debug)]
struct Square {
    class: String,
    layer: String,
    properties: Vec<(&'static str, String)>,
}

fn name() -> impl Strategy<Value = String> {
    let word = || prop::sample::select(&WORDS[..]);
    prop_oneof![
        6 => word().prop_map(str::to_owned),
        2 => (word(), word()).prop_map(|(a, b)| format!("{a} {b}")),
        1 => word().prop_map(|word| format!("{word} {}", "long, ".repeat(50))),
    ]
}

fn squares() -> impl Strategy<Value = Vec<Square>> {
    let properties = prop::collection::vec((prop::sample::select(&KEYS[..]), name()), 0..3);
    let square =
        (name(), name(), properties).prop_map(|(class, layer, properties)| Square { class, layer, properties });
    prop::collection::vec(square, 1..6)
}

fn properties(square: &Square) -> Value {
    square.properties.iter().map(|(key, value)| (*key, value.clone())).collect()
}

/// Square `index` reaches from `[20 * index, 0]` for 10 each way.
fn placed(squares: &[Square]) -> impl Iterator<Item = (f64, &Square)> {
    (0..).step_by(20).map(f64::from).zip(squares)
}

fn geojson(squares: &[Square]) -> String {
    let feature = |(x, square): (f64, &Square)| {
        let mut properties = properties(square);
        properties["type"] = square.class.clone().into();
        block([x, 0., x + 10., 10.], properties)
    };
    collection(&placed(squares).map(feature).collect::<Vec<_>>())
}

fn tiled(layers: Vec<Value>, tiles: Vec<Value>) -> String {
    let tilesets = [json!({"firstgid": 1, "tiles": tiles})];
    json!({"width": 12, "height": 1, "tilewidth": 10, "tileheight": 10, "layers": layers, "tilesets": tilesets})
        .to_string()
}

fn tiled_objects(squares: &[Square]) -> String {
    let layer = |(x, square): (f64, &Square)| {
        let object = json!({"x": x, "width": 10, "height": 10, "type": square.class, "properties": properties(square)});
        json!({"name": square.layer, "objects": [object]})
    };
    tiled(placed(squares).map(layer).collect(), Vec::new())
}

/// A row of 12 cells with `value` in the cell of square `index`.
fn cells(index: usize, value: usize) -> Vec<usize> {
    (0..12).map(|cell| if cell == 2 * index { value } else { 0 }).collect()
}

fn tiled_tiles(squares: &[Square]) -> String {
    let layer =
        |(id, it): (usize, &Square)| json!({"name": it.layer, "width": 12, "height": 1, "data": cells(id, id + 1)});
    let tile = |(id, it): (usize, &Square)| json!({"id": id, "type": it.class, "properties": properties(it)});
    tiled(squares.iter().enumerate().map(layer).collect(), squares.iter().enumerate().map(tile).collect())
}

fn ldtk(squares: &[Square]) -> String {
    let define =
        |(uid, it): (usize, &Square)| json!({"uid": uid, "intGridValues": [{"value": 1, "identifier": it.class}]});
    let layer = |(uid, it): (usize, &Square)| json!({"__identifier": it.layer, "__cWid": 12, "__cHei": 1, "__gridSize": 10, "layerDefUid": uid, "intGridCsv": cells(uid, 1)});
    let definitions: Vec<_> = squares.iter().enumerate().map(define).collect();
    let layers: Vec<_> = squares.iter().enumerate().map(layer).collect();
    json!({"defs": {"layers": definitions}, "levels": [{"pxWid": 120, "pxHei": 10, "layerInstances": layers}]})
        .to_string()
}

fn obj(squares: &[Square]) -> String {
    let face = |(x, Square { class, layer, .. }): (f64, &Square)| {
        format!("usemtl {class}\ng {layer}\nv {x} 0 0\nv {0} 0 0\nv {0} 0 10\nv {x} 0 10\nf -4 -3 -2 -1\n", x + 10.0)
    };
    placed(squares).map(face).collect()
}

/// Reads a file with one option, given as a query string gives it.
fn read(file: &str, option: &str, terms: &str) -> Result<navgen::import::Imported, Error> {
    import(file.as_bytes(), &serde_json::from_value(json!({option: terms})).unwrap(), &Limits::default())
}

/// The squares that are among `shapes`, by their left sides.
fn among(shapes: &[navgen::api::Shape]) -> Vec<i32> {
    let left = |shape: &navgen::api::Shape| {
        let corners =
            shape.rect.iter().flat_map(|rect| [rect.min, rect.max]).chain(shape.polygon.iter().flatten().copied());
        let xs: Vec<_> = corners.map(|corner| corner.x).collect();
        let (left, right) = xs.iter().fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(*x), high.max(*x)));
        (right - left == 10.0).then_some(left as i32)
    };
    shapes.iter().filter_map(left).collect()
}

fn chosen(map: &MapDocument, option: &str) -> Vec<i32> {
    among([&map.obstacles, &map.walkable, &map.areas][OPTIONS.iter().position(|known| *known == option).unwrap()])
}

/// The terms that a message quotes, each with the count that follows it, if any.
fn quoted(message: &str) -> Vec<(&str, Option<usize>)> {
    let pieces: Vec<_> = message.split('`').skip(1).collect();
    let count = |after: &str| after.strip_prefix(" (")?.split_once(')')?.0.parse().ok();
    let terms = pieces.chunks(2).map(|pair| (pair[0], count(pair[1])));
    terms.filter(|(term, _)| !OPTIONS.contains(term) && *term != "obstacles=none").collect()
}

fn check_warnings(file: &str, squares: usize) {
    let Ok(imported) = read(file, "obstacles", "") else { return };
    let (map, mut told) = (&imported.document, 0);
    for warning in &imported.warnings {
        let (option, actual) = match warning.code.as_str() {
            "guessed_obstacles" => ("obstacles", Some(among(&map.obstacles).len())),
            "guessed_walkable" => ("walkable", Some(among(&map.walkable).len())),
            "guessed_areas" => ("areas", Some(among(&map.areas).len())),
            "guessed_markers" => ("obstacles", Some(map.waypoints.len())),
            "left_open" => ("obstacles", None),
            _ => continue,
        };
        let stated: usize = warning.detail.split(' ').nth(1).unwrap().parse().unwrap();
        assert_eq!(stated, actual.unwrap_or(stated), "{warning:?}");
        assert_eq!(
            stated,
            quoted(&warning.detail).iter().map(|(_, count)| count.unwrap()).sum::<usize>(),
            "{warning:?}"
        );
        told += stated;
        for (term, count) in quoted(&warning.detail) {
            let pasted = read(file, option, term).unwrap_or_else(|error| panic!("{option}={term}: {error}"));
            assert!(chosen(&pasted.document, option).len() >= count.unwrap(), "{option}={term} of {warning:?}");
        }
    }
    // Floor that is terrain too is told of twice.
    let both = among(&map.areas).iter().filter(|square| among(&map.walkable).contains(square)).count();
    assert_eq!(told, squares + both, "{:?}", imported.warnings);
}

fn check_refusals(file: &str) {
    for refusal in
        [read(file, "obstacles", ""), read(file, "obstacles", "misspelt")].into_iter().filter_map(Result::err)
    {
        for (term, _) in quoted(&refusal.detail).into_iter().filter(|(term, _)| !["misspelt", "*"].contains(term)) {
            let pasted = read(file, "walkable", term).unwrap_or_else(|error| panic!("walkable={term}: {error}"));
            assert!(!chosen(&pasted.document, "walkable").is_empty(), "{term} of {refusal}");
        }
        if refusal.detail.starts_with("cannot tell") {
            assert!(!read(file, "obstacles", "*").unwrap().document.obstacles.is_empty());
            assert!(read(file, "obstacles", "none").unwrap().document.obstacles.is_empty());
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::with_cases(400) })]

    #[test]
    fn guesses_are_counted_and_suggestions_work(squares in squares()) {
        for write in [geojson, tiled_objects, tiled_tiles, ldtk] {
            check_warnings(&write(&squares), squares.len());
            check_refusals(&write(&squares));
        }
        check_refusals(&obj(&squares));
    }
}
