//! A simulation that takes JSON and keeps its events, and builders for maps.

use glam::DVec2;
use navd_agents::{AgentView, Simulation};
use navd_api::{Command, Event, EventType, Point};
use navgen::{Profile, World};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub struct Session {
    pub simulation: Simulation,
    pub events: Vec<Event>,
}

impl Session {
    pub fn new(map: Value, agents: Value) -> Self {
        Self::start(map, json!({"agents": agents}))
    }

    pub fn start(map: Value, request: Value) -> Self {
        Self::of(Simulation::new(world(map), &parse(request)).unwrap())
    }

    pub fn of(simulation: Simulation) -> Self {
        Self { simulation, events: Vec::new() }
    }

    /// Applies one command, or a list of them.
    pub fn send(&mut self, commands: Value) -> &mut Self {
        let commands: Vec<Command> = if commands.is_array() { parse(commands) } else { vec![parse(commands)] };
        self.events.extend(self.simulation.apply(&commands).unwrap());
        self
    }

    pub fn tick(&mut self) -> &mut Self {
        self.events.extend(self.simulation.tick());
        self
    }

    pub fn run(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds * self.simulation.tick_rate()).round() as u64 {
            self.tick();
        }
        self
    }

    /// Ticks until a condition holds, which it must within `seconds`, and gives the seconds taken.
    #[track_caller]
    pub fn run_until(&mut self, seconds: f64, mut holds: impl FnMut(&Self) -> bool) -> f64 {
        let start = self.simulation.time();
        while !holds(self) {
            let first = || self.simulation.agents().next().and_then(|agent| self.simulation.inspect(agent.id()));
            assert!(self.simulation.time() - start < seconds, "not within {seconds} s; the first agent: {:?}", first());
            self.tick();
        }
        self.simulation.time() - start
    }

    /// Ticks until an agent has had an event of some kind, which it must within `seconds`.
    #[track_caller]
    pub fn await_event(&mut self, seconds: f64, kind: EventType, id: &str) -> Event {
        let earlier = self.seen(kind, id).len();
        self.run_until(seconds, |session| session.seen(kind, id).len() > earlier);
        self.seen(kind, id)[earlier].clone()
    }

    pub fn agent(&self, id: &str) -> AgentView<'_> {
        self.simulation.agent(id).unwrap()
    }

    pub fn position(&self, id: &str) -> DVec2 {
        vector(self.agent(id).position())
    }

    pub fn velocity(&self, id: &str) -> DVec2 {
        vector(self.agent(id).velocity())
    }

    pub fn positions(&self) -> Vec<DVec2> {
        self.simulation.agents().map(|agent| vector(agent.position())).collect()
    }

    pub fn seen(&self, kind: EventType, id: &str) -> Vec<&Event> {
        self.events.iter().filter(|event| event.kind == kind && event.agent.as_deref() == Some(id)).collect()
    }

    pub fn count(&self, kind: EventType) -> usize {
        self.events.iter().filter(|event| event.kind == kind).count()
    }

    pub fn states(&self, id: &str) -> Vec<&str> {
        self.seen(EventType::StateChanged, id).iter().filter_map(|event| event.to.as_deref()).collect()
    }

    /// The deepest overlap of two living bodies, as a share of their summed radii.
    pub fn deepest_overlap(&self) -> f64 {
        let solid = self.simulation.agents().filter(|agent| agent.health() > 0.0 && agent.link().is_none());
        let discs: Vec<_> = solid.map(|agent| (vector(agent.position()), agent.radius(), agent.level())).collect();
        let pairs = discs.iter().enumerate().flat_map(|(index, a)| discs[..index].iter().map(move |b| (a, b)));
        pairs.filter(|(a, b)| a.2 == b.2).map(|(a, b)| 1.0 - a.0.distance(b.0) / (a.1 + b.1)).fold(0.0, f64::max)
    }

    /// Checks that every agent that the simulation moves is in free space for its radius.
    #[track_caller]
    pub fn assert_all_free(&self) {
        for agent in
            self.simulation.agents().filter(|agent| agent.link().is_none() && !agent.id().starts_with("player"))
        {
            let navigator =
                self.simulation.world().navigator(&Profile { radius: agent.radius(), ..Profile::default() });
            let place = navigator.unwrap().mesh().locate(vector(agent.position()), agent.level());
            assert!(place.is_some(), "in a wall at tick {}: {:?}", self.simulation.ticks(), agent.to_state());
            assert!(vector(agent.velocity()).is_finite() && vector(agent.facing()).is_normalized());
        }
    }
}

pub fn parse<T: DeserializeOwned>(value: Value) -> T {
    serde_json::from_value(value).unwrap()
}

pub fn world(map: Value) -> World {
    World::new(parse(map)).unwrap()
}

pub fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}

pub fn random(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub fn rect(x0: impl Into<f64>, y0: impl Into<f64>, x1: impl Into<f64>, y1: impl Into<f64>) -> Value {
    json!({"rect": {"min": [x0.into(), y0.into()], "max": [x1.into(), y1.into()]}})
}

pub fn room(width: impl Into<f64>, height: impl Into<f64>, obstacles: &[Value]) -> Value {
    json!({"walkable": [rect(0, 0, width, height)], "obstacles": obstacles})
}

/// An object with more fields.
pub fn with(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

#[track_caller]
pub fn assert_near(found: DVec2, expected: impl Into<DVec2>, within: f64) {
    let expected = expected.into();
    assert!(found.distance(expected) <= within, "{found} is not within {within} of {expected}");
}

/// How many seeds a test tries. `NAVD_DRAWS` multiplies it, for a longer hunt.
pub fn draws(usual: u64) -> u64 {
    usual * std::env::var("NAVD_DRAWS").map_or(1, |times| times.parse().expect("NAVD_DRAWS is a whole number"))
}
