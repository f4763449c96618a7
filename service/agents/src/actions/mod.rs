//! What an agent can do in a tick. Every kind of brain chooses among these.

mod actor;
mod hold;
mod hunt;
mod obey;
mod order;
mod patrol;
mod tactics;
mod travel;

pub(crate) use actor::Actor;
pub(crate) use order::{HoldOrder, Order, PatrolOrder};
pub(crate) use patrol::PatrolRoute;
pub(crate) use tactics::Ground;
