//! Paths on a level whose index is ready, against those that are searched for and draped with nothing built.

use glam::DVec2;
use navgen::World;
use navgen::api::{IndexState, Path, PathQuery, PathStatus, TriangleMesh};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::solids::*;

const SIDE: u32 = 24;
const RADIUS: f64 = 0.3;

/// Hills in one half, and a plain in the other.
fn land(rng: &mut Pcg64) -> TriangleMesh {
    let mut vertex = |x: u32, z: u32| [x.into(), if z > SIDE / 2 { rng.random_range(0.0..0.4) } else { 0.0 }, z.into()];
    let vertices: Vec<_> = (0..(SIDE + 1).pow(2)).map(|at| vertex(at / (SIDE + 1), at % (SIDE + 1))).collect();
    let squares = (0..SIDE * SIDE).map(|at| at / SIDE * (SIDE + 1) + at % SIDE);
    let triangles = squares.flat_map(|at| [[at, at + 1, at + SIDE + 1], [at + 1, at + SIDE + 2, at + SIDE + 1]]);
    TriangleMesh::new(vertices, triangles.collect::<Vec<_>>())
}

/// Stairs and a ramp lead up to a deck, under and around which stand kerbs and posts.
fn yard(rng: &mut Pcg64) -> Vec<TriangleMesh> {
    let mut meshes =
        vec![land(rng), block([8.0, 2.0, 16.0, 10.0], 2.3, 2.5), ramp([16.0, 6.0, 22.0, 9.0], -0.5, [2.5, 0.0])];
    let step = |number: f64| block([3.0 + number / 2.0, 3.0, 3.5 + number / 2.0, 6.0], -0.5, 0.25 * (number + 1.0));
    meshes.extend((0..10).map(f64::from).map(step));
    for top in [0.17, 4.0].repeat(12) {
        let corner = DVec2::new(rng.random(), rng.random()) * f64::from(SIDE - 2);
        let along = DVec2::from_angle(rng.random_range(0.0..6.3)) * rng.random_range(0.5..2.0);
        let ring = [DVec2::ZERO, along, along + along.perp(), along.perp()].map(|it| (corner + it).to_array());
        meshes.push(prism(&ring, -0.5, &[top]));
    }
    meshes
}

/// Some ends are in the air, some beside a wall, and some name no height.
fn any_query(rng: &mut Pcg64, radius: f64) -> PathQuery {
    let [from, to] = [(); 2].map(|()| match rng.random_bool(0.3) {
        true => [rng.random_range(3.0..22.0), rng.random_range(1.2..3.5), rng.random_range(2.0..10.0)],
        false => [rng.random_range(0.0..24.0), rng.random_range(0.0..1.5), rng.random_range(0.0..24.0)],
    });
    let query = PathQuery { partial: rng.random(), ..query(from, to, radius) };
    PathQuery { from_height: query.from_height.filter(|_| rng.random_bool(0.9)), ..query }
}

#[track_caller]
fn assert_alike(found: &Path, expected: &Path, context: impl std::fmt::Debug) {
    let numbers = |path: &Path| -> Vec<f64> {
        let points = path.points.iter().flat_map(|point| [point.x, point.y]);
        points.chain(path.heights.clone()).chain([path.length, path.cost]).chain(path.surface_length).collect()
    };
    let facts = |it: &Path| (it.status, it.reason, it.optimal, it.levels.clone(), it.links.clone(), numbers(it).len());
    let is_near = numbers(found).into_iter().zip(numbers(expected)).all(|(a, b)| (a - b).abs() < 2e-4);
    assert!(facts(found) == facts(expected) && is_near, "{context:?}\n{found:?}\n{expected:?}");
}

fn assert_paths_alike(indexed: &World, plain: &World, rng: &mut Pcg64, seed: u64) {
    let mut climbs = 0;
    for radius in [0.0, RADIUS].repeat(150) {
        let query = any_query(rng, radius);
        let path = indexed.path(&query).unwrap();
        assert_alike(&path, &plain.path(&query).unwrap(), (seed, &query));
        climbs +=
            usize::from(path.status == PathStatus::Complete && path.levels.iter().any(|&it| it != path.levels[0]));
    }
    assert!(climbs > 0, "seed {seed}: no path changes level");
}

#[test]
fn the_index_changes_no_point_level_height_or_length_over_the_ground() {
    for seed in seeds(6) {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let (meshes, more) = (yard(rng), json!({"radii": [RADIUS], "bake": {"drop_height": 3 * (seed % 2)}}));
        let (plain, indexed) = (bake_with(&meshes, more.clone()), bake_with(&meshes, more));
        assert_eq!(indexed.build_index(usize::MAX).unwrap(), IndexState::Ready, "seed {seed}");
        assert_paths_alike(&indexed, &plain, rng, seed);
    }
}

