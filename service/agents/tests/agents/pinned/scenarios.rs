//! The pinned scenarios. Any change to one changes its hashes, so add another instead.

use serde_json::{Value, json};

use super::{Scenario, brains};
use crate::floors::tower;
use crate::session::{rect, room, with};

pub fn all() -> Vec<Scenario> {
    let built_in = [horde(), doorway(), corridor(), steering(), orders(), levels(), terrain(), doors()];
    built_in.into_iter().chain([brains::brawl(), brains::errands(), stairs(), traffic(), siege()]).collect()
}

fn named(id: &str, shape: Value) -> Value {
    with(shape, json!({"id": id}))
}

fn zombie(number: i32, position: [i32; 2], senses: Value) -> Value {
    json!({"id": format!("z{number}"), "brain": "zombie", "position": position, "senses": senses})
}

fn move_to(agent: impl ToString, to: [i32; 2]) -> Value {
    json!({"type": "move_to", "agent": agent.to_string(), "to": to})
}

fn horde() -> Scenario {
    let fence = with(rect(24, 14, 24.2, 22), json!({"blocks_sight": false}));
    let pillar = json!({"circle": {"center": [17, 6], "radius": 1.5}});
    let senses = |n: i32| json!({"hearing_range": 2 + n % 3 * 4, "sight_range": 14, "sight_angle": 300, "memory": 4});
    let mut agents: Vec<_> = (0..16).map(|n| zombie(n, [3 + n % 4 * 11, 3 + n / 4 * 7], senses(n))).collect();
    agents.extend([
        json!({"id": "player", "brain": "external", "position": [6, 5], "health": 900, "properties": {"skin": [1, "red"]}}),
        json!({"id": "player2", "brain": "external", "position": [31, 21]}),
        json!({"id": "runner", "position": [20, 12], "health": 30}),
        zombie(16, [2, 28], json!({"hearing_range": 0, "sight_range": 0})),
        zombie(17, [38, 28], json!({"hearing_range": 0, "sight_range": 0})),
    ]);
    let script = vec![
        (0, move_to("runner", [38, 2])),
        (40, json!({"type": "damage", "agent": "z5", "amount": 500, "by": "player"})),
        (55, json!({"type": "place", "agent": "player2", "position": [11, 28]})),
        (60, json!({"type": "damage", "agent": "z16", "amount": 10, "from": [30, 28]})),
        (72, json!({"type": "stun", "agent": "z2", "duration": 1})),
        (73, json!({"type": "push", "agent": "z1", "velocity": [6, 2], "duration": 0.5})),
        (75, json!({"type": "noise", "position": [30, 5], "range": 9})),
        (75, json!({"type": "damage", "agent": "z12", "amount": 5, "from": [1, 1]})),
        (150, json!({"type": "despawn", "agent": "player2"})),
        (170, json!({"type": "configure", "agent": "z3", "team": "players", "radius": 0.6})),
    ];
    let map = room(40, 30, &[rect(9, 8, 10, 20), rect(9, 25, 16, 26), fence, pillar]);
    Scenario { name: "horde", map, request: json!({"seed": 7, "agents": agents}), script, midway: 75, end: 360 }
}

fn doorway() -> Scenario {
    let is_eastbound = |n: i32| n < 26;
    let start = |n: i32| if is_eastbound(n) { [4 + n % 5, 3 + n / 5] } else { [14 + n % 2, 4 + (n - 26) / 2] };
    let agent = |n: i32| json!({"id": n.to_string(), "position": start(n), "priority": i32::from(n == 3)});
    let heap: Vec<_> = (0..4).map(|n| json!({"id": format!("heap{n}"), "position": [20, 10]})).collect();
    let script = vec![
        (0, (0..30).map(|n| move_to(n, if is_eastbound(n) { [14, 6] } else { [2, 6] })).collect()),
        (163, json!({"type": "spawn", "agents": heap})),
    ];
    let map = room(24, 12, &[rect(10, 0, 11, 5.2), rect(10, 6.8, 11, 12)]);
    let request = json!({"agents": (0..30).map(agent).collect::<Value>()});
    Scenario { name: "doorway", map, request, script, midway: 165, end: 600 }
}

