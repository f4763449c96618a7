//! Geometry as it comes out of editors, and worse.

use glam::DMat4;
use navgen::api::{MeshRole, TriangleMesh};
use navgen::{ErrorKind, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::solids::*;

#[test]
fn cracks_are_walked_over_even_where_they_cross() {
    let stones = (0..200).map(|index| [f64::from(index % 20), f64::from(index / 20)]);
    let stones: Vec<_> = stones.map(|[x, z]| block([x, z, x + 0.97, z + 0.99], -0.2, (x + z) % 3.0 * 0.02)).collect();
    let world = bake(&stones);
    assert_near(way(&world, [1.0, 0.0, 1.0], [19.0, 0.0, 9.0]).length, 18f64.hypot(8.0), 1e-9);
    assert_near(area(&world), 19.97 * 9.99, 0.01);
    assert!(!is_crossed(&bake(&[strip(&[[0.0, 0.0], [10.0, 0.0]]), strip(&[[10.12, 0.0], [20.0, 0.0]])]), 0.0));
}

#[test]
fn a_wall_of_no_thickness_holds_even_in_a_crack() {
    let corners = [[10.01, 0.0, -1.0], [10.01, 0.0, 11.0], [10.01, 3.0, 11.0], [10.01, 3.0, -1.0]];
    let sheet = TriangleMesh::new(corners, [[0, 1, 2], [0, 2, 3]]);
    assert!(!is_crossed(&bake(&[slab(), sheet.clone()]), 0.0));
    assert!(!is_crossed(&bake(&[strip(&[[0.0, 0.0], [10.0, 0.0]]), strip(&[[10.02, 0.0], [20.0, 0.0]]), sheet]), 0.0));
}

#[test]
fn winding_and_doubled_faces_change_nothing() {
    let ground = strip(&[[0.0, 0.0], [20.0, 0.0]]);
    let tilted = strip(&[[0.0, -1e-6], [20.0, 1e-6]]);
    let makes = [
        vec![reversed(&slab())],
        vec![reversed(&ground)],
        vec![mirrored(&ground)],
        vec![soup(&[ground.clone(), reversed(&ground)])],
        vec![slab(), slab(), ground, tilted],
    ];
    for meshes in makes {
        let world = bake(&meshes);
        assert!(is_crossed(&world, 0.0));
        assert_near(area(&world), 200.0, 1e-3);
    }
}

#[test]
fn wide_ground_far_from_the_origin_keeps_its_doors() {
    let transform = Some(DMat4::from_translation([5e6, 300.0, -7e6].into()).to_cols_array());
    for (width, passes) in [(0.82, true), (0.78, false)] {
        let (ground, right) = ([-1e3, -1e3, 1e3, 1e3], [9.9, 5.0 + width, 10.1, 1e3]);
        let meshes = [block(ground, -1.0, 0.0), block([9.9, -1e3, 10.1, 5.0], 0.0, 3.0), block(right, 0.0, 3.0)];
        let world = bake(&meshes.map(|mesh| TriangleMesh { transform, ..mesh }));
        assert_eq!(is_joined(&world, [5e6, 300.0, -7e6], [5e6 + 18.0, 300.0, -7e6]), passes);
        assert_eq!(warnings(&world), [""; 0]);
    }
}

#[test]
fn other_units_and_another_axis_are_warned_of() {
    let room = [slab(), block([4.0, 0.0, 5.0, 6.0], 0.0, 3.0), block([9.0, 4.0, 10.0, 10.0], 0.0, 3.0)];
    let scaled = |scale: f64| {
        let transform = Some(DMat4::from_scale([scale; 3].into()).to_cols_array());
        room.clone().map(|mesh| TriangleMesh { transform, ..mesh })
    };
    assert_eq!(warnings(&bake(&room)), [""; 0]);
    assert_eq!(warnings(&bake(&scaled(100.0))), ["other_units"]);
    assert_eq!(warnings(&bake(&scaled(0.01))), ["other_units"]);
    assert_eq!(warnings(&bake_with(&scaled(100.0), json!({"units_per_meter": 100}))), [""; 0]);
    assert_eq!(warnings(&bake_with(&room, json!({"bake": {"up": "z"}}))), ["other_axis_up"]);
    let ground = [strip(&[[0.0, 0.0], [20.0, 0.0]])];
    assert_eq!(warnings(&bake_with(&ground, json!({"bake": {"up": "z"}}))), ["no_free_space", "other_axis_up"]);
}

/// The one warning of a map, which must be of its units.
#[track_caller]
fn units_warning(meshes: &[TriangleMesh], more: serde_json::Value) -> String {
    let world = bake_with(meshes, more);
    assert_eq!(warnings(&world), ["other_units"]);
    world.summary().warnings[0].detail.clone()
}

#[test]
fn a_tower_in_miniature_is_warned_of_and_the_advice_mends_it() {
    let storey = |number: u32| block([2.0, 2.0, 5.0, 5.0], 0.7 * f64::from(number), 0.7 * f64::from(number) + 0.1);
    let tower: Vec<_> = (1..=14).map(storey).chain([block([0.0, 0.0, 6.0, 6.0], -0.1, 0.0)]).collect();
    let found = "for an agent 1.8 tall, the level is 6 across and has little room";
    assert_eq!(units_warning(&tower, json!({})), format!("{found}; try `units_per_meter=0.2`"));
    assert_eq!(warnings(&bake_with(&tower, json!({"units_per_meter": 0.2}))), [""; 0]);
    assert_eq!(
        units_warning(&tower, json!({"bake": {"agent_height": 1.8}})),
        format!("{found}; try `agent_height=0.36` and `units_per_meter=0.2`")
    );
}

#[test]
fn the_units_that_are_advised_follow_from_those_that_are_given() {
    let room = [slab(), block([4.0, 0.0, 5.0, 6.0], 0.0, 3.0), block([9.0, 4.0, 10.0, 10.0], 0.0, 3.0)];
    for wrong in [100.0, 0.01, 0.001] {
        let detail = units_warning(&room, json!({"units_per_meter": wrong}));
        assert!(detail.ends_with("; try `units_per_meter=1`"), "{detail}");
    }
}

fn heap(rng: &mut Pcg64, count: u32, size: f64, grain: f64) -> TriangleMesh {
    let mut vertex = || [size, 4.0, size].map(|span| (rng.random_range(0.0..span) / grain).round() * grain);
    let vertices: Vec<_> = (0..3 * count).map(|_| vertex()).collect();
    TriangleMesh::new(vertices, (0..count).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect::<Vec<_>>())
}

#[test]
fn triangles_at_random_give_ways_that_pass_through_none() {
    let mut ways = 0;
    for seed in seeds(40) {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let role = if seed % 5 == 0 { MeshRole::Obstacle } else { MeshRole::Level };
        let heap = TriangleMesh { role, ..heap(rng, 4 + seed as u32 % 20, 10.0, [1e-9, 0.5, 2.0][seed as usize % 3]) };
        let world = bake_with(&[slab(), heap.clone()], json!({"bake": {"max_slope": 30}}));
        let points = world.sample(&serde_json::from_value(json!({"count": 20, "radius": 0.1})).unwrap()).unwrap();
        let points: Vec<_> = points.points.iter().zip(&points.heights).map(|(at, &y)| [at.x, y, at.y]).collect();
        for ends in points.chunks(2) {
            let query = navgen::api::PathQuery { follow_ground: true, ..query(ends[0], ends[1], 0.1) };
            let path = world.path(&query).unwrap();
            let chest: Vec<_> =
                path.points.iter().zip(&path.heights).map(|(at, y)| [at.x, y + 1.1, at.y].into()).collect();
            assert!(!chest.windows(2).any(|leg| pierces(leg[0], leg[1], &heap)), "seed {seed}: {query:?}");
            ways += usize::from(chest.len() > 2);
        }
    }
    assert!(ways as u64 > seeds(40).end, "{ways}");
}

fn pierces(from: glam::DVec3, to: glam::DVec3, mesh: &TriangleMesh) -> bool {
    mesh.triangles.iter().any(|corners| {
        let [a, b, c] = corners.map(|corner| glam::DVec3::from(mesh.vertices[corner as usize]));
        let (normal, turn) =
            ((b - a).cross(c - a), |p: glam::DVec3, q: glam::DVec3| (p - from).cross(q - from).dot(to - from));
        let turns = [turn(a, b), turn(b, c), turn(c, a)];
        normal.dot(from - a) * normal.dot(to - a) < 0.0
            && (turns.iter().all(|&it| it > 0.0) || turns.iter().all(|&it| it < 0.0))
    })
}

#[test]
fn triangles_that_all_cross_are_refused() {
    let heap = heap(&mut Pcg64::seed_from_u64(0), 20_000, 3.0, 1e-9);
    let error = World::new(document(&[heap], json!({}))).unwrap_err();
    assert_eq!((error.kind, &error.pointer[..]), (ErrorKind::Limit, "/meshes"), "{error}");
}
