//! Explains a brain to the client.

use navd_api::{ActiveNode, BrainInsight, OptionScore, TakenTransition};
use navgen::World;

use super::data_brain::DataBrain;
use super::memory::NodeId;
use super::program::{Kind, Program};

impl DataBrain {
    pub fn explain(&self, world: &World, now: f64) -> BrainInsight {
        let Self { program, memory } = self;
        let running = program.nodes.iter().zip(&memory.cells).filter(|(_, cell)| cell.running).map(|(node, _)| node);
        let choices = running.clone().filter(|node| matches!(node.kind, Kind::Choose { .. }));
        let options = choices.flat_map(|node| &node.children).map(|&option| OptionScore {
            pointer: program.nodes[option].pointer.clone(),
            name: program.name(Some(option)).to_owned(),
            score: memory.cells[option].time,
        });
        let active = running.map(|node| ActiveNode {
            pointer: node.pointer.clone(),
            kind: node.tag.to_owned(),
            name: node.name.clone(),
        });
        BrainInsight {
            active: active.collect(),
            time_in_state: now - memory.shown_since,
            transition: memory.transition.and_then(|(owner, place)| describe(program, owner, place)),
            options: options.collect(),
            fuzzy: program.fuzzy.as_ref().zip(memory.inference.as_ref()).map(|(rules, latest)| rules.explain(latest)),
            blackboard: memory.blackboard.to_json(&program.blackboard),
            last_known: memory.last_known.map(|spot| world.to_point(spot.point)),
        }
    }
}

/// The transition at `place` among those of a machine or a state.
fn describe(program: &Program, owner: NodeId, place: usize) -> Option<TakenTransition> {
    let node = &program.nodes[owner];
    let machine = match node.kind {
        Kind::Machine { .. } => node,
        _ => program.nodes.iter().find(|parent| parent.children.contains(&owner))?,
    };
    let transition = &node.transitions()[place];
    Some(TakenTransition {
        pointer: format!("{}/transitions/{place}", node.pointer),
        when: transition.text.clone(),
        to: program.name(Some(machine.children[transition.to])).to_owned(),
    })
}
