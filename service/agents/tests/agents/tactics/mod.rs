//! Sieges, shots, targets and squads.

mod brains;
mod flanks;
mod groups;
mod leaders;
mod shots;
mod sieges;
mod targets;

use glam::DVec2;
use navd_agents::Simulation;
use navd_api::{Event, EventType};
use navgen::Options;
use serde_json::{Value, json};

use crate::session::{Session, rect, room, with};
use crate::traffic::named;

fn player(id: &str, position: impl Into<DVec2>) -> Value {
    json!({"id": id, "brain": "external", "position": position.into(), "health": 1e6})
}

/// Zombies that hear everything.
fn horde(points: impl IntoIterator<Item = impl Into<DVec2>>, more: Value) -> Vec<Value> {
    let keen = json!({"brain": "zombie", "radius": 0.35, "senses": {"hearing_range": 200, "memory": 10}});
    named("z", points, &with(keen, more))
}

fn block([x, y]: [f64; 2], columns: u32, rows: u32) -> Vec<DVec2> {
    (0..columns * rows).map(|it| DVec2::new(x + 1.2 * f64::from(it / rows), y + 1.2 * f64::from(it % rows))).collect()
}

fn boards(id: &str, shape: Value, health: f64) -> Value {
    with(shape, json!({"id": id, "health": health}))
}

/// Four walls with a boarded window in each.
pub fn house(health: f64) -> Value {
    let mut obstacles = vec![
        boards("south", rect(29.4, 10, 30.6, 10.2), health),
        boards("north", rect(29.4, 29.8, 30.6, 30), health),
        boards("west", rect(20, 19.4, 20.2, 20.6), health),
        boards("east", rect(39.8, 19.4, 40, 20.6), health),
    ];
    for (start, side) in [(0.0, 0.0), (0.0, 19.8), (10.6, 0.0), (10.6, 19.8)] {
        obstacles.push(rect(20.0 + start, 10.0 + side, 29.4 + start, 10.2 + side));
        obstacles.push(rect(20.0 + side, 10.0 + start, 20.2 + side, 19.4 + start));
    }
    room(60, 40, &obstacles)
}

impl Session {
    fn all(&self, kind: EventType) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |event| event.kind == kind)
    }

    fn healths(&self) -> Vec<f64> {
        self.simulation.agents().map(|agent| agent.health()).collect()
    }

    fn rejections(&self) -> Vec<&str> {
        self.all(EventType::CommandRejected).filter_map(|event| event.code.as_deref()).collect()
    }

    /// A session that is restored from its snapshot.
    fn twin(&self) -> Self {
        Self::of(Simulation::restore(&self.simulation.snapshot(), Options::default()).unwrap())
    }

    /// Runs for some seconds, and checks that a twin from each second would have kept in step for that second.
    #[track_caller]
    fn run_with_twins(&mut self, seconds: u32) -> &mut Self {
        for second in 0..seconds {
            let twin = self.twin().run(1.0).simulation.hash();
            assert_eq!(self.run(1.0).simulation.hash(), twin, "in second {second}");
        }
        self
    }
}
