//! Grids and waypoint graphs follow edits, and come out as if built afresh.

use std::sync::Arc;

use navgen::World;
use navgen::api::{GraphQuery, GridQuery, MapDocument, MapEdit, Shape};
use rand::Rng;
use rand::seq::IndexedRandom;
use serde_json::json;

use crate::graphs_alike::assert_fresh_graphs;
use crate::invariants::mesh;
use crate::joins::cuts::{Cut, seeds};
use crate::scenes::{Scene, shape};

/// Puts, replaces, removes or switches a thing of any kind.
fn any_edit(world: &World, scene: &mut Scene) -> MapEdit {
    let MapDocument { obstacles, areas, links, waypoints, joins, .. } = world.document();
    let ids = [
        obstacles.into_iter().filter_map(|it| it.id).collect::<Vec<_>>(),
        areas.into_iter().filter_map(|it| it.id).chain(joins.into_iter().filter_map(|it| it.id)).collect(),
        links.into_iter().filter_map(|it| it.id).chain(waypoints.into_iter().filter_map(|it| it.id)).collect(),
    ];
    let kind = ids.choose(&mut scene.rng).unwrap();
    let some: Vec<_> = kind.choose_multiple(&mut scene.rng, 2).collect();
    let [level, to_level] = [(); 2].map(|()| *world.levels().choose(&mut scene.rng).unwrap());
    let (ring, far, number) = (scene.obstacle(), scene.obstacle()[0], scene.rng.random_range(0..3));
    let (new, [near, far]) = (Shape { level, ..shape(&ring) }, [ring[0], far].map(|point| point.to_array()));
    let edit = match scene.rng.random_range(0..12) {
        0 => json!({"remove": some}),
        1..=3 => json!({"disable": some}),
        4 => json!({"enable": kind}),
        5 => json!({"put": {"walkable": [new]}}),
        6 => json!({"put": {"obstacles": [new]}}),
        7 => json!({"put": {"obstacles": [new.named(format!("door{number}"))]}}),
        8 | 9 => {
            json!({"put": {"areas": [Shape { area_type: Some("mud".into()), ..new.named(format!("mud{number}")) }]}})
        }
        10 => json!({"put": {"links": [
            {"id": format!("link{number}"), "from": near, "to": far, "from_level": level, "to_level": to_level, "cost": 1},
        ]}}),
        _ => {
            json!({"put": {"waypoints": [{"id": format!("spot{number}"), "position": near, "level": level, "cost": number}]}})
        }
    };
    serde_json::from_value(edit).unwrap()
}

/// Edits a world again and again, at times from an earlier state as a session does, and at times with no question between.
fn assert_graphs_follow(world: World, scene: &mut Scene, seed: u64) {
    let (radius, cell_size) = ([0.0, 0.0, 0.3][seed as usize / 2 % 3], [1.0, 0.7, 0.5, 1.9, 1.0][seed as usize % 5]);
    let mut history = vec![world];
    for step in 0..10 {
        if step % 4 != 1 {
            assert_fresh_graphs(history.last().unwrap(), radius, cell_size, &mut scene.rng, (seed, step));
        }
        let from = if step % 5 == 3 { history.choose(&mut scene.rng) } else { history.last() }.unwrap();
        history.push(from.edit(&any_edit(from, scene)).unwrap());
    }
}

#[test]
fn any_run_of_edits_gives_the_graphs_of_a_fresh_bake() {
    for seed in seeds(8) {
        let count = if seed % 4 < 2 { 30 } else { 260 };
        let mut scene = if seed % 2 == 0 { Scene::blocks(seed, count) } else { Scene::clutter(seed, count) };
        assert_graphs_follow(World::new(scene.with_doors()).unwrap(), &mut scene, seed);
    }
}

#[test]
fn any_run_of_edits_on_joined_levels_gives_the_graphs_of_a_fresh_bake() {
    for seed in seeds(12) {
        let mut cut = Cut::new(seed);
        let mut document = if seed % 2 == 0 { cut.joined.document() } else { cut.overhung().document() };
        document.joins.iter_mut().enumerate().for_each(|(index, join)| join.id = Some(format!("j{index}")));
        assert_graphs_follow(World::new(document).unwrap(), &mut cut.scene, seed);
    }
}

fn ask_for_graphs(world: &World) {
    world.grid(&GridQuery::default()).unwrap();
    world.waypoint_graph(&GraphQuery::default()).unwrap();
}

fn opened(world: &World, door: &str) -> World {
    world.edit(&MapEdit { disable: vec![door.into()], ..MapEdit::default() }).unwrap()
}

#[test]
fn a_graph_keeps_its_old_mesh_only_until_it_is_asked_for_or_forgotten() {
    for release in [ask_for_graphs, World::forget_graphs] {
        let mut world = World::new(Scene::blocks(1, 30).with_doors()).unwrap();
        ask_for_graphs(&world);
        let first = Arc::downgrade(&mesh(&world, 0.0));
        world = opened(&world, "o1");
        let second = Arc::downgrade(&mesh(&world, 0.0));
        world = opened(&world, "o2");
        assert_eq!((first.strong_count() > 0, second.strong_count()), (true, 0));
        release(&world);
        assert_eq!(first.strong_count(), 0);
    }
}

#[test]
fn graphs_that_are_handed_on_count_once() {
    let world = World::new(Scene::blocks(1, 30).with_doors()).unwrap();
    let bare = world.memory();
    ask_for_graphs(&world);
    let graphs = world.memory() - bare;
    let sessions: Vec<World> = (0..10).map(|_| opened(&world, "o1")).collect();
    let total = || sessions.iter().chain([&world]).map(World::memory).sum::<usize>();
    let shared = total();
    sessions.iter().chain([&world]).for_each(World::forget_graphs);
    assert!(graphs > 100_000 && (shared - total()).abs_diff(graphs) < 100, "{graphs} of {shared}");
}
