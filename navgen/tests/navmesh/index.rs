//! Which search answers. A path is as right without the index, so only the counts show whether it was used.

use navgen::World;
use navgen::api::{Algorithm, IndexState, MapDocument, MapEdit, PathBatch, PathQuery, Shape};

use crate::scenes::{Scene, answered_by, query, room};

/// The searches that answer these queries, each with how many.
fn searches(world: &World, queries: &[PathQuery]) -> Vec<(&'static str, u64)> {
    let before = world.searches();
    world.paths(&PathBatch { queries: queries.to_vec() }).unwrap();
    let counts = world.searches().iter().zip(before.iter()).map(|((name, now), (_, then))| (name, now - then));
    counts.filter(|&(_, count)| count > 0).collect()
}

#[test]
fn a_ready_index_answers_every_plain_path() {
    for (seed, mut scene) in Scene::assorted(0..6) {
        let world = World::new(MapDocument { radii: vec![0.2], ..scene.with_doors() }).unwrap();
        let mut queries: Vec<_> =
            (0..100).map(|n| query(scene.free_point(0.3), scene.free_point(0.3), [0.0, 0.2][n % 2])).collect();
        queries.retain(|query| !world.path(query).unwrap().points.is_empty());
        let count = queries.len() as u64;
        assert_eq!(searches(&world, &queries), [("polyanya", count)], "seed {seed}");
        assert_eq!(world.build_index(usize::MAX).unwrap(), IndexState::Ready, "seed {seed}");
        assert_eq!(searches(&world, &queries), [("index", count)], "seed {seed}");
    }
}

#[test]
fn after_an_edit_the_index_answers_the_paths_that_it_leaves_alone() {
    let walls = [10.0, 90.0].map(|x| Shape::rect([x, 0.0], [x + 1.0, 8.0]));
    let door = Shape { enabled: false, ..Shape::rect([90.0, 8.0], [91.0, 9.0]).named("door") };
    let world = World::new(room(100.0, 10.0, walls.into_iter().chain([door]).collect())).unwrap();
    world.build_index(usize::MAX).unwrap();
    let shut = world.edit(&MapEdit { enable: vec!["door".into()], ..MapEdit::default() }).unwrap();
    assert_eq!(searches(&shut, &[PathQuery::new([5.0, 1.0], [15.0, 1.0])]), [("index", 1)]);
    assert_eq!(searches(&shut, &[PathQuery::new([85.0, 1.0], [95.0, 1.0])]), [("polyanya", 1)]);
}

#[test]
fn a_passing_index_serves_its_own_world_and_edits_go_back_to_the_earlier_one() {
    let door = Shape { enabled: false, ..Shape::rect([50.0, 0.0], [51.0, 8.0]).named("door") };
    let world = World::new(room(100.0, 10.0, vec![Shape::rect([10.0, 0.0], [11.0, 8.0]), door])).unwrap();
    let (shut, open) = (
        MapEdit { enable: vec!["door".into()], ..MapEdit::default() },
        MapEdit { disable: vec!["door".into()], ..MapEdit::default() },
    );
    let (early, across) = (world.edit(&open).unwrap(), [PathQuery::new([45.0, 1.0], [55.0, 1.0])]);
    world.build_index(usize::MAX).unwrap();
    let passing = world.edit(&shut).unwrap();
    assert_eq!(searches(&passing, &across), [("polyanya", 1)]);
    passing.build_passing_index(usize::MAX).unwrap();
    for world in [&passing, &passing.edit(&open).unwrap(), &early] {
        assert_eq!(searches(world, &across), [("index", 1)]);
    }
    assert!(world.suits_index(&across[0]) && !world.suits_index(&PathQuery { radius: 0.3, ..across[0].clone() }));
}

#[test]
fn a_path_that_must_search_for_its_end_is_not_promised_to_be_quick() {
    let walls = vec![Shape::rect([10.0, 0.0], [11.0, 8.0]), Shape::rect([90.0, 0.0], [91.0, 10.0])];
    let world = World::new(room(100.0, 10.0, walls)).unwrap();
    world.build_index(usize::MAX).unwrap();
    let is_quick = |to| world.is_indexed(&PathQuery::new([5.0, 1.0], to));
    assert_eq!([[15.0, 1.0], [95.0, 1.0], [1e6, 1e6]].map(is_quick), [true, false, false]);
}

#[test]
fn a_path_is_judged_quick_or_not_on_the_floors_that_its_heights_pick() {
    let mut map = room(10.0, 10.0, Vec::new());
    map.walkable.push(Shape { level: 1, height: Some(3.0), ..Shape::rect([0.0, 0.0], [20.0, 10.0]) });
    let world = World::new(map).unwrap();
    world.build_index(usize::MAX).unwrap();
    let is_quick = |to, to_height| {
        world.is_indexed(&PathQuery { from_height: Some(3.0), to_height, ..PathQuery::new([1.0, 1.0], to) })
    };
    assert_eq!([is_quick([15.0, 5.0], Some(3.0)), is_quick([5.0, 5.0], Some(0.0))], [true, false]);
}

#[test]
fn terrain_and_astar_are_counted_apart() {
    let mud = Shape { area_type: Some("mud".into()), ..Shape::rect([4.0, 0.0], [6.0, 10.0]) };
    let world = World::new(MapDocument { areas: vec![mud], ..room(10.0, 10.0, Vec::new()) }).unwrap();
    let across = PathQuery::new([1.0, 1.0], [9.0, 9.0]);
    world.path(&PathQuery { costs: [("mud".into(), 3.0)].into(), ..across.clone() }).unwrap();
    world.path(&PathQuery { algorithm: Algorithm::Astar, ..across }).unwrap();
    assert_eq!(["weighted", "astar", "polyanya"].map(|search| answered_by(&world, search)), [1, 1, 0]);
    assert!(navgen::searches().iter().zip(world.searches().iter()).all(|(all, own)| all.1 >= own.1));
}
