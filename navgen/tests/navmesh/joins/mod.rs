//! Joined levels and heights. A flat map that is cut into levels and joined again must answer as it did whole.

pub mod cuts;
mod edits;
mod heights;
mod newels;
mod questions;
