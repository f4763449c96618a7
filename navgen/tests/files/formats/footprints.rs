//! GeoJSON of buildings, as registers and street maps give it.

use serde_json::{Value, json};

use super::geojson::{block, collection, feature};
use super::*;

/// Squares of 10, side by side with gaps of 10.
fn row(properties: &[Value]) -> Vec<Value> {
    (0..).step_by(20).map(f64::from).zip(properties).map(|(x, own)| block([x, 0., x + 10., 10.], own.clone())).collect()
}

fn blocked(map: &Map, count: u8) -> Vec<bool> {
    (0..count).map(|index| !map.is_free_on([f64::from(index) * 20.0 + 5.0, 5.0], 0)).collect()
}

#[test]
fn a_star_selects_what_nothing_else_claims() {
    let mut features = row(&[json!({"height": 7.5}), json!({"height": null}), json!({})]);
    assert_refused(collection(&features), "", &["`*`", "`height=7.5`"]);
    assert_eq!(blocked(&load(collection(&features), "obstacles=*"), 3), [true; 3]);
    assert_eq!(blocked(&load(collection(&features), "obstacles=height=*"), 3), [true, false, false]);
    load(collection(&features), "walkable=*").assert_area(300.0);
    load(collection(&features), "walkable=*&obstacles=height").assert_area(200.0);
    load(collection(&features), "walkable=height&areas=*").assert_area(100.0);

    features.push(block([0., 0., 100., 100.], json!({"kind": "ground"})));
    load(collection(&features), "obstacles=*").assert_area(9700.0);
}

#[test]
fn one_footprint_named_like_a_building_does_not_open_the_others() {
    let typed = |kinds: &[Option<&str>]| row(&kinds.iter().map(|kind| json!({"type": kind})).collect::<Vec<_>>());
    for named in ["public_building", "Building", "city_gate"] {
        let map = load(collection(&typed(&[Some(named), Some("school"), None, Some("kiosk"), Some("park")])), "");
        assert_eq!(blocked(&map, 5), [true, true, true, true, false], "{named}");
        map.assert_warns("took 4 features as obstacles");
        map.assert_warns("took 1 feature as neither obstacles nor floor: `park` (1)");
    }
    // A game's own classes are no kinds of building, and what a building stands on is none.
    let game = typed(&[Some("building"), Some("market"), Some("camp")]);
    assert_eq!(blocked(&load(collection(&game), ""), 3), [true, false, false]);
    let site = [typed(&[Some("building")]), vec![block([-50., -50., 50., 50.], json!({}))]].concat();
    assert_eq!(blocked(&load(collection(&site), ""), 2), [true, false]);

    let titled = json!({"type": "FeatureCollection", "name": "city_buildings", "features": typed(&[None, None])});
    load(titled.to_string(), "").assert_free_and_blocked(&[[15., 5.]], &[[5., 5.], [25., 5.]]);
}

#[test]
fn a_building_stands_on_the_ground_whatever_its_level() {
    let levels = [json!("2"), json!(3), json!("0;1;2"), json!("1.5"), json!("G"), json!("-1")];
    let mut features = row(&levels.map(|level| json!({"building": "yes", "level": level})));
    features.extend([
        block([120., 0., 130., 10.], json!({"building": "garage", "level": "-1", "location": "underground"})),
        feature("LineString", json!([[0, 20], [9, 20]]), json!({"highway": "steps", "level": "0;1"})),
        feature("LineString", json!([[0, 30], [9, 30]]), json!({"barrier": "wall", "level": "1"})),
    ]);
    let map = load(collection(&features), "");
    assert_eq!(blocked(&map, 7), [true, true, true, true, true, true, false]);
    assert_eq!(map.world.summary().levels, [0]);
    map.assert_warns("stood 5 buildings on the ground");
    map.assert_warns("left out 2 features whose `level`");
    assert_eq!(blocked(&load(collection(&row(&[json!({"level": 4})])), "obstacles=*"), 1), [true]);

    // Where the file draws that floor, the building is on it.
    let decks = [block([0., 0., 20., 20.], json!({"walkable": true, "level": "0;2"})), features[0].clone()];
    let map = load(collection(&decks), "");
    assert!(map.is_free_on([5., 5.], 0) && !map.is_free_on([5., 5.], 2));
}
