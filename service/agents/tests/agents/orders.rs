//! `move_to`, `patrol`, `stop`, `push` and `stun`.

use glam::DVec2;
use navd_api::EventType::{Arrived, Stuck, Unreachable};
use navd_api::PathQuery;
use rand::Rng;
use serde_json::{Value, json};

use crate::session::{Session, assert_near, random, rect, room, with, world};

fn alone(map: Value) -> Session {
    Session::new(map, json!([{"id": "a", "position": [2, 5]}]))
}

fn order(kind: &str, fields: Value) -> Value {
    with(json!({"type": kind, "agent": "a"}), fields)
}

#[test]
fn a_path_through_clutter_is_walked_in_about_the_time_of_its_length() {
    for seed in 0..120 {
        let random = &mut random(seed);
        let walls = (0..25).map(|_| {
            let from = DVec2::new(random.random_range(4.0..36.0), random.random_range(4.0..36.0));
            let to = from + DVec2::from_angle(random.random_range(0.0..6.3)) * random.random_range(1.0..9.0);
            json!({"line": {"points": [from, to], "width": ([0.0, 0.3, 2.0][random.random_range(0..3)])}})
        });
        let map = room(40, 40, &walls.collect::<Vec<_>>());
        let (radius, speed) = ([0.4, 0.0, 0.1, 0.7][seed as usize % 4], [4.0, 1.0, 60.0][seed as usize % 3]);
        let path = world(map.clone()).path(&PathQuery { radius, ..PathQuery::new([1.0, 1.0], [39.0, 39.0]) }).unwrap();
        let agents = json!([{"id": "a", "position": [1, 1], "radius": radius, "max_speed": speed}]);
        let mut session =
            Session::start(map, json!({"agents": agents, "tick_rate": ([30, 1, 5, 60, 240][seed as usize % 5])}));
        let end = if path.reason.is_none() { Arrived } else { Unreachable };
        session.send(order("move_to", json!({"to": [39, 39]}))).await_event(1.1 * path.length / speed + 4.0, end, "a");
        assert_near(session.run(1.0).position("a"), <[f64; 2]>::from(*path.points.last().unwrap()), 0.1);
        assert_eq!((session.states("a"), session.count(Stuck)), (vec!["moving", "idle"], 0), "seed {seed}");
    }
}

#[test]
fn the_cheapest_goal_is_taken_and_named() {
    let mut session = alone(room(30, 30, &[rect(4, 0, 5, 28)]));
    let arrival =
        session.send(order("move_to", json!({"goals": [[6, 5], [90, 90], [2, 20]]}))).await_event(5.0, Arrived, "a");
    assert_eq!(arrival.index, Some(2));
}

#[test]
fn mud_is_skirted_by_those_who_mind_it() {
    let map = with(
        room(30, 20, &[]),
        json!({"areas": [with(rect(10, 0, 20, 12), json!({"type": "mud"}))], "costs": {"mud": 9}}),
    );
    for (settings, skirts) in [
        (json!({}), true),
        (json!({"costs": {"mud": 1}}), false),
        (json!({"costs": {"mud": 1}, "avoid": ["mud"]}), true),
    ] {
        let mut session = alone(map.clone());
        session.send(json!([order("configure", settings), order("move_to", json!({"to": [28, 5]}))]));
        session.run_until(8.0, |session| session.position("a").x > 15.0);
        assert_eq!(session.position("a").y > 11.5, skirts);
    }
}

#[test]
fn within_is_strict() {
    let map = room(30, 10, &[rect(20, 0, 30, 10), rect(9, 0, 9.1, 9)]);
    let cases = [
        ([15.0, 5.0], 2.0, Arrived),
        ([15.0, 5.0], 0.0, Arrived),
        ([22.0, 5.0], 3.0, Arrived),
        ([19.9, 5.0], 0.2, Unreachable),
        ([9.6, 2.0], 2.0, Arrived),
    ];
    for (goal, within, end) in cases {
        let mut session = alone(map.clone());
        let event = session.send(order("move_to", json!({"to": goal, "within": within}))).await_event(9.0, end, "a");
        let distance = crate::session::vector(event.position.unwrap()).distance(goal.into());
        assert!(end == Unreachable || (within - 0.2..=within + 1e-4).contains(&distance), "{distance} from {goal:?}");
        assert!(session.position("a").x > 9.1);
    }
}

#[test]
fn a_goal_that_someone_will_not_leave_is_reached_beside_them_unless_within_forbids() {
    for (fields, end) in [(json!({"to": [9, 5]}), Arrived), (json!({"to": [9, 5], "within": 0.3}), Stuck)] {
        let mut session = alone(room(30, 10, &[]));
        session.send(json!({"type": "spawn", "agents": [{"id": "player", "brain": "external", "position": [9, 5]}]}));
        session.send(order("move_to", fields)).await_event(6.0, end, "a");
        assert_near(session.position("a"), [9.0, 5.0], 1.6);
    }
}

