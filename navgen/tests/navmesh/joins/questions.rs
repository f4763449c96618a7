//! Every question, asked of a map whole and cut up.

use std::collections::BTreeMap;

use glam::DVec2;
use navgen::World;
use navgen::api::*;
use rand::Rng;

use super::cuts::{Cut, seeds};
use crate::invariants::mesh;
use crate::scenes::{answered_by, length, points};

/// At radius 0 only rounding differs. With a radius, a door that overlaps a wall is rounded where they meet.
fn tolerance(seed: u64, radius: f64) -> f64 {
    if radius > 0.0 && seed.is_multiple_of(3) { 0.05 } else { 1e-4 }
}

#[track_caller]
fn assert_near(found: Option<f64>, expected: Option<f64>, tolerance: f64, context: impl std::fmt::Debug) {
    let agree =
        found.zip(expected).map_or(found == expected, |(found, expected)| (found - expected).abs() <= tolerance);
    assert!(agree, "found {found:?}, expected {expected:?}: {context:?}");
}

fn point(point: DVec2) -> Point {
    point.to_array().into()
}

fn plane(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}

/// Runs a check at each radius of each seed.
fn for_cuts(usual: u64, check: impl Fn(&mut Cut, u64, f64)) {
    for seed in seeds(usual) {
        let mut cut = Cut::new(seed);
        [0.0, 0.3].into_iter().for_each(|radius| check(&mut cut, seed, radius));
    }
}

#[test]
fn the_free_space_is_the_same() {
    for_cuts(120, |cut, seed, radius| {
        let measure = |world: &World| {
            let mesh = mesh(world, radius);
            let edges: Vec<_> = mesh.polygons().flat_map(|polygon| mesh.edges(polygon)).collect();
            for edge in edges.iter().filter(|edge| edge.twin.is_some()) {
                let twin = mesh.edge(edge.twin.unwrap());
                assert_eq!((twin.twin, twin.from, twin.to), (Some(edge.id), edge.to, edge.from), "seed {seed}");
            }
            let walls = edges.iter().filter(|edge| edge.twin.is_none()).map(|edge| edge.from.distance(edge.to));
            [edges.iter().map(|edge| edge.from.perp_dot(edge.to) / 2.0).sum::<f64>(), walls.sum()]
        };
        for (found, expected) in measure(&cut.joined).into_iter().zip(measure(&cut.whole)) {
            assert_near(Some(found), Some(expected), 100.0 * tolerance(seed, radius), (seed, radius));
        }
    });
}

#[test]
fn paths_are_as_short_and_name_the_level_of_every_leg() {
    for_cuts(120, |cut, seed, radius| {
        for is_indexed in [false, true] {
            let joined = if is_indexed { World::new(cut.joined.document()).unwrap() } else { cut.joined.clone() };
            let is_ready = is_indexed && joined.build_index(usize::MAX).unwrap() == IndexState::Ready;
            for _ in 0..30 {
                let ([flat, query], before) = (cut.queries(radius), answered_by(&joined, "index"));
                let (found, expected) = (joined.path(&query).unwrap(), cut.whole.path(&flat).unwrap());
                assert_near(
                    length(&found),
                    length(&expected),
                    tolerance(seed, radius),
                    (seed, is_indexed, &found, &expected),
                );
                assert_eq!((found.optimal, found.links.len()), (expected.optimal, 0));
                if is_ready && found.optimal && cut.scene.obstacles.len() < 100 {
                    assert_eq!(answered_by(&joined, "index"), before + 1, "seed {seed}");
                }
                for (leg, &level) in points(&found).windows(2).zip(&found.levels) {
                    assert!(leg.iter().all(|&end| cut.depth(end, level) > -1e-3), "seed {seed}: {query:?}: {found:?}");
                }
            }
        }
    });
}

#[test]
fn walls_take_no_room_from_the_floors_that_they_overhang() {
    for seed in seeds(60) {
        let mut cut = Cut::new(seed);
        let overhung = cut.overhung();
        for radius in [0.0, 0.3] {
            for _ in 0..30 {
                let [_, query] = cut.queries(radius);
                let [found, expected] = [&overhung, &cut.joined].map(|world| length(&world.path(&query).unwrap()));
                assert_near(found, expected, tolerance(seed, radius).max(1e-3), (seed, &query));
            }
        }
    }
}

