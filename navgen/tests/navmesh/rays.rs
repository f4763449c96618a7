//! Rays and slides.

use glam::DVec2;
use navgen::World;
use navgen::api::Shape;
use rand::Rng;

use crate::invariants::mesh;
use crate::scenes::{Scene, points, query, room};

#[test]
fn a_ray_stops_at_the_first_wall() {
    for (seed, mut scene) in Scene::assorted(0..48) {
        let mesh = mesh(&World::new(scene.with_doors()).unwrap(), 0.0);
        for _ in 0..200 {
            let (from, to) = (scene.free_point(0.0), scene.free_point(0.0) * 1.5 - 1.0);
            let ray = mesh.raycast(mesh.locate(from, 0).unwrap(), to);
            assert!(scene.is_clear(from, ray.end.point, 1e-4), "{seed} {from} {to} {ray:?}");
            match ray.normal {
                None => assert_eq!(ray.end.point, to),
                Some(normal) => {
                    let past = ray.end.point + (to - from).normalize() * 1e-3;
                    assert!(!scene.is_clear(from, past, -1e-4), "{seed} {from} {to} {ray:?}");
                    assert!(normal.dot(to - from) <= 0.0, "{seed} {from} {to} {ray:?}");
                }
            }
        }
    }
}

#[test]
fn every_leg_of_a_path_is_a_clear_ray() {
    for (seed, mut scene) in Scene::assorted(100..148) {
        let (world, radius) = (World::new(scene.document()).unwrap(), [0.0, 0.3, 0.17][seed as usize % 3]);
        let mesh = mesh(&world, radius);
        for _ in 0..60 {
            let path = points(&world.path(&query(scene.free_point(0.0), scene.free_point(0.0), radius)).unwrap());
            let mut place = path.first().map(|&start| mesh.locate(start, 0).unwrap());
            for &point in path.iter().skip(1) {
                let ray = mesh.raycast(place.unwrap(), point);
                assert_eq!(ray.normal, None, "seed {seed}: {place:?} to {point}");
                place = Some(ray.end);
            }
        }
    }
}

#[test]
fn no_run_of_slides_leaves_free_space_or_its_island() {
    for (seed, mut scene) in Scene::assorted(200..232) {
        let radius = [0.0, 0.2][seed as usize / 2 % 2];
        let mesh = mesh(&World::new(scene.with_doors()).unwrap(), radius);
        let start = mesh.locate(scene.free_point(1.1 * radius), 0).unwrap();
        let mut place = start;
        for _ in 0..2000 {
            let step =
                DVec2::from_angle(scene.rng.random_range(0.0..6.3)) * 10f64.powf(scene.rng.random_range(-7.0..3.0));
            let next = mesh.slide(place, place.point + step);
            assert!(next.point.distance(place.point) <= step.length() + 1e-4, "{seed} {place:?} {step} {next:?}");
            assert!(scene.is_clear(next.point, next.point, 1e-4), "{seed} {place:?} {step} {next:?}");
            assert_eq!(mesh.island(next.polygon), mesh.island(start.polygon));
            place = next;
        }
    }
}

#[test]
fn a_slide_follows_a_slanted_wall_across_seams() {
    let mut document = Scene::clutter(1, 300).document();
    document.obstacles.push(Shape::polygon([[-5.0, -5.0], [100.0, -5.0], [100.0, 7.0], [-5.0, -1.3]]));
    document
        .obstacles
        .retain(|shape| shape.polygon.as_ref().unwrap().iter().all(|it| it.y > 9.0 || it.y < -1.0 || it.x == 100.0));
    let mesh = mesh(&World::new(document).unwrap(), 0.4);
    let mut place = mesh.locate(DVec2::new(2.0, 2.0), 0).unwrap();
    for _ in 0..700 {
        place = mesh.slide(place, place.point + DVec2::new(0.1, -0.1));
    }
    assert!(place.point.x > 61.0, "stuck at {place:?}");
}

#[test]
fn no_ray_passes_a_wall_of_no_width_or_a_point_where_obstacles_touch() {
    let touching = vec![Shape::rect([0.0, 5.0], [5.0, 10.0]), Shape::rect([5.0, 0.0], [10.0, 5.0])];
    for obstacles in [touching, vec![Shape::line([[0.0, 10.0], [10.0, 0.0]], 0.0)]] {
        let mesh = mesh(&World::new(room(10.0, 10.0, obstacles)).unwrap(), 0.0);
        let ray = mesh.raycast(mesh.locate(DVec2::splat(2.0), 0).unwrap(), DVec2::splat(8.0));
        assert!(ray.normal.is_some() && ray.end.point.distance(DVec2::splat(5.0)) < 1e-4, "{ray:?}");
    }
}

#[test]
fn a_ray_from_an_areas_border_is_measured_inside_the_area() {
    let mud = Shape { area_type: Some("mud".into()), ..Shape::rect([3.0, 3.0], [7.0, 7.0]) };
    let mesh =
        mesh(&World::new(navgen::api::MapDocument { areas: vec![mud], ..room(10.0, 10.0, vec![]) }).unwrap(), 0.0);
    for (start, outside) in [([3.0, 3.0], [2.9, 2.8]), ([3.0, 5.0], [2.9, 5.0]), ([7.0, 7.0], [7.1, 7.0])] {
        let from = navgen::mesh::Place { point: start.into(), ..mesh.locate(outside.into(), 0).unwrap() };
        let (to, mut in_mud) = (DVec2::new(5.0, 4.0), 0.0);
        mesh.trace_ray(from, to, |polygon, length| in_mud += mesh.area_type(polygon).map_or(0.0, |_| length));
        assert!((in_mud - from.point.distance(to)).abs() < 1e-4, "from {start:?}: {in_mud}");
    }
}
