//! Paths over terrain of unequal cost.

use navgen::api::{Algorithm, GraphKind, PathQuery, PathStatus};
use serde_json::json;

use crate::oracle::{Oracle, Ratios, query};
use crate::scene::{EVERYTHING, HAIR, Scene, WEIGHTED, parse, world};

#[test]
fn costs_are_close_to_a_dense_search() {
    let mut ratios = Ratios::default();
    for (seed, mut scene) in Scene::many(40, &[WEIGHTED, WEIGHTED, EVERYTHING]) {
        let (world, oracle) = (scene.world(), Oracle::new(&scene));
        for _ in 0..5 {
            let (from, goals) = (scene.spot(), [(); 8].map(|()| scene.spot()));
            let cheapest = oracle.from(&scene, from);
            for to in goals {
                let (path, best) = (world.path(&query(from, to)).unwrap(), cheapest(to));
                scene.assert_walkable(&path, from, seed);
                assert_eq!(path.status == PathStatus::Complete, best.is_finite(), "{seed}");
                assert!(!path.optimal || path.cost <= best + HAIR, "{seed}");
                ratios.0.extend(best.is_finite().then(|| path.cost / best));
            }
        }
    }
    ratios.assert_within(1.003, 1.05);
}

#[test]
fn smoothing_never_makes_a_path_dearer() {
    for (seed, mut scene) in Scene::many(20, &[WEIGHTED, EVERYTHING]) {
        let world = scene.world();
        for graph in [GraphKind::Grid, GraphKind::Hex, GraphKind::Waypoints].repeat(5) {
            let from = scene.spot();
            let asked =
                PathQuery { graph, algorithm: Algorithm::Astar, cell_size: Some(1.0), ..query(from, scene.spot()) };
            let [raw, smooth] = [false, true].map(|smooth| world.path(&PathQuery { smooth, ..asked.clone() }).unwrap());
            if raw.status != PathStatus::None {
                scene.assert_walkable(&raw, from, (seed, graph));
                scene.assert_walkable(&smooth, from, (seed, graph));
                assert!(smooth.cost <= raw.cost + HAIR && smooth.points.len() <= raw.points.len(), "{seed} {graph:?}");
            }
        }
    }
}

#[test]
fn a_path_bends_by_snells_law() {
    let world = world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [1000, 1000]}}],
        "areas": [{"type": "sand", "rect": {"min": [0, 500], "max": [1000, 1000]}}],
        "costs": {"sand": 2},
    }));
    for algorithm in ["best", "astar"] {
        let path = world.path(&parse(json!({"from": [300, 497], "to": [310, 504], "algorithm": algorithm}))).unwrap();
        let [a, b, c] = path.points[..] else { panic!("{path:?}") };
        let sines = [(b.x - a.x) / (b.x - a.x).hypot(b.y - a.y), (c.x - b.x) / (c.x - b.x).hypot(c.y - b.y)];
        assert!(b.y == 500.0 && (sines[0] - 2.0 * sines[1]).abs() < 1e-3, "{path:?}");
    }
}

#[test]
fn a_short_trip_finds_a_long_road() {
    let world = world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [5000, 100]}}],
        "areas": [{"type": "road", "rect": {"min": [0, 50], "max": [5000, 55]}}],
        "costs": {"road": 0.5},
    }));
    let path = world.path(&PathQuery::new([1234.0, 49.0], [1244.0, 49.0])).unwrap();
    assert!((path.cost - (5.0 + 3_f64.sqrt())).abs() < 1e-3, "{path:?}");
}

#[test]
fn a_thin_dear_river_is_crossed_rather_than_walked_round() {
    let world = world(json!({
        "walkable": [{"rect": {"min": [0, 0], "max": [100, 100]}}],
        "areas": [{"type": "river", "polygon": [[50, -1], [50.1, -1], [50.1, 77.7], [50, 71.3]]}],
        "costs": {"river": 100},
    }));
    let path = world.path(&PathQuery::new([30.0, 45.0], [70.0, 45.0])).unwrap();
    assert!((path.cost - 49.9).abs() < 1e-2 && path.points.len() == 2, "{path:?}");
}

#[test]
fn a_route_takes_the_cheapest_goal_and_is_repeatable() {
    for (seed, mut scene) in Scene::many(20, &[WEIGHTED, EVERYTHING]) {
        let navigator = scene.world().navigator(&Default::default()).unwrap();
        let places = [(); 13].map(|()| scene.spot()).map(|(at, level)| navigator.snap(at, level, None).unwrap());
        for goals in [&places[1..4], &places[1..]] {
            let each = goals.iter().filter_map(|&goal| navigator.route(places[0], &[goal])).map(|route| route.cost);
            let (route, least) = (navigator.route(places[0], goals), each.reduce(f64::min));
            assert_eq!(route, navigator.route(places[0], goals));
            assert_eq!(route.is_some(), least.is_some());
            if let Some((route, least)) = route.zip(least) {
                assert!(route.cost <= 1.03 * least && route.work > 0, "{seed}: {route:?}, not {least}");
                assert_eq!(route.stops.last().unwrap().point, goals[route.goal].point);
            }
        }
    }
}
