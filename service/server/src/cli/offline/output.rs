//! Results go to standard output, and all else to standard error.

use std::io::{self, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use navd_api::Warning;
use navgen::Cancel;
use serde::Serialize;
use serde_json::json;

use super::Exit;
use crate::operations::Fault;

const REDRAW: Duration = Duration::from_millis(120);

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Print the result, or the error, as JSON
    #[arg(long)]
    json: bool,
    /// Show no warnings and no progress
    #[arg(short, long)]
    quiet: bool,
}

impl Output {
    /// Prints `value` for programs, or `text` for people.
    pub fn result(&self, value: &impl Serialize, text: impl FnOnce() -> String) -> Result<()> {
        let line = if self.json { serde_json::to_string(value)? } else { text() };
        Ok(writeln!(io::stdout(), "{line}")?)
    }

    pub fn note(&self, text: &str) {
        if !self.quiet {
            let _ = writeln!(io::stderr(), "{}", printable(text));
        }
    }

    pub fn warn(&self, warnings: &[Warning]) {
        for Warning { detail, pointer, .. } in warnings {
            let place = if pointer.is_empty() { String::new() } else { format!(" (at {pointer})") };
            self.note(&format!("warning: {detail}{place}"));
        }
    }

    /// A bar over `length` steps, or a spinner. It shows only on a terminal, and goes when it is dropped.
    pub fn progress(&self, doing: &'static str, length: Option<u64>) -> ProgressBar {
        if self.quiet {
            return ProgressBar::hidden();
        }
        let (bar, template) = match length {
            Some(length) => (ProgressBar::new(length), "{msg} {wide_bar} {pos}/{len}, {eta} left"),
            None => (ProgressBar::new_spinner(), "{spinner} {msg} {elapsed}"),
        };
        let style = ProgressStyle::with_template(template).expect("the templates are fixed");
        let bar = bar.with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(REDRAW);
        bar
    }

    /// Runs the engine's work under a bar of its tiles.
    pub fn watch<T>(&self, doing: &'static str, work: impl FnOnce(Cancel) -> T) -> T {
        let (bar, cancel, (running, ended)) = (self.progress(doing, Some(1)), Cancel::default(), mpsc::channel::<()>());
        let watched = cancel.clone();
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while ended.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                    let (done, known) = watched.progress();
                    bar.set_length(known.max(1) as u64);
                    bar.set_position(done as u64);
                }
            });
            let _running = running;
            work(cancel)
        })
    }

    pub(super) fn fail(&self, error: &anyhow::Error) -> Exit {
        // A reader such as `head` has all that it wants.
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Done;
        }
        let refusal = error.downcast_ref::<navgen::Error>();
        let detail = format!("{error:#}");
        let _ = writeln!(io::stderr(), "navd: {}", printable(&detail));
        if self.json {
            let problem = refusal.map(|refusal| Fault::from(refusal.clone()).problem());
            let pointer = problem.and_then(|problem| problem.pointer).filter(|pointer| !pointer.is_empty());
            let _ = writeln!(io::stdout(), "{}", json!({"error": {"detail": detail, "pointer": pointer}}));
        }
        if refusal.is_some() { Exit::Refused } else { Exit::Failed }
    }
}

/// Keeps a name in a file from driving the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A length or an area for people: four decimals at most.
pub fn rounded(number: f64) -> f64 {
    (number * 1e4).round() / 1e4
}

/// A point as `--from` takes it, to the centimetre even in degrees.
pub fn point(point: navd_api::Point) -> String {
    let [x, y] = [point.x, point.y].map(|number| (number * 1e7).round() / 1e7 + 0.0);
    format!("{x},{y}")
}
