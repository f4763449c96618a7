//! Obstacles that break.

use std::collections::BTreeSet;

use navd_api::EventType::{Arrived, Attacked, ObstacleBroken, ObstacleDamaged, Unreachable};
use serde_json::{Value, json};

use super::{block, boards, horde, house, player};
use crate::floors::meshes::storey;
use crate::floors::tower;
use crate::session::{Session, rect, room, with};
use crate::traffic::most;

fn struck(session: &Session) -> BTreeSet<&str> {
    session.all(ObstacleDamaged).filter_map(|event| event.obstacle.as_deref()).collect()
}

/// A wall with boards in it, and a way round that is 60 m longer.
fn wall(health: f64) -> Value {
    room(20, 40, &[rect(10, 0, 10.2, 4), boards("boards", rect(10, 4, 10.2, 6), health), rect(10, 6, 10.2, 36)])
}

fn besiege(map: Value, target: Value, zombies: Vec<Value>) -> Session {
    Session::new(map, [target].into_iter().chain(zombies).collect())
}

#[test]
fn it_breaks_in_just_where_that_is_quicker() {
    // The way round takes 13 s more, and a blow takes 10 health each second.
    for (health, breaks) in [(10.0, true), (110.0, true), (150.0, false), (1000.0, false)] {
        let mut session = besiege(wall(health), player("p", [15.0, 5.0]), horde([[5.0, 5.0]], json!({})));
        session.await_event(25.0, Attacked, "z0");
        assert_eq!(session.count(ObstacleBroken), usize::from(breaks), "{health}");
        assert_eq!(session.count(ObstacleDamaged), if breaks { health as usize / 10 } else { 0 });
        assert_eq!(session.states("z0").len(), if breaks { 4 } else { 2 }, "{:?}", session.states("z0"));
    }
}

#[test]
fn a_horde_from_one_side_spreads_over_the_windows_and_waits_calmly() {
    let mut session = besiege(house(4000.0), player("p", [30.0, 18.0]), horde(block([24.0, 1.0], 10, 6), json!({})));
    session.run_with_twins(25);
    assert!(struck(&session).len() >= 3, "{:?}", struck(&session));
    assert_eq!(session.count(Unreachable) + session.count(Attacked), 0);
    let walked = session.walked(5.0);
    assert!(walked.iter().sum::<f64>() < 60.0 * 2.0, "they mill about: {walked:?}");
    session.run_until(120.0, |session| session.count(Attacked) > 0);
    session.run(40.0).assert_all_free();
    assert!(most(session.positions().iter().map(|point| point.distance([30.0, 18.0].into()))) < 8.0);
}

#[test]
fn besiegers_leave_their_boards_for_a_door_that_opens() {
    let mut session = besiege(house(1e4), player("p", [27.0, 16.0]), horde(block([28.0, 4.0], 2, 2), json!({})));
    assert!(session.run(5.0).simulation.agents().any(|agent| agent.state() == "attack"));
    session.send(json!({"type": "edit_map", "disable": ["west"]})).run_until(15.0, |it| it.count(Attacked) > 0);
    assert_eq!(session.count(ObstacleBroken), 0);
}

#[test]
fn besiegers_finish_boards_that_are_nearly_down_when_others_give_way() {
    let (weak, strong) =
        (boards("weak", rect(20, 10, 20.2, 11.5), 900.0), boards("strong", rect(20, 19, 20.2, 20.5), 1100.0));
    let map = room(40, 30, &[rect(20, 0, 20.2, 10), weak, rect(20, 11.5, 20.2, 19), strong, rect(20, 20.5, 20.2, 30)]);
    let mut session = besiege(map, player("p", [35.0, 15.0]), horde(block([8.0, 8.0], 6, 13), json!({})));
    session.run_until(40.0, |session| session.count(ObstacleBroken) == 1);
    session.run_until(7.0, |session| session.count(ObstacleBroken) == 2);
}

#[test]
fn a_mob_leaves_the_search_for_a_way_in_to_its_front() {
    let zombies = horde(block([2.0, 10.0], 12, 16), json!({}));
    let mut session = besiege(room(60, 40, &[]), player("p", [40.0, 20.0]), zombies);
    let work: u64 = (0..25 * 30).map(|_| session.tick().simulation.planning_work()).sum();
    assert!(work < 300_000, "{work}");
    assert!(most(session.walked(5.0)) < 1.0);
}

