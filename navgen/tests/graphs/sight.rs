//! Rays, visibility and hiding places.

use glam::DVec2;
use navgen::World;
use navgen::api::{MapDocument, RayMode, RaycastBatch, RaycastQuery, TacticalQuery, VisibilityQuery, Want, Waypoint};
use rand::Rng;
use serde_json::json;

use crate::oracle::Oracle;
use crate::scene::{
    EVERYTHING, HAIR, LINKED, PLAIN, Scene, Spot, encloses, parse, point, segment_distance, sides, vector, world,
};

/// Whether `a` sees `b`, unless a hair decides it.
fn sees(scene: &Scene, a: Spot, b: Spot) -> Option<bool> {
    let [lenient, strict] = [HAIR, -HAIR]
        .map(|depth| a.1 == b.1 && scene.opaque(a.1).all(|obstacle| obstacle.clip(a.0, b.0, depth).is_none()));
    (lenient == strict).then_some(strict)
}

#[test]
fn a_ray_stops_at_the_first_obstacle() {
    for (seed, mut scene) in Scene::many(30, &[PLAIN, EVERYTHING]) {
        let ray = |index| {
            let (from, to) = (scene.spot(), scene.anywhere());
            let mode = if index % 2 == 0 { RayMode::Walk } else { RayMode::Sight };
            RaycastQuery { from: point(from.0), to: point(to.0), from_level: from.1, mode, ..Default::default() }
        };
        let batch = RaycastBatch { queries: (0..100).map(ray).collect() };
        for (asked, reply) in batch.queries.iter().zip(scene.world().raycasts(&batch).unwrap().results) {
            let (from, to) = (vector(asked.from), vector(asked.to));
            let stops =
                scene.obstacles.iter().enumerate().filter(|(index, it)| {
                    it.level == asked.from_level && (asked.mode == RayMode::Walk || index % 3 != 0)
                });
            let first = stops
                .filter_map(|(index, it)| Some((it.clip(from, to, 0.0)?.0, index)))
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let end = from.lerp(to, first.map_or(1.0, |first| first.0));
            // Where obstacles overlap, any of those at the point hit may be named.
            let named = reply.obstacle.as_ref().map(|id| &scene.obstacles[id[1..].parse::<usize>().unwrap()]);
            assert_eq!(
                [reply.hit, named.is_some_and(|it| it.clip(end, end, -HAIR).is_some())],
                [first.is_some(); 2],
                "{seed}"
            );
            assert!(
                vector(reply.point).distance(end) < 1e-3 && (reply.distance - from.distance(end)).abs() < 1e-3,
                "{seed}"
            );
            if let Some((_, index)) = first {
                let (a, b) =
                    sides(&scene.obstacles[index].ring).find(|&(a, b)| segment_distance(end, a, b) < 1e-9).unwrap();
                assert!(vector(reply.normal.unwrap()).distance((a - b).normalize().perp()) < 1e-2, "{seed}");
            }
        }
    }
}

#[test]
fn a_ray_names_what_stops_a_body_or_what_it_starts_in() {
    let world = world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [20, 10]}}],
        "obstacles": [{"id": "crate", "rect": {"min": [8, 2], "max": [12, 6]}}],
    }));
    for (from, to, radius, x) in [
        ([2.0, 4.0], [18.0, 4.0], 0.5, 7.5),
        ([2.0, 6.4], [18.0, 6.4], 0.5, 7.7),
        ([10.0, 4.0], [18.0, 4.0], 0.0, 10.0),
    ] {
        let reply = world.raycast(&parse(json!({"from": from, "to": to, "radius": radius}))).unwrap();
        assert!(
            reply.hit && reply.obstacle.as_deref() == Some("crate") && (reply.point.x - x).abs() < 0.06,
            "{reply:?}"
        );
    }
}

