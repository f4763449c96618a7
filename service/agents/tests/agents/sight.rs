//! Eyes among meshes.

use navd_api::EventType;
use serde_json::{Value, json};

use crate::session::{Session, rect, with};

/// A yard with a wall 1 high at x = 10, and a deck 4 high from x = 20 on.
fn yard() -> Value {
    let sheet = |corners: [[i32; 3]; 4]| json!({"vertices": corners, "triangles": [[0, 1, 2], [0, 2, 3]]});
    let floor = |x: i32, y: i32| sheet([[x, y, 0], [x, y, 10], [30, y, 10], [30, y, 0]]);
    let wall = with(sheet([[10, 0, 0], [10, 0, 10], [10, 1, 10], [10, 1, 0]]), json!({"id": "wall"}));
    json!({"meshes": [floor(0, 0), floor(20, 4), wall]})
}

/// A zombie that cannot move or hear, and a player. Each is at an x and a height, with its eyes so far above that.
fn watch(map: Value, [watcher, player]: [[f64; 3]; 2]) -> Session {
    let agent = |id: &str, brain: &str, [x, height, eye]: [f64; 3]| {
        let senses = json!({"hearing_range": 0, "sight_angle": 360, "eye_height": eye});
        json!({"id": id, "brain": brain, "position": [x, 5], "height": height, "max_speed": 0, "senses": senses})
    };
    Session::new(map, json!([agent("z", "zombie", watcher), agent("p", "external", player)]))
}

fn sees(session: &mut Session) -> bool {
    !session.run(0.5).seen(EventType::Perceived, "z").is_empty()
}

#[test]
fn sight_runs_from_eye_to_eye() {
    for (places, expected) in [
        ([[8.0, 0.0, 1.6], [12.0, 0.0, 1.6]], true),
        ([[8.0, 0.0, 1.6], [11.0, 0.0, 0.5]], false),
        ([[9.0, 0.0, 0.5], [12.0, 0.0, 1.6]], false),
        ([[20.5, 4.0, 1.6], [14.0, 0.0, 1.6]], true),
        ([[14.0, 0.0, 1.6], [20.5, 4.0, 1.6]], true),
        ([[24.0, 4.0, 1.6], [25.0, 0.0, 1.6]], false),
    ] {
        assert_eq!(sees(&mut watch(yard(), places)), expected, "{places:?}");
    }
}

#[test]
fn edits_change_what_is_seen() {
    let mut session = watch(yard(), [[8.0, 0.0, 0.5], [12.0, 0.0, 0.5]]);
    assert!(!sees(&mut session));
    let screen = with(rect(9, 0, 9.5, 10), json!({"id": "screen"}));
    assert!(!sees(session.send(json!([{"type": "edit_map", "disable": ["wall"], "put": {"obstacles": [screen]}}]))));
    assert!(sees(session.send(json!([{"type": "edit_map", "disable": ["screen"]}]))));
}
