//! Sessions and their commands.

use arbitrary::{Result, Unstructured};
use navd_agents::Simulation;
use navgen::World;
use navgen::api::{Command, SessionRequest};
use serde_json::{Value, from_value, json};

use crate::{level, maps, number, options, point, several};

const AGENTS: [&str; 5] = ["p", "q", "r", "s", "t"];

/// A session with some agents in it, unless its map is refused.
pub fn start(input: &mut Unstructured) -> Result<Option<Simulation>> {
    let Ok(world) = World::with_options(from_value(maps::map(input)?).unwrap(), options()) else { return Ok(None) };
    let request = SessionRequest { tick_rate: Some(*input.choose(&[30.0, 1.0, 5.0])?), ..SessionRequest::default() };
    let mut simulation = Simulation::new(world, &request).unwrap();
    let spawn = json!({"type": "spawn", "agents": several(input, 5, agent)?});
    let _ = simulation.apply(&[from_value(spawn).unwrap()]);
    Ok(Some(simulation))
}

/// Commands, and the ticks to run after them.
pub fn step(input: &mut Unstructured) -> Result<(Vec<Command>, u8)> {
    let commands = several(input, 3, command)?.into_iter().map(|command| from_value(command).unwrap());
    Ok((commands.collect(), input.int_in_range(0..=12)?))
}

fn agent(input: &mut Unstructured) -> Result<Value> {
    Ok(json!({
        "id": input.choose(&AGENTS)?, "position": point(input)?, "level": level(input)?, "brain": brain(input)?,
        "radius": input.choose(&[0.4, 0.25])?,
    }))
}

fn brain(input: &mut Unstructured) -> Result<&'static str> {
    input.choose(&["none", "zombie", "external"]).copied()
}

/// Mostly an ordinary amount, and sometimes an extreme one.
fn amount(input: &mut Unstructured) -> Result<f64> {
    if input.int_in_range(0..=7)? == 7 {
        input.choose(&[0.0, -1.0, 1e-300, 1e9, 1e300]).copied()
    } else {
        number(input)
    }
}

fn command(input: &mut Unstructured) -> Result<Value> {
    let (id, other) = (input.choose(&AGENTS)?, input.choose(&AGENTS)?);
    Ok(match input.int_in_range(0..=14)? {
        0 => json!({"type": "move_to", "agent": id, "to": point(input)?, "to_level": level(input)?}),
        1 => json!({"type": "move_to", "agent": id, "target_agent": other, "within": amount(input)?}),
        2 => json!({"type": "move_to", "agent": id, "goals": several(input, 3, point)?, "on_arrival": "despawn"}),
        3 => json!({"type": "patrol", "agent": id, "points": several(input, 3, point)?, "wait": amount(input)?}),
        4 => json!({"type": "steer", "agent": id, "behaviors": several(input, 3, behavior)?}),
        5 => json!({"type": "stop", "agent": id}),
        6 => json!({"type": "spawn", "agents": several(input, 2, agent)?}),
        7 => json!({"type": "despawn", "agent": id}),
        8 => json!({"type": "place", "agent": id, "position": point(input)?, "level": level(input)?}),
        9 => {
            json!({"type": "damage", "agent": id, "amount": amount(input)? * 10.0, "from": point(input)?, "by": other})
        }
        10 => json!({"type": "noise", "position": point(input)?, "range": amount(input)?}),
        11 => json!({"type": "push", "agent": id, "velocity": [amount(input)?, amount(input)?]}),
        12 => json!({"type": "stun", "agent": id, "duration": amount(input)?}),
        13 => {
            let field = *input.choose(&["radius", "max_speed", "max_force", "health"])?;
            json!({"type": "configure", "agent": id, "brain": brain(input)?, field: amount(input)?})
        }
        _ => {
            let mut edit = maps::edit(input)?;
            edit["type"] = json!("edit_map");
            edit
        }
    })
}

fn behavior(input: &mut Unstructured) -> Result<Value> {
    let mut behavior = match input.int_in_range(0..=3)? {
        0 => json!({"type": input.choose(&["seek", "flee", "arrive"])?, "target": point(input)?}),
        1 => json!({"type": input.choose(&["pursue", "evade"])?, "target_agent": input.choose(&AGENTS)?}),
        2 => json!({"type": "follow_path", "points": several(input, 3, point)?}),
        _ => json!({"type": input.choose(&["wander", "avoid_obstacles", "separation", "alignment", "cohesion"])?}),
    };
    behavior["weight"] = json!(amount(input)?);
    Ok(behavior)
}