fn corridor() -> Scenario {
    let agent = |n: i32| json!({"id": n.to_string(), "position": [1.0 + 0.85 * f64::from(n), 1.0]});
    let map = room(20, 6, &[rect(0, 0, 12, 0.5), rect(0, 1.5, 12, 6)]);
    let request = json!({"agents": (0..6).map(agent).collect::<Value>()});
    Scenario { name: "corridor", map, request, script: vec![(0, move_to(0, [18, 4]))], midway: 30, end: 360 }
}

fn steering() -> Scenario {
    let flock = json!([{"type": "wander"}, {"type": "separation", "weight": 3}, {"type": "alignment"},
        {"type": "cohesion", "angle": 270}, {"type": "avoid_obstacles"}]);
    let mut blends = vec![
        json!([{"type": "follow_path", "points": [[3, 3], [26, 4], [25, 17], [4, 16]], "loop": true}]),
        json!([{"type": "pursue", "target_agent": "0"}, {"type": "avoid_obstacles", "look_ahead": 3}]),
        json!([{"type": "evade", "target_agent": "1", "range": 8}, {"type": "seek", "target": [15, 3], "weight": 0.3}]),
        json!([{"type": "flee", "target_agent": "0", "range": 6}, {"type": "arrive", "target": [27, 10]}]),
        json!([{"type": "velocity", "velocity": [1.5, 0.5]}]),
    ];
    blends.extend(vec![flock; 6]);
    let agents: Value =
        (0..blends.len()).map(|n| json!({"id": n.to_string(), "position": [3 + n, 3 + n % 3]})).collect();
    let steer = |(n, blend): (usize, Value)| json!({"type": "steer", "agent": n.to_string(), "behaviors": blend});
    let script = vec![(0, blends.into_iter().enumerate().map(steer).collect())];
    let map = room(30, 20, &[json!({"circle": {"center": [15, 10], "radius": 2.5}})]);
    let request = json!({"seed": u64::MAX, "tick_rate": 60, "agents": agents});
    Scenario { name: "steering", map, request, script, midway: 120, end: 720 }
}

fn orders() -> Scenario {
    let ids = ["far", "choosy", "follower", "sentry", "once", "shut_out", "leaver", "fussy", "late"];
    let mut agents: Vec<_> = (0..).zip(ids).map(|(n, id)| json!({"id": id, "position": [2, 2 + 2 * n]})).collect();
    agents.push(json!({"id": "player", "brain": "external", "position": [5, 16]}));
    let first = json!([
        move_to("far", [33, 3]),
        {"type": "move_to", "agent": "choosy", "goals": [[38, 18], [28, 3], [90, 90]], "speed": 2},
        {"type": "move_to", "agent": "follower", "target_agent": "far", "within": 1.5, "speed": 1},
        {"type": "patrol", "agent": "sentry", "points": [[6, 8], [2, 12], [38, 2]], "wait": 4},
        {"type": "patrol", "agent": "once", "points": [[12, 10], [38, 2], [3, 3]], "loop": false},
        move_to("shut_out", [38, 2]),
        {"type": "move_to", "agent": "leaver", "to": [12, 3], "on_arrival": "despawn"},
        {"type": "move_to", "agent": "fussy", "to": [5, 16], "within": 0.2},
    ]);
    let script = vec![(0, first), (49, move_to("late", [20, 3])), (120, json!({"type": "stop", "agent": "fussy"}))];
    let walls = [rect(8, 0, 9, 15), rect(16, 5, 17, 20), rect(24, 0, 25, 15), named("gate", rect(35, 0, 36, 20))];
    let request = json!({"tick_rate": 10, "agents": agents});
    Scenario { name: "orders", map: room(40, 20, &walls), request, script, midway: 50, end: 600 }
}

