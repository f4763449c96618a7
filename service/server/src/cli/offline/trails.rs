//! Where agents have been, for a picture.

use std::collections::{BTreeMap, BTreeSet};

use navd_agents::{AgentView, Simulation};
use navd_api::Point;
use navgen::export::{Track, TrackKind};

/// About the most points in one trail, however long the run.
const SAMPLES: u64 = 600;

pub struct Trails {
    ticks_apart: u64,
    /// Each agent's team and places, by its serial number: an id may be used again.
    agents: BTreeMap<u64, (String, Vec<(Point, i32)>)>,
}

impl Trails {
    pub fn new(ticks: u64) -> Self {
        Self { ticks_apart: ticks.div_ceil(SAMPLES).max(1), agents: BTreeMap::new() }
    }

    pub fn record(&mut self, simulation: &Simulation) {
        if simulation.ticks().is_multiple_of(self.ticks_apart) {
            simulation.agents().for_each(|agent| self.add(&agent));
        }
    }

    fn add(&mut self, agent: &AgentView) {
        let (_, places) = self.agents.entry(agent.serial()).or_insert_with(|| (agent.team().to_owned(), Vec::new()));
        let place = (agent.position(), agent.level());
        if places.last() != Some(&place) {
            places.push(place);
        }
    }

    /// The trails up to now, in a colour for each team.
    pub fn tracks(mut self, simulation: &Simulation) -> Vec<Track> {
        simulation.agents().for_each(|agent| self.add(&agent));
        let radii: BTreeMap<_, _> = simulation.agents().map(|agent| (agent.serial(), agent.radius())).collect();
        let teams: BTreeSet<_> = self.agents.values().map(|(team, _)| team.clone()).collect();
        let groups: BTreeMap<_, _> = teams.into_iter().zip(0..).collect();
        let track = |(serial, (team, points)): (u64, (String, _))| {
            let radius = radii.get(&serial).copied().unwrap_or(0.0);
            Track { kind: TrackKind::Trail { group: groups[&team], radius }, points }
        };
        self.agents.into_iter().map(track).collect()
    }
}
