//! The waypoint graph.

use std::collections::BTreeSet;

use navgen::World;
use navgen::api::{GraphKind, GraphQuery, MapDocument, PathQuery, PathStatus, Point, ReachQuery, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::grids::Tiles;
use crate::oracle::{Oracle, Ratios, query};
use crate::scene::{HAIR, LINKED, PLAIN, Scene, WEIGHTED, parse, point, vector, world};

#[test]
fn waypoints_join_all_that_the_mesh_joins_by_short_ways() {
    let mut ratios = Ratios::default();
    for (seed, mut scene) in Scene::many(45, &[PLAIN, LINKED, WEIGHTED]) {
        let (world, oracle) = (scene.world(), Oracle::new(&scene));
        let (from, goals) = (scene.spot(), [(); 20].map(|()| scene.spot()));
        let cheapest = oracle.from(&scene, from);
        for to in goals {
            let path = world.path(&PathQuery { graph: GraphKind::Waypoints, ..query(from, to) }).unwrap();
            scene.assert_walkable(&path, from, seed);
            assert_eq!(path.status == PathStatus::Complete, cheapest(to).is_finite(), "{seed}");
            ratios.0.extend(cheapest(to).is_finite().then(|| path.cost / cheapest(to)));
        }
        let asked = ReachQuery {
            from: point(from.0),
            from_level: from.1,
            max_cost: 25.0,
            graph: GraphKind::Waypoints,
            ..Default::default()
        };
        for reached in world.reach(&asked).unwrap().waypoints.iter().step_by(7) {
            let raw = PathQuery {
                graph: GraphKind::Waypoints,
                smooth: false,
                ..query(from, (vector(reached.position), reached.level))
            };
            let cost = world.path(&raw).unwrap().cost;
            assert!(
                reached.cost <= 25.0 && (cost - HAIR..1.25 * cost + HAIR).contains(&reached.cost),
                "{seed}: {reached:?}, not {cost}"
            );
        }
        let graph = world.waypoint_graph(&GraphQuery::default()).unwrap();
        for edge in &graph.edges {
            let (a, b) = (&graph.nodes[edge.from], &graph.nodes[edge.to]);
            assert!(
                a.level == b.level && scene.is_clear(vector(a.position), vector(b.position), a.level, HAIR),
                "{seed}"
            );
        }
    }
    ratios.assert_within(1.01, 1.25);
}

#[test]
fn corners_in_line_and_thin_walls_break_no_way() {
    for seed in 0..30 {
        let world = World::new(Tiles::random(seed, 20).document()).unwrap();
        for tile in 0..400 {
            let [from, to] =
                [tile, tile * 173 % 400].map(|tile| [tile % 20, tile / 20].map(|along| f64::from(along) + 0.5));
            let asked = PathQuery { radius: if seed % 3 == 0 { 0.3 } else { 0.0 }, ..PathQuery::new(from, to) };
            let (best, path) =
                (world.path(&asked).unwrap(), world.path(&PathQuery { graph: GraphKind::Waypoints, ..asked }).unwrap());
            assert!(
                path.status == best.status && (best.cost - HAIR..=1.25 * best.cost).contains(&path.cost),
                "{seed}: {path:?}, not {best:?}"
            );
        }
    }
}

#[test]
fn edges_grow_linearly_in_an_open_field() {
    let pillar = |index: u32| Shape::circle([index % 20, index / 20].map(|along| f64::from(10 * along + 5)), 0.3);
    let field = MapDocument {
        walkable: vec![Shape::rect([0.0; 2], [200.0; 2])],
        obstacles: (0..400).map(pillar).collect(),
        ..Default::default()
    };
    let graph = World::new(field).unwrap().waypoint_graph(&GraphQuery::default()).unwrap();
    assert!(graph.nodes.len() >= 1600 && graph.edges.len() <= 12 * graph.nodes.len());
}

#[test]
fn each_waypoint_is_joined_to_its_nearest_in_every_sector() {
    let mut random = Pcg64::seed_from_u64(1);
    let mut spot = |from: f64, to: f64| [(); 2].map(|()| random.random_range(from..to));
    // An open field of many, and a few among the slivers of overlapping areas.
    for (waypoints, areas) in [(1500, 0), (40, 50)] {
        let area = |center| json!({"type": "mud", "circle": {"center": center, "radius": 20}});
        let map = json!({
            "walkable": [{"rect": {"min": [0, 0], "max": [100, 100]}}],
            "areas": (0..areas).map(|_| area(spot(40.0, 60.0))).collect::<Vec<_>>(),
            "waypoints": (0..waypoints).map(|_| json!({"position": spot(1.0, 99.0)})).collect::<Vec<_>>(),
        });
        let graph = world(map).waypoint_graph(&GraphQuery::default()).unwrap();
        let edges: BTreeSet<_> = graph.edges.iter().map(|edge| (edge.from, edge.to)).collect();
        for own in 0..waypoints {
            let mut nearest = [(f64::INFINITY, own); 12];
            for (other, node) in graph.nodes.iter().enumerate().filter(|&(other, _)| other != own) {
                let offset = vector(node.position) - vector(graph.nodes[own].position);
                let best = &mut nearest[(offset.to_angle().to_degrees().rem_euclid(360.0) / 30.0) as usize];
                *best = if offset.length() < best.0 { (offset.length(), other) } else { *best };
            }
            for (_, other) in nearest.into_iter().filter(|&(_, other)| other != own) {
                assert!(edges.contains(&(own.min(other), own.max(other))), "{own} and {other} of {waypoints}");
            }
        }
    }
}

#[test]
fn the_maps_own_waypoints_keep_their_tags_and_charge_their_costs() {
    let ask = |cost: f64| {
        let world = world(json!({
            "walkable": [{"rect": {"min": [0, 0], "max": [20, 10]}}],
            "obstacles": [{"polygon": [[9, 0], [11, 0], [10, 8.1]]}],
            "waypoints": [{"id": "pass", "position": [10, 8.1], "tags": ["gate"], "cost": cost}, {"position": [10, 9.5]}, {"position": [10, 1]}],
        }));
        let nodes = world.waypoint_graph(&GraphQuery::default()).unwrap().nodes;
        assert_eq!(
            (nodes.len(), nodes[0].id.as_deref(), &nodes[0].tags[..], nodes[0].generated),
            (2, Some("pass"), &["gate".to_owned()][..], false)
        );
        [false, true].map(|smooth| {
            world.path(&parse(json!({"from": [2, 2], "to": [18, 2], "graph": "waypoints", "smooth": smooth}))).unwrap()
        })
    };
    for (cheap, dear) in ask(0.5).iter().zip(ask(5.0)) {
        assert!(
            cheap.points[1] == Point::new(10.0, 8.1) && (cheap.cost - cheap.length - 0.5).abs() < 1e-9,
            "{cheap:?}"
        );
        assert!(dear.points[1] == Point::new(10.0, 9.5) && (dear.cost - dear.length).abs() < 1e-9, "{dear:?}");
    }
}
