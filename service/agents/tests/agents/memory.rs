//! What a session says that it holds, and how it stops when a host's budget refuses it more.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use navd_agents::Simulation;
use navd_api::Command;
use navgen::budget::{self, Supervisor};
use serde_json::{Value, json};

use crate::session::{Session, parse, rect, room, with};
use crate::traffic::named;

/// Admits so many requests, and then none.
struct Allowance(AtomicUsize);

impl Supervisor for Allowance {
    fn enter_thread(&self) {}

    fn admit(&self, _: usize) -> bool {
        self.0.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
    }
}

/// What some work gives on a copy of a session, when it is allowed so many requests.
fn within(requests: usize, session: &Session, work: impl FnOnce(&mut Simulation) -> usize + Send) -> usize {
    let mut simulation = session.simulation.clone();
    let supervised = move || {
        budget::supervise_thread(Arc::new(Allowance(requests.into())));
        work(&mut simulation)
    };
    std::thread::scope(|scope| scope.spawn(supervised).join().unwrap())
}

/// 100 agents close together, with a brain of this root.
fn huddle(map: Value, root: Value) -> Session {
    let points = (0..100).map(|number| [5.0 + f64::from(number % 10), 5.0 + f64::from(number / 10)]);
    let agents = named("a", points, &json!({"brain": "b", "health": 1e9}));
    Session::start(map, json!({"brains": {"b": {"root": root}}, "agents": agents}))
}

#[test]
fn a_command_stops_keeping_events_once_the_budget_refuses() {
    let session = huddle(room(20, 20, &[]), json!({"type": "wait"}));
    let strangers: Vec<_> = (0..10).map(|number| format!("stranger{number}")).collect();
    for (command, events) in [
        (json!({"type": "blast", "position": [9, 9], "range": 20, "damage": 1}), 100),
        (json!({"type": "shoot", "from": [1, 5], "to": [19, 5], "pierce": 99}), 11),
        (json!({"type": "move_group", "agents": strangers, "to": [9, 9]}), 10),
    ] {
        let commands: [Command; 1] = [parse(command)];
        let apply = |simulation: &mut Simulation| simulation.apply(&commands).map_or(0, |events| events.len());
        let kept: Vec<_> = (0..200).map(|requests| within(requests, &session, apply)).collect();
        assert!(kept.windows(2).all(|pair| pair[1] <= pair[0] + 1) && kept[199] == events, "{kept:?}");
    }
}

#[test]
fn a_tick_stops_keeping_events_once_the_budget_refuses() {
    let triggers: Vec<_> = (0..8).map(|id| with(rect(0, 0, 20, 20), json!({"id": id.to_string()}))).collect();
    let blast = json!({"type": "branch", "name": "burst", "run": {"type": "blast", "range": 1.5}});
    for session in [
        huddle(with(room(20, 20, &[]), json!({"triggers": triggers})), json!({"type": "wait"})),
        huddle(room(20, 20, &[]), blast),
    ] {
        assert!(within(usize::MAX, &session, |simulation| simulation.tick().len()) > 700);
        for requests in 0..200 {
            let kept = within(requests, &session, |simulation| simulation.tick().len());
            assert!(kept <= requests + 2, "{kept} events after {requests} requests");
        }
    }
}

#[test]
fn nobody_steps_onto_a_link_once_the_budget_refuses() {
    let map = json!({"walkable": [rect(0, 0, 5, 5), rect(9, 0, 14, 5)], "links": [{"from": [4, 2], "to": [10, 2]}]});
    let mut session = Session::new(map, named("a", [[2.0, 2.0]; 50], &json!({"avoidance": false})).into());
    let order = |number: u32| json!({"type": "move_to", "agent": format!("a{number}"), "to": [12, 2]});
    let aboard = |simulation: &mut Simulation| {
        simulation.tick();
        simulation.agents().filter(|agent| agent.link().is_some()).count()
    };
    session.send((0..50).map(order).collect()).run_until(5.0, |session| within(usize::MAX, session, aboard) > 0);
    assert!(within(usize::MAX, &session, aboard) > 20 && within(20, &session, aboard) < 20);
}

#[test]
fn the_estimate_counts_steered_paths_and_descriptions() {
    let path = |points: usize| json!({"type": "follow_path", "points": vec![[19, 19]; points]});
    let steer = |points: usize| json!({"type": "steer", "behaviors": [path(points)]});
    let memory = |points: usize| huddle(room(20, 20, &[]), steer(points)).tick().simulation.memory();
    assert!(memory(501) >= memory(1) + 100 * 500 * 16);

    let mut session = huddle(room(20, 20, &[]), json!({"type": "obey"}));
    let before = session.simulation.memory();
    assert!(session.send(with(steer(5000), json!({"agent": "a0"}))).simulation.memory() >= before + 5000 * 16);

    let brains = json!({"b": {"root": {"type": "wait"}, "description": "word ".repeat(20_000)}});
    assert!(Session::start(room(9, 9, &[]), json!({"brains": brains})).simulation.memory() >= 100_000);
}
