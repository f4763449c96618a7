//! Meshes together with the rest of a map.

use navgen::api::{MeshRole, PathQuery, PathStatus, TriangleMesh};
use navgen::{Options, World};
use serde_json::json;

use crate::solids::*;

fn in_role(role: MeshRole, mesh: TriangleMesh) -> TriangleMesh {
    TriangleMesh { role, ..mesh }
}

/// A slab, and a deck over its middle.
fn decked() -> [TriangleMesh; 2] {
    [slab(), block([8.0, 0.0, 12.0, 10.0], 2.8, 3.0)]
}

#[test]
fn an_obstacle_is_never_stood_on_however_low() {
    for height in [0.1, 5.0] {
        let world = bake(&[slab(), in_role(MeshRole::Obstacle, block([8.0, 0.0, 12.0, 10.0], 0.0, height))]);
        assert!(!is_crossed(&world, 0.0));
        assert_near(area(&world), 160.0, 0.01);
    }
}

#[test]
fn a_navmesh_is_floor_at_any_slope_and_head_room() {
    let steep = strip(&[[0.0, 0.0], [10.0, 0.0], [11.0, 4.0], [20.0, 4.0]]);
    let low = reversed(&strip(&[[0.0, 1.0], [5.0, 1.0]]));
    let world = bake(&[steep, low].map(|mesh| in_role(MeshRole::Navmesh, mesh)));
    assert!(is_crossed(&world, 4.0));
    assert_near(area(&world), 250.0, 1e-3);
}

#[test]
fn a_radius_counts_from_the_inset_and_obstacles_keep_it_too() {
    let floor = in_role(MeshRole::Navmesh, strip(&[[0.0, 0.0], [20.0, 0.0]]));
    let world = bake_with(std::slice::from_ref(&floor), json!({"inset": 0.5}));
    for (radius, expected) in [(0.3, 0.0), (0.5, 0.0), (0.7, 0.2)] {
        let path = world.path(&query([2.0, 0.0, 0.0], [18.0, 0.0, 0.0], radius)).unwrap();
        assert_near(path.points[0].y, expected, 1e-4);
    }
    let crates = [floor.clone(), in_role(MeshRole::Obstacle, block([9.0, -1.0, 11.0, 11.0], 0.0, 1.0))];
    assert_near(area(&bake_with(&crates, json!({"inset": 0.5}))), 170.0, 0.01);
    let wall = json!({"inset": 0.5, "obstacles": [{"rect": {"min": [9, -1], "max": [11, 11]}}]});
    assert_near(area(&bake_with(&[floor], wall)), 170.0, 0.01);
}

#[test]
fn a_type_covers_its_own_floor_and_no_other() {
    let mud = TriangleMesh { area_type: Some("mud".into()), ..strip(&[[8.0, 0.0], [12.0, 0.0]]) };
    let [slab, deck] = decked();
    let world = bake_with(&[mud, slab, deck], json!({"costs": {"mud": 3}}));
    assert_near(way(&world, [2.0, 0.0, 5.0], [18.0, 0.0, 5.0]).cost, 24.0, 1e-3);
    assert_near(way(&world, [9.0, 3.0, 5.0], [11.0, 3.0, 5.0]).cost, 2.0, 1e-9);
    let dry = PathQuery { avoid: vec!["mud".into()], ..query([2.0, 0.0, 5.0], [18.0, 0.0, 5.0], 0.0) };
    assert_eq!(world.path(&dry).unwrap().points, []);
}

#[test]
fn a_door_with_a_span_shuts_the_floor_at_its_height() {
    let door = json!({"obstacles": [{"id": "door", "rect": {"min": [9.9, -1], "max": [10.1, 11]}, "span": [-0.5, 1]}]});
    let world = bake_with(&decked(), door);
    assert!(!is_crossed(&world, 0.0) && is_joined(&world, [9.0, 3.0, 5.0], [11.0, 3.0, 5.0]));
    assert!(is_crossed(&edited(&world, json!({"disable": ["door"]})), 0.0));
}

#[test]
fn drawn_floors_are_baked_with_the_meshes() {
    let drawn = json!({"walkable": [{"rect": {"min": [0, 0], "max": [10, 10]}}]});
    let flat = World::new(serde_json::from_value(drawn.clone()).unwrap()).unwrap();
    let meshes =
        [block([10.0, 0.0, 20.0, 10.0], -1.0, 0.2).named("yard"), block([4.0, 0.0, 5.0, 2.0], 0.0, 1.0).named("crate")];
    let world = edited(&flat, json!({"put": {"meshes": meshes}}));
    assert!(is_crossed(&world, 0.2) && way(&world, [2.0, 0.0, 1.0], [8.0, 0.0, 1.0]).length > 6.5);
    let flat_again = edited(&world, json!({"remove": ["yard", "crate"]}));
    assert!(!flat_again.has_heights() && area(&flat_again) == 100.0);

    let upstairs = json!({"walkable": [{"rect": {"min": [0, 0], "max": [10, 10]}, "level": 1}]});
    let edit = serde_json::from_value(json!({"put": upstairs})).unwrap();
    assert_eq!(world.edit(&edit).unwrap_err().pointer, "/put/walkable/0/level");
    assert_eq!(World::new(document(&meshes, upstairs)).unwrap_err().pointer, "/walkable/0/level");
}

