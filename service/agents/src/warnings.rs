//! What a request names that the map or the session does not have.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use navd_api::{AgentSpec, Command, Team, Warning};
use navgen::{World, pointer_segment};

use crate::simulation::Simulation;

const MOST_WARNINGS: usize = 100;
/// The teams that agents are on by default.
const USUAL_TEAMS: [&str; 2] = ["players", "zombies"];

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

impl Simulation {
    /// For a session that has just started: a warning for each name in its `teams` that no agent or brain has, and for
    /// each obstacle that its `brains` name and cannot damage.
    pub fn warnings(&self) -> Vec<Warning> {
        let mut warnings = self.unknown_teams([(String::new(), &self.alliances.given)].into_iter());
        for (name, program) in self.brains.programs() {
            let unknown: BTreeSet<_> =
                program.obstacles().filter(|(id, _)| self.navigation.breakables.get(id).is_none()).collect();
            warnings.extend(unknown.into_iter().take(MOST_WARNINGS.saturating_sub(warnings.len())).map(
                |(id, node)| Warning {
                    code: "unknown_obstacle".into(),
                    detail: format!("no obstacle with `health` has the id {id:?}"),
                    pointer: format!("/brains/{}{node}/obstacle", pointer_segment(name)),
                },
            ));
        }
        warnings
    }

    /// For commands that have just been applied: their [`command_warnings`], and one for each name in a `set_teams`
    /// that no agent or brain has.
    pub fn warnings_for(&self, commands: &[Command]) -> Vec<Warning> {
        let alliances = commands.iter().enumerate().filter_map(|(index, command)| match command {
            Command::SetTeams(it) => Some((format!("/commands/{index}"), &it.teams)),
            _ => None,
        });
        [command_warnings(self.world(), commands), self.unknown_teams(alliances)].concat()
    }

    /// Each of `alliances` comes with the pointer of what holds it.
    fn unknown_teams<'a>(
        &'a self,
        alliances: impl Iterator<Item = (String, &'a BTreeMap<String, Team>)>,
    ) -> Vec<Warning> {
        let known = LazyCell::new(|| {
            let of_agents = self.roster.settings.chunk_by(Arc::ptr_eq).map(|same| same[0].team.as_str());
            let of_brains = self.brains.definitions.values().filter_map(|brain| brain.team.as_deref());
            of_agents.chain(of_brains).chain(USUAL_TEAMS).collect::<BTreeSet<_>>()
        });
        let (mut warnings, mut said) = (Vec::new(), BTreeSet::new());
        for (holder, teams) in alliances {
            for (team, Team { allies }) in teams {
                for (index, name) in [team].into_iter().chain(allies).enumerate() {
                    if warnings.len() < MOST_WARNINGS && !known.contains(name.as_str()) && said.insert(name) {
                        let ally = index.checked_sub(1).map(|ally| format!("/allies/{ally}")).unwrap_or_default();
                        warnings.push(Warning {
                            code: "unknown_team".into(),
                            detail: format!("no agent or brain has the team {name:?} so far"),
                            pointer: format!("{holder}/teams/{}{ally}", pointer_segment(team)),
                        });
                    }
                }
            }
        }
        warnings
    }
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
