//! Agents that plan round bodies and queues, keep their posts, share links, and walk as people do.

mod bodies;
mod budget;
mod links;
mod pedestrians;
mod queues;
mod zones;

use glam::DVec2;
use navd_api::EventType::Arrived;
use serde_json::{Value, json};

use crate::session::{Session, with};

/// Agents at some points, numbered after a prefix.
pub fn named(prefix: &str, points: impl IntoIterator<Item = impl Into<DVec2>>, more: &Value) -> Vec<Value> {
    let agent = |(number, point): (usize, DVec2)| json!({"id": format!("{prefix}{number}"), "position": point});
    points.into_iter().map(Into::into).enumerate().map(|it| with(agent(it), more.clone())).collect()
}

impl Session {
    /// Sends a command to each agent whose id has a prefix, and gives how many those are.
    fn tell(&mut self, prefix: &str, command: &Value) -> usize {
        let ids = self.simulation.agents().filter(|agent| agent.id().starts_with(prefix));
        let commands: Vec<_> = ids.map(|agent| with(command.clone(), json!({"agent": agent.id()}))).collect();
        self.send(json!(commands));
        commands.len()
    }

    /// Gives a `move_to` to each agent whose id has a prefix, and the seconds until all have arrived.
    #[track_caller]
    fn travel(&mut self, prefix: &str, order: Value, seconds: f64) -> f64 {
        let count = self.count(Arrived) + self.tell(prefix, &with(order, json!({"type": "move_to"})));
        self.run_until(seconds, |session| session.count(Arrived) == count)
    }

    /// How far each agent walks in some seconds.
    pub fn walked(&mut self, seconds: f64) -> Vec<f64> {
        let (mut last, end) = (self.positions(), self.simulation.time() + seconds);
        let mut lengths = vec![0.0; last.len()];
        while self.simulation.time() < end {
            for ((length, last), now) in lengths.iter_mut().zip(&mut last).zip(self.tick().positions()) {
                *length += std::mem::replace(last, now).distance(now);
            }
        }
        lengths
    }
}

pub fn most(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().fold(0.0, f64::max)
}
