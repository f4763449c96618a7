//! The commands that need no server.

mod bake;
mod files;
mod limit_flags;
mod map_file;
mod output;
mod path;
mod render;
mod scenario;
mod simulate;
mod trails;

use std::process::ExitCode;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Subcommand};
use serde::de::DeserializeOwned;
use serde_json::json;
use utoipa::PartialSchema;

use self::output::Output;

#[derive(Subcommand)]
pub enum Offline {
    /// Bake a map: print its summary and warnings, and write it in other formats
    Bake(Run<bake::Bake>),
    /// Find a path on a map
    Path(Run<path::Find>),
    /// Draw a map with one of its graphs, and a path
    Render(Run<render::Render>),
    /// Run a scenario: write its frames as JSON Lines, and draw the trails
    Simulate(Run<simulate::Simulate>),
}

/// A command with the flags that all of them take.
#[derive(Args)]
pub struct Run<T: Args> {
    #[command(flatten)]
    command: T,
    #[command(flatten)]
    output: Output,
}

/// How a command ended. clap exits with 2 for wrong flags.
#[derive(Clone, Copy)]
enum Exit {
    Done = 0,
    /// A file could not be read or written.
    Failed = 1,
    /// A file's content or a flag's value is wrong, or past a limit.
    Refused = 3,
    /// The path does not reach its goal.
    NoPath = 4,
}

impl Offline {
    pub fn run(self) -> ExitCode {
        let (outcome, output) = match self {
            Self::Bake(Run { command, output }) => (command.run(&output), output),
            Self::Path(Run { command, output }) => (command.run(&output), output),
            Self::Render(Run { command, output }) => (command.run(&output), output),
            Self::Simulate(Run { command, output }) => (command.run(&output), output),
        };
        ExitCode::from(outcome.unwrap_or_else(|error| output.fail(&error)) as u8)
    }
}

/// Parses one of the contract's enums, so that flags take the same words as the API.
fn one_of<T: PartialSchema + DeserializeOwned + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    let words: Vec<String> = serde_json::from_value(json!(T::schema())["enum"].take()).unwrap_or_default();
    // clap keeps its words for as long as the process runs.
    let words = words.into_iter().map(|word| &*word.leak());
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(json!(word)))
}
