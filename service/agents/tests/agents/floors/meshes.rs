//! Agents among meshes that are edited.

use navd_api::EventType::Arrived;
use serde_json::{Value, json};

use crate::session::{Session, assert_near};

pub fn block(id: &str, [x0, z0, x1, z1]: [f64; 4], [low, high]: [f64; 2]) -> Value {
    let vertices: Vec<_> = (0..8).map(|i| [[x0, x1][i & 1], [low, high][i >> 1 & 1], [z0, z1][i >> 2]]).collect();
    let sides = [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    let triangles: Vec<_> = sides.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    json!({"id": id, "vertices": vertices, "triangles": triangles})
}

pub fn storey(id: &str, height: f64) -> Value {
    block(id, [0.0, 0.0, 20.0, 10.0], [height - 0.2, height])
}

fn height(session: &Session) -> Option<f64> {
    session.simulation.inspect("a").unwrap().agent.height
}

fn upstairs() -> Session {
    let map = json!({"meshes": [storey("ground", 0.0), storey("first", 3.0), storey("second", 6.0)]});
    Session::new(map, json!([{"id": "a", "position": [2, 5], "height": 3}]))
}

#[test]
fn a_walk_keeps_its_floor_when_the_levels_are_numbered_anew() {
    for edit in [
        json!({"type": "edit_map", "disable": ["ground"]}),
        json!({"type": "edit_map", "put": {"meshes": [storey("cellar", -3.0)]}}),
    ] {
        let mut session = upstairs();
        session.send(json!({"type": "move_to", "agent": "a", "to": [18, 5], "to_height": 3})).run(1.0).send(edit);
        session.await_event(15.0, Arrived, "a");
        assert_near(session.position("a"), [18.0, 5.0], 0.5);
        assert_eq!(height(&session), Some(3.0));
    }
}

#[test]
fn a_body_steps_out_from_under_a_crate_and_falls_with_its_floor() {
    let mut session = upstairs();
    session.send(json!({"type": "edit_map", "put": {"meshes": [block("crate", [0.5, 3.0, 3.0, 7.0], [3.0, 3.8])]}}));
    assert!(session.tick().position("a").x > 3.0 && height(&session) == Some(3.0));
    assert_eq!(height(session.send(json!({"type": "edit_map", "remove": ["first"]})).tick()), Some(0.0));
}

#[test]
fn with_no_height_an_agent_is_put_on_the_lowest_floor() {
    let map = json!({"meshes": [block("cellar", [0.0, 0.0, 3.0, 3.0], [-4.0, -3.0]), storey("ground", 0.0)]});
    assert_eq!(height(&Session::new(map, json!([{"id": "a", "position": [10, 5]}]))), Some(0.0));
}
