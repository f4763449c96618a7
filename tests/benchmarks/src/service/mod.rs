//! Real navd processes on loopback, and games to run on them.

mod matches;

use std::fs::File;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

pub use matches::{Game, Matches, TICK_RATE};

/// A folder that is removed with this.
pub struct Scratch(PathBuf);

impl Scratch {
    /// Makes an empty one.
    pub fn new(name: &str) -> Result<Self> {
        let folder = std::env::temp_dir().join(format!("navd-bench-{}-{name}", std::process::id()));
        std::fs::create_dir(&folder)?;
        Ok(Self(folder))
    }

    /// The path of a file in it.
    pub fn file(&self, name: impl AsRef<Path>) -> String {
        self.0.join(name).display().to_string()
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        drop(std::fs::remove_dir_all(&self.0));
    }
}

/// A child process that is killed with this.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        drop(self.0.kill());
        drop(self.0.wait());
    }
}

/// A port that is free just now.
fn free_port() -> Result<u16> {
    Ok(TcpListener::bind("127.0.0.1:0")?.local_addr()?.port())
}

/// Asks every 10 ms until the answer is yes, and gives the seconds that it took.
pub fn wait_for(what: &str, mut condition: impl FnMut() -> bool) -> Result<f64> {
    let started = Instant::now();
    while !condition() {
        ensure!(started.elapsed() < Duration::from_secs(120), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
    Ok(started.elapsed().as_secs_f64())
}

/// A running navd, with a client that keeps its connections open.
pub struct Server {
    /// Its port.
    pub port: u16,
    process: Process,
    client: ureq::Agent,
    _logs: Scratch,
}

impl Server {
    /// Starts the binary that `NAVD_BIN` names: on a PostgreSQL URL, or else on a new SQLite file.
    pub fn start(postgres: Option<&str>) -> Result<Self> {
        let port = free_port()?;
        let scratch = Scratch::new(&port.to_string())?;
        let database = postgres.map_or_else(|| scratch.file("navd.db"), str::to_owned);
        let mut command = Command::new(std::env::var("NAVD_BIN").context("NAVD_BIN is not set: use tests/bench")?);
        command.args(["serve", "--listen", &format!("127.0.0.1:{port}"), "--database", &database]);
        command.env("NAVD_STOP_DELAY", "0");
        let process = Process(command.stderr(File::create(scratch.file("log"))?).spawn()?);
        let client = ureq::Agent::config_builder().proxy(None).http_status_as_error(false);
        let client = client.max_idle_connections(64).max_idle_connections_per_host(64).build().into();
        let server = Self { port, process, client, _logs: scratch };
        wait_for("navd to start", || server.text("GET", "/readyz", "").is_ok())?;
        Ok(server)
    }

    /// Sends a request, and fails unless it succeeds.
    pub fn text(&self, method: &str, route: &str, body: &str) -> Result<String> {
        let url = format!("http://127.0.0.1:{}{route}", self.port);
        let mut reply = self.client.run(ureq::http::Request::builder().method(method).uri(url).body(body)?)?;
        let text = reply.body_mut().read_to_string()?;
        ensure!(reply.status().is_success(), "{method} {route}: {text}");
        Ok(text)
    }

    /// The same, with JSON both ways.
    pub fn json(&self, method: &str, route: &str, body: &Value) -> Result<Value> {
        let body = if body.is_null() { String::new() } else { body.to_string() };
        Ok(serde_json::from_str(&self.text(method, route, &body)?)?)
    }

    /// The values of some metrics, each summed over its labels.
    pub fn metrics<const N: usize>(&self, names: [&str; N]) -> Result<[f64; N]> {
        let text = self.text("GET", "/metrics", "")?;
        Ok(names.map(|name| {
            let lines = text.lines().filter_map(|line| line.strip_prefix("navd_")?.strip_prefix(name));
            let values = lines.filter(|rest| rest.starts_with([' ', '{'])).filter_map(|rest| rest.rsplit(' ').next());
            values.filter_map(|value| value.parse::<f64>().ok()).sum()
        }))
    }

    /// By how much some metrics rise each second while `work` runs.
    pub fn rates<const N: usize>(&self, names: [&str; N], work: impl FnOnce()) -> Result<[f64; N]> {
        let (before, started) = (self.metrics(names)?, Instant::now());
        work();
        let (after, seconds) = (self.metrics(names)?, started.elapsed().as_secs_f64());
        Ok(std::array::from_fn(|index| (after[index] - before[index]) / seconds))
    }

    /// The CPU seconds that it has used, as Linux counts them.
    pub fn cpu_time(&self) -> Result<f64> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.process.0.id()))?;
        let user_and_system = stat.rsplit(") ").next().unwrap_or_default().split(' ').skip(11).take(2);
        Ok(user_and_system.map(str::parse::<f64>).sum::<Result<f64, _>>()? / 100.0)
    }

    /// Sends it `KILL` or `TERM`.
    pub fn signal(&self, name: &str) -> Result<()> {
        let command = format!("kill -s {name} {}", self.process.0.id());
        ensure!(Command::new("sh").args(["-c", &command]).status()?.success(), "cannot signal navd");
        Ok(())
    }
}