#[test]
fn the_index_changes_no_path_past_posts_in_line_or_through_the_corners_of_triangles() {
    let rng = &mut Pcg64::seed_from_u64(0);
    let post = |x: f64, z: f64| block([x, z, x + 1.0, z + 1.0], -0.5, 3.0);
    let posts = (1..8).flat_map(|x| [6.0, 18.0].map(|z| post(f64::from(3 * x), z)));
    let meshes: Vec<_> = posts.chain([land(rng), block([11.0, 2.0, 12.0, 22.0], -0.5, 3.0)]).collect();
    let [plain, indexed] = [(); 2].map(|()| bake_with(&meshes, json!({"radii": [RADIUS]})));
    assert_eq!(indexed.build_index(usize::MAX).unwrap(), IndexState::Ready);
    for radius in [0.0, RADIUS].repeat(500) {
        // Halves put the ends in line with the triangles' corners. A quarter keeps them off the creases.
        let mut half = || f64::from(rng.random_range(1..2 * SIDE - 1)) / 2.0;
        let [from, to] = [(); 2].map(|()| [half() + 0.25, 0.4, half().floor() + 0.5]);
        let query = query(from, to, radius);
        let [found, expected] = [&indexed, &plain].map(|world| world.path(&query).unwrap());
        assert_near(found.length, expected.length, 1e-5);
        // Of two ways round a post that tie, either may be taken.
        if found.points.len() == expected.points.len()
            && found.points.iter().zip(&expected.points).all(|(a, b)| (a.x - b.x).hypot(a.y - b.y) < 1e-3)
        {
            assert_alike(&found, &expected, &query);
        }
        let turns = found
            .points
            .windows(3)
            .map(|it| (it[1].x - it[0].x) * (it[2].y - it[1].y) - (it[1].y - it[0].y) * (it[2].x - it[1].x));
        assert!(turns.into_iter().all(|turn| turn != 0.0), "{query:?} has a needless point: {found:?}");
    }
}

#[test]
fn a_path_along_a_wall_follows_the_creases_that_end_at_it() {
    let ridges: Vec<_> = (0..=20).map(|x| [f64::from(x), 0.3 * f64::from(x % 2)]).collect();
    let world = bake(&[strip(&ridges), block([2.5, 4.0, 17.5, 6.0], -0.5, 3.0)]);
    let path = world.path(&query([0.5, 0.2, 4.1], [19.5, 0.2, 4.1], 0.0)).unwrap();
    assert_near(path.surface_length.unwrap(), 15.0 * 0.3_f64.hypot(1.0) + 2.0 * 0.6_f64.hypot(2.0).hypot(0.1), 1e-3);
}

#[test]
fn a_path_that_ends_on_the_edge_of_a_step_does_not_go_down_and_up_again() {
    let (rng, top) = (&mut Pcg64::seed_from_u64(0), 0.17);
    let ring = [[2.0, 2.1], [7.3, 3.2], [6.1, 8.4], [1.2, 6.9]];
    let world = bake(&[block([0.0, 0.0, 10.0, 10.0], -0.5, 0.0), prism(&ring, -0.5, &[top])]);
    for side in (0..4).cycle().take(400) {
        let edge = DVec2::from(ring[side]).lerp(ring[(side + 1) % 4].into(), rng.random());
        let (middle, edge) = ([4.0, top, 5.0], [edge.x + rng.random_range(-1e-6..1e-6), top, edge.y]);
        for query in [query(middle, edge, 0.0), query(edge, middle, 0.0)] {
            let path = world.path(&query).unwrap();
            let step = (path.heights[0] - path.heights[1]).abs();
            assert_near(path.surface_length.unwrap(), path.length + step, 1e-4);
        }
    }
}

#[test]
fn ground_that_rises_under_the_same_free_space_is_draped_afresh() {
    let ridge = |height: f64| strip(&[[0.0, 0.0], [10.0, height], [20.0, 0.0]]).named("ground");
    let world = bake(&[ridge(1.0)]);
    world.build_index(usize::MAX).unwrap();
    let over =
        |world: &World| world.path(&query([1.0, 0.2, 5.0], [19.0, 0.2, 5.0], 0.0)).unwrap().surface_length.unwrap();
    assert_near(over(&world), 18.0 * 0.1_f64.hypot(1.0), 1e-5);
    let raised = edited(&world, json!({"put": {"meshes": [ridge(3.0)]}}));
    for _ in 0..2 {
        assert_near(over(&raised), 18.0 * 0.3_f64.hypot(1.0), 1e-5);
        raised.build_index(usize::MAX).unwrap();
    }
}

#[test]
fn the_index_keeps_to_its_budget_and_drapes_alike_with_whatever_fits() {
    let rng = &mut Pcg64::seed_from_u64(0);
    let level = |meshes: &[TriangleMesh]| {
        let world = bake_with(meshes, json!({"radii": [RADIUS]}));
        world.build_roadmaps().unwrap();
        world
    };
    let meshes = yard(rng);
    let (plain, whole) = (level(&meshes), level(&meshes));
    let size = |world: &World, budget: usize| {
        world.path(&any_query(&mut Pcg64::seed_from_u64(0), 0.0)).unwrap();
        let before = world.memory();
        world.build_index(budget).unwrap();
        world.memory() - before
    };
    let most = size(&whole, usize::MAX);
    for budget in [most / 4, most / 2, 3 * most / 4] {
        let indexed = level(&meshes);
        assert!(size(&indexed, budget) <= budget, "{budget} of {most}");
        assert_paths_alike(&indexed, &plain, rng, 0);
    }
}
