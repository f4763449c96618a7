//! DetourCrowd: path following and avoidance on a Detour mesh.

use std::ptr::null_mut;

use anyhow::{Context, Result, ensure};
use glam::DVec2;
use recastnavigation_sys::*;

use super::Detour;
use super::owned::Owned;

/// Its neighbour grid numbers four entries an agent in 16 bits.
const MAX_AGENTS: usize = u16::MAX as usize / 4;
/// The room that DetourCrowd itself gives a corridor.
const STOCK_CORRIDOR: usize = 256;

/// How much care DetourCrowd takes over avoidance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CrowdSetting {
    /// Quality 0 of 0 to 3, neighbours within 6 radii and no separation: quicker, and fewer bodies overlap.
    Lean,
    /// Quality 1, and the 12 radii and the separation that Recast's demo offers.
    Demo,
}

/// A crowd whose agents all have one setting.
pub struct DetourCrowd {
    crowd: Owned<dtCrowd>,
    detour: Detour,
    settings: dtCrowdAgentParams,
    agents: usize,
}

impl DetourCrowd {
    /// An empty crowd with room for `capacity` agents, on a mesh that is already shrunk by their radius.
    pub fn new(detour: Detour, capacity: usize, radius: f64, max_speed: f64, setting: CrowdSetting) -> Result<Self> {
        ensure!(capacity <= MAX_AGENTS, "DetourCrowd holds at most {MAX_AGENTS} agents");
        let radius = radius as f32;
        let (depth, range, separation) = match setting {
            CrowdSetting::Lean => (1, 6.0, 0),
            CrowdSetting::Demo => (2, 12.0, UpdateFlags_DT_CROWD_SEPARATION),
        };
        // SAFETY: the crowd is paired with its own freeing function, and is dropped before its mesh.
        let crowd = unsafe {
            let mut crowd = Owned::new(dtAllocCrowd(), dtFreeCrowd);
            ensure!(crowd.init(capacity as i32, radius, detour.mesh.as_ptr()), "DetourCrowd could not start");
            let stock = *crowd.getObstacleAvoidanceParams(0);
            let quality = dtObstacleAvoidanceParams {
                velBias: 0.5,
                adaptiveDivs: 5,
                adaptiveRings: 2,
                adaptiveDepth: depth,
                ..stock
            };
            crowd.setObstacleAvoidanceParams(0, &quality);
            crowd
        };
        let behaviors = UpdateFlags_DT_CROWD_ANTICIPATE_TURNS
            | UpdateFlags_DT_CROWD_OBSTACLE_AVOIDANCE
            | separation
            | UpdateFlags_DT_CROWD_OPTIMIZE_VIS
            | UpdateFlags_DT_CROWD_OPTIMIZE_TOPO;
        let settings = dtCrowdAgentParams {
            radius,
            height: 2.0,
            maxAcceleration: 8.0,
            maxSpeed: max_speed as f32,
            collisionQueryRange: range * radius,
            pathOptimizationRange: 30.0 * radius,
            separationWeight: 2.0,
            updateFlags: behaviors as u8,
            obstacleAvoidanceType: 0,
            queryFilterType: 0,
            userData: null_mut(),
        };
        Ok(Self { crowd, detour, settings, agents: 0 })
    }

    /// Adds an agent with its whole path loaded, as DetourCrowd's own queue would leave most of a crowd standing.
    pub fn add(&mut self, from: DVec2, to: DVec2) -> Result<()> {
        let way =
            self.detour.corridor(from, to).with_context(|| format!("Detour finds no path from {from} to {to}"))?;
        // SAFETY: the agent's number is checked, and its corridor is rebuilt with room for the path.
        unsafe {
            let number = self.crowd.addAgent(way.from.as_ptr(), &self.settings);
            ensure!(number >= 0, "the crowd is full");
            let agent = &mut *self.crowd.getEditableAgent(number);
            agent.corridor.destruct();
            dtPathCorridor_dtPathCorridor(&mut agent.corridor);
            ensure!(agent.corridor.init((way.polygons.len() + STOCK_CORRIDOR) as i32), "no memory for a corridor");
            agent.corridor.reset(way.polygons[0], way.from.as_ptr());
            agent.corridor.setCorridor(way.to.as_ptr(), way.polygons.as_ptr(), way.polygons.len() as i32);
            agent.targetRef = way.polygons[way.polygons.len() - 1];
            agent.targetPos = way.to;
            agent.targetState = MoveRequestState_DT_CROWDAGENT_TARGET_VALID as u8;
        }
        self.agents += 1;
        Ok(())
    }

    /// Moves every agent on by so many seconds.
    pub fn tick(&mut self, seconds: f64) {
        // SAFETY: the debugging output is optional.
        unsafe { self.crowd.update(seconds as f32, null_mut()) }
    }

    /// Where the agents are, in the order that they were added.
    pub fn positions(&self) -> Vec<DVec2> {
        // SAFETY: agents are never removed, so they fill the first slots.
        let agents = unsafe { std::slice::from_raw_parts(self.crowd.m_agents, self.agents) };
        agents.iter().map(|agent| DVec2::new(agent.npos[0].into(), agent.npos[2].into())).collect()
    }
}
