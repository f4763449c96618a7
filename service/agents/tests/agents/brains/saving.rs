use navd_agents::Simulation;
use navd_api::Snapshot;
use serde_json::{Value, json};

use super::{example, group, node, start, wait};
use crate::session::{Session, rect, room};

/// Every example, and a brain with the actions that they lack, in the middle of a brawl.
fn brawl() -> Session {
    let behaviors =
        json!([{"type": "pursue", "target_agent": "$target"}, {"type": "follow_path", "points": [[3, 3], [9, 9]]}]);
    let runs =
        [node("steer", json!({"behaviors": behaviors})), json!({"type": "ambush"}), json!({"type": "take_cover"})];
    let turns =
        runs.map(|run| node("force", json!({"run": node("timeout", json!({"duration": "2 + random", "run": run}))})));
    let lurker = json!({"team": "lurkers", "root": group("sequence", &turns)});
    let brains = json!({"dead": example("zombie"), "guard": example("guard"), "survivor": example("survivor"), "lurker": lurker});
    let agent = |(number, brain): (usize, &str)| json!({"id": number.to_string(), "brain": brain, "position": [2 + 3 * number, 3 + number % 3 * 6]});
    let agents: Vec<_> = ["dead", "guard", "survivor", "lurker"].repeat(2).into_iter().enumerate().map(agent).collect();
    let mut session = Session::start(room(30, 20, &[rect(9, 5, 10, 12)]), json!({"brains": brains, "agents": agents}));
    session.send(json!({"type": "set_blackboard", "brain": "guard", "values": {"route": [[2, 2], [25, 15]]}})).run(1.0);
    session
}

fn restore(session: &Session, state: &Value) -> navgen::Result<Session> {
    let snapshot = Snapshot { state: serde_json::value::to_raw_value(state).unwrap(), ..session.simulation.snapshot() };
    Simulation::restore_in(session.simulation.world().clone(), &snapshot).map(Session::of)
}

fn state_of(session: &Session) -> Value {
    serde_json::from_str(session.simulation.snapshot().state.get()).unwrap()
}

#[test]
fn restored_brains_carry_on_bit_for_bit() {
    let mut session = brawl();
    for _ in 0..40 {
        session.events.clear();
        let mut restored = restore(&session, &state_of(&session)).unwrap();
        assert_eq!(restored.run(0.5).simulation.hash(), session.run(0.5).simulation.hash());
        assert_eq!(restored.events, session.events);
    }
}

#[test]
fn the_hash_covers_definitions_blackboards_and_timers() {
    let hash = |session: &Session| session.simulation.hash();
    let plain = start(wait(5.0), &[]);
    assert_ne!(hash(&plain), hash(&start(wait(6.0), &[])));
    assert_ne!(hash(&plain), hash(start(wait(5.0), &[]).set(json!({"n": 1}))));
    let mut state = state_of(&plain);
    state["agents"][0]["mind"]["brain"]["data"]["cells"][0][2] = json!(1);
    assert_ne!(hash(&plain), hash(&restore(&plain, &state).unwrap()));
}

/// A pointer to a value and to all within it.
fn pointers(value: &Value, pointer: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => (0..).zip(items).for_each(|(index, it)| pointers(it, format!("{pointer}/{index}"), all)),
        Value::Object(fields) => fields.iter().for_each(|(key, it)| pointers(it, format!("{pointer}/{key}"), all)),
        _ => {}
    }
    all.push(pointer);
}

/// Replaces each value under `roots` in turn. What is taken must run, explain itself, and save again.
fn tamper(roots: &[&str], replacements: &[Value]) {
    let session = brawl();
    let (state, mut all, mut taken, mut refused) = (state_of(&session), Vec::new(), 0, 0);
    roots.iter().for_each(|&root| pointers(state.pointer(root).unwrap(), root.to_owned(), &mut all));
    for (pointer, replacement) in all.iter().flat_map(|pointer| replacements.iter().map(move |it| (pointer, it))) {
        let mut changed = state.clone();
        *changed.pointer_mut(pointer).unwrap() = replacement.clone();
        let Ok(mut restored) = restore(&session, &changed) else {
            refused += 1;
            continue;
        };
        taken += 1;
        (0..4).for_each(|agent| drop(restored.simulation.inspect(&agent.to_string())));
        restored.run(0.3).assert_all_free();
        let again = restore(&restored, &state_of(&restored));
        assert!(again.is_ok(), "{pointer} = {replacement}: {:?}", again.err());
    }
    assert!(taken > 20 && refused > 20, "{taken} taken, {refused} refused");
}

#[test]
fn tampered_brain_state_is_refused_or_runs() {
    let brains = [0, 1, 2, 3].map(|agent| format!("/agents/{agent}/mind/brain"));
    let replacements = json!([null, 1, 9, 4_294_967_295_u32, -1e40, true, [], {"flag": true}]);
    tamper(&brains.each_ref().map(String::as_str), replacements.as_array().unwrap());
}

#[test]
fn tampered_definitions_are_refused_or_run() {
    tamper(&["/brains"], &[json!(0), json!("1 / 0"), json!([])]);
}

#[test]
fn state_that_does_not_fit_its_brain_is_refused() {
    let session = brawl();
    for (field, value) in [
        ("cells", json!([])),
        ("cells/0/1", json!(4)),
        ("shown", json!(0)),
        ("mover", json!(99)),
        ("transition", json!([0, 5])),
        ("board", json!([{"flag": true}])),
    ] {
        let mut state = state_of(&session);
        *state.pointer_mut(&format!("/agents/1/mind/brain/data/{field}")).unwrap() = value;
        assert_eq!(restore(&session, &state).err().unwrap().pointer, "/state/agents/1/mind/brain", "{field}");
    }
}
