//! The example level from its file to its answers, its sight and its exports.

use navgen::api::{ExportFormat, ExportOptions, MapEdit, RaycastReply, SampleQuery};
use navgen::export::{Track, draw, export};
use navgen::glam::DVec3;
use rand::{Rng, SeedableRng};
use serde_json::{Value, from_value, json};

use super::models::*;
use super::*;

fn way_up(world: &World) -> navgen::api::Path {
    way_up_at(world, 0.4)
}

fn way_up_at(world: &World, radius: f64) -> navgen::api::Path {
    let query = json!({"from": [28, 12], "from_height": 0, "to": [28, 12], "to_height": 3.3, "radius": radius});
    world.path(&from_value(query).unwrap()).unwrap()
}

fn look(world: &World, mut ray: Value) -> RaycastReply {
    ray["mode"] = "sight".into();
    world.raycast(&from_value(ray).unwrap()).unwrap()
}

fn between(from: DVec3, to: DVec3) -> Value {
    json!({"from": [from.x, from.z], "from_height": from.y, "to": [to.x, to.z], "to_height": to.y})
}

fn written(world: &World, format: ExportFormat) -> Vec<u8> {
    export(world, &ExportOptions { format, ..ExportOptions::default() }).unwrap().bytes
}

#[test]
fn every_encoding_leads_from_the_hall_to_its_roof() {
    let plain = way_up(&load(KEEP, "").world);
    assert!(plain.status == PathStatus::Complete && (50.0..60.0).contains(&plain.length), "{plain:?}");
    for bytes in gltf::COMPRESSED {
        assert!((way_up(&load(bytes, "").world).length - plain.length).abs() < 0.02);
    }
}

#[test]
fn a_ray_stops_at_the_first_triangle() {
    let Map { world, document, .. } = load(gltf::COMPRESSED[1], "");
    let triangles: Vec<_> = document.meshes.iter().flat_map(placed).collect();
    let (mut random, mut hits) = (rand_pcg::Pcg64::seed_from_u64(1), 0);
    for _ in 0..500 {
        let [from, to] = [(); 2].map(|()| DVec3::from([36.0, 6.0, 24.0].map(|most| random.random_range(-1.0..most))));
        // Rays run a millimetre above their heights.
        let crossing = |corners: &[DVec3; 3]| {
            let [a, b, c] = corners.map(|corner| corner - from - DVec3::Y * 1e-3);
            let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|side| side.dot(to - from));
            let is_inside = sides.iter().all(|&side| side > 0.0) || sides.iter().all(|&side| side < 0.0);
            Some(a.cross(b).dot(c) / sides.iter().sum::<f64>()).filter(|share| is_inside && (0.0..1.0).contains(share))
        };
        let (first, reply) = (triangles.iter().filter_map(crossing).reduce(f64::min), look(&world, between(from, to)));
        let end = DVec3::new(reply.point.x, reply.height.unwrap(), reply.point.y);
        let expected = from.lerp(to, first.unwrap_or(1.0));
        assert!(reply.hit == first.is_some() && (end.y - expected.y).abs() < 2e-3, "{from} {to} {reply:?}");
        assert!(end.distance(expected) < 2e-3 * from.distance(to) / (from.y - to.y).abs(), "{from} {to} {reply:?}");
        hits += usize::from(reply.hit);
    }
    assert!((100..400).contains(&hits));
}

#[test]
fn sight_passes_over_a_fence_and_not_through_a_roof() {
    let world = load(KEEP, "").world;
    let across = |more: Value| {
        let mut ray = json!({"from": [10, 20], "to": [14, 20]});
        ray.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        ray
    };
    let low = look(&world, across(json!({"from_height": 0.5})));
    assert_eq!((low.point, low.height, low.distance), ([12.0, 20.0].into(), Some(0.5), 2.0));
    assert_eq!((low.normal, low.obstacle.as_deref()), (Some([-1.0, 0.0].into()), Some("fence")));
    let usual = look(&world, across(json!({})));
    assert!(!usual.hit && (usual.height.unwrap() - 1.6).abs() < 1e-6);
    assert!(!look(&world, between(DVec3::new(1.0, 0.0, 1.0), DVec3::new(30.0, 0.0, 1.0))).hit);
    let down = look(&world, between(DVec3::new(25.0, 5.0, 12.0), DVec3::new(25.0, 1.0, 12.0)));
    assert_eq!((down.obstacle.as_deref(), down.normal), (Some("roof"), None));
    assert!((down.height.unwrap() - 3.3).abs() < 1e-9 && down.level == Some(1));

    let edited = |edit: Value| world.edit(&from_value::<MapEdit>(edit).unwrap()).unwrap();
    assert!(!look(&edited(json!({"disable": ["fence"]})), across(json!({"from_height": 0.5}))).hit);
    for blocks_sight in [true, false] {
        let smoke = json!({"id": "smoke", "circle": {"center": [13, 20], "radius": 0.5}, "blocks_sight": blocks_sight});
        let world = edited(json!({"put": {"obstacles": [smoke]}}));
        assert_eq!(look(&world, across(json!({}))).obstacle.as_deref(), blocks_sight.then_some("smoke"));
        assert!(!look(&world, across(json!({"from_height": 2.5}))).hit);
    }
}

