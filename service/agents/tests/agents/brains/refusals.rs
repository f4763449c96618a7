use navd_agents::Simulation;
use navgen::{Error, ErrorKind};
use serde_json::{Value, json};

use super::{check, example, group, node, start, wait};
use crate::session::{room, world};

fn refusal(request: Value) -> Error {
    let request = navgen::json::parse(request.to_string().as_bytes());
    request.and_then(|request| Simulation::new(world(room(20, 20, &[])), &request)).err().expect("it was taken")
}

fn refusal_of(brain: Value) -> Error {
    refusal(json!({"brains": {"b": brain}}))
}

#[test]
fn a_fault_in_a_definition_is_named_and_pointed_at() {
    let cases = [
        ("guard", "/root/transitions/0/to", json!("figth"), "unknown state `figth`: did you mean `fight`?"),
        ("guard", "/root/states/1/name", json!("patrol"), "another state has this name"),
        ("guard", "/root/states/3/run/type", json!("serch"), "did you mean `search`?"),
        ("guard", "/root/states/3/run/duration", json!(-1), "must be from 0"),
        ("guard", "/root/states/3/run/duration", json!([1]), "a number, or a formula"),
        ("guard", "/root/states/0/run/children", json!([]), "at least one"),
        ("guard", "/root/states/0/run/children/1/route", json!("board.shout_range"), "a list of points"),
        ("guard", "/root/states/0/run/children/2/place", json!("hom"), "did you mean `home`?"),
        ("guard", "/root/states/2/run/children/1/run/node", json!("call"), "unknown node `call`"),
        ("guard", "/nodes/call_for_help/run/children/0/range", json!("shout_range"), "`board.shout_range`?"),
        ("guard", "/blackboard/route", json!({}), "a list of points"),
        ("guard", "/blackboard/route", json!([1, 2, 3]), "from a 3D engine send [x, z]"),
        ("guard", "/blackboard/shout_range", json!(-1e41), "must be from -1e40 to 1e40, not -1e41"),
        ("guard", "/senses/sight_range", json!(-1), "must be from 0"),
        ("survivor", "/root/children/1/name", json!("dead"), "choose another name"),
        ("survivor", "/root/children/0/run/options/1/score", json!("fuzzy.fear"), "unknown fuzzy output `fear`"),
        ("survivor", "/fuzzy/inputs/odds/value", json!("fuzzy.courage"), "a cycle"),
        ("survivor", "/fuzzy/inputs/odds/sets/bad/points", json!([4, 1]), "from the least to the greatest"),
        ("survivor", "/fuzzy/outputs/pace/sets/jog/points", json!([1, 2]), "a trapezoid 4"),
        ("survivor", "/fuzzy/rules/0/when", json!("health is hihg"), "did you mean `high`? (character 11)"),
        ("survivor", "/fuzzy/rules/0/then/courage", json!("jog"), "unknown set `jog`"),
        ("survivor", "/fuzzy/rules/2/weight", json!(2), "from 0 to 1"),
    ];
    for (name, pointer, value, detail) in cases {
        let mut brain = example(name);
        *brain.pointer_mut(pointer).unwrap() = value;
        let error = refusal_of(brain);
        assert!(error.pointer == format!("/brains/b{pointer}") && error.detail.contains(detail), "{pointer}: {error}");
    }
}

#[test]
fn a_fault_in_a_condition_says_where_in_the_text_it_is() {
    let cases = [
        ("helth < 5", "unknown word `helth`: did you mean `health`? (character 1)"),
        ("hit && noise", "write `and` (character 5)"),
        ("health", "expected a condition, but found a number"),
        ("hit + 1 > 0", "expected a number, but found a condition"),
        ("health <", "but the text ends"),
        ("(hit", "expected `)`"),
        ("1 < 2 < 3", "but found `<` (character 7)"),
        ("target_id == 'é", "never closed"),
        ("1e999 > 1.2.3", "at most"),
        ("board.x", "unknown blackboard key `x`: the brain has none"),
        ("done", "only inside a machine"),
        (&"(".repeat(500), "at character 33 is past the limit `formula_depth`"),
        (&"hit or ".repeat(500), "`formula_bytes`"),
    ];
    for (condition, detail) in cases {
        let error = refusal_of(json!({"root": check(condition)}));
        assert!(error.pointer == "/brains/b/root/when" && error.detail.contains(detail), "{condition}: {error}");
    }
}

