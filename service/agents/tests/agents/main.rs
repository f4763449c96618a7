//! Drives simulations with the JSON that a client would send.

mod brains;
mod commands;
mod crowds;
mod floors;
mod jams;
mod live;
mod memory;
mod orders;
mod pinned;
mod random;
mod roadmaps;
mod session;
mod sight;
mod snapshots;
mod steering;
mod tactics;
mod traffic;
mod zombie;
