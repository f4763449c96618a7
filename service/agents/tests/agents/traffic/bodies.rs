//! Bodies that stand.

use glam::DVec2;
use navd_api::EventType::{Arrived, Stuck};
use serde_json::{Value, json};

use super::{most, named};
use crate::crowds::block;
use crate::session::{Session, assert_near, rect, room};

/// One walker, and others who stand.
fn among(map: Value, start: [f64; 2], standing: Vec<Value>) -> Session {
    Session::new(map, named("a", [start], &json!({})).into_iter().chain(standing).collect())
}

fn two_doors() -> Value {
    room(40, 40, &[rect(19, 0, 21, 4), rect(19, 5.2, 21, 33), rect(19, 34.2, 21, 40)])
}

fn horde(columns: u32, player: [f64; 2], more: &[Value]) -> Value {
    let zombies =
        named("z", block([1.0, 4.0], columns, 6, 1.0), &json!({"brain": "zombie", "senses": {"hearing_range": 80}}));
    let player = json!({"id": "player", "brain": "external", "position": player, "health": 1e9});
    zombies.into_iter().chain([player]).chain(more.iter().cloned()).collect()
}

#[test]
fn a_pocket_of_bodies_that_will_not_move_is_left_and_walked_round() {
    let pocket =
        || block([25.0, 6.0], 1, 21, 0.9).chain(block([9.7, 6.0], 17, 1, 0.9)).chain(block([9.7, 24.0], 17, 1, 0.9));
    let kinds = [
        json!({"max_speed": 0}),
        json!({"brain": "external"}),
        json!({"team": "red"}),
        json!({"priority": 1}),
        json!({}),
    ];
    for kind in &kinds {
        let mut session = among(room(40, 30, &[]), [22.0, 15.0], named("b", pocket(), kind));
        if *kind == json!({}) {
            session.tell("b", &json!({"type": "hold"}));
        }
        session.travel("a", json!({"to": [35, 15]}), 15.0);
        assert!(most(pocket().zip(&session.positions()[1..]).map(|(was, now)| was.distance(*now))) < 0.01, "{kind}");
    }
}

#[test]
fn a_maze_of_bodies_and_walls_is_threaded() {
    let rows = (0..5).flat_map(|row| block([6.0 + 4.0 * f64::from(row), 0.4 + 2.0 * f64::from(row % 2)], 1, 12, 0.85));
    let mut session =
        among(room(30, 12.2, &[rect(7.5, 4, 8.5, 8)]), [2.0, 2.0], named("b", rows, &json!({"team": "red"})));
    session.travel("a", json!({"to": [28, 2]}), 22.0);
}

#[test]
fn a_held_door_is_left_for_another_however_far() {
    let mut session = among(two_doors(), [5.0, 4.6], named("b", [[20.0, 4.6]], &json!({"team": "red"})));
    session.travel("a", json!({"to": [35, 4.6]}), 22.0);
}

#[test]
fn with_every_door_held_a_squad_stands_still_until_one_opens() {
    let guards = named("b", [[20.0, 4.6], [20.0, 33.6]], &json!({"team": "red"}));
    let mut session = Session::new(
        two_doors(),
        named("a", block([5.0, 3.0], 3, 4, 1.0), &json!({})).into_iter().chain(guards).collect(),
    );
    session.tell("a", &json!({"type": "move_to", "to": [35, 4.6]}));
    assert!(most(session.run(12.0).walked(5.0)) < 0.1);
    assert!(session.count(Stuck) > 0);
    session.send(json!({"type": "despawn", "agent": "b1"})).run_until(40.0, |session| session.count(Arrived) == 12);
}

#[test]
fn a_horde_round_a_still_player_comes_to_rest_and_follows_when_he_goes() {
    let mut session = Session::new(room(40, 16, &[]), horde(10, [20.0, 8.0], &[]));
    assert!(most(session.run(20.0).walked(5.0)) < 0.5);
    session.send(json!({"type": "place", "agent": "player", "position": [36, 8]})).run(12.0);
    assert!(session.positions().iter().all(|point| point.x > 29.0));
}

#[test]
fn a_giant_waits_clear_of_a_door_that_it_does_not_fit() {
    let giant =
        json!({"id": "giant", "brain": "zombie", "position": [8, 6], "radius": 1, "senses": {"hearing_range": 80}});
    let mut session = Session::new(
        room(24, 12, &[rect(11.9, 0, 12.1, 5.4), rect(11.9, 6.6, 12.1, 12)]),
        horde(3, [19.0, 6.0], &[giant]),
    );
    assert!(session.run(20.0).positions()[..18].iter().all(|point| point.x > 12.0));
    assert!((session.position("giant").y - 6.0).abs() > 1.6);
}

#[test]
fn those_who_hold_and_yield_part_and_close_again() {
    let posts = || block([12.0, 0.6], 5, 9, 1.0);
    let mut session = among(room(30, 9.2, &[]), [2.0, 4.6], named("b", posts(), &json!({})));
    session.tell("b", &json!({"type": "hold", "yields": true}));
    session.travel("a", json!({"to": [28, 4.6]}), 15.0);
    posts().zip(&session.run(6.0).positions()[1..]).for_each(|(post, &now)| assert_near(now, post, 0.11));
    assert!(session.events.iter().all(|event| event.agent.as_deref() == Some("a0")));
}

#[test]
fn one_who_holds_comes_back_from_a_push_but_not_from_a_placing() {
    let mut session = among(room(20, 20, &[]), [5.0, 5.0], Vec::new());
    session.send(json!({"type": "hold", "agent": "a0"})).tick();
    session.send(json!({"type": "push", "agent": "a0", "velocity": [10, 0], "duration": 0.5}));
    assert!(session.run(0.5).position("a0").x > 9.0);
    assert_near(session.run(3.0).position("a0"), [5.0, 5.0], 0.11);
    session.send(json!({"type": "place", "agent": "a0", "position": [15, 15]}));
    assert_near(session.run(2.0).position("a0"), [15.0, 15.0], 1e-9);
}

#[test]
fn a_crowd_gets_out_of_the_way_of_a_vehicle() {
    for speed in [6.0, 15.0] {
        let car = json!({"id": "player", "brain": "external", "position": [2, 10], "radius": 1.5});
        let mut session = Session::new(
            room(60, 20, &[]),
            named("a", block([25.0, 7.0], 6, 5, 1.5), &json!({})).into_iter().chain([car]).collect(),
        );
        for tick in 0..(1500.0 / speed) as u32 {
            let car = DVec2::new(2.0 + speed * f64::from(tick) / 30.0, 10.0);
            session.send(json!({"type": "place", "agent": "player", "position": car, "velocity": [speed, 0]})).tick();
            assert!(session.positions()[..30].iter().all(|point| point.distance(car) > 1.8), "at {speed}, tick {tick}");
        }
    }
}