fn levels() -> Scenario {
    let floor = |level: i32| with(rect(0, 0, 20, 10), json!({"level": level}));
    let map = json!({"walkable": [floor(0), floor(1), floor(2)], "obstacles": [rect(9, 0, 10, 7)], "links": [
        {"id": "stairs", "from": [18, 5], "to": [18, 5], "to_level": 1, "duration": 1.5},
        {"id": "ladder", "from": [2, 8], "from_level": 1, "to": [4, 8], "to_level": 2},
        {"from": [10, 2], "from_level": 2, "to": [12, 2], "one_way": true, "duration": 0.4},
    ]});
    let mut agents: Vec<_> =
        (0..9).map(|n| zombie(n, [2 + n % 3 * 3, 2 + n / 3], json!({"hearing_range": 40}))).collect();
    agents.extend([
        json!({"id": "player", "brain": "external", "position": [8, 4], "level": 1, "health": 1e4}),
        json!({"id": "climber", "team": "zombies", "position": [14, 8]}),
    ]);
    let script = vec![
        (0, json!({"type": "patrol", "agent": "climber", "points": [[15, 5], [14, 8]], "levels": [2, 0]})),
        (300, json!({"type": "place", "agent": "player", "position": [16, 8], "level": 2})),
    ];
    Scenario { name: "levels", map, request: json!({"agents": agents}), script, midway: 110, end: 660 }
}

fn terrain() -> Scenario {
    let area = |kind: &str, shape: Value| with(shape, json!({"type": kind}));
    let areas =
        [area("mud", rect(8, 0, 16, 13)), area("road", rect(0, 16, 40, 18)), area("water", rect(22, 4, 27, 20))];
    let map = with(room(40, 20, &[rect(30, 6, 31, 14)]), json!({"areas": areas, "costs": {"mud": 4, "road": 0.5}}));
    let kinds =
        [json!({}), json!({"costs": {"mud": 1, "water": 6}}), json!({"avoid": ["water"]}), json!({"radius": 0.9})];
    let agent = |n: usize| with(json!({"id": n.to_string(), "position": [2, 2 + 2 * n]}), kinds[n % 4].clone());
    let script = vec![
        (0, (0..8).map(|n| move_to(n, [37, 10])).collect()),
        (120, json!({"type": "edit_map", "costs": {"mud": 1.5, "water": 3}})),
        (330, (0..8).map(|n| move_to(n, [3, 2 + 2 * n])).collect()),
    ];
    let request = json!({"agents": (0..8).map(agent).collect::<Value>()});
    Scenario { name: "terrain", map, request, script, midway: 90, end: 540 }
}

fn doors() -> Scenario {
    let back = with(rect(12, 12, 13, 15), json!({"id": "back", "enabled": false}));
    let walls =
        [rect(12, 0, 13, 3), named("front", rect(12, 3, 13, 6)), rect(12, 6, 13, 12), back, rect(12, 15, 13, 18)];
    let mut agents: Vec<_> = (0..10).map(|n| zombie(n, [3 + n % 4, 3 + n / 4], json!({"hearing_range": 50}))).collect();
    agents.extend([
        json!({"id": "player", "brain": "external", "position": [18, 4], "health": 1e4}),
        json!({"id": "idler", "team": "zombies", "position": [11.5, 9]}),
    ]);
    let edit = |fields: Value| with(json!({"type": "edit_map"}), fields);
    let script = vec![
        (20, edit(json!({"enable": ["back"]}))),
        (60, edit(json!({"put": {"obstacles": [named("crate", rect(9, 8, 12, 11))]}}))),
        (150, edit(json!({"disable": ["back"]}))),
        (200, edit(json!({"remove": ["crate"], "disable": ["front"]}))),
        (230, edit(json!({"enable": ["front"]}))),
    ];
    Scenario {
        name: "doors",
        map: room(24, 18, &walls),
        request: json!({"agents": agents}),
        script,
        midway: 150,
        end: 480,
    }
}

