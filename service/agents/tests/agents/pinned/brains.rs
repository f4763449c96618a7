//! The pinned scenarios with brains as data. They have their own definitions, so that the examples are free to change.

use serde_json::{Value, json};

use super::Scenario;
use crate::session::{rect, room, with};

fn state_machine() -> Value {
    let call = json!({"type": "cooldown", "duration": 2, "run": {"type": "sequence", "children": [
        {"type": "alert"}, {"type": "emit", "name": "shout", "amount": "allies(20)"},
    ]}});
    let fight = json!({"type": "parallel", "children": [
        {"type": "selector", "children": [{"type": "attack", "damage": 6}, {"type": "chase", "speed": 3}]},
        {"type": "repeat", "run": {"type": "use", "node": "call"}},
        {"type": "repeat", "run": {"type": "dismiss_alarm"}},
    ]});
    json!({"team": "guards", "despawn_corpse": true, "senses": {"sight_range": 9, "hearing_range": 2}, "nodes": {"call": call},
        "root": {"type": "machine", "transitions": [{"when": "sees_target or hears_target", "to": "fight"}], "states": [
            {"name": "roam", "run": {"type": "wander"}, "transitions": [{"when": "alarm", "to": "look"}]},
            {"name": "look", "run": {"type": "investigate"}, "transitions": [{"when": "done or failed", "to": "roam"}]},
            {"name": "fight", "run": fight, "transitions": [{"when": "not has_target", "to": "search"}]},
            {"name": "search", "run": {"type": "search", "duration": 2}, "transitions": [{"when": "failed", "to": "roam"}]},
    ]}})
}

fn behavior_tree() -> Value {
    let steer =
        json!({"type": "steer", "behaviors": [{"type": "evade", "target_agent": "$target"}, {"type": "wander"}]});
    let steps =
        [json!({"type": "take_cover"}), steer, json!({"type": "ambush"}), json!({"type": "face", "place": "target"})];
    let steps =
        steps.map(|run| json!({"type": "force", "run": {"type": "timeout", "duration": "2 + random", "run": run}}));
    let senses = json!({"sight_angle": 360, "hearing_range": 12, "memory": 5});
    json!({"team": "lurkers", "senses": senses, "root": {"type": "sequence", "children": steps}})
}

fn fuzzy_utility() -> Value {
    let set = |shape: &str, points: Value| json!({"shape": shape, "points": points});
    let fuzzy = json!({
        "interval": 0.2,
        "inputs": {
            "health": {"value": "health", "sets": {"low": set("left_shoulder", json!([40, 95]))}},
            "odds": {"value": "enemies(10)", "sets": {"bad": set("right_shoulder", json!([1, 5]))}},
        },
        "outputs": {"courage": {"sets": {"none": set("triangle", json!([0, 0, 0.6])), "full": set("trapezoid", json!([0.4, 0.8, 1, 1]))}}},
        "rules": [
            {"when": "health is low or odds is bad", "then": {"courage": "none"}},
            {"when": "health is not low and not odds is bad", "then": {"courage": "full"}, "weight": 0.9},
        ],
    });
    let shoot = json!({"type": "sequence", "children": [
        {"type": "invert", "run": {"type": "check", "when": "board.ammo < 1"}},
        {"type": "attack", "ranged": true, "interval": 0.5, "damage": 15, "once": true},
        {"type": "set", "key": "ammo", "value": "board.ammo - 1"},
    ]});
    json!({"senses": {"sight_angle": 360, "memory": 2}, "blackboard": {"ammo": 9}, "fuzzy": fuzzy,
        "root": {"type": "branch", "when": "has_target", "run": {"type": "choose", "margin": 0.1, "options": [
            {"name": "fight", "score": "fuzzy.courage", "run": shoot},
            {"name": "flee", "score": "1 - fuzzy.courage", "run": {"type": "flee"}},
    ]}}})
}

pub fn brawl() -> Scenario {
    let brains = json!({"machine": state_machine(), "tree": behavior_tree(), "utility": fuzzy_utility()});
    let brain = |n: usize| ["machine", "tree", "utility"][n % 3];
    let agent = |n: usize| json!({"id": n.to_string(), "brain": brain(n), "position": [2 + 3 * n, 2 + n % 4 * 6]});
    let waypoints =
        json!([{"position": [8, 9], "tags": ["cover"]}, {"position": [29, 14], "tags": ["cover", "ambush"]}]);
    let pillar = json!({"circle": {"center": [19, 6], "radius": 1.5}});
    let map = with(room(40, 24, &[rect(9, 5, 10, 13), rect(26, 11, 28, 18), pillar]), json!({"waypoints": waypoints}));
    let script = vec![(200, json!({"type": "damage", "agent": "1", "amount": 5, "from": [39, 1]}))];
    let request = json!({"seed": 3, "brains": brains, "agents": (0..12).map(agent).collect::<Value>()});
    Scenario { name: "brawl", map, request, script, midway: 100, end: 750 }
}

pub fn errands() -> Scenario {
    let root = json!({"type": "selector", "children": [
        {"type": "obey"},
        {"type": "branch", "name": "called", "when": "board.called and board.job == 'porter'", "run": {"type": "go_to", "place": "board.post"}},
        {"type": "branch", "name": "rounds", "run": {"type": "patrol", "route": "board.route", "wait": "random", "speed": 4}},
        {"type": "sequence", "children": [
            {"type": "patrol", "points": [[4, 14], [28, 4], [9, 2]], "loop": false, "speed": 3},
            {"type": "go_to", "place": "home", "within": 1},
            {"type": "wait", "duration": 1},
        ]},
    ]});
    let blackboard = json!({"called": false, "job": "", "post": [1, 1], "route": []});
    let agents = json!([
        {"id": "0", "brain": "clerk", "position": [2, 2], "blackboard": {"route": [[6, 3], [28, 8], [15, 12]]}},
        {"id": "1", "brain": "clerk", "position": [2, 6], "blackboard": {"called": true, "job": "porter", "post": [6, 9]}},
        {"id": "2", "brain": "clerk", "position": [2, 10]},
        {"id": "3", "brain": "clerk", "position": [15, 3], "blackboard": {"route": [[17, 3]]}},
    ]);
    let script = vec![
        (60, json!({"type": "patrol", "agent": "3", "points": [[20, 13], [14, 2]], "loop": false, "wait": 0.5})),
        (200, json!({"type": "set_blackboard", "brain": "clerk", "values": {"post": [20, 8]}})),
        (330, json!({"type": "edit_map", "disable": ["gate"]})),
    ];
    let map = room(30, 16, &[rect(11, 4, 12, 16), with(rect(24, 0, 25, 16), json!({"id": "gate"}))]);
    let request = json!({"brains": {"clerk": {"blackboard": blackboard, "root": root}}, "agents": agents});
    Scenario { name: "errands", map, request, script, midway: 90, end: 900 }
}
