//! Each behaviour's formula, and what it looks like over time.

use glam::DVec2;
use rand::Rng;
use serde_json::{Value, json};

use crate::session::{Session, assert_near, random, rect, room, vector, with};

const HERE: DVec2 = DVec2::new(50.0, 50.0);
const VELOCITY: DVec2 = DVec2::new(1.0, 0.0);

/// Another agent: its offset from `HERE`, and its velocity, which it faces along.
type Other = ([f64; 2], [f64; 2]);

/// The force on an agent at `HERE` that moves at `VELOCITY`, among others called "0", "1" and so on.
fn force(behaviors: Value, others: &[Other], max_force: f64) -> DVec2 {
    let agent = json!({"id": "a", "position": HERE, "avoidance": false, "max_force": max_force});
    let mut session = Session::new(room(100, 100, &[rect(60, 0, 61, 100)]), json!([agent]));
    for (n, (offset, velocity)) in others.iter().enumerate() {
        let (id, position) = (n.to_string(), HERE + DVec2::from(*offset));
        session.send(json!({"type": "spawn", "agents": [{"id": id, "brain": "external", "position": position}]}));
        session.send(json!({"type": "place", "agent": id, "velocity": velocity, "facing": velocity}));
    }
    session.send(json!({"type": "place", "agent": "a", "velocity": VELOCITY}));
    (steer(&mut session, "a", behaviors).tick().velocity("a") - VELOCITY) * 30.0
}

fn steer<'a>(session: &'a mut Session, id: &str, behaviors: Value) -> &'a mut Session {
    session.send(json!({"type": "steer", "agent": id, "behaviors": behaviors}))
}

fn desire(velocity: impl Into<DVec2>) -> DVec2 {
    (velocity.into() - VELOCITY) / 0.1
}

fn full_speed(x: f64, y: f64) -> DVec2 {
    desire(DVec2::new(x, y).normalize() * 4.0)
}

#[test]
fn each_force_is_what_its_definition_says() {
    let (crossing, oncoming): (Other, Other) = (([7.0, 0.0], [0.0, 3.0]), ([7.0, 2.0], [-3.0, 0.5]));
    let flock =
        [([1.0, 0.0], [0.0, 2.0]), ([0.0, -2.0], [3.0, 0.0]), ([-3.0, 1.0], [0.0, 1.0]), ([9.0, 0.0], [-1.0, 0.0])];
    // With nothing to act on, it brakes.
    let at_rest = -VELOCITY * 30.0;
    let cases: [(Value, &[Other], DVec2); 20] = [
        (json!({"type": "seek", "target": [53, 54]}), &[], full_speed(3.0, 4.0)),
        (json!({"type": "seek", "target_agent": "0"}), &[oncoming], full_speed(7.0, 2.0)),
        (json!({"type": "flee", "target": [53, 54], "range": 5.1}), &[], full_speed(-3.0, -4.0)),
        (json!({"type": "flee", "target": [53, 54], "range": 4.9}), &[], at_rest),
        (json!({"type": "arrive", "target": [53, 54], "slowing_radius": 4}), &[], full_speed(3.0, 4.0)),
        (json!({"type": "arrive", "target": [50, 52], "slowing_radius": 8}), &[], desire([0.0, 1.0])),
        (json!({"type": "pursue", "target_agent": "0"}), &[crossing], full_speed(7.0, 3.0)),
        (json!({"type": "pursue", "target_agent": "0"}), &[oncoming], full_speed(7.0, 2.0)),
        (json!({"type": "evade", "target_agent": "0"}), &[crossing], full_speed(-7.0, -2.7)),
        (json!({"type": "evade", "target_agent": "0", "range": 6}), &[crossing], at_rest),
        (json!({"type": "wander", "jitter": 0}), &[], full_speed(1.0, 0.0)),
        (json!({"type": "follow_path", "points": [[50.5, 50], [50, 59], [0, 0]]}), &[], full_speed(0.0, 1.0)),
        (json!({"type": "follow_path", "points": [[50.5, 50], [50, 51]]}), &[], desire([0.0, 2.0])),
        (json!({"type": "velocity", "velocity": [-2, 1], "weight": 0.5}), &[], desire([-2.0, 1.0]) * 0.5),
        (json!({"type": "avoid_obstacles", "look_ahead": 9}), &[], at_rest),
        (json!({"type": "avoid_obstacles", "look_ahead": 10}), &[], full_speed(-0.5, -1.0)),
        (json!({"type": "separation", "range": 4}), &flock, DVec2::new(-1.0 + 0.3, 0.5 - 0.1)),
        (json!({"type": "separation", "range": 4, "angle": 200}), &flock, DVec2::new(-1.0, 0.5)),
        (json!({"type": "alignment", "range": 4}), &flock, full_speed(1.0, 2.0)),
        (json!({"type": "cohesion", "range": 4}), &flock, full_speed(-2.0, -1.0)),
    ];
    for (behavior, others, expected) in cases {
        let found = force(json!([behavior]), others, 1e3);
        assert!(found.distance(expected) < 1e-9, "{behavior}: {found}, not {expected}");
    }
}

