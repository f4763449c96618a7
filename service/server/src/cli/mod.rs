//! The command line.

mod offline;
mod serve;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::config::Config;

/// A pathfinding and navigation-mesh service. With no command it serves.
#[derive(Parser)]
#[command(name = "navd", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Serve the HTTP API
    Serve(Box<Config>),
    #[command(flatten)]
    Offline(Box<offline::Offline>),
    /// Print the OpenAPI document
    Openapi,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

/// Does what the process's arguments ask.
pub fn run() -> ExitCode {
    let command = Cli::parse().command.unwrap_or_else(|| Command::Serve(Box::new(Config::parse_from(["navd"]))));
    let outcome = match command {
        Command::Serve(config) => serve::run(*config),
        Command::Offline(command) => return command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "navd", &mut script);
            std::io::stdout().write_all(&script).map_err(Into::into)
        }
        Command::Openapi => writeln!(std::io::stdout(), "{:#}", crate::http::openapi_document()).map_err(Into::into),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("navd: {error:#}");
            ExitCode::FAILURE
        }
    }
}