#[test]
fn a_moving_agent_is_caught_up_with_round_corners() {
    let mut session = alone(room(40, 20, &[rect(10, 0, 11, 16), rect(20, 4, 21, 20)]));
    session.send(json!([
        {"type": "spawn", "agents": [{"id": "b", "position": [15, 5], "max_speed": 1.5}]},
        {"type": "patrol", "agent": "b", "points": [[38, 18], [15, 5]]},
        order("move_to", json!({"target_agent": "b"})),
    ]));
    session.await_event(20.0, Arrived, "a");
    assert_near(session.position("a"), session.position("b"), 1.0);
    session.run(3.0).send(json!([order("move_to", json!({"target_agent": "b"})), {"type": "despawn", "agent": "b"}]));
    session.await_event(0.1, Unreachable, "a");
}

#[test]
fn a_patrol_waits_at_each_point_and_loops_if_asked() {
    for (looped, expected) in [(true, &[0, 1, 0, 1][..]), (false, &[0, 1])] {
        let mut session = alone(room(20, 10, &[]));
        session.send(order("patrol", json!({"points": [[10, 5], [2, 5]], "wait": 2, "loop": looped})));
        session.await_event(3.0, Arrived, "a");
        assert_eq!(session.run(1.9).velocity("a"), DVec2::ZERO);
        let points: Vec<_> = session.run(12.0).seen(Arrived, "a").iter().filter_map(|event| event.index).collect();
        assert_eq!((&points[..], session.agent("a").state()), (expected, if looped { "moving" } else { "idle" }));
    }
}

#[test]
fn each_order_replaces_the_last_and_settings_show_at_once() {
    let mut session = alone(room(60, 10, &[]));
    session.send(json!([order("move_to", json!({"to": [1, 1]})), order("move_to", json!({"to": [58, 5]}))]));
    assert_near(session.run(1.0).velocity("a"), [4.0, 0.0], 1e-9);
    assert_near(session.send(order("configure", json!({"max_speed": 6}))).run(0.5).velocity("a"), [6.0, 0.0], 1e-9);
    assert_eq!(session.send(order("stop", json!({}))).run(0.5).velocity("a"), DVec2::ZERO);
    assert_eq!((session.states("a"), session.count(Arrived)), (vec!["moving", "idle"], 0));
}

#[test]
fn a_push_carries_an_agent_exactly_so_far_unless_a_wall_stops_it() {
    for tick_rate in [2, 30, 100] {
        let agents = json!([{"id": "a", "position": [2, 5]}]);
        let mut session =
            Session::start(room(40, 10, &[rect(20, 0, 20.01, 10)]), json!({"agents": agents, "tick_rate": tick_rate}));
        session.send(order("push", json!({"velocity": [10, 2], "duration": 0.55}))).run(1.0);
        assert_near(session.position("a"), [7.5, 6.1], 1e-6);
        session.send(order("push", json!({"velocity": [1e30, 0]}))).run(1.0);
        assert_near(session.position("a"), [19.6, 6.1], 1e-3);
    }
}

#[test]
fn a_stun_pauses_an_order() {
    let mut session = alone(room(30, 10, &[]));
    let here = session.send(order("move_to", json!({"to": [28, 5]}))).run(1.0).position("a");
    assert_eq!(session.send(order("stun", json!({"duration": 2}))).run(2.0).position("a"), here);
    assert!(session.tick().position("a").x > here.x);
    session.await_event(7.0, Arrived, "a");
}

#[test]
fn ten_thousand_have_their_paths_within_a_second() {
    let walls: Vec<_> = (1..10).map(|n| rect(20 * n, 5 * (n % 2), 20 * n + 1, 195 + 5 * (n % 2))).collect();
    let start = |n: i32| DVec2::new(f64::from(n % 100 / 10 * 20 + n % 10 + 5), f64::from(n / 100) * 1.9 + 3.0);
    let mut session = Session::new(
        room(200, 200, &walls),
        (0..10_000).map(|n| json!({"id": n.to_string(), "position": start(n)})).collect(),
    );
    session.send(
        (0..10_000)
            .map(|n| json!({"type": "move_to", "agent": n.to_string(), "to": start((n + 5050) % 10_000)}))
            .collect(),
    );
    session.tick().run_until(1.0, |session| !session.simulation.agents().any(|agent| agent.is_planning()));
    assert!(session.simulation.inspect("0").unwrap().path.len() > 5);
}

#[test]
fn a_geographic_map_is_walked_in_metres() {
    let map = json!({"walkable": [rect(13.4, 52.5, 13.401, 52.501)], "geo_origin": [13.4, 52.5]});
    let mut session = Session::new(map, json!([{"id": "a", "position": [13.4005, 52.5001]}]));
    let arrival = session.send(order("move_to", json!({"to": [13.4005, 52.5009]}))).await_event(30.0, Arrived, "a");
    assert!((arrival.tick as f64 / 30.0 - 89.0 / 4.0).abs() < 0.5);
    assert_near(session.position("a"), [13.4005, 52.5009], 1e-6);
}
