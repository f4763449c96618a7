//! Senses, and the zombie's five states.

use glam::DVec2;
use navd_api::EventType::{AttackStarted, Attacked, Damaged, Despawned, Died, Lost, Perceived, Stuck};
use navd_api::Sense;
use serde_json::{Value, json};

use crate::session::{Session, assert_near, rect, room, vector, with};

fn zombie(x: f64, y: f64) -> Value {
    json!({"id": "z", "brain": "zombie", "position": [x, y]})
}

/// A zombie that stays put and senses in every tick.
fn sentry(x: f64, y: f64, senses: Value) -> Value {
    with(zombie(x, y), json!({"senses": with(json!({"interval": 0}), senses), "max_speed": 0}))
}

fn player(x: f64, y: f64) -> Value {
    json!({"id": "player", "brain": "external", "position": [x, y]})
}

fn move_player(x: f64, y: f64) -> Value {
    json!({"type": "place", "agent": "player", "position": [x, y]})
}

#[test]
fn it_perceives_by_range_cone_wall_and_level() {
    let wall = rect(33, 20, 33.2, 40);
    let fence = with(wall.clone(), json!({"blocks_sight": false}));
    let at = |degrees: f64, distance: f64| DVec2::splat(30.0) + DVec2::from_angle(degrees.to_radians()) * distance;
    let cases = [
        (None, at(0.0, 14.9), 0, Some(Sense::Sight)),
        (None, at(0.0, 15.1), 0, None),
        (None, at(-59.0, 9.0), 0, Some(Sense::Sight)),
        (None, at(61.0, 9.0), 0, None),
        (None, at(170.0, 4.9), 0, Some(Sense::Hearing)),
        (None, at(170.0, 5.1), 0, None),
        (Some(&wall), at(5.0, 8.0), 0, None),
        (Some(&wall), at(5.0, 4.0), 0, Some(Sense::Hearing)),
        (Some(&fence), at(5.0, 8.0), 0, Some(Sense::Sight)),
        (None, at(0.0, 8.0), 1, None),
        (None, at(0.0, 4.0), -1, Some(Sense::Hearing)),
        (None, at(0.0, 4.0), 2, None),
    ];
    for (obstacle, point, level, expected) in cases {
        let target = with(player(point.x, point.y), json!({"level": level}));
        let mut session =
            Session::new(room(60, 60, obstacle.cloned().as_slice()), json!([sentry(30.0, 30.0, json!({})), target]));
        let sense = session.tick().simulation.inspect("z").unwrap().perceived.map(|target| target.sense);
        assert_eq!(sense, expected, "{point} on level {level}");
    }
}

#[test]
fn it_keeps_its_target_until_another_is_clearly_nearer() {
    let rival = with(player(41.0, 30.0), json!({"id": "player2", "team": "others"}));
    let mut session =
        Session::new(room(60, 60, &[]), json!([sentry(30.0, 30.0, json!({})), rival, player(40.0, 30.0)]));
    assert_eq!(session.tick().agent("z").target(), Some("player"));
    assert_eq!(session.send(move_player(42.0, 30.0)).tick().agent("z").target(), Some("player"));
    session.send(json!({"type": "place", "agent": "player2", "position": [36, 30]})).tick();
    assert_eq!(session.agent("z").target(), Some("player2"));
    session.send(json!({"type": "despawn", "agent": "player2"})).tick();
    let targets = |kind| session.seen(kind, "z").iter().map(|event| event.target.clone().unwrap()).collect::<Vec<_>>();
    assert_eq!(targets(Perceived), ["player", "player2", "player"]);
    assert_eq!(targets(Lost), ["player", "player2"]);
}

#[test]
fn it_follows_a_lost_target_to_where_it_was_for_as_long_as_it_remembers() {
    let hunter = with(zombie(5.0, 10.0), json!({"senses": {"memory": 5}}));
    let mut session = Session::new(room(80, 20, &[]), json!([hunter, player(17.0, 10.0)]));
    session.run(0.3).send(move_player(78.0, 2.0)).run(4.5);
    assert_eq!(session.states("z"), ["chase"]);
    assert_near(session.position("z"), [17.0, 10.0], 0.4);
    assert_eq!(session.run(1.0).states("z"), ["chase", "wander"]);
}