#[test]
fn a_point_or_a_shape_with_no_height_takes_the_lowest_floor() {
    let cellar = block([0.0, 0.0, 4.0, 4.0], -5.0, -4.0);
    let [slab, deck] = decked();
    let world = bake(&[cellar, slab, deck]);
    let heights = |from, to| world.path(&PathQuery::new(from, to)).unwrap().heights;
    assert_eq!((heights([1.0, 1.0], [2.0, 2.0]), heights([10.0, 5.0], [18.0, 5.0])), (vec![-4.0; 2], vec![0.0; 2]));
    let walled = edited(&world, json!({"put": {"obstacles": [{"rect": {"min": [9.9, -1], "max": [10.1, 11]}}]}}));
    let lowered = edited(&walled, json!({"put": {"meshes": [block([0.0, 0.0, 4.0, 4.0], -9.0, -8.0)]}}));
    for world in [walled, lowered] {
        assert!(!is_crossed(&world, 0.0) && is_joined(&world, [9.0, 3.0, 5.0], [11.0, 3.0, 5.0]));
    }
}

#[test]
fn a_point_just_inside_a_wall_is_snapped_to_the_floor_at_its_height() {
    let world = bake(&[slab(), block([7.0, 2.0, 13.0, 8.0], 0.0, 5.0)]);
    let path = way(&world, [2.0, 0.0, 5.0], [7.1, 0.5, 5.0]);
    assert_eq!((path.status, &path.heights[..]), (PathStatus::Complete, &[0.0; 2][..]));
    assert_near(path.length, 4.6, 1e-3);
}

#[test]
fn keep_drops_what_cannot_be_reached() {
    let keep = |keep, more: serde_json::Value| bake_with(&decked(), json!({"bake": {"keep": keep}, "links": more}));
    assert_near(area(&keep(json!([{"position": [10, 5]}]), json!([]))), 200.0, 1e-3);
    let on_deck = json!([{"position": [10, 5], "height": 3}]);
    let world = keep(on_deck.clone(), json!([]));
    assert_near(area(&world), 40.0, 1e-3);
    assert_eq!(world.levels(), [0]);
    let slide =
        json!({"id": "slide", "from": [10, 5], "from_height": 3, "to": [2, 5], "to_height": 0, "one_way": true});
    assert_near(area(&edited(&world, json!({"put": {"links": [slide]}}))), 240.0, 1e-3);
    assert_eq!(warnings(&keep(json!([{"position": [50, 5]}]), json!([]))), ["keep_adrift"]);
}

#[test]
fn a_roadmap_lacks_the_floor_that_keep_drops_behind_a_disabled_link() {
    let mut meshes = vec![block([0.0, 0.0, 40.0, 40.0], -1.0, 0.0), block([-20.0, 0.0, -5.0, 40.0], -1.0, 0.0)];
    let crates = (0..256).map(|it| [it % 16, it / 16].map(|at| 1.5 + 2.3 * f64::from(at) + 0.1 * f64::from(it % 7)));
    meshes.extend(crates.map(|[x, z]| block([x, z, x + 0.6, z + 0.6], 0.0, 1.0)));
    let lift = json!({"id": "lift", "from": [0.5, 0.5], "from_height": 0, "to": [-10, 5], "to_height": 0});
    let world = bake_with(&meshes, json!({"bake": {"keep": [{"position": [0.5, 0.5]}]}, "links": [lift]}));
    world.build_roadmaps().unwrap();
    let (cut, across) = (edited(&world, json!({"disable": ["lift"]})), query([0.5, 0.0, 0.7], [39.5, 0.0, 39.0], 0.0));
    let searched = cut.path(&across).unwrap().length;
    cut.build_roadmaps().unwrap();
    assert_near(cut.path(&across).unwrap().length, searched, 1e-4);
    assert!(!cut.shares_roadmaps_with(&world) && cut.searches().iter().any(|it| it == ("roadmap", 1)));
}

#[test]
fn the_triangles_of_all_meshes_count_against_the_limit() {
    let mut options = Options::default();
    options.limits.triangles = 20;
    let error = World::with_options(document(&decked(), json!({})), options.clone()).unwrap_err();
    assert_eq!(error.pointer, "/meshes/1");
    let world = World::with_options(document(&[slab()], json!({})), options).unwrap();
    assert!(world.edit(&serde_json::from_value(json!({"put": {"meshes": [slab()]}})).unwrap()).is_err());
}
