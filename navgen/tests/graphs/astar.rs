//! Classic A* on the navmesh, and its trace on every graph.

use navgen::api::{Algorithm, GraphKind, GraphQuery, Limits, PathQuery, PathStatus};
use navgen::{Options, World};

use crate::oracle::{Oracle, Ratios, query};
use crate::scene::{EVERYTHING, HAIR, LINKED, PLAIN, Scene, sides, vector};

#[test]
fn astar_with_the_funnel_is_walkable_and_near_the_shortest() {
    let mut ratios = Ratios::default();
    for (seed, mut scene) in Scene::many(60, &[PLAIN, LINKED]) {
        let (world, oracle) = (scene.world(), Oracle::new(&scene));
        for _ in 0..20 {
            let (from, to) = (scene.spot(), scene.spot());
            let path = world.path(&PathQuery { algorithm: Algorithm::Astar, ..query(from, to) }).unwrap();
            let best = oracle.from(&scene, from)(to);
            scene.assert_walkable(&path, from, seed);
            assert_eq!(path.status == PathStatus::Complete, best.is_finite(), "{seed}");
            if best.is_finite() {
                assert!(path.cost >= best - HAIR && (!path.optimal || path.cost <= best + HAIR), "{seed}");
                ratios.0.push(path.cost / best);
            }
        }
    }
    ratios.assert_within(1.02, 1.5);
}

#[test]
fn the_funnel_copes_with_ends_on_vertices_and_edges() {
    let mut ratios = Ratios::default();
    for seed in 0..20 {
        let world = World::new(crate::grids::Tiles::random(seed, 14).document()).unwrap();
        let mesh = world.navmesh(&GraphQuery::default()).unwrap();
        let rings = mesh
            .polygons
            .iter()
            .map(|polygon| polygon.vertices.iter().map(|&index| vector(mesh.vertices[index])).collect::<Vec<_>>());
        let ends: Vec<_> =
            rings.flat_map(|ring| sides(&ring).flat_map(|(a, b)| [a, a.midpoint(b)]).collect::<Vec<_>>()).collect();
        let navigator = world.navigator(&Default::default()).unwrap();
        for index in 0..ends.len() {
            let asked = query((ends[index], 0), (ends[index * 37 % ends.len()], 0));
            let best = world.path(&asked).unwrap();
            let path = world.path(&PathQuery { algorithm: Algorithm::Astar, ..asked }).unwrap();
            assert!(path.status == best.status && path.length >= best.length - HAIR, "{seed}: {path:?}, not {best:?}");
            // A leg along a wall of no width, which odd seeds have, does not tell which side it is on.
            for leg in path.points.windows(2).filter(|_| seed % 2 == 0) {
                let middle = navigator.snap(vector(leg[0]).lerp(vector(leg[1]), 0.4321), 0, None).unwrap();
                assert!(
                    leg.iter().all(|&end| navigator.mesh().raycast(middle, vector(end)).normal.is_none()),
                    "{seed}: {path:?}"
                );
            }
            ratios.0.extend((best.length > HAIR).then(|| path.length / best.length));
        }
    }
    ratios.assert_within(1.02, 2.0);
}

#[test]
fn a_raw_path_joins_the_midpoints_of_portals() {
    for (seed, mut scene) in Scene::many(20, &[PLAIN, EVERYTHING]) {
        let world = scene.world();
        let mesh = world.navmesh(&GraphQuery::default()).unwrap();
        let mut nodes: Vec<_> = scene.links.iter().flat_map(|link| [link.0.0, link.1.0]).collect();
        for polygon in &mesh.polygons {
            let ring: Vec<_> = polygon.vertices.iter().map(|&index| vector(mesh.vertices[index])).collect();
            nodes.extend(
                sides(&ring)
                    .zip(&polygon.neighbors)
                    .filter(|(_, beyond)| beyond.is_some())
                    .map(|((a, b), _)| a.midpoint(b)),
            );
        }
        for _ in 0..20 {
            let (from, to) = (scene.spot(), scene.spot());
            let path = world.path(&PathQuery { smooth: false, ..query(from, to) }).unwrap();
            scene.assert_walkable(&path, from, seed);
            let mut inner = path.points.iter().skip(1).rev().skip(1);
            assert!(inner.all(|&point| nodes.iter().any(|node| node.distance(vector(point)) < HAIR)), "{seed}");
        }
    }
}

#[test]
fn a_trace_is_in_order_on_every_graph() {
    for (seed, mut scene) in Scene::many(20, &[PLAIN, LINKED, EVERYTHING]) {
        let world = scene.world();
        for graph in [GraphKind::Navmesh, GraphKind::Grid, GraphKind::Hex, GraphKind::Waypoints] {
            let asked = PathQuery { graph, cell_size: Some(1.0), ..query(scene.spot(), scene.spot()) };
            let path = world.path(&PathQuery { trace: true, ..asked.clone() }).unwrap();
            if path.status == PathStatus::None {
                continue;
            }
            let trace = path.trace.unwrap();
            assert_eq!((trace.closed[0].g, trace.closed[0].parent, trace.truncated), (0.0, None, false));
            for (order, node) in trace.closed.iter().chain(&trace.open).enumerate().skip(1) {
                let (parent, before) = (node.parent.unwrap(), &trace.closed[order.min(trace.closed.len()) - 1]);
                assert!(parent < order && trace.closed[parent].g <= node.g, "{seed} {graph:?}");
                assert!(node.f == node.g + node.h && before.f <= node.f + 1e-6, "{seed} {graph:?}");
            }
            assert!(world.path(&asked).unwrap().trace.is_none());
        }
    }
}

#[test]
fn a_trace_is_cut_at_the_limit() {
    let mut limits = Limits::default();
    limits.trace_entries = 5;
    let world = World::with_options(Scene::new(0, PLAIN).document(), Options { limits, ..Options::default() }).unwrap();
    let asked =
        PathQuery { graph: GraphKind::Grid, trace: true, snap: Some(20.0), ..PathQuery::new([1.0, 1.0], [39.0, 39.0]) };
    let trace = world.path(&asked).unwrap().trace.unwrap();
    assert_eq!((trace.closed.len(), trace.open.len(), trace.truncated), (5, 0, true));
}
