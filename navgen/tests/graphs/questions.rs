//! Nearest points, matrices, reach and samples.

use glam::DVec2;
use navgen::api::{MatrixQuery, NearestQuery, ReachQuery, SampleQuery, Shape};
use serde_json::json;

use crate::oracle::{Oracle, Ratios};
use crate::scene::{EVERYTHING, HAIR, LINKED, PLAIN, SIZE, Scene, WEIGHTED, encloses, parse, point, vector, world};

#[test]
fn no_free_point_is_nearer_than_the_nearest() {
    for (seed, mut scene) in Scene::many(20, &[PLAIN, EVERYTHING]) {
        let world = scene.world();
        for _ in 0..60 {
            let (at, level) = scene.anywhere();
            let at = at * 1.2 - 4.0;
            let reply = world.nearest(&NearestQuery { point: point(at), level, ..Default::default() }).unwrap();
            let (found, distance) = (vector(reply.point.unwrap()), reply.distance.unwrap());
            assert!(scene.is_clear(found, found, level, HAIR) && found.distance(at) == distance, "{seed}");
            let mut closer = (0..2000)
                .map(|n| at + DVec2::from_angle(f64::from(n)) * (distance - 2.0 * HAIR) * f64::from(1 + n % 4) / 4.0);
            assert!(distance < 2.0 * HAIR || !closer.any(|other| scene.is_clear(other, other, level, 0.0)), "{seed}");
        }
        assert_eq!(world.nearest(&NearestQuery { level: 7, ..Default::default() }).unwrap().point, None);
    }
}

#[test]
fn a_tall_matrix_has_the_costs_of_its_rows() {
    for (seed, mut scene) in Scene::many(12, &[PLAIN, LINKED]) {
        let world = scene.world();
        let (sources, source_levels): (Vec<_>, Vec<_>) =
            (0..40).map(|_| scene.spot()).map(|it| (point(it.0), it.1)).unzip();
        let targets = vec![sources[0], point(DVec2::splat(-9.0)), sources[1]];
        let target_levels = vec![source_levels[0], 0, source_levels[1]];
        let asked = MatrixQuery { sources, source_levels, targets, target_levels, ..Default::default() };
        for (index, row) in world.matrix(&asked).unwrap().costs.into_iter().enumerate() {
            let (sources, source_levels) = (vec![asked.sources[index]], vec![asked.source_levels[index]]);
            let alone = world.matrix(&MatrixQuery { sources, source_levels, ..asked.clone() }).unwrap().costs.remove(0);
            let is_same = |(a, b): (&Option<f64>, Option<f64>)| (a.unwrap_or(-1.0) - b.unwrap_or(-1.0)).abs() < HAIR;
            assert!(row.len() == 3 && row.iter().zip(alone).all(is_same), "{seed}: {row:?}");
        }
    }
}

#[test]
fn a_matrix_has_the_cheapest_costs() {
    let mut weighted = Ratios::default();
    for (seed, mut scene) in Scene::many(24, &[PLAIN, LINKED, WEIGHTED, EVERYTHING]) {
        let (world, oracle) = (scene.world(), Oracle::new(&scene));
        let sources = [(); 3].map(|()| scene.spot());
        // Few targets, and as many as are left as the search finds them.
        let targets: Vec<_> =
            (0..if seed < 12 { 20 } else { 300 }).map(|_| scene.spot()).chain([(DVec2::splat(-9.0), 0)]).collect();
        let asked = MatrixQuery {
            sources: sources.iter().map(|spot| point(spot.0)).collect(),
            targets: targets.iter().map(|spot| point(spot.0)).collect(),
            source_levels: sources.iter().map(|spot| spot.1).collect(),
            target_levels: targets.iter().map(|spot| spot.1).collect(),
            ..Default::default()
        };
        for (&source, row) in sources.iter().zip(world.matrix(&asked).unwrap().costs) {
            let cheapest = oracle.from(&scene, source);
            assert_eq!(row.len(), targets.len());
            for (best, cost) in targets.iter().map(|&target| cheapest(target)).zip(row) {
                assert_eq!(cost.is_some(), best.is_finite(), "{seed}");
                let Some(cost) = cost else { continue };
                if scene.areas.is_empty() {
                    assert!((cost - best).abs() < HAIR, "{seed}: {cost} is not {best}");
                } else {
                    // Close to a border the oracle's own spacing shows.
                    assert!(cost > 0.9 * best - 0.5, "{seed}: {cost} is not {best}");
                    weighted.0.push(cost / best);
                }
            }
        }
    }
    weighted.assert_within(1.005, 1.1);
}

#[test]
fn reach_holds_what_the_budget_pays_for() {
    for (seed, mut scene) in Scene::many(32, &[PLAIN, LINKED, WEIGHTED, EVERYTHING]) {
        let (world, oracle) = (scene.world(), Oracle::new(&scene));
        let (from, spots) = (scene.spot(), [(); 400].map(|()| scene.spot()));
        let (cheapest, max_cost) = (oracle.from(&scene, from), 4.0 + seed as f64);
        let slack = if scene.areas.is_empty() { 0.01 } else { 0.04 };
        let region = world
            .reach(&ReachQuery { from: point(from.0), from_level: from.1, max_cost, ..Default::default() })
            .unwrap()
            .polygons;
        for (at, level) in spots {
            let mut pieces = region.iter().filter(|piece| piece.level == level && encloses(&piece.polygon, at));
            let is_inside = pieces.any(|piece| !piece.holes.iter().any(|hole| encloses(hole, at)));
            let share = cheapest((at, level)) / max_cost;
            assert!(if is_inside { share < 1.0 + slack } else { share > 1.0 - slack }, "{seed}: {at} at {share}");
        }
        assert!(
            !scene.links.is_empty() || !scene.areas.is_empty() || region.len() == 1,
            "{seed}: {} pieces",
            region.len()
        );

        let asked = SampleQuery {
            count: 50,
            reachable_from: Some(point(from.0)),
            from_level: from.1,
            max_cost: Some(max_cost),
            ..Default::default()
        };
        let sample = world.sample(&asked).unwrap();
        assert_eq!(sample.points.len(), 50);
        assert!(
            sample
                .points
                .iter()
                .zip(sample.levels)
                .all(|(&at, level)| cheapest((vector(at), level)) < max_cost * (1.0 + slack)),
            "{seed}"
        );
    }
}

