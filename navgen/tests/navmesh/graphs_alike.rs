//! Holds the grids and the waypoint graph of an edited world against those of a fresh one.

use std::fmt::Debug;

use navgen::World;
use navgen::api::{GraphQuery, GridQuery, GridShape, PathQuery};
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::json;

/// Compares the documents, and then paths, which also read what those leave out: jump points and borders of terrain.
pub fn assert_fresh_graphs(edited: &World, radius: f64, cell_size: f64, rng: &mut Pcg64, context: impl Debug) {
    let (worlds, cell_size) = ([edited, &World::new(edited.document()).unwrap()], Some(cell_size));
    for shape in [GridShape::Hex, GridShape::Square] {
        let [found, expected] = worlds.map(|it| it.grid(&GridQuery { shape: Some(shape), cell_size, radius }).unwrap());
        assert!(found == expected, "{shape:?} cells, radius {radius}: {context:?}");
    }
    let [found, expected] = worlds.map(|world| world.waypoint_graph(&GraphQuery { radius }).unwrap());
    assert!(found == expected, "waypoints, radius {radius}: {context:?}");

    let ways = [
        json!({"graph": "grid"}),
        json!({"graph": "grid", "diagonal": false}),
        json!({"graph": "grid", "costs": {"mud": 3}}),
        json!({"graph": "grid", "avoid": ["mud"]}),
        json!({"graph": "waypoints", "avoid": ["mud"]}),
    ];
    for mut way in ways.iter().cycle().take(4 * ways.len()).cloned() {
        let [Some(from), Some(to)] = [(); 2].map(|()| expected.nodes.choose(rng)) else { return };
        (way["from"], way["to"]) = (json!(from.position), json!(to.position));
        let (from_level, to_level, way) = (from.level, to.level, serde_json::from_value(way).unwrap());
        let query = PathQuery { from_level, to_level, radius, cell_size, smooth: false, ..way };
        let [found, expected] = worlds.map(|world| world.path(&query).unwrap());
        assert_eq!(found, expected, "{query:?}: {context:?}");
    }
}
