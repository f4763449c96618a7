//! Edits of joined levels, and what stands on a join.

use navgen::World;
use navgen::api::{MapEdit, MapItems, PathQuery, Shape};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::cuts::{Cut, seeds};
use crate::invariants::mesh;
use crate::scenes::{assert_close, length, shape, world};

#[test]
fn any_run_of_edits_gives_the_mesh_and_the_paths_of_a_fresh_bake() {
    for seed in seeds(20) {
        let mut cut = Cut::new(seed);
        let mut document = cut.joined.document();
        document.joins.iter_mut().enumerate().for_each(|(index, join)| join.id = Some(format!("j{index}")));
        let mut world = World::new(document).unwrap();
        world.build_index(usize::MAX).unwrap();
        for step in 0..8 {
            let document = world.document();
            let (joins, doors) = (document.joins.iter().map(|it| &it.id), document.obstacles.iter().map(|it| &it.id));
            let ids: Vec<String> =
                if step % 2 == 0 { joins.flatten().cloned().collect() } else { doors.flatten().cloned().collect() };
            let known: Vec<String> = ids.choose(&mut cut.scene.rng).into_iter().cloned().collect();
            let new =
                Shape { level: *world.levels().choose(&mut cut.scene.rng).unwrap(), ..shape(&cut.scene.obstacle()) };
            let put = |put| MapEdit { put, ..MapEdit::default() };
            let edit = match cut.scene.rng.random_range(0..8) {
                0 => MapEdit { remove: known, ..MapEdit::default() },
                1..=3 => MapEdit { disable: known, ..MapEdit::default() },
                4 => MapEdit { enable: ids, ..MapEdit::default() },
                5 => put(MapItems { walkable: vec![new], ..MapItems::default() }),
                6 => put(MapItems { obstacles: vec![new.named(format!("n{step}"))], ..MapItems::default() }),
                _ => put(MapItems { obstacles: vec![new], ..MapItems::default() }),
            };
            world = world.edit(&edit).unwrap();
            let fresh = World::new(world.document()).unwrap();
            for radius in [0.0, 0.3].into_iter().take(1 + usize::from(step % 3 != 1)) {
                let edges = |world| {
                    let mesh = mesh(world, radius);
                    let edges: Vec<_> = mesh.polygons().flat_map(|polygon| mesh.edges(polygon)).collect();
                    (edges, mesh.corners().collect::<Vec<_>>())
                };
                assert!(edges(&world) == edges(&fresh), "seed {seed}, step {step}, radius {radius}");
                for _ in 0..20 {
                    let [_, query] = cut.queries(radius);
                    let [edited, expected] = [&world, &fresh].map(|world| length(&world.path(&query).unwrap()));
                    assert_close(edited, expected, (seed, step, query));
                }
            }
        }
    }
}

/// Two rooms of 10 by 10 that are joined along x = 10.
fn two_rooms(obstacles: Value) -> World {
    world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [10, 10]}}, {"rect": {"min": [10, 0], "max": [20, 10]}, "level": 1}],
        "joins": [{"id": "j", "points": [[10, 0], [10, 10]], "to_level": 1}],
        "obstacles": obstacles,
    }))
}

fn across(world: &World, radius: f64) -> Option<f64> {
    let query = PathQuery { to_level: 1, radius, partial: false, ..PathQuery::new([7.0, 1.0], [13.0, 1.0]) };
    length(&world.path(&query).unwrap())
}

#[test]
fn a_wall_of_no_width_on_a_join_blocks_it_from_either_level() {
    for (level, id) in [(0, None), (1, None), (0, Some("door")), (1, Some("door"))] {
        let rail = |end: f64| two_rooms(json!([{"line": {"points": [[10, 0], [10, end]]}, "level": level, "id": id}]));
        assert_eq!((across(&rail(10.0), 0.0), across(&rail(10.0), 0.3)), (None, None));
        assert_close(across(&rail(5.0), 0.0), Some(10.0), (level, id));
    }
}

#[test]
fn a_disabled_join_is_a_wall_and_gets_no_warning() {
    let joined = two_rooms(json!([]));
    let parted = joined.edit(&MapEdit { disable: vec!["j".into()], ..MapEdit::default() }).unwrap();
    assert_eq!((across(&joined, 0.4), across(&parted, 0.4)), (Some(6.0), None));
    assert_eq!((joined.summary().stats.islands, parted.summary().stats.islands), (1, 2));
    assert_eq!(parted.summary().warnings, []);
}

#[test]
fn a_join_holds_only_along_its_own_length_and_where_both_floors_end() {
    let mut document = two_rooms(json!([])).document();
    document.joins[0].points[0].y = 5.0;
    assert_close(across(&World::new(document.clone()).unwrap(), 0.0), Some(10.0), "half a join");
    document.walkable[0] = Shape::rect([0.0, 0.0], [12.0, 10.0]);
    let overlapping = World::new(document).unwrap();
    let warnings = overlapping.summary().warnings;
    assert_eq!(
        warnings.iter().map(|it| (&it.code[..], &it.pointer[..])).collect::<Vec<_>>(),
        [("join_adrift", "/joins/0")]
    );
    assert_eq!(across(&overlapping, 0.0), None);
}

#[test]
fn the_index_follows_floor_that_shuts_a_join() {
    let joined = two_rooms(json!([]));
    joined.build_index(usize::MAX).unwrap();
    let put = MapItems { walkable: vec![Shape::rect([9.0, 0.0], [11.0, 5.0])], ..MapItems::default() };
    let narrowed = joined.edit(&MapEdit { put, ..MapEdit::default() }).unwrap();
    assert_close(across(&narrowed, 0.0), Some(10.0), "round the new floor");
}

#[test]
fn a_floor_that_ends_within_the_weld_of_a_join_is_on_it() {
    let mut document = two_rooms(json!([])).document();
    document.walkable[0] = Shape::rect([0.0, 0.0], [9.98, 10.0]);
    assert_eq!(across(&World::new(document.clone()).unwrap(), 0.0), None);
    document.weld = Some(0.05);
    let welded = World::new(document).unwrap();
    assert_eq!((across(&welded, 0.0), across(&welded, 0.4)), (Some(6.0), Some(6.0)));
}
