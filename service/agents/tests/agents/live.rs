//! Doors, barricades, levels and links.

use navd_api::EventType::{Arrived, Attacked, CommandRejected, LinkEntered, LinkLeft, Unreachable};
use serde_json::{Value, json};

use crate::session::{Session, assert_near, rect, room, with};

/// A wall with a gate in it and, if asked, a way round at the far end.
fn gated(is_shut: bool, has_way_round: bool) -> Value {
    let gate = with(rect(19, 4, 20, 7), json!({"id": "gate", "enabled": is_shut}));
    room(40, 30, &[rect(19, 0, 20, 4), rect(19, 7, 20, if has_way_round { 27 } else { 30 }), gate])
}

fn sent_across(map: Value) -> Session {
    let mut session = Session::new(map, json!([{"id": "a", "position": [2, 5]}]));
    session.send(json!({"type": "move_to", "agent": "a", "to": [38, 5]}));
    session
}

fn edit(fields: Value) -> Value {
    with(json!({"type": "edit_map"}), fields)
}

fn bends(session: &Session) -> usize {
    session.simulation.inspect("a").unwrap().path.len() - 2
}

#[test]
fn an_agent_turns_at_once_when_its_way_shuts_or_a_shorter_opens() {
    let mut session = sent_across(gated(false, true));
    assert_eq!(bends(session.run(1.0)), 0);
    assert!(bends(session.send(edit(json!({"enable": ["gate"]}))).tick()) > 0);
    assert_eq!(bends(session.send(edit(json!({"remove": ["gate"]}))).tick()), 0);
    session.await_event(9.0, Arrived, "a");
}

#[test]
fn an_edit_elsewhere_replans_nobody() {
    let mut session = sent_across(gated(false, true));
    let elsewhere = edit(json!({"put": {"obstacles": [with(rect(5, 20, 6, 21), json!({"id": "crate"}))]}}));
    assert!(!session.run(1.0).send(elsewhere).agent("a").is_planning());
    assert!(!session.send(edit(json!({"remove": ["crate"]}))).agent("a").is_planning());
}

#[test]
fn a_cut_off_agent_walks_up_to_the_obstacle_and_names_it() {
    let mut session = sent_across(gated(true, false));
    let mut reprieved = Session::of(session.run(2.0).simulation.clone());
    assert_eq!(session.await_event(5.0, Unreachable, "a").obstacle.as_deref(), Some("gate"));
    assert_near(session.position("a"), [18.6, 5.0], 0.1);
    reprieved.send(edit(json!({"disable": ["gate"]}))).await_event(9.0, Arrived, "a");
}

#[test]
fn a_horde_names_the_barricade_once_each_and_pours_in_when_it_falls() {
    let zombie = |n: i32| json!({"id": format!("z{n}"), "brain": "zombie", "position": [3 + n % 5, 2 + n / 5], "senses": {"hearing_range": 99}});
    let player = json!({"id": "player", "brain": "external", "position": [30, 5.5], "health": 1e6});
    let mut session = Session::new(gated(false, false), (0..20).map(zombie).chain([player]).collect());
    session.run(1.0).send(edit(json!({"put": {"obstacles": [with(rect(18, 3, 19, 8), json!({"id": "barricade"}))]}})));
    session.run(20.0);
    for n in 0..20 {
        let named: Vec<_> =
            session.seen(Unreachable, &format!("z{n}")).iter().map(|event| event.obstacle.as_deref()).collect();
        assert_eq!(named, [Some("barricade")]);
    }
    session.send(edit(json!({"remove": ["barricade"]}))).run(12.0);
    assert!(session.count(Attacked) > 20 && session.positions().iter().all(|position| position.x > 20.0));
}

#[test]
fn a_chaser_names_each_barricade_in_turn() {
    let barricade = |id, x| with(rect(x, 0, x + 1, 3), json!({"id": id}));
    let zombie = json!({"id": "z", "brain": "zombie", "position": [5, 1.5], "senses": {"hearing_range": 30}});
    let player = json!({"id": "player", "brain": "external", "position": [18, 1.5]});
    let mut session =
        Session::new(room(30, 3, &[barricade("outer", 10), barricade("inner", 15)]), json!([zombie, player]));
    for id in ["outer", "inner"] {
        assert_eq!(session.await_event(3.0, Unreachable, "z").obstacle.as_deref(), Some(id));
        session.run(2.0).send(edit(json!({"remove": [id]})));
    }
    session.await_event(3.0, Attacked, "z");
    assert_eq!(session.count(Unreachable), 2);
}