#[test]
fn it_strikes_once_an_interval_at_any_tick_rate() {
    for tick_rate in [1, 7, 30, 240] {
        let agents = json!([zombie(3.0, 5.0), player(7.0, 5.0)]);
        let mut session = Session::start(room(20, 10, &[]), json!({"agents": agents, "tick_rate": tick_rate}));
        let started = session.await_event(4.0, AttackStarted, "z").tick;
        session.await_event(12.0, Died, "player");
        let blows: Vec<_> = session.seen(Attacked, "z").iter().map(|event| event.tick + 1 - started).collect();
        assert_eq!(blows, (1..=10).map(|blow| blow * tick_rate).collect::<Vec<_>>());
        assert_eq!(session.seen(Died, "player")[0].by.as_deref(), Some("z"));
        assert_eq!(session.run(1.0).states("z"), ["chase", "attack", "wander"]);
        assert_eq!(session.position("player"), DVec2::new(7.0, 5.0));
    }
}

#[test]
fn stepping_in_and_out_does_not_dodge_for_ever() {
    let mut session = Session::new(room(20, 10, &[]), json!([sentry(3.0, 5.0, json!({})), player(4.0, 5.0)]));
    for _ in 0..4 {
        session.send(move_player(4.0, 5.0)).run(0.4).send(move_player(7.0, 5.0)).run(0.4);
    }
    assert_eq!(session.seen(Attacked, "z").len(), 1);
}

#[test]
fn it_turns_first_and_reaches_whatever_it_touches() {
    let stubby = with(zombie(10.0, 5.0), json!({"zombie": {"attack_range": 0.1}}));
    let mut session = Session::new(room(20, 10, &[]), json!([stubby, with(player(6.5, 5.0), json!({"radius": 2}))]));
    session.await_event(3.0, Attacked, "z");
    assert!(session.agent("z").facing().x < -0.86);
    assert!(session.deepest_overlap() < 0.1);
}

#[test]
fn it_walks_round_a_wall_or_a_fence_rather_than_bite_through() {
    for blocks_sight in [true, false] {
        let wall = json!({"line": {"points": [[10, 6], [10, 14]]}, "blocks_sight": blocks_sight});
        let hunter = with(zombie(9.5, 10.0), json!({"senses": {"hearing_range": 9}}));
        let mut session = Session::new(room(20, 20, &[wall]), json!([hunter, player(10.1, 10.0)]));
        session.await_event(8.0, Attacked, "z");
        assert!(session.position("z").x > 10.0);
    }
}

#[test]
fn it_seeks_a_shot_or_a_noise_and_then_wanders_again() {
    let alarms = [
        (json!({"type": "damage", "agent": "z", "amount": 5, "from": [20, 22]}), [20.0, 30.0]),
        (json!({"type": "damage", "agent": "z", "amount": 5, "from": [90, 20]}), [25.6, 20.0]),
        (json!({"type": "noise", "position": [4, 20], "range": 17}), [4.0, 20.0]),
    ];
    for (alarm, end) in alarms {
        let mut session = Session::new(room(26, 40, &[]), json!([zombie(20.0, 20.0)]));
        session.send(alarm).run_until(6.0, |session| session.states("z") == ["seek", "wander"]);
        assert_near(session.position("z"), end, 0.5);
    }
    let mut session = Session::new(room(26, 40, &[]), json!([zombie(20.0, 20.0)]));
    assert!(session.send(json!({"type": "noise", "position": [4, 20], "range": 15})).run(1.0).states("z").is_empty());
}

