//! Tiles follow the detail, which shows in how little of a mesh an edit changes.

use std::collections::BTreeSet;

use navgen::World;
use navgen::api::{MapDocument, MapEdit, Shape};

use crate::invariants::{check, mesh};
use crate::scenes::{Scene, assert_close, length, query, shape};

fn with_obstacles(world: &World, obstacles: Vec<Shape>) -> World {
    let mut edit = MapEdit::default();
    edit.put.obstacles = obstacles;
    world.edit(&edit).unwrap()
}

/// The share of the polygons whose id or shape one small obstacle changes.
fn share_rebaked(world: &World, obstacle: Shape) -> f64 {
    let polygons = |world: &World| -> BTreeSet<_> {
        let mesh = mesh(world, 0.0);
        let corners = |polygon| {
            mesh.edges(polygon).map(|edge| (edge.id, edge.from.to_array().map(f64::to_bits))).collect::<Vec<_>>()
        };
        mesh.polygons().map(corners).collect()
    };
    let (before, after) = (polygons(world), polygons(&with_obstacles(world, vec![obstacle])));
    before.difference(&after).count() as f64 / before.len() as f64
}

fn in_a_plain(town: &Scene) -> MapDocument {
    MapDocument { walkable: vec![Shape::rect([-3000.0; 2], [4000.0; 2])], ..town.document() }
}

#[test]
fn a_town_in_an_empty_plain_is_many_tiles() {
    let mut town = Scene::blocks(1, 4000);
    let world = World::new(in_a_plain(&town)).unwrap();
    assert!(share_rebaked(&world, Shape::rect([100.2; 2], [100.4; 2])) < 0.25);
    let alone =
        World::new(MapDocument { walkable: vec![Shape::rect([-9.0; 2], [town.size + 9.0; 2])], ..town.document() })
            .unwrap();
    for radius in [0.0, 0.25] {
        check(&mesh(&world, radius));
        for _ in 0..20 {
            let query = query(town.free_point(0.3), town.free_point(0.3), radius);
            let [found, expected] =
                [&world, &alone].map(|world| length(&world.path(&query).unwrap()).map(|it| it / 1e3));
            assert_close(found, expected, query);
        }
    }
}

#[test]
fn a_town_that_edits_build_and_raze_has_the_tiles_of_a_fresh_bake() {
    let town = Scene::clutter(2, 1500);
    let mut world = World::new(MapDocument { obstacles: Vec::new(), ..in_a_plain(&town) }).unwrap();
    let houses: Vec<Shape> =
        town.obstacles.iter().enumerate().map(|(index, ring)| shape(ring).named(index.to_string())).collect();
    for step in 0..10 {
        let batch = &houses[step % 5 * 300..][..300];
        let raze =
            MapEdit { remove: batch.iter().filter_map(|house| house.id.clone()).collect(), ..MapEdit::default() };
        world = if step < 5 { with_obstacles(&world, batch.to_vec()) } else { world.edit(&raze).unwrap() };
        let [edited, fresh] = [&world, &World::new(world.document()).unwrap()].map(|world| mesh(world, 0.0));
        assert!(
            edited.polygons().flat_map(|it| edited.edges(it)).eq(fresh.polygons().flat_map(|it| fresh.edges(it))),
            "step {step}"
        );
    }
}

#[test]
fn many_small_levels_do_not_coarsen_a_large_one() {
    let mut document = Scene::blocks(3, 3000).document();
    document.walkable.extend((1..600).map(|level| Shape { level, ..Shape::rect([1.0; 2], [2.0; 2]) }));
    assert!(share_rebaked(&World::new(document).unwrap(), Shape::rect([100.2; 2], [100.4; 2])) < 0.1);
}
