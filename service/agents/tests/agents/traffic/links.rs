//! Links that many want at once.

use navd_agents::Simulation;
use navd_api::EventType::{Arrived, LinkEntered};
use navgen::Options;
use serde_json::{Value, json};

use super::named;
use crate::crowds::{MOST_OVERLAP, block};
use crate::session::{Session, assert_near, rect, with};

fn floors(links: Value) -> Value {
    json!({"walkable": [rect(0, 0, 14, 14), with(rect(0, 0, 14, 14), json!({"level": 1}))], "links": links})
}

fn ladder(id: &str, y: f64, capacity: Option<u32>) -> Value {
    json!({"id": id, "from": [10, y], "to": [11, y], "to_level": 1, "duration": 1, "capacity": capacity})
}

#[test]
fn a_link_holds_its_capacity_from_both_ends_and_nobody_lands_on_another() {
    for (capacity, tick_rate) in [(Some(1), 30), (Some(3), 5), (None, 30)] {
        let [up, down] = [("up", 0), ("down", 1)]
            .map(|(id, level)| named(id, block([2.0, 2.0], 3, 4, 1.0), &json!({"level": level})));
        let request = json!({"agents": ([up, down].concat()), "tick_rate": tick_rate});
        let mut session = Session::start(floors(json!([ladder("ladder", 5.0, capacity)])), request);
        session.tell("up", &json!({"type": "move_to", "to": [3, 11], "to_level": 1}));
        session.tell("down", &json!({"type": "move_to", "to": [3, 11]}));
        let mut fullest = 0;
        session.run_until(50.0, |session| {
            fullest = session.simulation.agents().filter(|agent| agent.link().is_some()).count().max(fullest);
            assert!(session.deepest_overlap() <= MOST_OVERLAP);
            session.count(Arrived) == 24
        });
        assert!(capacity.map_or(fullest > 3, |capacity| fullest == capacity as usize), "{fullest} of {capacity:?}");
    }
}

#[test]
fn a_queue_spreads_over_links() {
    let map = floors(json!([ladder("near", 3.0, Some(1)), ladder("far", 10.0, Some(1))]));
    let mut session = Session::new(map, named("a", block([1.0, 1.0], 6, 5, 1.0), &json!({})).into());
    session.travel("a", json!({"to": [3, 3], "to_level": 1, "within": 2, "on_arrival": "despawn"}), 28.0);
    let by_far = session.events.iter().filter(|it| it.kind == LinkEntered && it.link.as_deref() == Some("far")).count();
    assert!(by_far >= 9, "{by_far}");
}

#[test]
fn one_who_dies_on_a_link_stays_there_and_frees_its_place() {
    let link = json!({"from": [3, 5], "to": [11, 5], "duration": 2, "capacity": 1});
    let map = json!({"walkable": [rect(0, 0, 4, 9), rect(10, 0, 14, 9)], "links": [link]});
    let mut session = Session::new(map, named("a", [[2.5, 5.0], [1.0, 5.0]], &json!({})).into());
    session.tell("a", &json!({"type": "move_to", "to": [13, 5]}));
    let place = session.run(1.0).position("a0");
    assert!((5.0..9.0).contains(&place.x));
    session.send(json!([{"type": "damage", "agent": "a0", "amount": 100}, {"type": "edit_map", "put": {"obstacles": [rect(0, 0, 1, 1)]}}]));
    let mut session = Session::of(Simulation::restore(&session.simulation.snapshot(), Options::default()).unwrap());
    session.await_event(5.0, Arrived, "a1");
    assert_near(session.position("a0"), place, 0.0);
    session.send(json!({"type": "configure", "agent": "a0", "health": 1})).assert_all_free();
}
