//! Agents as a client sees them, in the map's own coordinates.

use navd_api::{AgentInsight, AgentSpec, AgentState, Frame, LinkProgress, ObstacleState, PerceivedTarget, Point};
use serde_json::Value;

use crate::agent::Body;
use crate::senses::Alarm;
use crate::simulation::Simulation;
use crate::vector;

/// One agent of a [`Simulation`].
#[derive(Clone, Copy)]
pub struct AgentView<'a> {
    simulation: &'a Simulation,
    index: usize,
}

impl<'a> AgentView<'a> {
    pub(crate) fn new(simulation: &'a Simulation, index: usize) -> Self {
        Self { simulation, index }
    }

    /// Its id.
    pub fn id(&self) -> &'a str {
        self.simulation.roster.directory.id(self.index)
    }

    /// How many agents were spawned before it.
    pub fn serial(&self) -> u64 {
        self.simulation.roster.directory.labels[self.index].serial
    }

    /// Where it is.
    pub fn position(&self) -> Point {
        self.simulation.world().to_point(self.body().position)
    }

    /// Units a second.
    pub fn velocity(&self) -> Point {
        vector::to_client(self.body().velocity)
    }

    /// The way that it looks, of length 1.
    pub fn facing(&self) -> Point {
        vector::to_client(self.body().facing)
    }

    /// The floor that it is on.
    pub fn level(&self) -> i32 {
        self.body().level
    }

    /// The height of the ground that it stands on, on a map with heights. On a link it lies between those of the ends.
    pub fn height(&self) -> Option<f64> {
        let (navigation, motor) = (&self.simulation.navigation, &self.simulation.roster.motors[self.index]);
        motor.crossing.as_ref().map_or_else(|| navigation.height(self.body().spot()), |link| link.height(navigation))
    }

    /// The name of its state.
    pub fn state(&self) -> &'a str {
        self.simulation.roster.state(self.index)
    }

    /// What is left of its health.
    pub fn health(&self) -> f64 {
        self.body().health
    }

    /// The size of its body.
    pub fn radius(&self) -> f64 {
        self.body().radius
    }

    /// Its team.
    pub fn team(&self) -> &'a str {
        &self.simulation.roster.settings[self.index].team
    }

    /// The id of the agent that it hunts.
    pub fn target(&self) -> Option<&'a str> {
        let roster = &self.simulation.roster;
        let target = roster.directory.by_serial(roster.minds[self.index].perception.target?.serial)?;
        Some(roster.directory.id(target))
    }

    /// The link that it is crossing.
    pub fn link(&self) -> Option<LinkProgress> {
        let crossing = self.simulation.roster.motors[self.index].crossing.as_ref()?;
        Some(LinkProgress { id: crossing.id.clone(), progress: crossing.progress() })
    }

    /// Whether it is stunned.
    pub fn is_stunned(&self) -> bool {
        self.simulation.roster.motors[self.index].stunned_for > 0.0
    }

    /// Whether it waits for a path.
    pub fn is_planning(&self) -> bool {
        self.simulation.roster.motors[self.index].walk.as_ref().is_some_and(|walk| walk.waiting_since.is_some())
    }

    /// The JSON that it was given.
    pub fn properties(&self) -> Option<&'a Value> {
        self.simulation.roster.directory.labels[self.index].properties.as_deref()
    }

    /// The agent as a frame shows it.
    pub fn to_state(&self) -> AgentState {
        AgentState {
            id: self.id().to_owned(),
            position: self.position(),
            velocity: self.velocity(),
            facing: self.facing(),
            level: self.level(),
            height: self.height(),
            state: self.state().to_owned(),
            health: self.health(),
            target: self.target().map(str::to_owned),
            link: self.link(),
            team: self.team().to_owned(),
            radius: self.radius(),
            stunned: self.is_stunned(),
            properties: self.properties().cloned(),
        }
    }

    fn body(&self) -> &'a Body {
        &self.simulation.roster.bodies[self.index]
    }
}

impl Simulation {
    /// The agents, oldest first.
    pub fn agents(&self) -> impl ExactSizeIterator<Item = AgentView<'_>> {
        (0..self.roster.len()).map(|index| AgentView::new(self, index))
    }

    /// The agent with this id.
    pub fn agent(&self, id: &str) -> Option<AgentView<'_>> {
        self.roster.directory.by_id(id).map(|index| AgentView::new(self, index))
    }

    /// The current frame, with every agent and no events. What only a server knows is left at its default.
    pub fn frame(&self) -> Frame {
        self.frame_where(|_| true)
    }

    /// The current frame, with only some agents.
    pub fn frame_where(&self, keep: impl FnMut(&AgentView) -> bool) -> Frame {
        let damaged = self.navigation.breakables.damaged.iter();
        Frame {
            tick_rate: self.tick_rate,
            tick: self.ticks,
            time: self.time(),
            hash: self.hash(),
            seq: self.last_seq,
            agents: self.agents().filter(keep).map(|agent| agent.to_state()).collect(),
            obstacles: damaged.map(|(id, &health)| ObstacleState { id: id.to_string(), health }).collect(),
            ..Frame::default()
        }
    }

    /// What the agent with this id knows and intends.
    pub fn inspect(&self, id: &str) -> Option<AgentInsight> {
        let view = self.agent(id)?;
        let (mind, motor) = (&self.roster.minds[view.index], &self.roster.motors[view.index]);
        let agent = view.to_state();
        let mut path: Vec<_> = motor.walk.iter().flat_map(|walk| walk.corners_ahead()).collect();
        if !path.is_empty() {
            path.insert(0, view.body().spot());
        }
        let perceived = mind.perception.target.zip(view.target()).map(|(target, id)| PerceivedTarget {
            agent: id.to_owned(),
            position: self.world().to_point(target.last_known.point),
            level: target.last_known.level,
            height: self.navigation.height(target.last_known),
            sense: target.sense,
        });
        let (hit_from, noise_at) = match mind.perception.alarm {
            Some(Alarm::Hit(spot)) => (Some(self.world().to_point(spot.point)), None),
            Some(Alarm::Noise(spot)) => (None, Some(self.world().to_point(spot.point))),
            None => (None, None),
        };
        let spec = AgentSpec {
            id: agent.id.clone(),
            position: agent.position,
            facing: Some(agent.facing),
            level: agent.level,
            height: self.navigation.height(view.body().spot()),
            health: Some(agent.health),
            ..self.roster.settings[view.index].to_spec()
        };
        Some(AgentInsight {
            agent,
            settings: spec,
            order: mind.order.as_ref().map(|order| order.name().to_owned()),
            perceived,
            hit_from,
            noise_at,
            path: path.iter().map(|spot| self.world().to_point(spot.point)).collect(),
            levels: path.iter().map(|spot| spot.level).collect(),
            heights: path.iter().filter_map(|&spot| self.navigation.height(spot)).collect(),
            planning: view.is_planning(),
            stuck_for: motor.walk.as_ref().map_or(0.0, |walk| walk.stalled),
            stunned_for: motor.stunned_for,
            obstacle: motor.walk.as_ref().and_then(|walk| Some(walk.breach.as_ref()?.obstacle.to_string())),
            brain: mind.brain.data().map(|brain| brain.explain(self.world(), self.time())),
        })
    }
}
