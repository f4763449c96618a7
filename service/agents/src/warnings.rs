//! What a request names that the map does not have.

use std::collections::{BTreeMap, BTreeSet};

use navd_api::{AgentSpec, Command, Warning};
use navgen::World;

const MOST_WARNINGS: usize = 100;

/// An agent's or a command's `costs` and `avoid`, and where they are in the request.
type Names<'a> = (Option<&'a BTreeMap<String, f64>>, &'a [String], Place);

#[derive(Clone, Copy)]
struct Place {
    command: Option<usize>,
    agent: Option<usize>,
}

/// A warning for each name in the `costs` and `avoid` of some first agents that matches nothing on the map.
pub fn agent_warnings(world: &World, agents: &[AgentSpec]) -> Vec<Warning> {
    warnings(world, names_of(agents, None))
}

/// The same for some commands.
pub fn command_warnings(world: &World, commands: &[Command]) -> Vec<Warning> {
    warnings(
        world,
        commands.iter().enumerate().flat_map(|(index, command)| {
            let place = Place { command: Some(index), agent: None };
            let (spawned, configured) = match command {
                Command::Spawn(it) => (&it.agents[..], None),
                Command::Configure(it) => {
                    (&[][..], Some((it.costs.as_ref(), it.avoid.as_deref().unwrap_or_default(), place)))
                }
                _ => (&[][..], None),
            };
            names_of(spawned, Some(index)).chain(configured)
        }),
    )
}

/// Each name is warned of where it first comes.
fn warnings<'a>(world: &World, all: impl Iterator<Item = Names<'a>>) -> Vec<Warning> {
    let (mut warnings, mut said, mut last, none) = (Vec::new(), BTreeSet::new(), None, BTreeMap::new());
    for (costs, avoid, Place { command, agent }) in all {
        if last.replace((costs, avoid)) == Some((costs, avoid)) || warnings.len() >= MOST_WARNINGS {
            continue;
        }
        let found = world.unmatched_names(costs.unwrap_or(&none), avoid);
        for warning in found.into_iter().filter(|warning| said.insert(warning.detail.clone())) {
            let command = command.map(|index| format!("/commands/{index}")).unwrap_or_default();
            let agent = agent.map(|index| format!("/agents/{index}")).unwrap_or_default();
            warnings.push(Warning { pointer: command + &agent + &warning.pointer, ..warning });
        }
    }
    warnings
}

fn names_of(agents: &[AgentSpec], command: Option<usize>) -> impl Iterator<Item = Names<'_>> {
    let place = move |index| Place { command, agent: Some(index) };
    agents.iter().enumerate().map(move |(index, spec)| (Some(&spec.costs), &spec.avoid[..], place(index)))
}