#[test]
fn cycles_are_refused_even_where_nothing_reaches_them() {
    let nodes =
        json!({"a": node("invert", json!({"run": {"type": "use", "node": "b"}})), "b": {"type": "use", "node": "a"}});
    for root in [json!({"type": "use", "node": "a"}), json!({"type": "wait"})] {
        let error = refusal_of(json!({"nodes": nodes, "root": root}));
        assert_eq!(error.to_string(), "this is a cycle: `a` uses `b` uses `a` (at /brains/b/nodes/b/node)");
    }
}

#[test]
fn depth_and_size_are_limited_however_they_come_about() {
    let deep = (0..40).fold(check("hit"), |inner, _| node("invert", json!({"run": inner})));
    let named = |level: u32| node("use", json!({"node": format!("n{level}")}));
    let mut nodes = json!({"n0": check("hit")});
    (1..10).for_each(|level| nodes[format!("n{level}")] = group("sequence", &vec![named(level - 1); 20]));
    let wordy = group("sequence", &vec![check(&["allies(9) > 1"; 50].join(" or ")); 50]);
    for (brain, limit) in [
        (json!({"root": deep}), "brain_depth"),
        (json!({"root": named(9), "nodes": nodes}), "brain_nodes"),
        (json!({"root": wordy}), "brain_size"),
    ] {
        let error = refusal_of(brain);
        assert!(error.kind == ErrorKind::Limit && error.detail.contains(limit), "{error}");
    }
}

#[test]
fn agents_must_fit_the_brains() {
    for (brain, blackboard, pointer) in [
        ("gaurd", json!({}), "/agents/0/brain"),
        ("guard", json!({"rout": []}), "/agents/0/blackboard/rout"),
        ("guard", json!({"route": [1, 2]}), "/agents/0/blackboard/route"),
        ("guard", json!({"route": [[1, 1e12]]}), "/agents/0/blackboard/route/0"),
        ("guard", json!({"route": [[1, 1], [1, 2, 3]]}), "/agents/0/blackboard/route/1"),
        ("zombie", json!({"route": []}), "/agents/0/blackboard"),
    ] {
        let agents = json!([{"id": "a", "position": [1, 1], "brain": brain, "blackboard": blackboard}]);
        assert_eq!(refusal(json!({"brains": {"guard": example("guard")}, "agents": agents})).pointer, pointer);
    }
    assert_eq!(refusal(json!({"brains": {"zombie": example("zombie")}})).pointer, "/brains/zombie");
}

#[test]
fn many_agents_with_huge_brains_are_refused_before_any_is_made() {
    let brains = json!({"b": {"root": group("sequence", &vec![check("hit"); 1000])}});
    let agent = |number: u32| json!({"id": number.to_string(), "position": [1, 1], "brain": "b"});
    let error = refusal(json!({"brains": brains, "agents": (0..17_000).map(agent).collect::<Vec<_>>()}));
    assert!(error.pointer == "/agents" && error.detail.contains("agent_nodes"), "{error}");
}

#[test]
fn a_fault_in_a_tactical_action_is_pointed_at() {
    let cases = [
        ("move_group", json!({}), "", "exactly one of `to` and `place`"),
        ("move_group", json!({"to": [1, 1], "squad": "red"}), "/squad", "must be `board.KEY`"),
        ("move_group", json!({"to": [1, 1], "squad": "board.n"}), "/squad", "expected a text"),
        ("move_group", json!({"to": [1, 1], "facing": [0, 0]}), "/facing", "cannot be [0, 0]"),
        ("move_group", json!({"to": [1, 1], "spacing": -1}), "/spacing", "must be from 0"),
        ("damage_obstacle", json!({"obstacle": "board.n"}), "/obstacle", "expected a text"),
        ("patrol", json!({"route": "board.r", "levels": [0, 1]}), "/levels", "goes only with `points`"),
        ("patrol", json!({"route": "board.r", "heights": [3]}), "/heights", "goes only with `points`"),
        ("blast", json!({"place": "targt"}), "/place", "did you mean `target`?"),
    ];
    for (kind, fields, pointer, detail) in cases {
        let error = refusal_of(json!({"blackboard": {"n": 0, "r": []}, "root": node(kind, fields)}));
        assert!(error.pointer == format!("/brains/b/root{pointer}") && error.detail.contains(detail), "{error}");
    }
}

#[test]
fn a_rejected_blackboard_value_is_named() {
    let mut session = start(wait(1.0), &[]);
    let detail = session.set(json!({"n": 1, "p": null})).events[0].detail.clone().unwrap();
    assert!(detail.starts_with("must be a number") && detail.ends_with("(at /values/p)"), "{detail}");
}