fn stairs() -> Scenario {
    let senses = json!({"hearing_range": 25, "memory": 4});
    let mut agents: Vec<_> = (0..12).map(|n| zombie(n, [2 + n % 4 * 4, 2 + n / 4 * 4], senses.clone())).collect();
    agents.extend([
        json!({"id": "player", "brain": "external", "position": [23, 12], "height": 3.9, "health": 1e4}),
        json!({"id": "sentry", "team": "zombies", "position": [18, 6], "height": 2.5}),
        json!({"id": "speck", "team": "zombies", "position": [14, 5], "radius": 0}),
    ]);
    let edit = |fields: Value| with(json!({"type": "edit_map"}), fields);
    let script = vec![
        (0, json!({"type": "patrol", "agent": "sentry", "points": [[14, 6], [14, 6]], "heights": [0, 1.5]})),
        (0, with(move_to("speck", [14, 5]), json!({"to_height": 6}))),
        (70, json!({"type": "push", "agent": "z4", "velocity": [-9, 1], "duration": 0.6})),
        (80, json!({"type": "damage", "agent": "z5", "amount": 500, "from": [23, 6], "from_height": 3})),
        (100, edit(json!({"disable": ["head"]}))),
        (160, edit(json!({"enable": ["head"]}))),
        (170, edit(json!({"put": {"obstacles": [with(rect(15, 3, 16, 6), json!({"id": "crate", "span": [1, 3]}))]}}))),
        (330, json!({"type": "place", "agent": "player", "position": [6, 14], "height": 4.5})),
    ];
    Scenario { name: "stairs", map: tower(), request: json!({"agents": agents}), script, midway: 85, end: 660 }
}

/// A queue at a ladder, a row of guards, a held door, slow ground and triggers.
fn traffic() -> Scenario {
    let map = json!({
        "walkable": [rect(0, 0, 30, 20), with(rect(0, 0, 10, 10), json!({"level": 1}))],
        "obstacles": [rect(20, 0, 21, 9), rect(20, 10.2, 21, 20)],
        "areas": [with(rect(6, 12, 9, 20), json!({"type": "mud"}))],
        "speeds": {"mud": 0.5},
        "links": [{"id": "ladder", "from": [8, 2], "to": [8, 2], "to_level": 1, "duration": 1, "capacity": 1}],
        "triggers": [named("yard", rect(0, 0, 12, 20)), {"id": "sill", "line": {"points": [[20, 9], [20, 11]]}}],
    });
    let walker = |n: i32| json!({"id": n.to_string(), "position": [1 + n % 3, 2 + 2 * (n / 3)], "time_gap": f64::from(n % 2) / 4.0, "clearance": n / 17});
    let guard = |n: i32| json!({"id": format!("guard{n}"), "position": if n == 0 { [20.5, 9.6] } else { [14.0, 6.0 + f64::from(n)] }});
    let climb = |n: i32| with(move_to(n, [2, 8]), json!({"to_level": 1}));
    let hold = |n: i32| json!({"type": "hold", "agent": format!("guard{n}"), "yields": n == 7});
    let orders = (0..6).map(climb).chain((6..18).map(|n| move_to(n, [28, 10]))).chain((0..8).map(hold)).collect();
    let script = vec![(0, orders), (200, move_to("guard0", [28, 2]))];
    let agents: Value = (0..18).map(walker).chain((0..8).map(guard)).collect();
    Scenario { name: "traffic", map, request: json!({"agents": agents}), script, midway: 120, end: 420 }
}

/// A siege, shots and a group, among allies.
fn siege() -> Scenario {
    let keen = |n: i32| json!({"id": format!("z{n}"), "position": [8 + n % 4, 2 + n / 4], "brain": "zombie", "flank": true, "senses": {"hearing_range": 60}});
    let guard = |n: i32| json!({"id": format!("g{n}"), "position": [50 + n % 3, 30 + n / 3], "team": "guards"});
    let player = json!({"id": "p", "brain": "external", "position": [30, 18], "health": 1e4});
    let agents: Value = (0..16).map(keen).chain((0..9).map(guard)).chain([player]).collect();
    let ids: Vec<_> = (0..9).map(|n| format!("g{n}")).collect();
    let script = vec![
        (0, json!({"type": "move_group", "agents": ids[1..], "to": [6, 35], "formation": "wedge"})),
        (0, json!({"type": "follow", "agent": "g0", "target_agent": "g1"})),
        (100, json!({"type": "set_target", "agent": "z0", "target_agent": "g4"})),
        (235, json!({"type": "blast", "position": [30, 8], "range": 4, "damage": 150, "push": 6, "by": "p"})),
        (250, json!({"type": "shoot", "from": [20, 9], "to": [40, 9], "pierce": 2, "at_tick": 230})),
    ];
    let request = json!({"agents": agents, "teams": {"guards": {"allies": ["zombies"]}}});
    Scenario { name: "siege", map: crate::tactics::house(300.0), request, script, midway: 238, end: 600 }
}
