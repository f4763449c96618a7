//! Paths against brute force.

use glam::DVec2;
use navgen::World;
use navgen::api::{MatrixQuery, PathBatch, PathQuery, PathReason, PathStatus, Shape};

use crate::scenes::{Scene, assert_close, length, points, query, room};

#[test]
fn paths_are_the_shortest_with_and_without_the_index() {
    for (seed, mut scene) in Scene::assorted(0..160) {
        let document = if seed % 3 == 0 { scene.with_doors() } else { scene.document() };
        let (plain, indexed) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        indexed.build_index(usize::MAX).unwrap();
        for _ in 0..if scene.obstacles.len() > 100 { 2 } else { 12 } {
            let (from, to) = (scene.free_point(0.0), scene.free_point(0.0));
            let expected = scene.shortest(from, to);
            for world in [&plain, &indexed] {
                let path = world.path(&query(from, to, 0.0)).unwrap();
                assert_close(length(&path), expected, (seed, from, to));
                assert!(points(&path).windows(2).all(|leg| scene.is_clear(leg[0], leg[1], 1e-4)), "seed {seed}");
            }
        }
    }
}

#[test]
fn the_index_and_both_directions_agree_even_from_walls_and_vertices() {
    for (seed, mut scene) in Scene::assorted(200..280) {
        let radius = [0.0, 0.0, 0.25][seed as usize % 3];
        let mut document = if seed % 5 < 2 { scene.with_doors() } else { scene.document() };
        document.radii = vec![radius];
        document.obstacles.iter_mut().step_by(4).for_each(|obstacle| obstacle.enabled = false);
        let (plain, indexed) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        indexed.build_index(usize::MAX).unwrap();
        for round in 0..300 {
            let mut end = || if round % 2 == 0 { scene.free_point(0.0).round() } else { scene.free_point(0.0) };
            let (from, to) = (end(), end());
            let expected = length(&plain.path(&query(from, to, radius)).unwrap());
            assert_close(length(&plain.path(&query(to, from, radius)).unwrap()), expected, (seed, from, to));
            assert_close(length(&indexed.path(&query(from, to, radius)).unwrap()), expected, (seed, from, to));
        }
    }
}

#[test]
fn a_path_keeps_its_radius_and_is_found_wherever_there_is_room() {
    for (seed, mut scene) in Scene::assorted(300..348) {
        let radius = [0.1, 0.3, 0.45][seed as usize % 3];
        let world = World::new(if seed % 4 == 0 { scene.with_doors() } else { scene.document() }).unwrap();
        for _ in 0..20 {
            let (from, to) = (scene.free_point(1.1 * radius), scene.free_point(1.1 * radius));
            let path = world.path(&query(from, to, radius)).unwrap();
            assert!(points(&path).windows(2).all(|leg| scene.clearance(leg[0], leg[1]) > radius - 1e-4), "seed {seed}");
            assert_ne!(path.reason, Some(PathReason::FromBlocked), "seed {seed}");
            if scene.clearance(from, to) > 1.1 * radius {
                assert_close(length(&path), Some(from.distance(to)), (seed, from, to));
            }
        }
    }
}

#[test]
fn one_search_gives_the_cost_to_many_goals() {
    for (seed, mut scene) in Scene::assorted(400..424) {
        let navigator = World::new(scene.document()).unwrap().navigator(&Default::default()).unwrap();
        let mut place = || navigator.snap(scene.free_point(0.0), 0, None).unwrap();
        let (from, goals) = (place(), (0..2 + seed % 20).map(|_| place()).collect::<Vec<_>>());
        let each: Vec<_> = goals.iter().map(|&goal| navigator.route(from, &[goal]).map(|route| route.cost)).collect();
        for (&found, &expected) in navigator.costs_from(from, &goals).iter().zip(&each) {
            assert_close(found, expected, seed);
        }
        let least = each.into_iter().flatten().min_by(f64::total_cmp);
        assert_close(navigator.route(from, &goals).map(|route| route.cost), least, seed);
    }
}

#[test]
fn a_batch_answers_as_single_queries_do() {
    let mut scene = Scene::clutter(1, 30);
    let world = World::new(scene.document()).unwrap();
    let mut next = |index: usize| query(scene.free_point(0.0), scene.free_point(0.0), [0.0, 0.2][index / 7 % 2]);
    let batch = PathBatch { queries: (0..100).map(&mut next).collect() };
    let singly: Vec<_> = batch.queries.iter().map(|query| world.path(query).unwrap()).collect();
    assert_eq!(world.paths(&batch).unwrap().results, singly);
}

