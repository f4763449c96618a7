//! Brains as data.

mod actions;
mod choosers;
mod examples;
mod formulas;
mod fuzzy;
mod refusals;
mod saving;

use navd_api::{BrainInsight, EventType};
use serde_json::{Value, json};

use crate::session::{Session, room, with};

/// A definition from examples/brains.
pub fn example(name: &str) -> Value {
    let path = format!("{}/../../examples/brains/{name}.json", env!("CARGO_MANIFEST_DIR"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// The agent `a` at `[5, 10]`, looking along x, with this brain; and some others.
fn start_on(map: Value, brain: Value, others: &[Value]) -> Session {
    let agent = json!({"id": "a", "brain": "b", "team": "us", "position": [5, 10], "senses": {"interval": 0}});
    Session::start(map, json!({"brains": {"b": brain}, "agents": ([&[agent], others].concat())}))
}

/// The same in an empty room, with two flags and a number on its blackboard.
fn start(root: Value, others: &[Value]) -> Session {
    start_on(room(40, 20, &[]), json!({"root": root, "blackboard": {"p": false, "q": false, "n": 0}}), others)
}

fn player(x: impl Into<f64>, y: impl Into<f64>) -> Value {
    json!({"id": "player", "brain": "external", "position": [x.into(), y.into()]})
}

fn node(kind: &str, fields: Value) -> Value {
    with(json!({"type": kind}), fields)
}

fn group(kind: &str, children: &[Value]) -> Value {
    node(kind, json!({"children": children}))
}

fn emit(name: &str) -> Value {
    node("emit", json!({"name": name}))
}

fn wait(seconds: f64) -> Value {
    node("wait", json!({"duration": seconds}))
}

fn check(when: &str) -> Value {
    node("check", json!({"when": when}))
}

/// Runs a node once, emits `success` or `failure`, and then does nothing.
fn once(run: Value) -> Value {
    let tell = group("selector", &[group("sequence", &[run, emit("success")]), emit("failure")]);
    group("sequence", &[tell, json!({"type": "wait"})])
}

impl Session {
    fn set(&mut self, values: Value) -> &mut Self {
        self.send(json!({"type": "set_blackboard", "agent": "a", "values": values}))
    }

    fn why(&self, id: &str) -> BrainInsight {
        self.simulation.inspect(id).unwrap().brain.unwrap()
    }

    /// The names of the events that `a` has emitted.
    fn emitted(&self) -> Vec<&str> {
        self.seen(EventType::Custom, "a").iter().filter_map(|event| event.name.as_deref()).collect()
    }

    /// Ticks until `a` emits, and gives the event's name and the time.
    #[track_caller]
    fn outcome(&mut self, seconds: f64) -> (String, f64) {
        (self.await_event(seconds, EventType::Custom, "a").name.unwrap(), self.simulation.time())
    }
}
