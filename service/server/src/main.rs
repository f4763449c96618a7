//! The navd binary: a pathfinding and navigation-mesh service, and the same engine on the command line.

mod cli;
mod cluster;
mod config;
mod http;
mod keyed_lock;
mod maps;
mod memory;
mod metrics;
mod node;
mod operations;
mod sessions;
mod store;
mod work;

#[global_allocator]
static ALLOCATOR: memory::CountingAllocator = memory::CountingAllocator;

fn main() -> std::process::ExitCode {
    cli::run()
}
