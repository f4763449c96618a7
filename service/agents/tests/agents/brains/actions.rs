use navd_api::EventType;
use serde_json::{Value, json};

use super::{group, node, once, player, start, start_on};
use crate::session::{Session, assert_near, rect, room, with};

fn once_on(map: Value, action: Value, others: &[Value]) -> Session {
    start_on(map, json!({"root": once(action), "senses": {"sight_angle": 360, "memory": 60}}), others)
}

fn is_seen_from(session: &Session, eye: [f64; 2]) -> bool {
    let sight = session.simulation.world().sight().unwrap();
    sight.raycast(sight.locate(eye.into(), 0).unwrap(), session.position("a")).normal.is_none()
}

#[test]
fn actions_with_nothing_to_act_on_fail_at_once() {
    for kind in ["chase", "investigate", "search", "attack", "flee", "take_cover", "obey"] {
        assert_eq!(start(once(json!({"type": kind})), &[]).tick().emitted(), ["failure"], "{kind}");
    }
}

#[test]
fn go_to_follows_the_blackboard_and_arrives_once() {
    let brain = json!({"root": {"type": "go_to", "place": "board.goal"}, "blackboard": {"goal": [35, 10]}});
    let mut session = start_on(room(40, 20, &[rect(7, 13, 12, 14)]), brain, &[]);
    session.run(1.0).send(json!({"type": "set_blackboard", "brain": "b", "values": {"goal": [9, 18]}})).run(6.0);
    assert_near(session.position("a"), [9.0, 18.0], 0.5);
    assert_eq!(session.count(EventType::Arrived), 1);
}

#[test]
fn a_goal_that_is_cut_off_leaves_the_body_to_a_lower_priority_until_a_way_opens() {
    let root = group("selector", &[node("go_to", json!({"to": [30, 10]})), node("go_to", json!({"to": [5, 2]}))]);
    let map = room(40, 20, &[with(rect(20, 0, 21, 20), json!({"id": "gate"}))]);
    let mut session = start_on(map, json!({"root": root}), &[]);
    assert_near(session.run(4.0).position("a"), [5.0, 2.0], 0.5);
    let refusals = session.seen(EventType::Unreachable, "a");
    assert_eq!(refusals.iter().map(|it| it.obstacle.as_deref()).collect::<Vec<_>>(), [Some("gate")]);
    session.send(json!({"type": "edit_map", "disable": ["gate"]})).run(9.0);
    assert_near(session.position("a"), [30.0, 10.0], 0.5);
}

#[test]
fn a_patrol_skips_what_is_cut_off_and_ends_unless_it_loops() {
    let patrol = node("patrol", json!({"points": [[8, 10], [30, 10], [8, 14]], "loop": false, "speed": 4}));
    let mut session = once_on(room(40, 20, &[rect(20, 0, 21, 20)]), patrol, &[]);
    assert_eq!(session.outcome(6.0).0, "success");
    let stops: Vec<_> = session.events.iter().filter_map(|event| Some((event.kind, event.index?))).collect();
    assert_eq!(stops, [(EventType::Arrived, 0), (EventType::Unreachable, 1), (EventType::Arrived, 2)]);
}

#[test]
fn a_shot_crosses_a_fence_but_no_wall_and_a_blow_crosses_neither() {
    for (ranged, blocks_sight, outcome) in
        [(true, false, "success"), (true, true, "failure"), (false, false, "failure")]
    {
        let map = room(40, 20, &[with(rect(6, 0, 6.5, 20), json!({"blocks_sight": blocks_sight}))]);
        let attack = node("attack", json!({"ranged": ranged, "range": 10, "damage": 30, "once": true}));
        let mut session = once_on(map, attack, &[player(9, 10)]);
        assert_eq!(session.outcome(2.0).0, outcome);
        assert_eq!(session.agent("player").health(), if outcome == "success" { 70.0 } else { 100.0 });
    }
}

#[test]
fn an_attack_beside_a_walk_does_not_stop_it() {
    let attack = node("attack", json!({"ranged": true, "angle": 360, "interval": 0.5}));
    let mut session = once_on(
        room(40, 20, &[]),
        group("parallel", &[node("go_to", json!({"to": [15, 10]})), attack]),
        &[player(9, 14)],
    );
    session.await_event(3.5, EventType::Arrived, "a");
    assert!(session.count(EventType::Attacked) >= 4);
}