#[test]
fn a_corpse_stops_blocks_nobody_and_is_despawned_unless_revived() {
    let shot = json!({"type": "damage", "agent": "z", "amount": 1e9, "by": "someone"});
    let walker = json!({"id": "a", "team": "zombies", "position": [2, 0.5]});
    let mut session = Session::new(room(12, 1, &[]), json!([zombie(6.0, 0.5), walker]));
    let corpse = session.run(0.5).send(shot.clone()).position("z");
    session.send(json!([shot, {"type": "move_to", "agent": "a", "to": [11, 0.5]}])).run(2.9);
    assert_eq!((session.position("z"), session.agent("z").health()), (corpse, 0.0));
    assert_eq!((session.count(Damaged), session.count(Died)), (1, 1));
    assert_near(session.position("a"), [11.0, 0.5], 0.1);

    let mut revived = Session::of(session.simulation.clone());
    assert_eq!(revived.send(json!({"type": "configure", "agent": "z", "health": 5})).run(1.0).states("z"), ["wander"]);
    session.await_event(0.2, Despawned, "z");
    assert!(session.simulation.agent("z").is_none());
}

#[test]
fn it_wanders_at_its_pace_in_any_units_and_faces_its_way() {
    for meter in [1.0, 32.0] {
        let map = room(30.0 * meter, 30.0 * meter, &[rect(6.0 * meter, 9.0 * meter, 24.0 * meter, 12.0 * meter)]);
        let mut session =
            Session::new(with(map, json!({"units_per_meter": meter})), json!([zombie(15.0 * meter, 15.0 * meter)]));
        let (mut walked, mut forwards) = (0.0, 0.0);
        for _ in 0..1800 {
            let before = session.position("z");
            let step = (session.tick().position("z") - before) / meter;
            (walked, forwards) = (walked + step.length(), forwards + step.dot(vector(session.agent("z").facing())));
        }
        assert!((55.0..=60.0).contains(&walked) && forwards > 0.95 * walked, "{walked}, {forwards}");
        assert!(session.states("z").is_empty() && session.count(Stuck) == 0);
        session.assert_all_free();
    }
}

#[test]
fn a_stuck_wanderer_turns_back() {
    let plug = json!({"id": "plug", "brain": "external", "team": "zombies", "position": [11, 0.5]});
    let mut session = Session::new(room(22, 1, &[]), json!([zombie(10.0, 0.5), plug]));
    session.await_event(120.0, Stuck, "z");
    let path = session.run(0.2).simulation.inspect("z").unwrap().path;
    assert!(path.last().unwrap().x < 10.3);
}

#[test]
fn an_order_stands_in_for_wandering_and_is_taken_up_again_after_a_chase() {
    let mut session =
        Session::new(room(60, 20, &[]), json!([zombie(3.0, 10.0), with(player(25.0, 13.0), json!({"health": 10}))]));
    session.send(json!({"type": "move_to", "agent": "z", "to": [55, 10]}));
    session.await_event(20.0, navd_api::EventType::Arrived, "z");
    assert_eq!(session.states("z"), ["chase", "attack", "wander"]);
    assert_near(session.position("z"), [55.0, 10.0], 0.2);
}

#[test]
fn a_horde_surrounds_a_player() {
    let horde = (0..40).map(|n| {
        let position = [2.0 + f64::from(n % 10), 18.0 + f64::from(n / 10)];
        json!({"id": format!("z{n}"), "brain": "zombie", "position": position, "senses": {"hearing_range": 50}})
    });
    let agents: Vec<_> = horde.chain([with(player(20.0, 20.0), json!({"health": 1e6}))]).collect();
    let mut session = Session::new(room(40, 40, &[]), json!(agents));
    session.run(12.0);
    let attackers = session.simulation.agents().filter(|agent| agent.state() == "attack");
    let sides: Vec<_> = attackers.map(|agent| vector(agent.position()) - 20.0).collect();
    assert!(sides.len() >= 7, "{}", sides.len());
    for direction in [DVec2::X, DVec2::Y, -DVec2::X, -DVec2::Y] {
        assert!(sides.iter().any(|side| side.normalize().dot(direction) > 0.7), "nobody towards {direction}");
    }
    assert!(session.deepest_overlap() <= 0.1);
}