#[test]
fn cover_is_out_of_sight_in_space() {
    let mut map = load(KEEP, "").document;
    let spots = json!([{"id": "by the fence", "position": [13, 20]}, {"id": "by the tower", "position": [6, 2]}]);
    map.waypoints = from_value(spots).unwrap();
    let query = from_value(json!({"from": [14, 12], "threats": [[3, 20]], "limit": 1000})).unwrap();
    let spots = World::new(map).unwrap().tactical(&query).unwrap().spots;
    assert_eq!(spots.iter().filter_map(|spot| spot.id.as_deref()).collect::<Vec<_>>(), ["by the tower"]);
}

#[test]
fn a_navmesh_alone_is_seen_across_as_a_flat_map_is() {
    let world = load(written(&load(KEEP, "").world, ExportFormat::Glb), "").world;
    assert!(look(&world, json!({"from": [10, 20], "to": [14, 20], "from_height": 1.6})).hit);
}

#[test]
fn the_exported_navmesh_lies_on_the_level() {
    let world = load(KEEP, "").world;
    let samples = world.sample(&SampleQuery { count: 2_000, ..SampleQuery::default() }).unwrap();
    for format in [ExportFormat::Obj, ExportFormat::Glb] {
        let again = load(written(&world, format), "");
        again.assert_warns("as a navmesh");
        assert!((plan_area(&again.document) / world.summary().stats.area - 1.0).abs() < 1e-5);
        // A right angle that rounding has widened is gone round in three sides, not two.
        assert!((way_up(&again.world).length - way_up(&world).length).abs() < 0.02);
        assert!((way_up_at(&again.world, 0.0).length - way_up_at(&world, 0.0).length).abs() < 0.001);
        for (point, &height) in samples.points.iter().zip(&samples.heights) {
            let nearest = again.world.nearest(&from_value(json!({"point": point, "height": height})).unwrap()).unwrap();
            assert!(
                nearest.height.is_some_and(|found| (found - height).abs() < 0.03),
                "{point:?} {height} {nearest:?}"
            );
        }
    }
}

#[test]
fn an_export_keeps_the_axes_and_the_place_of_its_level() {
    let slope = json!({"vertices": [[5e6, 0, 0], [5_000_004, 0, 1], [5e6, 4.001, 0]], "triangles": [[0, 1, 2]]});
    let world = World::new(from_value(json!({"meshes": [slope], "bake": {"up": "z"}})).unwrap()).unwrap();
    for format in [ExportFormat::Obj, ExportFormat::Glb] {
        let mesh = &read(written(&world, format), "geometry=level").0.meshes[0];
        assert!(DVec3::from(bounds(mesh)[1]).distance(DVec3::new(5_000_004.0, 4.001, 1.0)) < 5e-4);
        assert!(placed(mesh).iter().all(|[a, b, c]| (b - a).cross(c - a).z > 0.0));
    }
}

#[test]
fn a_picture_shows_the_floors_together_and_each_alone() {
    let world = load(KEEP, "").world;
    let panels = |level| {
        let options = ExportOptions { format: ExportFormat::Svg, level, ..ExportOptions::default() };
        let svg = String::from_utf8(draw(&world, &options, &[Track::from(&way_up(&world))]).unwrap().bytes).unwrap();
        (svg.matches("<svg x=").count(), svg.matches("<title>to</title>").count())
    };
    assert_eq!([panels(None), panels(Some(0))], [(world.levels().len() + 1, 2), (1, 0)]);
}

#[test]
fn a_bake_reports_its_progress() {
    let cancel = navgen::Cancel::default();
    World::with_options(read(KEEP, "").0, navgen::Options { cancel: cancel.clone(), ..Default::default() }).unwrap();
    let (done, known) = cancel.progress();
    assert!(done == known && done >= 2);
}

#[test]
fn a_level_that_is_all_wound_inside_out_has_the_same_floor() {
    let Map { world, mut document, .. } = load(KEEP, "");
    for mesh in &mut document.meshes {
        mesh.triangles = mesh.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
    }
    let (right, found) = (world.summary().stats, World::new(document).unwrap().summary().stats);
    assert!(found.islands == right.islands && (found.area - right.area).abs() < 0.01, "{found:?}");
}