#[test]
fn fleeing_takes_the_door_rather_than_the_corner() {
    let map = room(40, 40, &[rect(0, 14, 1, 15), rect(3, 14, 40, 15)]);
    let mut session = once_on(map, node("flee", json!({"distance": 20})), &[player(9, 8)]);
    assert_eq!(session.outcome(10.0).0, "success");
    assert!(session.position("a").y > 15.0 && session.position("a").distance([9.0, 8.0].into()) >= 20.0);
}

#[test]
fn cover_is_out_of_sight_and_a_tagged_waypoint_comes_first() {
    let pillars = room(40, 20, &[rect(7, 13, 9, 15), rect(7, 2, 9, 4)]);
    let mut session = once_on(pillars.clone(), json!({"type": "take_cover"}), &[player(15, 10)]);
    assert_eq!(session.outcome(3.0).0, "success");
    assert!(session.position("a").y > 12.0 && !is_seen_from(&session, [15.0, 10.0]));

    let waypoints = json!([{"position": [5, 8], "tags": ["cover"]}, {"position": [6.4, 1.4], "tags": ["cover"]}]);
    let map = with(pillars, json!({"waypoints": waypoints}));
    let mut session = once_on(map, json!({"type": "take_cover"}), &[player(15, 10)]);
    assert_eq!(session.outcome(4.0).0, "success");
    assert_near(session.position("a"), [6.4, 1.4], 0.3);

    assert_eq!(once_on(room(40, 20, &[]), json!({"type": "take_cover"}), &[player(15, 10)]).outcome(1.0).0, "failure");
}

#[test]
fn an_unseen_shooter_is_a_threat_too() {
    let mut session = once_on(room(40, 20, &[rect(7, 13, 9, 15)]), json!({"type": "take_cover"}), &[]);
    session.send(json!({"type": "damage", "agent": "a", "amount": 1, "from": [35, 10]}));
    assert_eq!(session.outcome(3.0).0, "success");
    assert!(!is_seen_from(&session, [35.0, 10.0]) && session.simulation.inspect("a").unwrap().hit_from.is_none());
}

#[test]
fn an_ambush_waits_in_hiding_until_the_target_comes_near() {
    let mut session = once_on(room(40, 20, &[rect(7, 13, 9, 15)]), json!({"type": "ambush"}), &[player(18, 10)]);
    session.run(5.0);
    assert!(session.emitted().is_empty() && !is_seen_from(&session, [18.0, 10.0]));
    assert!(session.velocity("a").length() < 1e-9);
    session.send(json!({"type": "place", "agent": "player", "position": [6, 12]}));
    assert_eq!(session.outcome(0.2).0, "success");
}

#[test]
fn a_search_roams_about_the_last_known_place_and_then_gives_up() {
    let lose = node("branch", json!({"until": "not has_target", "run": {"type": "wait"}}));
    let root = once(group("sequence", &[node("force", json!({"run": lose})), node("search", json!({"duration": 2}))]));
    let mut session = start(root, &[player(17, 10)]);
    session.run(0.2).send(json!({"type": "despawn", "agent": "player"}));
    let (outcome, time) = session.outcome(7.0);
    assert!(outcome == "failure" && time > 5.0 && session.why("a").last_known.is_none());
    assert_near(session.position("a"), [17.0, 10.0], 3.0);
}

#[test]
fn steering_and_facing_can_bear_on_the_target() {
    let steer = node("steer", json!({"behaviors": [{"type": "arrive", "target_agent": "$target"}]}));
    assert_near(start(steer, &[player(15, 13)]).run(5.0).position("a"), [15.0, 13.0], 1.0);
    let mut session = start(once(node("face", json!({"place": "target"}))), &[player(5, 13)]);
    assert_eq!(session.outcome(1.0).0, "success");
    assert!(session.agent("a").facing().y > 0.99);
}

#[test]
fn a_blackboard_outlives_a_death_and_refuses_what_does_not_fit() {
    let mut session = start(json!({"type": "wait"}), &[player(30, 10)]);
    session.set(json!({"n": 3})).set(json!({"n": 4, "p": 1})).set(json!({"m": 1}));
    session.send(json!({"type": "set_blackboard", "agent": "player", "values": {"n": 1}}));
    assert_eq!(session.count(EventType::CommandRejected), 3);
    for health in [0, 50] {
        session.send(json!({"type": "configure", "agent": "a", "health": health})).run(5.0);
    }
    assert_eq!(json!(session.why("a").blackboard), json!({"n": 3.0, "p": false, "q": false}));
}