#[test]
fn samples_are_uniform_over_what_is_asked_for() {
    for (seed, mut scene) in Scene::many(12, &[PLAIN, LINKED]) {
        let (world, oracle, from) = (scene.world(), Oracle::new(&scene), scene.spot());
        let wedge = [[0.0, 0.0], [SIZE, 5.0], [10.0, SIZE]].map(Into::into);
        let asked = SampleQuery {
            count: 4000,
            seed,
            within: (seed % 3 == 1).then(|| Shape::polygon(wedge)),
            reachable_from: (seed % 3 == 2).then_some(point(from.0)),
            from_level: from.1,
            ..Default::default()
        };
        let reference: Vec<_> = (0..8000).map(|_| scene.spot()).collect();
        let cheapest = oracle.from(&scene, from);
        let is_wanted = |spot: &(DVec2, i32)| match seed % 3 {
            0 => true,
            1 => spot.1 == 0 && encloses(&wedge, spot.0),
            _ => cheapest(*spot).is_finite(),
        };
        let reply = world.sample(&asked).unwrap();
        assert_eq!(reply, scene.world().sample(&asked).unwrap());
        assert_ne!(reply, world.sample(&SampleQuery { seed: seed + 1, ..asked }).unwrap());
        let found: Vec<_> = reply.points.into_iter().map(vector).zip(reply.levels).collect();
        assert!(
            found.len() == 4000
                && found.iter().all(|spot| is_wanted(spot) && scene.is_clear(spot.0, spot.0, spot.1, HAIR)),
            "{seed}"
        );
        let reference: Vec<_> = reference.into_iter().filter(is_wanted).collect();
        let block = |&(at, level): &(DVec2, i32)| 4 * level + i32::from(at.x > 15.0) + 2 * i32::from(at.y > 15.0);
        for number in 0..8 {
            let [a, b] = [&found, &reference]
                .map(|spots| spots.iter().filter(|spot| block(spot) == number).count() as f64 / spots.len() as f64);
            assert!((a - b).abs() < 0.04, "{seed}: {a} is not {b}");
        }
    }
}

#[test]
fn spaced_samples_stop_when_the_map_is_full() {
    let points = Scene::new(1, PLAIN)
        .world()
        .sample(&SampleQuery { count: 100_000, min_spacing: 3.0, ..Default::default() })
        .unwrap()
        .points;
    assert!((80..250).contains(&points.len()), "{}", points.len());
    assert!((0..points.len()).all(|a| (0..a).all(|b| vector(points[a]).distance(vector(points[b])) >= 3.0)));
}

#[test]
fn a_geographic_map_is_asked_in_degrees_and_measured_in_metres() {
    // At this latitude the plaza is about 143 m by 111 m.
    let world = world(json!({
        "geo_origin": [8.0, 50.0],
        "walkable": [{"rect": {"min": [8.0, 50.0], "max": [8.002, 50.001]}}],
        "waypoints": [{"position": [8.00171, 50.00053]}],
        "obstacles": [{"rect": {"min": [8.0015, 50.0004], "max": [8.0016, 50.0006]}}],
    }));
    let (west, middle) = ([8.0001, 50.0005], [8.001, 50.0005]);
    let is_about = |found: f64, metres: f64| (found / metres - 1.0).abs() < 0.01;
    assert!(is_about(world.nearest(&parse(json!({"point": [8.001, 50.0011]}))).unwrap().distance.unwrap(), 11.12));
    assert!(is_about(world.raycast(&parse(json!({"from": middle, "to": [8.1, 50.0005]}))).unwrap().distance, 35.85));
    assert!(is_about(
        world.matrix(&parse(json!({"sources": [west], "targets": [middle]}))).unwrap().costs[0][0].unwrap(),
        64.5
    ));
    assert!(is_about(world.visibility(&parse(json!({"from": middle, "range": 10}))).unwrap().area, 314.2));
    let disc = world.reach(&parse(json!({"from": middle, "max_cost": 11.12}))).unwrap().polygons;
    assert!(is_about(disc[0].polygon.iter().map(|point| point.y - 50.0005).fold(0.0, f64::max), 0.0001));
    let sample =
        world.sample(&parse(json!({"count": 99, "within": {"circle": {"center": middle, "radius": 11}}}))).unwrap();
    assert!(sample.points.len() == 99 && sample.points.iter().all(|point| (point.y - 50.0005).abs() < 0.0001));
    let field = world.flow_field(&parse(json!({"goals": [middle], "cell_size": 10}))).unwrap();
    assert!((field.width, field.height) == (14, 11) && is_about(field.layout.y_step.y, 0.0000899));
    let spots = world.tactical(&parse(json!({"from": west, "threats": [middle]}))).unwrap().spots;
    assert_eq!(spots[0].position, [8.00171, 50.00053].into());
    for graph in ["grid", "hex", "waypoints"] {
        let path = world.path(&parse(json!({"from": west, "to": middle, "graph": graph, "cell_size": 2}))).unwrap();
        assert!(path.points == [west.into(), middle.into()] && is_about(path.length, 64.5), "{graph}");
    }
}
