//! Bad maps are refused with their place.

use navgen::api::{Limits, MapDocument, PathQuery, Shape};
use navgen::{Cancel, ErrorKind, Options, World};
use serde_json::json;

use crate::scenes::{Scene, room};

#[test]
fn a_bad_map_is_refused_at_the_fault() {
    let floor = json!({"rect": {"min": [0, 0], "max": [5, 5]}});
    let named = json!({"id": "a", "circle": {"center": [1, 1], "radius": 1}});
    let cases = [
        (json!({"walkable": []}), "/walkable"),
        (json!({"walkable": [{"polygon": [[0, 0], [1, 1], [2, 2]]}]}), "/walkable"),
        (json!({"walkable": [{}]}), "/walkable/0"),
        (json!({"walkable": [{"polygon": [[0, 0], [1, 1e200], [2, 0]]}]}), "/walkable/0/polygon/1"),
        (json!({"walkable": [floor], "obstacles": [named, named]}), "/obstacles/1/id"),
        (json!({"walkable": [floor], "areas": [floor]}), "/areas/0"),
        (json!({"walkable": [floor], "costs": {"a/b": 0}}), "/costs/a~1b"),
        (json!({"walkable": [floor], "radii": [1, -1]}), "/radii/1"),
        (json!({"walkable": [floor], "links": [{"from": [1, 1], "to": [2, 2], "cost": -1}]}), "/links/0/cost"),
    ];
    for (document, pointer) in cases {
        assert_eq!(World::new(serde_json::from_value(document).unwrap()).unwrap_err().pointer, pointer);
    }
}

#[test]
fn crossings_count_against_the_limit_on_vertices() {
    let bake = |document: &MapDocument, vertices| {
        let mut limits = Limits::default();
        limits.vertices = vertices;
        World::with_options(document.clone(), Options { limits, ..Options::default() }).map_err(|error| error.kind)
    };
    let cross = room(9.0, 9.0, vec![Shape::rect([1.0, 4.0], [8.0, 5.0]), Shape::rect([4.0, 1.0], [5.0, 8.0])]);
    assert!(bake(&cross, 16).is_ok());
    assert_eq!(bake(&cross, 15).err(), Some(ErrorKind::Limit));

    let star = (0..20_000).map(|index| f64::from(index) * 2.4).map(|angle| [angle.cos(), angle.sin()]);
    assert_eq!(bake(&room(9.0, 9.0, vec![Shape::polygon(star)]), 100_000).err(), Some(ErrorKind::Limit));
}

#[test]
fn a_cancelled_search_stops() {
    let (world, cancel) =
        (World::new(room(9.0, 9.0, vec![Shape::rect([4.0, 0.0], [5.0, 7.0])])).unwrap(), Cancel::default());
    cancel.cancel();
    let result = world.cancellable(cancel).path(&PathQuery::new([1.0, 1.0], [8.0, 1.0]));
    assert_eq!(result.unwrap_err().kind, ErrorKind::Cancelled);
}

#[test]
fn a_cancelled_bake_stops() {
    let cancel = Cancel::default();
    cancel.cancel();
    let result = World::with_options(Scene::clutter(1, 9).document(), Options { cancel, ..Options::default() });
    assert_eq!(result.unwrap_err().kind, ErrorKind::Cancelled);
}
