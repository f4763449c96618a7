//! Reads packed frames.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use navd_api::{AgentState, PackedAgents, Point};

use crate::{Error, Result};

/// The agents of a frame's `packed`. They have no `target`, `link` or `properties`.
pub fn unpack(packed: &PackedAgents) -> Result<Vec<AgentState>> {
    let data = BASE64_STANDARD.decode(&packed.data).map_err(Error::unreadable)?;
    let (numbers, _) = data.as_chunks();
    let rows = numbers.chunks(packed.fields.len().max(1));
    let agents = packed.ids.iter().flatten().zip(rows).map(|(id, row)| agent(packed, id, row));
    let agents: Option<Vec<_>> = agents.collect();
    agents.filter(|agents| agents.len() == packed.count).ok_or_else(|| Error::unreadable("a packed frame is not whole"))
}

fn agent(packed: &PackedAgents, id: &str, row: &[[u8; 4]]) -> Option<AgentState> {
    let number = |name: &str| {
        let column = packed.fields.iter().position(|field| field == name)?;
        Some(f64::from(f32::from_le_bytes(*row.get(column)?)))
    };
    Some(AgentState {
        id: id.to_owned(),
        position: Point::new(packed.origin.x + number("x")?, packed.origin.y + number("y")?),
        velocity: Point::new(number("velocity_x")?, number("velocity_y")?),
        facing: Point::new(number("facing_x")?, number("facing_y")?),
        level: number("level")? as i32,
        height: number("height"),
        stunned: number("stunned") == Some(1.0),
        health: number("health")?,
        radius: number("radius")?,
        state: packed.states.get(number("state")? as usize)?.clone(),
        team: packed.teams.get(number("team")? as usize)?.clone(),
        ..AgentState::default()
    })
}
