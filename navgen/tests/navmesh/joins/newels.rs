//! Floors that pass over themselves, and corners with a full turn of floor or more.

use std::f64::consts::{FRAC_PI_2, PI};

use glam::DVec2;
use navgen::World;
use navgen::api::{Algorithm, GraphKind, IndexState, Join, MapDocument, PathQuery, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::scenes::{answered_by, assert_close, length, points, query, shape, world};

const QUARTERS: i32 = 11;

/// Square landings that wind round the origin with no well between them, one level each.
fn spiral() -> MapDocument {
    let axis = |quarter: i32| [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y][quarter as usize % 4] * 4.0;
    let landing =
        |level| Shape { level, ..shape(&[DVec2::ZERO, axis(level), axis(level) + axis(level + 1), axis(level + 1)]) };
    let join = |level| Join::new([[0.0; 2], axis(level).to_array()], level - 1, level);
    MapDocument {
        walkable: (0..QUARTERS).map(landing).collect(),
        joins: (1..QUARTERS).map(join).collect(),
        ..Default::default()
    }
}

#[test]
fn a_spiral_with_no_well_is_climbed_round_its_axis() {
    let mut rng = Pcg64::seed_from_u64(0);
    let (plain, indexed) = (World::new(spiral()).unwrap(), World::new(spiral()).unwrap());
    assert_eq!(indexed.build_index(usize::MAX).unwrap(), IndexState::Ready);
    for _ in 0..300 {
        let ends = [(); 2]
            .map(|()| (rng.random_range(0.3..f64::from(QUARTERS) * FRAC_PI_2 - 0.3), rng.random_range(2.0..3.0)));
        let [from, to] = ends.map(|(angle, distance)| DVec2::from_angle(angle) * distance);
        let [from_level, to_level] = ends.map(|(angle, _)| (angle / FRAC_PI_2) as i32);
        let (query, turn) = (PathQuery { from_level, to_level, ..query(from, to, 0.0) }, (ends[0].0 - ends[1].0).abs());
        let expected = if turn < PI { from.distance(to) } else { ends[0].1 + ends[1].1 };
        for world in [&plain, &indexed] {
            assert_close(length(&world.path(&query).unwrap()), Some(expected), &query);
        }
        for graph in [GraphKind::Navmesh, GraphKind::Waypoints, GraphKind::Grid] {
            let other = PathQuery { graph, algorithm: Algorithm::Astar, cell_size: Some(0.25), ..query.clone() };
            let found = length(&plain.path(&other).unwrap()).unwrap();
            assert!(found > expected - 1e-4 && found < expected + 0.5 + 0.3 * turn, "{other:?}: {found}");
        }
        // With a radius the way is two tangents and an arc, which the corner's polygon makes a little longer.
        let tangents = ends.map(|(_, distance)| ((distance * distance - 0.25).sqrt(), (0.5 / distance).acos()));
        let arc = turn - tangents[0].1 - tangents[1].1;
        let least = if arc > 0.0 { tangents[0].0 + tangents[1].0 + 0.5 * arc } else { from.distance(to) };
        let path = plain.path(&PathQuery { radius: 0.5, ..query }).unwrap();
        assert!(path.length > least - 1e-4 && path.length < least + 0.03 + 0.03 * turn, "{ends:?}: {path:?}");
        assert!(path.levels.windows(2).all(|pair| pair[0].abs_diff(pair[1]) <= 1), "{path:?}");
    }
    assert_eq!(answered_by(&indexed, "index"), 300);
}

/// A ramp on level 1 rises from the middle of the ground, which goes on under it beyond a slit at its foot.
fn ramp(seed: u64) -> World {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut post = |level: i32| {
        let corner = DVec2::new(rng.random_range(0..19).into(), rng.random_range(0..19).into());
        Shape { level, ..Shape::rect(corner.to_array(), (corner + 0.5).to_array()) }
    };
    world(json!({
        "walkable": [
            {"polygon": [[0, 0], [20, 0], [20, 20], [0, 20]], "holes": [[[8, 9], [9, 9], [9, 11], [8, 11]]]},
            {"rect": {"min": [8, 9], "max": [14, 11]}, "level": 1},
            {"polygon": [[14, 0], [20, 0], [20, 20], [0, 20], [0, 14], [14, 14]], "level": 2},
        ],
        "joins": [{"points": [[8, 9], [8, 11]], "to_level": 1}, {"points": [[14, 9], [14, 11]], "from_level": 1, "to_level": 2}],
        "obstacles": (0..seed * 3).map(|number| post(2 * (number as i32 % 2))).collect::<Vec<_>>(),
    }))
}

#[test]
fn the_foot_of_a_ramp_is_turned_round() {
    let query = PathQuery { to_level: 1, ..PathQuery::new([11.0, 5.0], [12.0, 9.0]) };
    let path = ramp(0).path(&query).unwrap();
    assert_eq!(
        (points(&path), path.levels),
        ([[11.0, 5.0], [8.0, 9.0], [12.0, 9.0]].map(DVec2::from).to_vec(), vec![0, 1, 1])
    );
    // The ramp's sides take no room from the ground under it.
    let under = PathQuery { radius: 0.9, ..PathQuery::new([10.0, 5.0], [10.0, 15.0]) };
    assert_eq!(ramp(0).path(&under).unwrap().length, 10.0);
}

#[test]
fn the_index_and_both_directions_agree_about_a_ramp() {
    for seed in 0..12 {
        let (plain, indexed, mut rng) = (ramp(seed), ramp(seed), Pcg64::seed_from_u64(seed));
        indexed.build_index(usize::MAX).unwrap();
        for round in 0..400 {
            let [(from, from_level), (to, to_level)] = [(); 2].map(|()| {
                let (level, share) = (rng.random_range(0..3), DVec2::new(rng.random(), rng.random()));
                let point = if level == 1 { DVec2::new(8.0, 9.0) + share * DVec2::new(6.0, 2.0) } else { share * 20.0 };
                (if round % 2 == 0 { point.round() } else { point }, level)
            });
            let forth = PathQuery { from_level, to_level, ..query(from, to, 0.0) };
            let back = PathQuery { from_level: to_level, to_level: from_level, ..query(to, from, 0.0) };
            let expected = length(&plain.path(&forth).unwrap());
            assert_close(length(&plain.path(&back).unwrap()), expected, (seed, &back));
            assert_close(length(&indexed.path(&forth).unwrap()), expected, (seed, &forth));
            let funnelled = length(&plain.path(&PathQuery { algorithm: Algorithm::Astar, ..forth.clone() }).unwrap());
            assert!(funnelled.zip(expected).is_none_or(|(found, least)| found > least - 1e-4), "{forth:?}");
        }
        assert!(answered_by(&indexed, "index") > 100);
    }
}
