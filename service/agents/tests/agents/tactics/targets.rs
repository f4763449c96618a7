//! Whom an agent hunts, and whom it follows.

use navd_api::EventType::{Arrived, Attacked, Lost};
use navd_api::Sense;
use serde_json::{Value, json};

use super::{block, boards, horde, player};
use crate::session::{Session, rect, room, with};
use crate::traffic::{most, named};

/// A zombie that stays put among some others.
fn watching(map: Value, others: Vec<Value>, more: Value) -> Session {
    let cast: Value = horde([[8.0, 6.0]], json!({"max_speed": 0})).into_iter().chain(others).collect();
    Session::start(map, with(json!({"agents": cast}), more))
}

fn target(session: &mut Session) -> Option<&str> {
    session.run(0.5).agent("z0").target()
}

#[test]
fn it_prefers_the_open_to_the_barred_to_the_shut_then_its_attacker_and_then_the_nearest() {
    let map = room(40, 12, &[rect(6, 0, 6.2, 12), boards("boards", rect(20, 0, 20.2, 12), 50.0)]);
    let others = [("shut", 5.0), ("barred", 21.0), ("near", 12.0), ("far", 19.0)].map(|(id, x)| player(id, [x, 6.0]));
    let mut session = watching(map, others.into(), json!({}));
    let hit = |by| json!({"type": "damage", "agent": "z0", "amount": 1, "by": by});
    assert_eq!(target(&mut session), Some("near"));
    assert_eq!(target(session.send(hit("shut"))), Some("near"));
    assert_eq!(target(session.send(hit("far"))), Some("far"));
    assert_eq!(target(session.run_with_twins(5)), Some("near"));
    session.send(json!([{"type": "despawn", "agent": "near"}, {"type": "despawn", "agent": "far"}]));
    assert_eq!(target(&mut session), Some("barred"));
    assert_eq!(target(session.send(json!({"type": "configure", "agent": "z0", "breaks": false}))), Some("shut"));
}

#[test]
fn an_alliance_is_mutual_and_goes_no_further() {
    let others = [("pet", 9.0), ("owner", 14.0)].map(|(id, x)| with(player(id, [x, 6.0]), json!({"team": id})));
    let teams = json!({"teams": {"pet": {"allies": ["zombies", "owner"]}}});
    let mut session = watching(room(30, 12, &[]), others.into(), teams);
    assert_eq!(target(session.run_with_twins(1)), Some("owner"));
    session.send(json!({"type": "set_teams", "teams": {"zombies": {"allies": ["owner"]}}}));
    assert_eq!(target(&mut session), Some("pet"));
    assert_eq!(session.seen(Lost, "z0").len(), 1);
}

#[test]
fn an_idle_ally_steps_aside() {
    let cast =
        json!([{"id": "a", "position": [1, 0.7], "team": "blue"}, {"id": "b", "position": [5, 0.7], "team": "teal"}]);
    let map = json!({"walkable": [rect(0, 0, 8, 1.4), rect(8, 0, 20, 6)]});
    let mut session = Session::start(map, json!({"agents": cast, "teams": {"blue": {"allies": ["teal"]}}}));
    session.send(json!({"type": "move_to", "agent": "a", "to": [18, 4]})).await_event(20.0, Arrived, "a");
}

#[test]
fn a_target_that_is_set_is_hunted_unseen_until_it_dies() {
    let zombie = json!({"id": "z0", "brain": "zombie", "position": [2, 2]});
    let cast = json!([zombie, player("near", [4.0, 2.0]), with(player("far", [55.0, 2.0]), json!({"health": 10}))]);
    let mut session = Session::new(room(60, 10, &[rect(30, 0, 31, 8)]), cast);
    session.send(json!({"type": "set_target", "agent": "z0", "target_agent": "far"})).run_with_twins(2);
    assert_eq!(session.simulation.inspect("z0").unwrap().perceived.unwrap().sense, Sense::Assigned);
    assert_eq!(session.await_event(20.0, Attacked, "z0").target.as_deref(), Some("far"));
    assert_eq!(target(&mut session), None);
    session.send(json!({"type": "set_target", "agent": "z0", "target_agent": "near"}));
    assert_eq!(target(&mut session), Some("near"));
    assert_eq!(target(session.send(json!({"type": "set_target", "agent": "z0"}))), None);
}

#[test]
fn an_alarm_is_forgotten_after_ten_seconds() {
    let mut session = Session::new(room(10, 10, &[]), json!([{"id": "a", "position": [2, 2]}]));
    let noise = json!({"type": "noise", "position": [5, 5], "range": 10});
    let is_pending = |session: &mut Session| session.simulation.inspect("a").unwrap().noise_at.is_some();
    assert!(is_pending(session.send(noise.clone()).run(6.0).send(noise).run(9.9)));
    assert!(!is_pending(session.run(0.2)));
}

#[test]
fn a_follower_walks_as_evenly_as_its_leader_and_outlasts_it() {
    let leader = json!({"id": "leader", "position": [6, 5], "max_speed": 2});
    let mut session = Session::new(room(80, 10, &[]), json!([leader, {"id": "a", "position": [1, 5]}]));
    let follow = json!({"type": "follow", "agent": "a", "target_agent": "leader"});
    session.send(json!([follow, {"type": "move_to", "agent": "leader", "to": [60, 5]}])).run_with_twins(4);
    for _ in 0..600 {
        let gap = session.tick().position("a").distance(session.position("leader"));
        assert!(
            (1.7..2.4).contains(&gap) && (session.velocity("a").x - 2.0).abs() < 0.5,
            "{gap} {}",
            session.velocity("a")
        );
    }
    assert_eq!(session.run(6.0).agent("a").state(), "idle");
    session.send(json!({"type": "despawn", "agent": "leader"})).run(1.0);
    session.send(json!({"type": "spawn", "agents": [player("leader", [40.0, 5.0])]})).run(8.0);
    assert!((1.5..2.3).contains(&(session.position("a").x - 40.0)));
}

#[test]
fn many_followers_come_to_rest_round_their_leader() {
    let cast: Value =
        named("a", block([2.0, 2.0], 6, 5), &json!({})).into_iter().chain([player("p", [25.0, 15.0])]).collect();
    let mut session = Session::new(room(40, 30, &[]), cast);
    session.send((0..30).map(|it| json!({"type": "follow", "agent": format!("a{it}"), "target_agent": "p"})).collect());
    assert!(most(session.run(25.0).walked(3.0)) < 0.5);
    assert!(most(session.positions().iter().map(|it| it.distance([25.0, 15.0].into()))) < 7.0);
}
