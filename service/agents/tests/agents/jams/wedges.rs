//! Two bodies that are pressed together between walls come apart again.

use navd_api::EventType::Arrived;
use serde_json::json;

use crate::session::{Session, rect, room};

#[test]
fn two_who_meet_abreast_in_a_door_that_is_a_hair_too_narrow_both_pass() {
    for (large, small, tick_rate) in [(0.6, 0.2, 20), (0.4, 0.4, 30), (0.5, 0.3, 60)] {
        let (apart, door) = (0.952 * (large + small), 1.952 * (large + small));
        let map = room(20, 10, &[rect(9, 0, 11, 4), rect(9, 4.0 + door, 11, 10)]);
        let agents = json!([
            {"id": "a", "position": [10, 4.0 + large], "radius": large},
            {"id": "b", "position": [10.06, 4.0 + large + apart], "radius": small},
        ]);
        let mut session = Session::start(map, json!({"agents": agents, "tick_rate": tick_rate}));
        session.send(json!([
            {"type": "move_to", "agent": "a", "to": [18, 1]},
            {"type": "move_to", "agent": "b", "to": [2, 4.0 + large + apart]},
        ]));
        session.run_until(20.0, |session| session.count(Arrived) == 2);
    }
}

#[test]
fn one_who_is_idle_is_not_driven_into_a_gap_for_good() {
    let crates = [
        json!({"polygon": [[7.272, 6.206], [8.427, 5.816], [8.82, 6.98], [7.665, 7.37]]}),
        json!({"polygon": [[5.182, 8.152], [7.027, 6.805], [7.782, 7.838], [5.937, 9.186]]}),
        json!({"polygon": [[5.196, 5.178], [6.826, 2.105], [7.895, 2.672], [6.265, 5.745]]}),
    ];
    let agents = json!([{"id": "walker", "position": [6.059, 6.088]}, {"id": "idle", "position": [6.62, 6.607]}]);
    let mut session = Session::new(room(14, 12, &crates), agents);
    session.send(json!([{"type": "move_to", "agent": "walker", "to": [11.141, 6.968]}]));
    session.await_event(20.0, Arrived, "walker");
}

#[test]
fn one_who_is_idle_against_a_wall_is_tried_both_ways_along_it() {
    let pillar = json!({"circle": {"center": [4.21, 9.21], "radius": 0.22}});
    let wall = json!({"polygon": [[4.071, 7.349], [4.5, 6.6], [8.0, 8.6], [7.532, 9.354]]});
    let agents = json!([{"id": "walker", "position": [4.833, 9.133]}, {"id": "idle", "position": [5.167, 8.447]}]);
    let mut session = Session::new(room(12, 12, &[pillar, wall]), agents);
    session.send(json!([{"type": "move_to", "agent": "walker", "to": [2.485, 8.298]}]));
    session.await_event(20.0, Arrived, "walker");
}
