//! Groups that brains lead.

use glam::DVec2;
use navd_api::EventType::{Arrived, Custom, Unreachable};
use serde_json::{Value, json};

use super::block;
use crate::floors::meshes::storey;
use crate::session::{Session, assert_near, rect, room, with};
use crate::traffic::named;

fn lead(fields: Value) -> Value {
    with(json!({"type": "move_group", "formation": "line", "facing": [1, 0]}), fields)
}

/// Runs some nodes in turn, says `done`, and waits.
fn errand(nodes: &[Value]) -> Value {
    let rest = [json!({"type": "emit", "name": "done"}), json!({"type": "wait"})];
    json!({"type": "sequence", "children": ([nodes, &rest].concat())})
}

/// The agent `boss` at [5, 10] with this root, among others. A `soldier` only obeys.
fn start(map: Value, root: Value, others: &[Value]) -> Session {
    let brains = json!({
        "boss": {"blackboard": {"squad": "red"}, "root": root},
        "soldier": {"blackboard": {"rank": 1, "squad": ""}, "root": {"type": "obey"}},
    });
    let boss = json!({"id": "boss", "brain": "boss", "position": [5, 10]});
    Session::start(map, json!({"brains": brains, "agents": ([&[boss], others].concat())}))
}

impl Session {
    fn arrivals(&self) -> Vec<&str> {
        let mut ids: Vec<_> = self.all(Arrived).filter_map(|event| event.agent.as_deref()).collect();
        ids.sort_unstable();
        ids
    }

    #[track_caller]
    fn assert_abreast(&self, ids: &[&str], centre: [f64; 2]) {
        let mut places: Vec<_> = ids.iter().map(|id| self.position(id)).collect();
        places.sort_by(|a, b| a.y.total_cmp(&b.y));
        for (file, place) in (0..).zip(places) {
            let aside = 1.2 * (f64::from(file) - (ids.len() - 1) as f64 / 2.0);
            assert_near(place, DVec2::from(centre) + DVec2::Y * aside, 0.25);
        }
    }
}

#[test]
fn a_leader_takes_the_allies_who_are_near_and_free() {
    let others = [
        json!({"id": "plain", "position": [5, 12]}),
        json!({"id": "soldier", "brain": "soldier", "position": [5, 8]}),
        json!({"id": "far", "position": [5, 19]}),
        json!({"id": "foe", "team": "foes", "position": [3, 12]}),
        json!({"id": "posted", "position": [3, 10]}),
        json!({"id": "player", "brain": "external", "position": [3, 8]}),
        json!({"id": "walled", "position": [0.5, 10]}),
    ];
    let map = room(40, 20, &[rect(1.2, 0, 1.4, 20)]);
    let mut session = start(map, errand(&[lead(json!({"to": [30, 10], "range": 6}))]), &others);
    session.send(json!({"type": "hold", "agent": "posted"})).run_with_twins(12);
    assert_eq!((session.arrivals(), session.count(Custom)), (vec!["boss", "plain", "soldier"], 1));
    session.assert_abreast(&["boss", "plain", "soldier"], [30.0, 10.0]);
    let order = |id| session.simulation.inspect(id).unwrap().order;
    assert_eq!((order("plain"), order("posted").as_deref(), session.count(Unreachable)), (None, Some("hold"), 0));
}

#[test]
fn a_squad_comes_by_its_name_from_any_distance() {
    let soldier =
        |id, squad, y| json!({"id": id, "brain": "soldier", "position": [5, y], "blackboard": {"squad": squad}});
    let others = [soldier("red", "red", 45), soldier("blue", "blue", 12), json!({"id": "plain", "position": [5, 8]})];
    let root = errand(&[lead(json!({"to": [30, 25], "squad": "board.squad"}))]);
    let mut session = start(room(40, 50, &[]), root, &others);
    session.await_event(20.0, Custom, "boss");
    assert_eq!(session.arrivals(), ["boss", "red"]);
    session.assert_abreast(&["boss", "red"], [30.0, 25.0]);
}

