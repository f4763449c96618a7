//! Edits against fresh bakes.

use glam::DVec2;
use navgen::api::{MapEdit, MapItems, PathQuery, Shape};
use navgen::{ErrorKind, World};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::invariants::mesh;
use crate::scenes::{Scene, assert_close, length, query, room, shape};

fn random_edit(scene: &mut Scene, world: &World) -> MapEdit {
    let document = world.document();
    let shapes = document.walkable.iter().chain(&document.obstacles).chain(&document.areas);
    let ids: Vec<String> = shapes.filter_map(|shape| shape.id.clone()).collect();
    let known: Vec<String> = ids.choose(&mut scene.rng).into_iter().cloned().collect();
    let new = shape(&scene.obstacle()).named(format!("n{}", scene.rng.random_range(0..6)));
    let put = |put| MapEdit { put, ..MapEdit::default() };
    match scene.rng.random_range(0..9) {
        0 => MapEdit { remove: known, ..MapEdit::default() },
        1 | 2 => MapEdit { disable: known, ..MapEdit::default() },
        3 => MapEdit { enable: known, ..MapEdit::default() },
        4 => put(MapItems { walkable: vec![new], ..MapItems::default() }),
        5 => put(MapItems { areas: vec![Shape { area_type: Some("water".into()), ..new }], ..MapItems::default() }),
        6 => put(MapItems { obstacles: vec![Shape { id: None, ..new }], ..MapItems::default() }),
        _ => put(MapItems { obstacles: vec![new], ..MapItems::default() }),
    }
}

#[test]
fn any_run_of_edits_gives_the_mesh_and_the_paths_of_a_fresh_bake() {
    for (seed, mut scene) in Scene::assorted(0..24) {
        let mut world = World::new(navgen::api::MapDocument { radii: vec![0.3], ..scene.with_doors() }).unwrap();
        world.build_index(usize::MAX).unwrap();
        for step in 0..12 {
            world = world.edit(&random_edit(&mut scene, &world)).unwrap();
            let fresh = World::new(world.document()).unwrap();
            // A radius is not asked for after every edit, so its mesh also catches up with several at once.
            for radius in [0.0, 0.3].into_iter().take(1 + usize::from(step % 3 != 1)) {
                let edges = |world| {
                    let mesh = mesh(world, radius);
                    let edges: Vec<_> = mesh.polygons().flat_map(|polygon| mesh.edges(polygon)).collect();
                    (edges, mesh.corners().collect::<Vec<_>>())
                };
                assert!(edges(&world) == edges(&fresh), "seed {seed}, step {step}, radius {radius}");
                for round in 0..24 {
                    let mut query = query(scene.free_point(0.0), scene.free_point(0.0), radius);
                    query.avoid.extend((round % 4 == 0).then(|| "water".to_owned()));
                    let [edited, expected] = [&world, &fresh].map(|world| length(&world.path(&query).unwrap()));
                    assert_close(edited, expected, (seed, step, query));
                }
            }
        }
    }
}

fn gated() -> World {
    let walls = [Shape::rect([14.0, 0.0], [16.0, 4.0]), Shape::rect([14.0, 6.0], [16.0, 20.0])];
    let crate_in_the_way = Shape::rect([6.0, 4.0], [7.0, 6.0]).named("crate");
    let gate = Shape::rect([14.0, 4.0], [16.0, 6.0]).named("gate");
    World::new(room(30.0, 20.0, walls.into_iter().chain([crate_in_the_way, gate]).collect())).unwrap()
}

#[test]
fn an_edit_leaves_the_old_world_as_it_was() {
    let shut = gated();
    let open = shut.edit(&MapEdit { disable: vec!["gate".into(), "crate".into()], ..MapEdit::default() }).unwrap();
    let through = PathQuery { partial: false, ..PathQuery::new([2.0, 5.0], [28.0, 5.0]) };
    assert_eq!(length(&open.path(&through).unwrap()), Some(26.0));
    assert_eq!(length(&shut.path(&through).unwrap()), None);
    let changes = open.changes_since(&shut);
    assert_eq!((changes.opened.len(), changes.closed.len(), changes.routes), (2, 0, false));
}

#[test]
fn the_obstacle_that_cuts_a_goal_off_is_named() {
    let navigator = gated().navigator(&Default::default()).unwrap();
    let from = navigator.snap(DVec2::new(2.0, 5.0), 0, None).unwrap();
    assert_eq!(navigator.blocker(from, DVec2::new(28.0, 5.0), 0).as_deref(), Some("gate"));
    assert_eq!(navigator.blocker(from, DVec2::new(10.0, 5.0), 0), None);
    assert_eq!(gated().obstacle_at(DVec2::new(14.0, 5.0), 0, 1e-6), Some("gate"));
    assert_eq!(gated().obstacle_at(DVec2::new(14.0, 9.0), 0, 1e-6), None);
}

#[test]
fn an_edit_that_names_an_unknown_id_is_refused() {
    let error =
        gated().edit(&MapEdit { enable: vec!["gate".into(), "moat".into()], ..MapEdit::default() }).unwrap_err();
    assert_eq!((error.kind, error.pointer.as_str()), (ErrorKind::UnknownId, "/enable/1"));
}
