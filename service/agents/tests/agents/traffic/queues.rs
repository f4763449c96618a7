//! A crowd uses the ways and the width that there are.

use navd_api::EventType::Arrived;
use serde_json::{Value, json};

use super::named;
use crate::crowds::block;
use crate::session::{Session, rect, room};

fn crowd(map: Value) -> Session {
    Session::new(map, named("a", block([4.0, 8.0], 12, 10, 1.2), &json!({})).into())
}

#[test]
fn a_crowd_spreads_over_two_doors() {
    let seconds = |walls: &[Value]| {
        crowd(room(60, 30, walls)).travel("a", json!({"to": [55, 14], "within": 4, "on_arrival": "despawn"}), 90.0)
    };
    let one = seconds(&[rect(29, 0, 31, 14), rect(29, 15.5, 31, 30)]);
    let two = seconds(&[rect(29, 0, 31, 14), rect(29, 15.5, 31, 23), rect(29, 26, 31, 30)]);
    assert!(two < 0.65 * one, "{two} s by two doors, {one} s by one");
}

#[test]
fn a_crowd_spreads_over_exits() {
    let mut session = crowd(json!({"walkable": [rect(0, 0, 30, 30), rect(30, 13, 34, 14.2), rect(30, 26, 34, 27.2)]}));
    session.travel("a", json!({"goals": [[33, 13.6], [33, 26.6]], "on_arrival": "despawn"}), 60.0);
    let by_far_exit = session.events.iter().filter(|event| event.kind == Arrived && event.index == Some(1)).count();
    assert!((35..=65).contains(&by_far_exit), "{by_far_exit}");
}

#[test]
fn a_crowd_uses_the_width_of_a_corner() {
    let seconds = |walkable: Value, goals: Value| {
        let mut session =
            Session::new(json!({"walkable": walkable}), named("a", block([1.0, 0.5], 24, 6, 1.0), &json!({})).into());
        session.travel("a", json!({"goals": goals, "within": 2, "on_arrival": "despawn"}), 60.0);
        let ticks: Vec<_> =
            session.events.iter().filter(|event| event.kind == Arrived).map(|event| event.tick).collect();
        (ticks[134] - ticks[10]) as f64 / 30.0
    };
    let straight = seconds(json!([rect(0, 0, 60, 6)]), json!([[59, 1], [59, 3], [59, 5]]));
    let bent = seconds(json!([rect(0, 0, 36, 6), rect(30, 0, 36, 30)]), json!([[31, 29], [33, 29], [35, 29]]));
    assert!(bent < 1.6 * straight, "{bent} s round the corner, {straight} s straight on");
}