#[test]
fn a_covered_agent_is_pushed_out_on_its_own_side_of_a_wall() {
    let mut session =
        Session::new(room(20, 20, &[rect(10, 0, 10.05, 20)]), json!([{"id": "a", "position": [9.5, 10]}]));
    session.send(edit(json!({"put": {"obstacles": [rect(6, 7, 10, 14)]}})));
    assert_near(session.position("a"), [9.5, 6.6], 0.01);
}

#[test]
fn an_agent_with_no_floor_left_waits_for_one() {
    let mut session = sent_across(room(40, 10, &[]));
    let here = session.run(1.0).position("a");
    session.send(edit(json!({"put": {"obstacles": [with(rect(-1, -1, 41, 11), json!({"id": "flood"}))]}})));
    assert_eq!(session.run(1.0).position("a"), here);
    session.send(edit(json!({"disable": ["flood"]}))).await_event(10.0, Arrived, "a");
}

#[test]
fn an_unknown_id_rejects_its_edit_alone() {
    let mut session = sent_across(gated(false, true));
    session.send(json!([edit(json!({"enable": ["gate", "absent"]})), {"type": "stop", "agent": "a"}]));
    assert_eq!((session.events[0].kind, session.events[0].code.as_deref()), (CommandRejected, Some("unknown_id")));
    assert!(!session.simulation.world().document().obstacles[2].enabled);
    assert_eq!(session.tick().agent("a").state(), "idle");
}

fn house(stairs: Value) -> Value {
    let stairs = with(json!({"id": "stairs", "from": [18, 5], "to": [18, 5], "to_level": 1}), stairs);
    json!({"walkable": [rect(0, 0, 20, 10), with(rect(0, 0, 20, 10), json!({"level": 1}))], "links": [stairs]})
}

#[test]
fn a_link_takes_its_duration_or_its_length_at_the_agents_speed() {
    for (stairs, seconds) in [(json!({"duration": 2}), 2.0), (json!({"to": [6, 5]}), 3.0), (json!({}), 0.0)] {
        let mut session = Session::new(house(stairs), json!([{"id": "a", "position": [2, 5]}]));
        session.send(json!({"type": "move_to", "agent": "a", "to": [2, 5], "to_level": 1}));
        assert_eq!(session.await_event(5.0, LinkEntered, "a").link.as_deref(), Some("stairs"));
        if seconds > 0.0 {
            let link = session.run(seconds / 2.0).agent("a").link().unwrap();
            assert!((link.progress - 0.5).abs() < 0.02 && session.agent("a").level() == 0);
        }
        session.send(edit(json!({"remove": ["stairs"]}))).await_event(seconds / 2.0 + 0.05, LinkLeft, "a");
        session.await_event(5.0, Arrived, "a");
        assert_eq!((session.agent("a").level(), session.count(LinkEntered)), (1, 1));
    }
}

#[test]
fn a_horde_chases_a_player_upstairs_and_does_not_bite_through_the_floor() {
    for stairs in [json!({"duration": 1}), json!({"duration": 1, "one_way": true})] {
        let zombie = |n: i32| json!({"id": format!("z{n}"), "brain": "zombie", "position": [2 + n % 4, 3 + n / 4], "senses": {"hearing_range": 40}});
        let player = json!({"id": "player", "brain": "external", "position": [3, 4], "level": 1, "health": 1e6});
        let mut session = Session::new(house(stairs), (0..16).map(zombie).chain([player]).collect());
        assert_eq!(session.run(6.0).count(Attacked), 0);
        assert!(session.run(12.0).count(Attacked) > 10 && session.simulation.agents().all(|agent| agent.level() == 1));
        assert_eq!(session.count(LinkEntered), 16);
    }
}

#[test]
fn groups_pass_each_other_on_the_stairs() {
    let agent = |n: i32| json!({"id": n.to_string(), "position": [2 + n / 2 % 5, 2 + n / 10], "level": n % 2});
    let mut session = Session::new(house(json!({"duration": 0.5})), (0..40).map(agent).collect());
    session.send(
        (0..40)
            .map(|n| json!({"type": "move_to", "agent": n.to_string(), "to": [4, 5], "to_level": 1 - n % 2}))
            .collect(),
    );
    session.run_until(45.0, |session| session.count(Arrived) == 40);
    assert!(session.run(1.0).deepest_overlap() <= 0.1);
}