#[test]
fn forces_are_summed_by_weight_and_cut_to_the_greatest() {
    let blend = json!([{"type": "seek", "target": [50, 99], "weight": 2}, {"type": "flee", "target": [99, 50], "weight": 0.25}]);
    let sum = full_speed(0.0, 1.0) * 2.0 + full_speed(-1.0, 0.0) * 0.25;
    assert_near(force(blend.clone(), &[], 1e3), sum, 1e-9);
    assert_near(force(blend, &[], 5.0), sum.normalize() * 5.0, 1e-9);
}

#[test]
fn arrive_comes_to_rest_without_overshooting() {
    for (tick_rate, slowing_radius) in [(1, 3.0), (4, 0.0), (30, 0.1), (30, 5.0), (240, 1.0)] {
        let mut session = Session::start(
            room(40, 10, &[]),
            json!({"agents": [{"id": "a", "position": [3, 5]}], "tick_rate": tick_rate}),
        );
        steer(&mut session, "a", json!([{"type": "arrive", "target": [25, 5], "slowing_radius": slowing_radius}]));
        let furthest = (0..30 * tick_rate).map(|_| session.tick().position("a").x).fold(0.0, f64::max);
        assert!(furthest < 25.05, "{tick_rate} Hz: {furthest}");
        assert_near(session.position("a"), [25.0, 5.0], 0.01);
        assert_near(session.velocity("a"), DVec2::ZERO, 0.01);
    }
}

#[test]
fn pursuit_catches_sooner_than_seeking() {
    let [pursuing, seeking] = ["pursue", "seek"].map(|kind| {
        let agents = json!([{"id": "a", "position": [40, 4]}, {"id": "b", "position": [5, 30], "max_speed": 3}]);
        let mut session = Session::new(room(200, 60, &[]), agents);
        steer(&mut session, "b", json!([{"type": "velocity", "velocity": [3, 0]}]));
        steer(&mut session, "a", json!([{"type": kind, "target_agent": "b"}]));
        session.run_until(50.0, |session| session.position("a").distance(session.position("b")) < 1.0)
    });
    assert!(pursuing < 0.9 * seeking, "{pursuing} and {seeking}");
}

#[test]
fn a_wanderer_turns_gently_and_keeps_off_the_walls() {
    let mut session = Session::new(room(2000, 2000, &[]), json!([{"id": "a", "position": [1000, 1000]}]));
    steer(&mut session, "a", json!([{"type": "wander"}])).run(1.0);
    let turns: Vec<_> = (0..1800).map(|_| session.velocity("a").angle_to(session.tick().velocity("a")).abs()).collect();
    assert!(turns.iter().all(|&turn| turn < 0.15) && turns.iter().sum::<f64>() > 10.0);

    let mut session = Session::new(room(30, 30, &[]), json!([{"id": "a", "position": [15, 15]}]));
    steer(&mut session, "a", json!([{"type": "wander"}, {"type": "avoid_obstacles"}]));
    let touches = (0..3600).filter(|_| (session.tick().position("a") - 15.0).abs().max_element() > 14.55).count();
    assert!(touches < 36, "{touches}");
}

#[test]
fn a_seeker_that_avoids_obstacles_gets_round_one_dead_ahead() {
    for obstacle in [json!({"circle": {"center": [20, 10], "radius": 3}}), rect(19, 8.5, 21, 11.5)] {
        let mut session = Session::new(room(40, 20, &[obstacle]), json!([{"id": "a", "position": [3, 10]}]));
        steer(&mut session, "a", json!([{"type": "seek", "target": [38, 10]}, {"type": "avoid_obstacles"}]));
        session.run_until(14.0, |session| session.position("a").x > 35.0);
    }
}

#[test]
fn a_looped_path_is_followed_round_and_round() {
    let corners = [[5.0, 5.0], [15.0, 5.0], [15.0, 15.0]];
    let mut session = Session::new(room(20, 20, &[]), json!([{"id": "a", "position": [2, 2]}]));
    steer(&mut session, "a", json!([{"type": "follow_path", "points": corners, "loop": true}]));
    for corner in corners.repeat(2) {
        session.run_until(5.0, |session| session.position("a").distance(corner.into()) <= 1.0);
    }
}

#[test]
fn a_flock_lines_up_and_stays_together() {
    let rules = json!([
        {"type": "separation", "weight": 8}, {"type": "alignment", "range": 12, "weight": 2},
        {"type": "cohesion", "range": 12, "weight": 0.3}, {"type": "wander", "weight": 0.3},
    ]);
    for seed in 0..6 {
        let random = &mut random(seed);
        let bird = |n: i32| {
            let facing = DVec2::from_angle(random.random_range(0.0..6.3));
            with(
                json!({"id": n.to_string(), "position": [480 + n % 6 * 6, 480 + n / 6 * 6]}),
                json!({"facing": facing, "avoidance": seed % 2 == 0}),
            )
        };
        let mut session = Session::new(room(1000, 1000, &[]), (0..36).map(bird).collect());
        (0..36).for_each(|n| _ = steer(&mut session, &n.to_string(), rules.clone()));
        let positions = session.run(30.0).positions();
        let middle = positions.iter().sum::<DVec2>() / 36.0;
        let heading = session.simulation.agents().map(|agent| vector(agent.facing())).sum::<DVec2>() / 36.0;
        assert!(
            heading.length() > 0.85 && positions.iter().all(|position| position.distance(middle) < 15.0),
            "seed {seed}"
        );
        assert!(session.deepest_overlap() < 0.8);
    }
}
