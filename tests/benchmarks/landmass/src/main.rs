//! A crowd at landmass's default settings, driven by lines of JSON.
//!
//! The first line is a [`Scene`]. Each later one is a number of ticks and the seconds in each. The answer to that is the
//! CPU time that they took, where the agents are, and how many have left the mesh.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use cpu_time::ThreadTime;
use landmass::{
    Agent, AgentId, AgentState, Archipelago, ArchipelagoOptions, FromAgentRadius, Island, NavigationMesh, Transform, XY,
};

type Point = [f32; 2];
/// Vertices, and the polygons that index them.
type Mesh = (Vec<Point>, Vec<Vec<usize>>);
/// The islands, each agent's start and goal, and their radius and speed.
type Scene = (Vec<Mesh>, Vec<[Point; 2]>, f32, f32);

struct Crowd {
    archipelago: Archipelago<XY>,
    agents: Vec<AgentId>,
}

fn main() -> Result<()> {
    let mut lines = std::io::stdin().lines();
    let mut crowd = Crowd::new(serde_json::from_str(&lines.next().context("no scene was given")??)?)?;
    for line in lines {
        let (ticks, seconds): (usize, f32) = serde_json::from_str(&line?)?;
        let start = ThreadTime::now();
        (0..ticks).for_each(|_| crowd.tick(seconds));
        let cpu = start.elapsed().as_secs_f64();
        let places: Vec<Point> = crowd.all().map(|agent| agent.position.to_array()).collect();
        let lost = crowd.all().filter(|agent| agent.state() == AgentState::AgentNotOnNavMesh).count();
        println!("{}", serde_json::to_string(&(cpu, places, lost))?);
    }
    Ok(())
}

impl Crowd {
    /// Agents with their paths found.
    fn new((islands, trips, radius, speed): Scene) -> Result<Self> {
        let mut archipelago = Archipelago::new(ArchipelagoOptions::from_agent_radius(radius));
        for (vertices, polygons) in islands {
            let (vertices, types) = (vertices.into_iter().map(Into::into).collect(), vec![0; polygons.len()]);
            let mesh = NavigationMesh { vertices, polygons, polygon_type_indices: types, height_mesh: None };
            let mesh = mesh.validate().map_err(|error| anyhow!("landmass refuses the mesh: {error}"))?;
            archipelago.add_island(Island::new(Transform::default(), Arc::new(mesh)));
        }
        let agent = |[from, to]: [Point; 2]| {
            let mut agent = Agent::create(from.into(), Default::default(), radius, speed, speed);
            agent.current_target = Some(to.into());
            archipelago.add_agent(agent)
        };
        let agents = trips.into_iter().map(agent).collect();
        archipelago.update(1e-3);
        let crowd = Self { archipelago, agents };
        ensure!(crowd.all().all(|agent| agent.state() == AgentState::Moving), "landmass found no path for some");
        Ok(crowd)
    }

    /// landmass gives only velocities, which are applied as in its manual.
    fn tick(&mut self, seconds: f32) {
        self.archipelago.update(seconds);
        for &id in &self.agents {
            let agent = self.archipelago.get_agent_mut(id).expect("no agent is removed");
            agent.velocity = *agent.get_desired_velocity();
            agent.position += agent.velocity * seconds;
        }
    }

    fn all(&self) -> impl Iterator<Item = &Agent<XY>> {
        self.agents.iter().filter_map(|&id| self.archipelago.get_agent(id))
    }
}
