//! Frames, narrowed and packed as one reader wants them.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use navd_agents::Simulation;
use navd_api::{AgentFilter, AgentState, Event, Frame, FrameOptions, PackedAgents, Point, Rect};

const FIELDS: [&str; 11] =
    ["x", "y", "velocity_x", "velocity_y", "facing_x", "facing_y", "level", "state", "health", "radius", "team"];

#[derive(Clone, Default)]
pub struct View {
    pub options: FrameOptions,
    /// For frames of what changed: the agents as the reader knows them.
    known: Arc<Vec<AgentState>>,
    /// For packed frames: the ids that were last sent.
    ids: Option<Arc<Vec<String>>>,
}

impl View {
    pub fn new(options: FrameOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// Takes the reader to know this state already.
    pub fn assume(&mut self, simulation: &Simulation) {
        if self.options.agents == AgentFilter::Changed {
            self.known = self.narrow(simulation).agents.into();
        }
    }

    /// What only a server knows, such as the session's id, is left empty.
    pub fn frame(&mut self, simulation: &Simulation, events: Vec<Event>) -> Frame {
        let mut frame = Frame { events, ..self.narrow(simulation) };
        if self.options.agents == AgentFilter::Changed {
            self.keep_changes(&mut frame);
        }
        if self.options.packed {
            frame.packed = Some(self.pack(take(&mut frame.agents), simulation.world().has_heights()));
        }
        frame
    }

    fn narrow(&self, simulation: &Simulation) -> Frame {
        let FrameOptions { agents, region, level, .. } = self.options;
        simulation.frame_where(|agent| {
            agents != AgentFilter::None
                && level.is_none_or(|level| agent.level() == level)
                && region.is_none_or(|region| contains(region, agent.position()))
                && navgen::budget::check().is_ok()
        })
    }

    fn keep_changes(&mut self, frame: &mut Frame) {
        let now = take(&mut frame.agents);
        let mut unseen: HashMap<&str, &AgentState> =
            self.known.iter().map(|agent| (agent.id.as_str(), agent)).collect();
        frame.agents = now.iter().filter(|agent| unseen.remove(agent.id.as_str()) != Some(agent)).cloned().collect();
        let gone = self.known.iter().filter(|agent| unseen.contains_key(agent.id.as_str()));
        frame.removed = gone.map(|agent| agent.id.clone()).collect();
        self.known = now.into();
    }

    fn pack(&mut self, agents: Vec<AgentState>, has_heights: bool) -> PackedAgents {
        // Offsets keep 32 bits precise on maps that lie far from zero.
        let origin = agents.first().map_or(Point::default(), |agent| agent.position);
        let (mut states, mut teams) = (Names::default(), Names::default());
        let fields: Vec<_> =
            FIELDS.into_iter().chain(has_heights.then_some("height")).chain(["stunned"]).map(str::to_owned).collect();
        let mut data = Vec::with_capacity(agents.len() * fields.len() * 4);
        let mut ids = Vec::with_capacity(agents.len());
        for agent in agents {
            let row: [f64; FIELDS.len()] = [
                agent.position.x - origin.x,
                agent.position.y - origin.y,
                agent.velocity.x,
                agent.velocity.y,
                agent.facing.x,
                agent.facing.y,
                f64::from(agent.level),
                states.number(agent.state),
                agent.health,
                agent.radius,
                teams.number(agent.team),
            ];
            let row = row.into_iter().chain(agent.height).chain([f64::from(agent.stunned)]);
            data.extend(row.flat_map(|value| (value as f32).to_le_bytes()));
            ids.push(agent.id);
        }
        PackedAgents {
            count: ids.len(),
            ids: (self.ids.as_deref() != Some(&ids)).then(|| self.ids.insert(ids.into()).to_vec()),
            fields,
            origin,
            states: states.list,
            teams: teams.list,
            data: BASE64_STANDARD.encode(data),
        }
    }
}

/// Numbers names in the order in which they first come.
#[derive(Default)]
struct Names {
    list: Vec<String>,
    numbers: HashMap<String, usize>,
}

impl Names {
    fn number(&mut self, name: String) -> f64 {
        let number = self.numbers.entry(name).or_insert_with_key(|name| {
            self.list.push(name.clone());
            self.list.len() - 1
        });
        *number as f64
    }
}

fn contains(Rect { min, max }: Rect, point: Point) -> bool {
    (min.x..=max.x).contains(&point.x) && (min.y..=max.y).contains(&point.y)
}