#[test]
fn a_pack_with_one_brain_makes_one_group_on_every_leg() {
    let legs = errand(&[lead(json!({"to": [30, 10]})), lead(json!({"to": [15, 10]}))]);
    let root = json!({"type": "selector", "children": [{"type": "obey"}, legs]});
    let pack = named("p", block([2.0, 8.0], 2, 2), &json!({"brain": "boss"}));
    let mut session = start(room(40, 20, &[rect(22, 0, 23, 9), rect(22, 11, 23, 20)]), root, &pack);
    session.run_with_twins(30);
    assert_eq!((session.count(Arrived), session.count(Custom)), (10, 5));
    session.assert_abreast(&["boss", "p0", "p1", "p2", "p3"], [15.0, 10.0]);
}

#[test]
fn a_leader_who_was_interrupted_goes_back_to_its_slot() {
    let pause = json!({"type": "branch", "when": "in_group and not has_order and time > 1 and time < 9", "run": {"type": "wait"}});
    let root = json!({"type": "selector", "children": [pause, errand(&[lead(json!({"to": [30, 10]}))])]});
    let mut session = start(room(40, 20, &[]), root, &named("s", [[5.0, 8.0], [5.0, 12.0]], &json!({})));
    assert!(session.run(8.9).position("boss").x < 12.0 && session.position("s0").x > 29.0);
    session.await_event(10.0, Custom, "boss");
    session.assert_abreast(&["boss", "s0", "s1"], [30.0, 10.0]);
}

#[test]
fn it_fails_with_no_way_and_while_the_client_has_given_an_order() {
    let root = json!({"type": "selector", "children": [errand(&[lead(json!({"to": [30, 10]}))]), {"type": "obey"}]});
    let friend = [json!({"id": "s", "position": [5, 12]})];
    let mut session = start(room(40, 20, &[rect(20, 0, 21, 20)]), root.clone(), &friend);
    assert_eq!((session.run(2.0).count(Unreachable), session.position("s")), (1, DVec2::new(5.0, 12.0)));

    let mut session = start(room(40, 20, &[]), root, &friend);
    session.run(1.0).send(json!({"type": "move_to", "agent": "boss", "to": [2, 2]})).await_event(5.0, Arrived, "boss");
    assert_near(session.position("boss"), [2.0, 2.0], 0.2);
}

#[test]
fn a_leader_among_meshes_leaves_those_on_another_storey() {
    let brains = json!({"boss": {"root": errand(&[lead(json!({"to": [15, 5], "height": 3}))])}});
    let cast = json!([{"id": "boss", "brain": "boss", "position": [3, 4], "height": 3},
        {"id": "above", "position": [3, 6], "height": 3}, {"id": "below", "position": [3, 5], "height": 0}]);
    let map = json!({"meshes": [storey("ground", 0.0), storey("first", 3.0)]});
    let mut session = Session::start(map, json!({"brains": brains, "agents": cast}));
    assert_eq!(session.run_with_twins(8).arrivals(), ["above", "boss"]);
    session.assert_abreast(&["above", "boss"], [15.0, 5.0]);
}

#[test]
fn many_leaders_share_a_budget_and_all_get_their_turn() {
    let brains = json!({"boss": {"root": errand(&[lead(json!({"to": [70, 30], "range": 0}))])}});
    let cast = named("b", block([1.0, 1.0], 40, 40), &json!({"brain": "boss"}));
    let mut session = Session::start(room(80, 60, &[]), json!({"brains": brains, "agents": cast}));
    let sent = |session: &Session| {
        let simulation = &session.simulation;
        simulation.agents().filter(|agent| simulation.inspect(agent.id()).unwrap().order.is_some()).count()
    };
    assert!((1..400).contains(&sent(session.tick())) && session.simulation.planning_work() > 0);
    session.run_until(1.0, |session| sent(session) == 1600);
}
