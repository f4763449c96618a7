//! Paths and the other questions about a world.

use navd_agents::Simulation;
use navd_api as api;
use navgen::{Cancel, World};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

/// What a question's mesh depends on: a radius, and the types to avoid.
pub type Profile = (f64, Vec<String>);

/// How long a question may take.
pub enum Effort {
    /// Less than a hop to another thread.
    Instant,
    /// Brief once the mesh for this profile is baked.
    Brief(Profile),
    Long,
}

pub trait Question: DeserializeOwned + ToSchema + Send + Sync + 'static {
    type Reply: Serialize + ToSchema;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<Self::Reply>;

    fn effort(&self, world: &World) -> Effort;

    /// Whether an index would answer it.
    fn suits_index(&self, _: &World) -> bool {
        false
    }

    /// Whether only a session can answer it.
    fn is_about_agents(&self) -> bool {
        false
    }

    /// Answers one that is about agents.
    fn answer_in(&self, simulation: &Simulation, revision: u64, cancel: Cancel) -> navgen::Result<Self::Reply> {
        self.answer(&simulation.world().cancellable(cancel), revision)
    }
}

impl Question for api::PathQuery {
    type Reply = api::Path;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::Path> {
        Ok(api::Path { revision, ..world.path(self)? })
    }

    fn effort(&self, world: &World) -> Effort {
        match self.graph {
            _ if world.is_indexed(self) => Effort::Instant,
            api::GraphKind::Navmesh if self.assume.is_none() && self.blocked.is_empty() => {
                Effort::Brief((self.radius, self.avoid.clone()))
            }
            _ => Effort::Long,
        }
    }

    fn suits_index(&self, world: &World) -> bool {
        world.suits_index(self)
    }
}

impl Question for api::PathBatch {
    type Reply = api::PathResults;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::PathResults> {
        let mut paths = world.paths(self)?;
        paths.results.iter_mut().for_each(|path| path.revision = revision);
        Ok(paths)
    }

    fn effort(&self, _: &World) -> Effort {
        Effort::Long
    }

    /// The queries of a batch are mostly alike.
    fn suits_index(&self, world: &World) -> bool {
        self.queries.first().is_some_and(|query| world.suits_index(query))
    }
}

impl Question for api::MatrixQuery {
    type Reply = api::MatrixReply;

    fn answer(&self, world: &World, _: u64) -> navgen::Result<api::MatrixReply> {
        world.matrix(self)
    }

    fn effort(&self, _: &World) -> Effort {
        Effort::Long
    }

    fn suits_index(&self, world: &World) -> bool {
        let (radius, costs, avoid) = (self.radius, self.costs.clone(), self.avoid.clone());
        world.suits_index(&api::PathQuery { radius, costs, avoid, ..api::PathQuery::new([0.0; 2], [0.0; 2]) })
    }
}

/// For the questions that are one method of [`World`] and no more, or where they are about agents of [`Simulation`].
macro_rules! plain {
    ($($question:ident => $method:ident -> $reply:ident, $effort:expr $(, $is_about_agents:expr => $answer_in:expr)?;)*) => {$(
        impl Question for api::$question {
            type Reply = api::$reply;

            fn answer(&self, world: &World, _: u64) -> navgen::Result<api::$reply> {
                world.$method(self)
            }

            fn effort(&self, _: &World) -> Effort {
                let effort: fn(&Self) -> Effort = $effort;
                effort(self)
            }

            $(
                fn is_about_agents(&self) -> bool {
                    let is_about_agents: fn(&Self) -> bool = $is_about_agents;
                    is_about_agents(self)
                }

                fn answer_in(&self, simulation: &Simulation, _: u64, cancel: Cancel) -> navgen::Result<api::$reply> {
                    let answer: fn(&Simulation, &Self, Cancel) -> navgen::Result<api::$reply> = $answer_in;
                    answer(simulation, self, cancel)
                }
            )?
        }
    )*};
}

plain! {
    NearestQuery => nearest -> NearestReply, |query| Effort::Brief((query.radius, query.avoid.clone()));
    RaycastQuery => raycast -> RaycastReply, |query| Effort::Brief((query.radius, query.avoid.clone())),
        |query| query.agents => |simulation, query, _| simulation.raycast(query);
    RaycastBatch => raycasts -> RaycastResults, |_| Effort::Long,
        |batch| batch.queries.iter().any(|query| query.agents) => Simulation::raycasts;
    SampleQuery => sample -> SampleReply, |_| Effort::Long,
        |query| query.hidden_from_team.is_some() => Simulation::sample;
    VisibilityQuery => visibility -> VisibilityReply, |query| Effort::Brief((query.radius, Vec::new()));
    ReachQuery => reach -> ReachReply, |_| Effort::Long;
    FlowFieldQuery => flow_field -> FlowFieldReply, |_| Effort::Long;
    TacticalQuery => tactical -> TacticalReply, |_| Effort::Long;
}
