use navd_api::EventType;
use serde_json::{Value, json};

use super::{check, emit, group, node, once, start, wait};

fn state(name: &str, run: Value, transitions: &[(&str, &str)]) -> Value {
    let transitions: Vec<_> = transitions.iter().map(|(when, to)| json!({"when": when, "to": to})).collect();
    json!({"name": name, "run": run, "transitions": transitions})
}

fn idle() -> Value {
    json!({"type": "wait"})
}

fn go_to(x: f64) -> Value {
    node("go_to", json!({"to": [x, 10]}))
}

#[test]
fn each_chooser_ends_as_and_when_it_should() {
    let fail_after = |seconds| group("sequence", &[wait(seconds), check("false")]);
    let count = node("set", json!({"key": "n", "value": "board.n + 1"}));
    let third_time = group("sequence", &[count, wait(1.0), check("board.n == 3")]);
    let stages =
        [state("one", wait(1.0), &[("done", "two")]), json!({"name": "two", "run": fail_after(1.0), "ends": true})];
    let cases = [
        (group("sequence", &[wait(1.0), wait(2.0)]), "success", 3.0),
        (group("sequence", &[fail_after(1.0), wait(2.0)]), "failure", 1.0),
        (group("selector", &[check("false"), wait(2.0)]), "success", 2.0),
        (node("selector", json!({"interrupt": false, "children": [fail_after(1.0), fail_after(1.0)]})), "failure", 2.0),
        (group("parallel", &[wait(1.0), wait(2.0)]), "success", 2.0),
        (group("parallel", &[fail_after(1.0), wait(2.0)]), "failure", 1.0),
        (node("parallel", json!({"successes": 1, "children": [fail_after(1.0), wait(2.0), idle()]})), "success", 2.0),
        (node("invert", json!({"run": wait(1.0)})), "failure", 1.0),
        (node("force", json!({"run": fail_after(1.0)})), "success", 1.0),
        (node("repeat", json!({"times": 2, "run": wait(1.0)})), "success", 2.0),
        (node("repeat", json!({"times": 5, "stop_on": "success", "run": third_time})), "success", 3.0),
        (node("timeout", json!({"duration": 1, "run": idle()})), "failure", 1.0),
        (node("timeout", json!({"duration": 2, "run": wait(1.0)})), "success", 1.0),
        (node("branch", json!({"when": "time < 1", "run": idle()})), "failure", 1.0),
        (node("branch", json!({"when": "time < 1", "until": "time >= 2", "run": idle()})), "failure", 2.0),
        (node("machine", json!({"states": stages})), "failure", 2.0),
    ];
    for (chooser, outcome, seconds) in cases {
        let (found, time) = start(once(chooser.clone()), &[]).outcome(5.0);
        assert!(found == outcome && (seconds..seconds + 0.12).contains(&time), "{chooser}: {found} at {time}");
    }
}

#[test]
fn a_cooldown_spaces_successes() {
    let mut session = start(node("cooldown", json!({"duration": 1, "run": emit("ping")})), &[]);
    session.run(2.5);
    let ticks: Vec<_> = session.seen(EventType::Custom, "a").iter().map(|event| event.tick).collect();
    assert_eq!(ticks, [1, 31, 61]);
}

#[test]
fn a_higher_priority_interrupts_a_walk_which_then_starts_afresh() {
    let errand = node("branch", json!({"name": "errand", "run": group("sequence", &[emit("off"), go_to(35.0)])}));
    let halt = node("branch", json!({"name": "halt", "when": "board.p", "run": idle()}));
    let mut session = start(group("selector", &[halt, errand]), &[]);
    session.run(1.0).set(json!({"p": true})).run(1.0);
    assert!(session.velocity("a").length() < 1e-9 && session.simulation.inspect("a").unwrap().path.is_empty());
    session.set(json!({"p": false})).await_event(10.0, EventType::Arrived, "a");
    assert_eq!((session.states("a"), session.emitted()), (vec!["errand", "halt", "errand"], vec!["off"; 2]));
    assert_eq!(session.events[0].kind, EventType::StateChanged, "the state comes before what it causes");
}

#[test]
fn walks_in_parallel_take_turns() {
    let mut session = start(once(group("parallel", &[go_to(9.0), go_to(2.0)])), &[]);
    assert_eq!(session.outcome(6.0).0, "success");
    let stops = session.seen(EventType::Arrived, "a");
    assert_eq!(stops.iter().map(|stop| stop.position.unwrap().x.round()).collect::<Vec<_>>(), [9.0, 2.0]);
}

#[test]
fn an_any_state_transition_outranks_others_for_as_long_as_it_holds() {
    let states = [state("calm", idle(), &[]), state("panic", idle(), &[("true", "calm")]), state("angry", idle(), &[])];
    let from_any = json!([{"when": "board.p", "to": "panic"}, {"when": "board.q", "to": "angry"}]);
    let mut session = start(node("machine", json!({"states": states, "transitions": from_any})), &[]);
    assert_eq!(session.agent("a").state(), "calm");
    session.set(json!({"p": true, "q": true})).run(1.0).set(json!({"p": false})).run(1.0);
    assert_eq!(session.states("a"), ["panic", "angry"]);
}

#[test]
fn machines_nest_and_each_keeps_its_own_time() {
    let turns = [
        state("left", idle(), &[("time_in_state >= 1", "right")]),
        state("right", idle(), &[("time_in_state >= 1", "left")]),
    ];
    let states = [
        state("watch", node("machine", json!({"states": turns})), &[("time_in_state >= 3.5", "nap")]),
        state("nap", wait(1.0), &[("done", "watch")]),
    ];
    let mut session = start(node("machine", json!({"states": states})), &[]);
    assert_eq!(session.run(5.0).states("a"), ["right", "left", "right", "nap", "left"]);
}

#[test]
fn machines_that_never_settle_still_run_each_node_once_in_a_tick() {
    let mut root = emit("ping");
    for _ in 0..12 {
        let states =
            [json!({"name": "out", "ends": true, "run": root, "transitions": [{"when": "true", "to": "out"}]})];
        root = node("machine", json!({"states": states}));
    }
    let root = node("machine", json!({"states": [state("again", root, &[("done", "again")])]}));
    assert_eq!(start(root, &[]).run(1.0).emitted().len(), 30);
}

#[test]
fn a_choice_changes_only_past_its_margin_and_skips_what_fails() {
    let options = json!([
        {"name": "hopeless", "score": 9, "run": {"type": "chase"}},
        {"name": "steady", "score": 0.5, "run": idle()},
        {"name": "rising", "score": "board.n", "run": idle()},
    ]);
    let mut session = start(node("choose", json!({"options": options, "margin": 0.2})), &[]);
    for (score, state) in [(0.5, "steady"), (0.65, "steady"), (0.75, "rising"), (0.35, "rising"), (0.25, "steady")] {
        assert_eq!(session.set(json!({"n": score})).tick().agent("a").state(), state, "at {score}");
        assert_eq!(session.why("a").options.iter().map(|it| it.score).collect::<Vec<_>>(), [9.0, 0.5, score]);
    }
}