#[test]
fn every_graph_and_terrain_finds_the_same_ways() {
    for_cuts(60, |cut, seed, radius| {
        for round in 0..24 {
            let graph = [GraphKind::Grid, GraphKind::Hex, GraphKind::Waypoints, GraphKind::Navmesh][round % 4];
            let costs = BTreeMap::from([("mud".to_owned(), [1.0, 3.0, 0.5][round % 3])]);
            let algorithm = if round % 8 < 4 { Algorithm::Best } else { Algorithm::Astar };
            let (smooth, diagonal, cell_size) = (round % 4 > 1, round % 16 < 8, Some(0.5));
            let ask =
                |query| PathQuery { graph, algorithm, smooth, diagonal, cell_size, costs: costs.clone(), ..query };
            let [flat, query] = cut.queries(radius).map(ask);
            let (found, expected) = (cut.joined.path(&query).unwrap(), cut.whole.path(&flat).unwrap());
            let cost = |path: &Path| length(path).map(|_| path.cost);
            // The corridor that A* picks depends on the polygons, which a cut changes.
            let allowed = match (graph, algorithm) {
                (GraphKind::Grid | GraphKind::Hex, _) if tolerance(seed, radius) > 0.01 => continue,
                (GraphKind::Grid | GraphKind::Hex, _) => 1e-3,
                (GraphKind::Navmesh, Algorithm::Best) => 0.05 + 0.03 * expected.cost,
                _ => 1.0 + 0.5 * expected.cost,
            };
            assert_near(cost(&found), cost(&expected), allowed, (seed, &query));
            for (leg, &level) in points(&found).windows(2).zip(&found.levels) {
                assert!(cut.scene.is_clear(leg[0], leg[1], 1e-4), "seed {seed}: {query:?}");
                assert!(leg.iter().all(|&end| cut.depth(end, level) > -1e-3), "seed {seed}: {query:?}: {found:?}");
            }
        }
    });
}

#[test]
fn rays_sight_and_nearest_points_are_the_same() {
    for_cuts(80, |cut, seed, radius| {
        let allowed = tolerance(seed, radius);
        for _ in 0..20 {
            let [PathQuery { from, to, .. }, PathQuery { from_level, .. }] = cut.queries(radius);
            let worlds = [(&cut.joined, from_level), (&cut.whole, 0)];
            // Off the grid, so that no ray runs exactly through a corner.
            let to = Point::new(to.x + 0.0123, to.y + 0.0371);
            let ray = |(world, from_level): (&World, i32)| {
                world.raycast(&RaycastQuery { from, to, from_level, radius, ..RaycastQuery::default() }).unwrap()
            };
            let view = |(world, from_level): (&World, i32)| {
                world
                    .visibility(&VisibilityQuery { from, from_level, radius, ..VisibilityQuery::default() })
                    .unwrap()
                    .area
            };
            if allowed < 0.01 {
                let [found, expected] = worlds.map(ray);
                assert_near(Some(found.distance), Some(expected.distance), 0.01, (seed, radius, from, to));
                assert!(found.level.is_none_or(|level| cut.depth(plane(found.point), level) > -1e-3), "seed {seed}");
                let [found, expected] = worlds.map(view);
                assert_near(Some(found), Some(expected), 0.02, (seed, radius, from));
            }

            let anywhere = DVec2::new(cut.scene.rng.random(), cut.scene.rng.random()) * cut.scene.size;
            let worlds = [(&cut.joined, cut.level(anywhere)), (&cut.whole, 0)];
            let [found, expected] = worlds.map(|(world, level)| {
                world.nearest(&NearestQuery { point: point(anywhere), level, radius, ..Default::default() }).unwrap()
            });
            assert_near(found.distance, expected.distance, 4.0 * allowed, (seed, radius, anywhere));
            let [found, expected] = [(worlds[0], from_level), (worlds[1], 0)].map(|((world, to_level), from_level)| {
                let query = PathQuery {
                    from_level,
                    to_level,
                    radius,
                    snap: Some(0.0),
                    ..PathQuery::new(from, point(anywhere))
                };
                points(&world.path(&query).unwrap()).last().map(|end| end.distance(anywhere))
            });
            assert_near(found, expected, 4.0 * allowed, (seed, radius, from, anywhere));
        }
    });
}

