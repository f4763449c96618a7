//! Frames, narrowed and packed as one reader wants them.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use navd_agents::{AgentView, Simulation};
use navd_api::{AgentFilter, AgentState, Event, Frame, FrameOptions, PackedAgents, Point, Rect};

use super::listing::Listing;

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
            self.known = states_of(&self.narrow(simulation)).into();
        }
    }

    /// The frame's `agents` are left to the listing. What only a server knows, such as the session's id, is left empty.
    pub fn frame<'a>(&mut self, simulation: &'a Simulation, events: Vec<Event>) -> (Frame, Listing<'a>) {
        let (mut frame, mut agents) = (Frame { events, ..simulation.frame_where(|_| false) }, self.narrow(simulation));
        if self.options.agents == AgentFilter::Changed {
            frame.removed = self.keep_changes(&mut agents);
        }
        if self.options.packed {
            frame.packed = Some(self.pack(&take(&mut agents), simulation.world().has_heights()));
        }
        (frame, Listing(agents))
    }

    fn narrow<'a>(&self, simulation: &'a Simulation) -> Vec<AgentView<'a>> {
        let FrameOptions { agents, region, level, .. } = self.options;
        let is_shown = |agent: &AgentView| {
            level.is_none_or(|level| agent.level() == level)
                && region.is_none_or(|region| contains(region, agent.position()))
        };
        if agents == AgentFilter::None { Vec::new() } else { simulation.agents().filter(is_shown).collect() }
    }

    /// Gives the ids of those that are gone.
    fn keep_changes(&mut self, agents: &mut Vec<AgentView>) -> Vec<String> {
        let now = states_of(agents);
        let mut unseen: HashMap<&str, &AgentState> =
            self.known.iter().map(|agent| (agent.id.as_str(), agent)).collect();
        let mut states = now.iter();
        agents.retain(|_| states.next().is_some_and(|state| unseen.remove(state.id.as_str()) != Some(state)));
        let gone = self.known.iter().filter(|agent| unseen.contains_key(agent.id.as_str()));
        let removed = gone.map(|agent| agent.id.clone()).collect();
        self.known = now.into();
        removed
    }

    fn pack(&mut self, agents: &[AgentView], has_heights: bool) -> PackedAgents {
        // Offsets keep 32 bits precise on maps that lie far from zero.
        let origin = agents.first().map_or(Point::default(), AgentView::position);
        let (mut states, mut teams) = (Names::default(), Names::default());
        let fields: Vec<_> =
            FIELDS.into_iter().chain(has_heights.then_some("height")).chain(["stunned"]).map(str::to_owned).collect();
        let mut data = Vec::with_capacity(agents.len() * fields.len());
        let bytes = |value: f64| (value as f32).to_le_bytes();
        for agent in agents {
            let (position, velocity, facing) = (agent.position(), agent.velocity(), agent.facing());
            let row: [f64; FIELDS.len()] = [
                position.x - origin.x,
                position.y - origin.y,
                velocity.x,
                velocity.y,
                facing.x,
                facing.y,
                f64::from(agent.level()),
                states.number(agent.state()),
                agent.health(),
                agent.radius(),
                teams.number(agent.team()),
            ];
            data.extend(row.map(bytes));
            data.extend(agent.height().map(bytes));
            data.push(bytes(f64::from(agent.is_stunned())));
        }
        let ids = || agents.iter().map(AgentView::id);
        let has_ids = self.ids.as_ref().is_some_and(|known| known.iter().eq(ids()));
        PackedAgents {
            count: agents.len(),
            ids: (!has_ids).then(|| self.ids.insert(Arc::new(ids().map(str::to_owned).collect())).to_vec()),
            fields,
            origin,
            states: states.list,
            teams: teams.list,
            data: BASE64_STANDARD.encode(data.as_flattened()),
        }
    }
}

/// It stops short where the memory budget refuses.
fn states_of(agents: &[AgentView]) -> Vec<AgentState> {
    agents.iter().take_while(|_| navgen::budget::check().is_ok()).map(AgentView::to_state).collect()
}

/// Numbers names in the order in which they first come.
#[derive(Default)]
struct Names<'a> {
    list: Vec<String>,
    numbers: HashMap<&'a str, usize>,
    /// Neighbours mostly share a name.
    last: usize,
}

impl<'a> Names<'a> {
    fn number(&mut self, name: &'a str) -> f64 {
        if self.list.get(self.last).is_none_or(|last| last != name) {
            self.last = *self.numbers.entry(name).or_insert_with(|| {
                self.list.push(name.to_owned());
                self.list.len() - 1
            });
        }
        self.last as f64
    }
}

fn contains(Rect { min, max }: Rect, point: Point) -> bool {
    (min.x..=max.x).contains(&point.x) && (min.y..=max.y).contains(&point.y)
}