#[test]
fn any_agent_that_breaks_gets_through_one_obstacle_behind_another() {
    let layers = [boards("outer", rect(10, 0, 10.2, 3), 20.0), boards("inner", rect(10.3, 0, 10.5, 3), 20.0)];
    let walker =
        |id, y: f64, breaks| json!({"id": id, "position": [2, y], "breaks": breaks, "traits": {"attack_damage": 20}});
    let mut session = Session::new(room(20, 3, &layers), json!([walker("meek", 1.0, false)]));
    let order = |agent| json!({"type": "move_to", "agent": agent, "to": [18, 1.5]});
    assert_eq!(session.send(order("meek")).await_event(10.0, Unreachable, "meek").obstacle.as_deref(), Some("outer"));
    session.send(json!([{"type": "despawn", "agent": "meek"}, {"type": "spawn", "agents": [walker("a", 2.0, true)]}, order("a")]));
    session.await_event(12.0, Arrived, "a");
    assert_eq!(
        session.all(ObstacleBroken).map(|it| it.obstacle.as_deref().unwrap()).collect::<Vec<_>>(),
        ["outer", "inner"]
    );
    assert_eq!(session.states("a").iter().filter(|&&state| state == "attack").count(), 2);
}

#[test]
fn a_wanderer_breaks_nothing() {
    let mut session = Session::new(wall(10.0), horde(block([6.0, 3.0], 2, 3), json!({})).into());
    assert_eq!(session.run(120.0).count(ObstacleDamaged), 0);
}

#[test]
fn frames_list_damage_and_enabling_mends_it() {
    let mut session = Session::new(wall(100.0), json!([]));
    let hit = |amount: f64| json!({"type": "damage_obstacle", "obstacle": "boards", "amount": amount});
    let listed =
        |session: &Session| session.simulation.frame().obstacles.iter().map(|it| it.health).collect::<Vec<_>>();
    let stands = |session: &Session| session.simulation.world().document().obstacles[1].enabled;
    let whole = session.simulation.hash();
    assert_eq!(listed(&session.send(hit(30.0)).twin()), [70.0]);
    assert_ne!(session.simulation.hash(), whole);
    // An edit that comes after a break must not bring the obstacle back.
    session.send(json!([hit(500.0), hit(1.0), {"type": "edit_map", "costs": {"mud": 2}}]));
    assert_eq!((listed(&session), stands(&session), session.count(ObstacleDamaged)), (vec![0.0], false, 2));
    session.send(json!({"type": "edit_map", "enable": ["boards"]}));
    assert_eq!((listed(&session), stands(&session), session.simulation.breakages()), (vec![], true, 1));
    session.send(with(hit(1.0), json!({"obstacle": "wall"})));
    assert_eq!(session.rejections(), ["unknown_id"]);
}

#[test]
fn a_barricade_on_the_stairs_is_struck_from_the_stairs_alone() {
    let mut map = tower();
    let barricade = with(boards("stairs", rect(15, 4, 15.3, 8), 30.0), json!({"level": 1}));
    map["obstacles"].as_array_mut().unwrap().push(barricade);
    let upstairs = with(player("p", [23.0, 6.0]), json!({"level": 2}));
    // The first stands under the barricade.
    let mut session = besiege(map, upstairs, horde([[14.5, 6.0], [3.0, 6.0]], json!({})));
    session.await_event(10.0, ObstacleDamaged, "z1");
    assert!(session.seen(ObstacleDamaged, "z0").is_empty() || session.agent("z0").level() == 1);
    session.run_with_twins(12).await_event(10.0, Attacked, "z0");
}

#[test]
fn a_siege_among_meshes_breaks_a_shape_that_spans_one_storey() {
    let door = with(boards("door", rect(10, 0, 10.2, 10), 30.0), json!({"span": [2.5, 4]}));
    let map = json!({"meshes": [storey("ground", 0.0), storey("first", 3.0)], "obstacles": [door]});
    let upstairs = json!({"height": 3});
    let mut session = besiege(map, with(player("p", [15.0, 5.0]), upstairs.clone()), horde([[3.0, 5.0]], upstairs));
    session.await_event(10.0, Attacked, "z0");
    assert_eq!(session.count(ObstacleBroken), 1);
}

#[test]
fn among_meshes_shots_and_blasts_damage_a_shape_from_its_own_storey_alone() {
    let door = with(boards("door", rect(10, 0, 10.2, 10), 30.0), json!({"span": [2.5, 4]}));
    let map = json!({"meshes": [storey("ground", 0.0), storey("first", 3.0)], "obstacles": [door]});
    for (height, blows) in [(0.0, 0), (3.0, 2)] {
        let shot = json!({"type": "shoot", "from": [5, 5], "to": [15, 5], "from_height": height + 0.8});
        let blast = json!({"type": "blast", "position": [9, 5], "height": height, "range": 5, "damage": 10});
        assert_eq!(Session::new(map.clone(), json!([])).send(json!([shot, blast])).count(ObstacleDamaged), blows);
    }
}
