//! Paths and the other questions about a world.

use navd_api as api;
use navgen::World;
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
}

impl Question for api::PathQuery {
    type Reply = api::Path;

    fn answer(&self, world: &World, revision: u64) -> navgen::Result<api::Path> {
        Ok(api::Path { revision, ..world.path(self)? })
    }

    fn effort(&self, world: &World) -> Effort {
        match self.graph {
            _ if world.is_indexed(self) => Effort::Instant,
            api::GraphKind::Navmesh => Effort::Brief((self.radius, self.avoid.clone())),
            _ => Effort::Long,
        }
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
}

/// For the questions that are one method of [`World`] and no more.
macro_rules! plain {
    ($($question:ident => $method:ident -> $reply:ident, $effort:expr;)*) => {$(
        impl Question for api::$question {
            type Reply = api::$reply;

            fn answer(&self, world: &World, _: u64) -> navgen::Result<api::$reply> {
                world.$method(self)
            }

            fn effort(&self, _: &World) -> Effort {
                let effort: fn(&Self) -> Effort = $effort;
                effort(self)
            }
        }
    )*};
}

plain! {
    NearestQuery => nearest -> NearestReply, |query| Effort::Brief((query.radius, query.avoid.clone()));
    RaycastQuery => raycast -> RaycastReply, |query| Effort::Brief((query.radius, query.avoid.clone()));
    RaycastBatch => raycasts -> RaycastResults, |_| Effort::Long;
    MatrixQuery => matrix -> MatrixReply, |_| Effort::Long;
    SampleQuery => sample -> SampleReply, |_| Effort::Long;
    VisibilityQuery => visibility -> VisibilityReply, |query| Effort::Brief((query.radius, Vec::new()));
    ReachQuery => reach -> ReachReply, |_| Effort::Long;
    FlowFieldQuery => flow_field -> FlowFieldReply, |_| Effort::Long;
    TacticalQuery => tactical -> TacticalReply, |_| Effort::Long;
}