#[test]
fn the_visible_polygon_holds_exactly_what_rays_reach() {
    for (seed, mut scene) in Scene::many(30, &[PLAIN, EVERYTHING]) {
        let world = scene.world();
        for round in 0..12 {
            // Some eyes are on a corner or on a wall.
            let (obstacle, spot) = (round % scene.obstacles.len(), scene.spot());
            let obstacle = &scene.obstacles[obstacle];
            let on_wall = obstacle.ring[0].lerp(obstacle.ring[1], if round % 2 == 0 { 0.0 } else { 0.3 });
            let eye = if round % 3 == 0 && scene.is_clear(on_wall, on_wall, obstacle.level, 1e-9) {
                (on_wall, obstacle.level)
            } else {
                spot
            };
            let range = scene.random.random_bool(0.5).then(|| scene.random.random_range(1.0..30.0));
            let angle = scene.random.random_bool(0.5).then(|| scene.random.random_range(1.0..360.0));
            let facing = DVec2::from_angle(round as f64) * 3.0;
            let asked = VisibilityQuery {
                from: point(eye.0),
                from_level: eye.1,
                range,
                angle,
                facing: Some(point(facing)),
                ..Default::default()
            };
            let reply = world.visibility(&asked).unwrap();
            assert!(reply.area >= 0.0);
            for _ in 0..300 {
                let at = scene.anywhere().0;
                let shares = [
                    eye.0.distance(at) / range.unwrap_or(f64::INFINITY),
                    facing.angle_to(at - eye.0).abs().to_degrees() * 2.0 / angle.unwrap_or(999.0),
                ];
                let is_blocked = |depth| {
                    scene.opaque(eye.1).any(|it| {
                        it.clip(eye.0.move_towards(at, 0.1).lerp(eye.0, if eye == spot { 1.0 } else { 0.0 }), at, depth)
                            .is_some()
                    })
                };
                if is_blocked(HAIR) == is_blocked(-HAIR) && shares.iter().all(|share| (share - 1.0).abs() > 1e-3) {
                    let expected = !is_blocked(0.0) && shares.iter().all(|&share| share < 1.0);
                    assert_eq!(encloses(&reply.polygon, at), expected, "{seed}: {at} for {asked:?}");
                }
            }
        }
    }
}

#[test]
fn a_plain_room_is_seen_as_its_four_corners() {
    let world = world(
        json!({"walkable": [{"rect": {"min": [0, 0], "max": [20, 10]}}], "areas": [{"type": "rug", "rect": {"min": [3, 3], "max": [6, 6]}}]}),
    );
    for from in [[5, 5], [3, 3], [0, 0], [7, 10]] {
        let reply = world.visibility(&parse(json!({"from": from}))).unwrap();
        assert_eq!((reply.polygon.len(), reply.area), (4, 200.0), "{reply:?}");
    }
}

#[test]
fn hiding_places_are_unseen_reachable_and_ranked() {
    for (seed, mut scene) in Scene::many(30, &[PLAIN, LINKED]) {
        let tags = [vec!["cover".to_owned()], vec!["ambush".to_owned()], vec![]];
        let waypoint = |index: usize| {
            let (at, level) = scene.spot();
            Waypoint {
                id: Some(index.to_string()),
                position: point(at),
                level,
                tags: tags[index % 3].clone(),
                ..Default::default()
            }
        };
        let waypoints: Vec<_> = (0..30).map(waypoint).collect();
        let world = World::new(MapDocument { waypoints: waypoints.clone(), ..scene.document() }).unwrap();
        let (oracle, from, threats) = (Oracle::new(&scene), scene.spot(), [scene.spot(), scene.spot()]);
        let (cheapest, threat_costs) = (oracle.from(&scene, from), threats.map(|threat| oracle.from(&scene, threat)));
        for (want, tag) in [(Want::Cover, 0), (Want::Ambush, 1)] {
            let asked = TacticalQuery {
                from: point(from.0),
                from_level: from.1,
                threats: threats.map(|threat| point(threat.0)).into(),
                threat_levels: threats.map(|threat| threat.1).into(),
                want,
                limit: Some(1000),
                ..Default::default()
            };
            let spots = world.tactical(&asked).unwrap().spots;
            assert!(spots.iter().all(|spot| threats.iter().all(|&threat| sees(
                &scene,
                threat,
                (vector(spot.position), spot.level)
            ) != Some(true))));

            let place = |waypoint: &Waypoint| (vector(waypoint.position), waypoint.level);
            let is_hidden = |waypoint: &&Waypoint| {
                threats.iter().all(|&threat| sees(&scene, threat, place(waypoint)) == Some(false))
            };
            let mut expected: Vec<_> =
                waypoints.iter().filter(is_hidden).filter(|waypoint| cheapest(place(waypoint)).is_finite()).collect();
            expected.sort_by_key(|waypoint| {
                let danger = if want == Want::Ambush {
                    threat_costs[0](place(waypoint)).min(threat_costs[1](place(waypoint)))
                } else {
                    0.0
                };
                (
                    waypoint.tags != tags[tag],
                    waypoint.tags.is_empty(),
                    danger.to_bits(),
                    cheapest(place(waypoint)).to_bits(),
                )
            });
            assert_eq!(spots.iter().filter(|spot| spot.id.is_some()).count(), expected.len(), "{seed}");
            for (spot, waypoint) in spots.iter().zip(expected) {
                assert!(spot.id == waypoint.id && (spot.cost - cheapest(place(waypoint))).abs() < HAIR, "{seed}");
            }
        }
    }
}
