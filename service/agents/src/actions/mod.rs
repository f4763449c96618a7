//! What an agent can do in a tick. Every kind of brain chooses among these.

mod actor;
mod fire;
mod follow;
mod hold;
mod hunt;
mod march;
mod obey;
mod order;
mod patrol;
mod siege;
mod tactics;
mod travel;
mod way;

pub(crate) use actor::Actor;
pub(crate) use order::{HoldOrder, MarchOrder, Order, PatrolOrder, Station, Summons};
pub(crate) use patrol::PatrolRoute;
pub(crate) use tactics::Ground;
pub(crate) use way::has_way;
