//! Meshes that are put, moved and switched.

use glam::DVec2;
use navgen::World;
use navgen::api::{GraphQuery, TriangleMesh};
use rand::Rng;
use serde_json::json;

use crate::graphs_alike::assert_fresh_graphs;
use crate::solids::*;
use crate::towns::Town;

fn named(town: &Town) -> Vec<TriangleMesh> {
    town.meshes().into_iter().enumerate().map(|(index, mesh)| mesh.named(format!("m{index}"))).collect()
}

fn assert_same(a: &World, b: &World, context: impl std::fmt::Debug) {
    for radius in [0.0, 0.3] {
        let [a, b] = [a, b].map(|world| world.navmesh(&GraphQuery { radius }).unwrap());
        assert!(a == b, "{context:?}, radius {radius}");
    }
}

#[test]
fn any_run_of_edits_gives_the_mesh_and_the_graphs_of_a_fresh_bake() {
    for seed in seeds(8) {
        let mut town = Town::new(seed);
        let more = [
            json!({}),
            json!({"bake": {"drop_height": 2, "jump_distance": 1.2}}),
            json!({"bake": {"keep": [{"position": [3, 3]}]}}),
            json!({"obstacles": [{"id": "door", "circle": {"center": [3, 3], "radius": 2}, "span": [2, 3]}]}),
        ];
        let mut world = bake_with(&named(&town), more[seed as usize % 4].clone());
        for step in 0..6 {
            let meshes = world.document().meshes;
            let ids: Vec<_> =
                meshes.iter().skip(1).filter(|_| town.rng.random_bool(0.4)).map(|it| it.id.clone()).collect();
            let edit = match town.rng.random_range(0..6) {
                0 => json!({"remove": [ids[0]]}),
                1 => json!({"disable": [ids[0]]}),
                2 => json!({"disable": ids}),
                3 => json!({"enable": ids}),
                4 => json!({"put": {"meshes": [TriangleMesh { id: ids[0].clone(), ..town.any_mesh() }]}}),
                _ => {
                    let mesh = town.any_mesh().named(format!("n{step}"));
                    json!({"put": {"meshes": [TriangleMesh { area_type: Some("mud".into()), ..mesh }]}})
                }
            };
            world = edited(&world, edit);
            assert_same(&world, &World::new(world.document()).unwrap(), (seed, step));
            assert_fresh_graphs(&world, 0.3 * (seed % 2) as f64, 0.5, &mut Town::new(step).rng, (seed, step));
        }
    }
}

#[test]
fn the_mesh_is_the_same_on_any_number_of_threads() {
    let meshes: Vec<_> = [0, 3, 6, 9].into_iter().flat_map(|seed| Town::new(seed).meshes()).collect();
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| bake_with(&meshes, json!({"radii": [0.3], "bake": {"drop_height": 1}})))
    };
    assert_same(&on(1), &on(4), ());
}

#[test]
fn a_crate_changes_only_what_is_near_it() {
    let posts = (0..1600).map(|index| [index % 40, index / 40].map(|it| 3.0 * f64::from(it)));
    let posts = posts.map(|[x, z]| block([x, z, x + 1.0, z + 1.0], 0.0, 3.0));
    let world = bake(&posts.chain([block([-1.0, -1.0, 120.0, 120.0], -1.0, 0.0)]).collect::<Vec<_>>());
    let crated = edited(&world, json!({"put": {"meshes": [block([61.5, 61.5, 62.5, 62.5], 0.0, 1.0)]}}));
    let changes = crated.changes_since(&world);
    assert!(changes.closed.iter().any(|region| region.bounds.contains(DVec2::splat(62.0))));
    for region in changes.closed.iter().chain(&changes.opened) {
        assert!(region.bounds.min.min_element() > 60.0 && region.bounds.max.max_element() < 64.0, "{region:?}");
    }
}

#[test]
fn a_point_keeps_its_floor_when_levels_are_numbered_anew() {
    let storey = |height: f64, id: &str| block([0.0, 0.0, 20.0, 10.0], height - 0.2, height).named(id);
    let world = bake(&[storey(0.0, "ground"), storey(3.0, "first"), storey(6.0, "second")]);
    let after = |id: &str| {
        [0, 1, 2].map(|level| edited(&world, json!({"disable": [id]})).level_after(&world, DVec2::splat(5.0), level))
    };
    assert_eq!((after("ground"), after("first"), after("second")), ([0, 0, 1], [0, 0, 1], [0, 1, 1]));
}
