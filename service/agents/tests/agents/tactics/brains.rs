//! The same from brains that are data.

use navd_api::EventType::{Arrived, Attacked, Custom, Died, ObstacleBroken, ObstacleDamaged, Shot};
use serde_json::{Value, json};

use super::{block, boards, horde, player};
use crate::session::{Session, rect, room, with};

/// An agent `a` at [2, 5] with this brain, among others.
fn with_brain(map: Value, brain: Value, others: &[Value]) -> Session {
    let own = json!({"id": "a", "brain": "own", "team": "own", "position": [2, 5]});
    let cast: Value = [own].iter().chain(others).cloned().collect();
    Session::start(map, json!({"agents": cast, "brains": {"own": brain}}))
}

#[test]
fn a_ranged_attack_holds_its_fire_while_a_body_is_in_the_way() {
    let friend = with(player("friend", [5.0, 5.0]), json!({"team": "own"}));
    let brain = json!({"root": {"type": "attack", "ranged": true}});
    let mut session = with_brain(room(30, 10, &[]), brain, &[friend, player("p", [12.0, 5.0])]);
    assert_eq!(session.run(3.0).count(Attacked), 0);
    session.send(json!({"type": "place", "agent": "friend", "position": [5, 6]})).await_event(1.5, Attacked, "a");
}

#[test]
fn a_brain_sets_its_target_and_shoots_through_to_it() {
    let steps = json!([{"type": "set_target", "target_agent": "board.mark"}, {"type": "wait", "duration": 0.5},
        {"type": "check", "when": "target_assigned and target_reachable"}, {"type": "shoot", "pierce": 1}, {"type": "wait"}]);
    let brain = json!({"blackboard": {"mark": "far"}, "traits": {"attack_damage": 7}, "root": {"type": "sequence", "children": steps}});
    let others = [player("near", [5.0, 5.0]), player("far", [12.0, 5.0]), player("beyond", [14.0, 5.0])];
    let mut session = with_brain(room(30, 10, &[]), brain, &others);
    assert_eq!(session.await_event(1.0, Shot, "a").target.as_deref(), Some("far"));
    assert_eq!(session.healths(), [100.0, 1e6 - 7.0, 1e6 - 7.0, 1e6]);
}

#[test]
fn a_sapper_blows_itself_up_at_the_obstacle_in_its_way() {
    let blast = json!({"type": "blast", "damage": "2 * obstacle_health", "push": 5, "hurts_self": true});
    let charge = json!({"type": "sequence", "children": [{"type": "check", "when": "strikes_obstacle"}, blast]});
    let root = json!({"type": "selector", "interrupt": true, "children": [charge, {"type": "go_to", "to": [25, 5]}]});
    let map = room(30, 10, &[boards("gate", rect(10, 0, 10.5, 10), 500.0)]);
    let mut session = with_brain(map, json!({"breaks": true, "root": root}), &[]);
    session.await_event(5.0, Died, "a");
    assert_eq!((session.count(ObstacleBroken), session.count(Arrived)), (1, 0));
    assert_eq!(session.states("a"), ["attack", "idle", "dead"]);
}

#[test]
fn a_bodyguard_follows_until_someone_hurts_it() {
    let avenge = json!({"type": "sequence", "children": [{"type": "check", "when": "hurt_by_target"}, {"type": "emit", "name": "avenge"}]});
    let root = json!({"type": "selector", "interrupt": true, "children": [avenge, {"type": "follow", "target_agent": "lord", "distance": 3}]});
    let others = [with(player("lord", [20.0, 5.0]), json!({"team": "own"})), player("p", [25.0, 8.0])];
    let mut session = with_brain(room(30, 10, &[]), json!({"root": root}), &others);
    assert!((16.7..17.5).contains(&session.run_with_twins(7).position("a").x) && session.count(Custom) == 0);
    session.send(json!({"type": "shoot", "by": "p", "to": [17, 5]})).await_event(1.0, Custom, "a");
}

#[test]
fn traits_and_zombie_name_the_same_settings() {
    let root = json!({"type": "emit", "name": "sum", "amount": "traits.run_speed + zombie.attack_range + traits.attack_damage"});
    let mut session =
        with_brain(room(30, 10, &[]), json!({"traits": {"run_speed": 100, "attack_damage": 1}, "root": root}), &[]);
    let mut sum_after = |change: Value| {
        session.send(with(json!({"type": "configure", "agent": "a"}), change)).await_event(1.0, Custom, "a").amount
    };
    assert_eq!(sum_after(json!({"traits": {"attack_range": 20}})), Some(121.0));
    assert_eq!(
        sum_after(json!({"zombie": {"attack_range": 30, "attack_damage": 2}, "traits": {"attack_damage": 3}})),
        Some(133.0)
    );
}

#[test]
fn a_grenadier_throws_at_its_target() {
    let root = json!({"type": "cooldown", "duration": 9, "run": {"type": "blast", "place": "target", "damage": 40}});
    let others = [player("p", [12.0, 5.0]), player("q", [14.0, 5.0])];
    assert_eq!(
        with_brain(room(30, 10, &[]), json!({"root": root}), &others).run(1.0).healths(),
        [100.0, 1e6 - 40.0, 1e6 - 20.0]
    );
    assert_eq!(with_brain(room(30, 10, &[]), json!({"root": root}), &[]).run(1.0).healths(), [100.0]);
}

#[test]
fn a_brain_damages_an_obstacle_until_that_is_broken() {
    let map = || room(30, 10, &[boards("gate", rect(10, 0, 10.5, 10), 25.0)]);
    let walk = json!({"type": "go_to", "to": [25, 5]});
    for obstacle in [json!("gate"), json!("board.aim"), Value::Null] {
        let blow = json!({"type": "damage_obstacle", "obstacle": obstacle});
        let root = json!({"type": "parallel", "children": [walk, {"type": "repeat", "run": blow}]});
        let mut session = with_brain(map(), json!({"breaks": true, "blackboard": {"aim": "gate"}, "root": root}), &[]);
        let left: Vec<_> = session.run(0.5).seen(ObstacleDamaged, "a").iter().filter_map(|it| it.health).collect();
        assert_eq!((left, session.count(ObstacleBroken)), (vec![15.0, 5.0, 0.0], 1), "{obstacle}");
    }
    let blow = json!({"type": "damage_obstacle", "obstacle": "gate"});
    let root = json!({"type": "sequence", "children": [blow, {"type": "emit", "name": "struck"}]});
    assert_eq!(with_brain(map(), json!({"root": root}), &[]).run(1.0).count(Custom), 3);
}

#[test]
fn a_brain_knows_when_it_flanks() {
    let tell = json!({"type": "branch", "when": "flanking", "run": {"type": "emit", "name": "round"}});
    let root = json!({"type": "parallel", "children": [{"type": "chase"}, {"type": "repeat", "run": tell}]});
    let reports = |flank: bool| {
        let mut cast = horde(block([5.0, 16.0], 2, 4), json!({"brain": "own", "team": "pack", "flank": flank}));
        cast.push(player("p", [45.0, 19.0]));
        let request = json!({"agents": cast, "brains": {"own": {"root": root}}});
        Session::start(room(60, 80, &[rect(25, 12, 35, 30)]), request).run(2.0).count(Custom)
    };
    assert!(reports(true) > 0 && reports(false) == 0);
}
