//! Drops and jumps.

use navgen::World;
use navgen::api::{GraphQuery, TriangleMesh};
use serde_json::json;

use crate::solids::*;

fn leaping(meshes: &[TriangleMesh]) -> World {
    bake_with(meshes, json!({"bake": {"drop_height": 2.5, "jump_distance": 1.5}}))
}

fn types(world: &World, from: [f64; 3], to: [f64; 3]) -> Option<Vec<String>> {
    let path = way(world, from, to);
    (!path.points.is_empty()).then(|| path.links.into_iter().filter_map(|link| link.link_type).collect())
}

#[test]
fn drops_go_one_way_and_no_further_than_they_may() {
    for (height, expected) in [(2.5, Some(vec!["drop".to_owned()])), (2.6, None)] {
        let world = leaping(&[slab(), block([0.0, 0.0, 5.0, 10.0], 0.0, height)]);
        assert_eq!(types(&world, [2.0, height, 5.0], [10.0, 0.0, 5.0]), expected);
        assert_eq!(types(&world, [10.0, 0.0, 5.0], [2.0, height, 5.0]), None);
        assert_eq!((world.document().links.len(), warnings(&world).len()), (0, 0));
    }
}

#[test]
fn jumps_go_both_ways_and_no_further_than_they_may() {
    for (gap, expected) in [(1.5, Some(vec!["jump".to_owned()])), (1.6, None)] {
        let world = leaping(&[slab(), block([20.0 + gap, 0.0, 30.0, 10.0], -1.0, 0.3)]);
        assert_eq!(types(&world, [10.0, 0.0, 5.0], [25.0, 0.3, 5.0]), expected);
        assert_eq!(types(&world, [25.0, 0.3, 5.0], [10.0, 0.0, 5.0]), expected);
    }
}

#[test]
fn nothing_leaps_through_a_wall_or_a_railing() {
    let far = block([21.0, 0.0, 30.0, 10.0], -1.0, 0.0);
    let world = leaping(&[slab(), far, block([20.4, -1.0, 20.5, 11.0], -1.0, 1.0)]);
    assert_eq!(types(&world, [10.0, 0.0, 5.0], [25.0, 0.0, 5.0]), None);
    let mut railed = vec![slab(), block([0.0, 0.0, 5.0, 10.0], 0.0, 2.0)];
    railed.extend((0..67).map(|bar| 0.15 * f64::from(bar)).map(|z| block([4.9, z, 4.92, z + 0.02], 2.0, 3.0)));
    railed.push(block([4.89, 0.0, 4.93, 10.0], 3.0, 3.04));
    assert_eq!(types(&leaping(&railed), [2.0, 2.0, 5.0], [10.0, 0.0, 5.0]), None);
}

#[test]
fn nothing_leaps_where_walking_is_about_as_short() {
    let links = |pit: f64| {
        let banks = [[0.0, 0.0, 9.5, 10.0], [10.5, 0.0, 20.0, 10.0], [9.0, pit, 11.0, 10.0]];
        leaping(&banks.map(|plan| block(plan, -1.0, 0.0))).navmesh(&GraphQuery::default()).unwrap().links.len()
    };
    assert!(links(1.5) == 0 && links(8.0) > 0);
}