#[test]
fn corners_come_back_as_they_were_written() {
    let world = World::new(room(30.0, 20.0, vec![Shape::rect([10.1, -1.0], [12.3, 7.7])])).unwrap();
    let path = world.path(&PathQuery::new([0.123456789012, 1.0], [20.0, 1.0])).unwrap();
    let expected = [[0.123456789012, 1.0], [10.1, 7.7], [12.3, 7.7], [20.0, 1.0]];
    assert_eq!(points(&path), expected.map(DVec2::from));
}

#[test]
fn ends_that_are_blocked_or_cut_off_say_so() {
    let world = World::new(room(20.0, 10.0, vec![Shape::rect([8.0, 0.0], [12.0, 10.0])])).unwrap();
    let ask = |from: [f64; 2], to: [f64; 2]| world.path(&PathQuery::new(from, to)).unwrap();
    assert_eq!(ask([3.0, 3.0], [3.0, 3.0]).points.len(), 1);
    assert_eq!(ask([10.0, 5.0], [1.0, 1.0]).reason, Some(PathReason::FromBlocked));
    for (goal, reason) in [([9.5, 5.0], PathReason::ToBlocked), ([15.0, 5.0], PathReason::Disconnected)] {
        let path = ask([1.0, 1.0], goal);
        assert_eq!((path.status, path.reason), (PathStatus::Partial, Some(reason)));
        assert_eq!(points(&path)[1], DVec2::new(8.0, 5.0));
    }
    assert_eq!(points(&ask([1.0, 1.0], [-1e9, 4.0]))[1].x, 0.0);
}

#[test]
fn an_end_too_near_a_thin_wall_stays_on_its_side() {
    // The slot on the left is too narrow, so the nearest free point is across the wall.
    let walls = vec![Shape::line([[5.0, 0.0], [5.0, 10.0]], 0.0), Shape::rect([0.0, 0.0], [4.2, 5.0])];
    let world = World::new(room(10.0, 10.0, walls)).unwrap();
    let path = world.path(&query(DVec2::new(4.95, 4.6), DVec2::new(2.0, 8.0), 0.5)).unwrap();
    assert_eq!(path.status, PathStatus::Complete);
    assert!(path.points[0].x < 5.0);
}

#[test]
fn radii_are_rounded_up_to_two_digits_unless_listed() {
    let world = World::new(navgen::api::MapDocument { radii: vec![0.425], ..room(9.0, 9.0, Vec::new()) }).unwrap();
    let cases = [(0.4, 0.4), (0.4f32.into(), 0.4), (0.401, 0.41), (0.425f32.into(), 0.425), (123.0, 130.0), (1.0, 1.0)];
    for (wanted, baked) in cases {
        assert_eq!(world.baked_radius(wanted).unwrap(), baked);
    }
}

#[test]
fn a_disabled_obstacle_changes_no_path() {
    for (seed, mut scene) in Scene::assorted(500..530) {
        let (plain, mut document) = (World::new(scene.document()).unwrap(), scene.document());
        // Lines of no width end on the corners, within the weld of them.
        for (index, obstacle) in scene.obstacles.clone().iter().enumerate().take(20) {
            let line = Shape::line([obstacle[index % 4], scene.free_point(0.0)].map(|end| end.to_array()), 0.0);
            document.obstacles.push(Shape { enabled: false, ..line.named(format!("unused{index}")) });
        }
        let named = World::new(document).unwrap();
        for _ in 0..20 {
            let query = query(scene.free_point(0.3), scene.free_point(0.3), 0.25);
            assert_close(length(&named.path(&query).unwrap()), length(&plain.path(&query).unwrap()), (seed, query));
        }
    }
}

#[test]
fn a_point_where_obstacles_touch_is_reached_from_both_sides() {
    let world =
        World::new(room(10.0, 10.0, vec![Shape::rect([0.0; 2], [5.0; 2]), Shape::rect([5.0; 2], [10.0; 2])])).unwrap();
    let (touch, sides) = (DVec2::splat(5.0), [DVec2::new(2.0, 9.0), DVec2::new(9.0, 2.0)]);
    for side in sides {
        assert_eq!(
            [(side, touch), (touch, side)].map(|(a, b)| length(&world.path(&query(a, b, 0.0)).unwrap())),
            [Some(5.0); 2]
        );
    }
    let all = [touch, sides[0], sides[1]].map(|point| point.to_array().into()).to_vec();
    let costs =
        world.matrix(&MatrixQuery { sources: all.clone(), targets: all, ..MatrixQuery::default() }).unwrap().costs;
    assert_eq!(costs, [[Some(0.0), Some(5.0), Some(5.0)], [Some(5.0), Some(0.0), None], [Some(5.0), None, Some(0.0)]]);
}
