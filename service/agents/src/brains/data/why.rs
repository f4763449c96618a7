//! Explains a brain to the client.

use navd_api::{ActiveNode, BrainInsight, OptionScore, TakenTransition};
use navgen::World;

use super::program::{Kind, NodeId};
use super::{Memory, Program};

impl Memory {
    pub fn explain(&self, program: &Program, world: &World, now: f64) -> BrainInsight {
        let running = program.nodes.iter().zip(&self.cells).filter(|(_, cell)| cell.running).map(|(node, _)| node);
        let choices = running.clone().filter(|node| matches!(node.kind, Kind::Choose { .. }));
        let options = choices.flat_map(|node| &node.children).map(|&option| OptionScore {
            pointer: program.nodes[option].pointer.clone(),
            name: program.name(Some(option)).to_owned(),
            score: self.cells[option].time,
        });
        let active = running.map(|node| ActiveNode {
            pointer: node.pointer.clone(),
            kind: node.tag.to_owned(),
            name: node.name.clone(),
        });
        BrainInsight {
            active: active.collect(),
            time_in_state: now - self.shown_since,
            transition: self.transition.and_then(|(owner, place)| describe(program, owner, place)),
            options: options.collect(),
            fuzzy: program.fuzzy.as_ref().zip(self.inference.as_ref()).map(|(rules, latest)| rules.explain(latest)),
            blackboard: self.board.to_json(&program.board),
            last_known: self.last_known.map(|spot| world.to_point(spot.point)),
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