#[test]
fn matrices_regions_and_fields_are_the_same() {
    for_cuts(40, |cut, seed, radius| {
        let ends: Vec<DVec2> = (0..8).map(|_| cut.scene.free_point(1.1 * radius)).collect();
        let (all, from) = (ends.iter().copied().map(point).collect::<Vec<_>>(), point(ends[0]));
        let worlds = [(&cut.joined, ends.iter().map(|&end| cut.level(end)).collect()), (&cut.whole, vec![0; 8])];
        let worlds: [(&World, &Vec<i32>); 2] = worlds.each_ref().map(|(world, levels)| (*world, levels));
        let [found, expected] = worlds.map(|(world, levels)| {
            let (sources, targets, source_levels, target_levels) =
                (all.clone(), all.clone(), levels.clone(), levels.clone());
            let query = MatrixQuery { sources, targets, source_levels, target_levels, radius, ..Default::default() };
            world.matrix(&query).unwrap().costs.concat()
        });
        for (found, expected) in found.into_iter().zip(expected) {
            assert_near(found, expected, tolerance(seed, radius), (seed, radius));
        }

        let reach = |(world, levels): (&World, &Vec<i32>), graph, max_cost| {
            let (from_level, cell_size) = (levels[0], Some(0.5));
            world
                .reach(&ReachQuery { from, from_level, max_cost, radius, graph, cell_size, ..Default::default() })
                .unwrap()
        };
        // The terrain search finds the rim, and its costs are within 2%.
        let [least, found, most] = [(1, 0.98), (0, 1.0), (1, 1.02)].map(|(world, share)| {
            let polygons = reach(worlds[world], GraphKind::Navmesh, 6.1 * share).polygons;
            let area = |ring: Vec<Point>| {
                ring.iter().zip(ring.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>()
            };
            polygons.into_iter().flat_map(|it| it.holes.into_iter().chain([it.polygon])).map(area).sum::<f64>() / 2.0
        });
        assert!(found > least - 0.05 && found < most + 0.05, "seed {seed}, radius {radius}: {least}, {found}, {most}");
        if tolerance(seed, radius) > 0.01 {
            return;
        }

        for graph in [GraphKind::Grid, GraphKind::Hex] {
            let [found, expected] = worlds.map(|world| {
                let mut cells: Vec<_> = reach(world, graph, 6.1)
                    .cells
                    .iter()
                    .map(|it| (it.cell.0, (it.cost * 1e3).round() as i64))
                    .collect();
                cells.sort_unstable();
                cells
            });
            assert_eq!(found, expected, "seed {seed}, radius {radius}");
        }
        let [found, expected] = worlds.map(|(world, levels)| {
            let mut costs = BTreeMap::new();
            for &level in world.levels() {
                let (goals, goal_levels, cell_size) = (vec![from], vec![levels[0]], Some(0.5));
                let field = world
                    .flow_field(&FlowFieldQuery { goals, goal_levels, level, cell_size, radius, ..Default::default() })
                    .unwrap();
                for (entry, cost) in field.costs.iter().enumerate().filter_map(|(entry, cost)| Some((entry, (*cost)?)))
                {
                    let cell = [entry % field.width, entry / field.width].map(|it| it as i64);
                    costs.insert([field.first.0[0] + cell[0], field.first.0[1] + cell[1]], (cost * 1e3).round() as i64);
                }
            }
            costs
        });
        assert!(found == expected, "seed {seed}, radius {radius}");
    });
}

#[test]
fn cover_is_hidden_and_samples_are_spaced_across_joins() {
    for_cuts(30, |cut, seed, radius| {
        let [PathQuery { from, to, .. }, PathQuery { from_level, to_level, .. }] = cut.queries(radius);
        let (threats, threat_levels) = (vec![Point::new(to.x + 1e-4, to.y + 3e-4)], vec![to_level]);
        let query =
            TacticalQuery { from, from_level, threats, threat_levels, radius, limit: Some(9999), ..Default::default() };
        let found = cut.joined.tactical(&query).unwrap().spots;
        for spot in &found {
            let ray = RaycastQuery { from: query.threats[0], to: spot.position, ..Default::default() };
            assert!(cut.whole.raycast(&ray).unwrap().hit || radius == 0.0, "seed {seed}: {spot:?}");
        }
        let expected =
            cut.whole.tactical(&TacticalQuery { from_level: 0, threat_levels: vec![0], ..query }).unwrap().spots;
        let is_found = |spot: &&Spot| found.iter().any(|it| plane(it.position).distance(plane(spot.position)) < 0.2);
        let missing: Vec<_> = expected.iter().filter(|spot| !is_found(spot)).map(|spot| spot.position).collect();
        assert!(missing.len() * 10 <= expected.len(), "seed {seed}, radius {radius}: {missing:?}");

        let query = SampleQuery { count: 60, min_spacing: 1.0, radius, seed, ..Default::default() };
        let SampleReply { points, levels, .. } = cut.joined.sample(&query).unwrap();
        for (index, (&sample, level)) in points.iter().zip(levels).enumerate() {
            assert!(
                cut.depth(plane(sample), level) > -1e-3
                    && cut.scene.clearance(plane(sample), plane(sample)) > radius - 1e-4
            );
            assert!(points[..index].iter().all(|&other| plane(other).distance(plane(sample)) >= 1.0), "seed {seed}");
        }
    });
}
