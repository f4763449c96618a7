//! The nodes that have no children. Most call an action of the [`Actor`](crate::actions::Actor).

mod acts;
mod groups;
mod moves;
mod retreats;
