//! Several nodes on one PostgreSQL: what forwarding costs, how long a takeover takes, and what sessions write.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Table, bytes, duration};
use navd_benchmarks::service::{Game, Matches, Server, wait_for};
use navd_benchmarks::timing::{percentile, wall_time};
use serde_json::{Value, json};

const MATCHES: usize = 20;

fn main() -> Result<()> {
    let options = Options::parse(&["forwarding", "failover", "writes", "log"], &[])?;
    if options.runs("forwarding") {
        forwarding(&Database::new("forwarding")?)?;
    }
    if options.runs("failover") {
        let title = format!("until the other two nodes run all {MATCHES} matches of a third, unasked");
        let mut table = Table::new(title, &["the owner gets", "time"]);
        for signal in ["KILL", "TERM"] {
            table.row([format!("SIG{signal}"), duration(failover(&Database::new(&signal.to_lowercase())?, signal)?)]);
        }
        table.print();
    }
    if options.runs("writes") {
        let headings = ["", "log records", "commits", "checkpoints", "bytes sent", "write-ahead log"];
        let mut table = Table::new(format!("for each session-second, with {MATCHES} matches on one node"), &headings);
        // A full run spans several checkpoints of every match.
        let span = Duration::from_secs(if options.rounds() == 1 { 8 } else { 45 });
        writes(&Database::new("quiet")?, false, span, &mut table)?;
        writes(&Database::new("played")?, true, span, &mut table)?;
        table.print();
    }
    if options.runs("log") {
        log_ceiling(&Database::new("ceiling")?)?;
    }
    Ok(())
}

/// An empty database on the server that `NAVD_TEST_POSTGRES` names.
struct Database(String);

impl Database {
    fn new(name: &str) -> Result<Self> {
        let server =
            Self(std::env::var("NAVD_TEST_POSTGRES").context("NAVD_TEST_POSTGRES is not set: use tests/bench")?);
        server.query(&format!("CREATE DATABASE bench_{name}"))?;
        Ok(Self(format!("{}/bench_{name}", server.0.rsplit_once('/').context("the URL names no database")?.0)))
    }

    fn node(&self) -> Result<Server> {
        Server::start(Some(&self.0))
    }

    fn query(&self, statement: &str) -> Result<String> {
        let output = Command::new("psql").args(["-XAtc", statement, &self.0]).output().context("psql is missing")?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(String::from_utf8(output.stdout)?.trim().to_owned())
    }

    fn wal_bytes(&self) -> Result<f64> {
        Ok(self.query("SELECT pg_current_wal_lsn() - '0/0'")?.parse()?)
    }
}

fn forwarding(database: &Database) -> Result<()> {
    let (owner, other) = (database.node()?, database.node()?);
    let route = Game::new(&owner)?.start(&owner, 0)?;
    owner.json("PATCH", &route, &json!({"clock": "manual"}))?;
    let mut table = Table::new("median time of a request", &["", "at the owner", "forwarded", "added"]);
    for (name, method, suffix, body) in [
        ("a frame with no agents", "GET", "?agents=none", ""),
        ("a frame of 304 agents", "GET", "", ""),
        ("a durable step", "POST", "/step", "{}"),
    ] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..500 {
            for (node, times) in [&owner, &other].into_iter().zip(&mut times) {
                let (reply, seconds) = wall_time(|| node.text(method, &format!("{route}{suffix}"), body));
                reply.map(|_| times.push(seconds))?;
            }
        }
        let [direct, forwarded] = times.map(|times| percentile(&times, 0.5));
        table.row([name.to_owned(), duration(direct), duration(forwarded), duration(forwarded - direct)]);
    }
    ensure!(other.metrics(["forwards_total"])? == [1500.0], "the other node did not forward every request");
    table.print();
    Ok(())
}

fn failover(database: &Database, signal: &str) -> Result<f64> {
    let (owner, others) = (database.node()?, [database.node()?, database.node()?]);
    let game = Game::new(&owner)?;
    let routes = (0..MATCHES as u64).map(|seed| game.start(&owner, seed)).collect::<Result<Vec<_>>>()?;
    // Long enough for the logs to need replaying.
    sleep(Duration::from_secs(5));
    owner.signal(signal)?;
    let running = || others.iter().flat_map(|node| node.metrics(["sessions"])).map(|[count]| count).sum::<f64>();
    let seconds = wait_for("a takeover", || running() == MATCHES as f64)?;
    for route in routes {
        let tick = others[0].json("GET", &format!("{route}?agents=none"), &Value::Null)?["tick"].as_u64();
        ensure!(tick >= Some(75), "{route} came back at tick {tick:?}");
    }
    Ok(seconds)
}

fn writes(database: &Database, played: bool, span: Duration, table: &mut Table) -> Result<()> {
    let node = database.node()?;
    let (game, mut matches) = (Game::new(&node)?, Matches::default());
    if played {
        matches.grow_to(MATCHES, &game, &node, "?packed=true")?;
    } else {
        (0..MATCHES as u64).try_for_each(|seed| game.start(&node, seed).map(drop))?;
    }
    let wal = database.wal_bytes()?;
    let names = ["log_records_total", "log_commit_seconds_count", "checkpoints_total", "session_written_bytes_total"];
    let [records, commits, checkpoints, sent] = node.rates(names, || sleep(span))?.map(|rate| rate / MATCHES as f64);
    let wal = (database.wal_bytes()? - wal) / span.as_secs_f64() / MATCHES as f64;
    let name = if played { "commands every tick" } else { "no commands" };
    let counts = [records, commits, checkpoints].map(|count| format!("{count:.3}"));
    table.row([name.to_owned()].into_iter().chain(counts).chain([sent, wal].map(|size| bytes(size as usize))));
    matches.finish()
}

/// Sends commands to tiny sessions as fast as their logs take them.
fn log_ceiling(database: &Database) -> Result<()> {
    let node = database.node()?;
    node.json("PUT", "/v1/maps/room", &json!({"walkable": [{"rect": {"min": [0, 0], "max": [9, 9]}}]}))?;
    let request = json!({"map": "room", "agents": [{"id": "p", "position": [1, 1]}]});
    let commands =
        json!({"commands": vec![json!({"type": "place", "agent": "p", "position": [1.234, 5.678]}); 4]}).to_string();
    let routes: Vec<_> = (0..64).map(|index| format!("/v1/sessions/{index}")).collect();
    routes.iter().try_for_each(|route| node.json("PUT", route, &request).map(drop))?;
    let mut outcome = Ok(());
    let [records, commits] = node.rates(["log_records_total", "log_commit_seconds_count"], || {
        let (started, node, commands) = (Instant::now(), &node, &commands);
        outcome = std::thread::scope(|scope| {
            let send = move |route: &str| {
                while started.elapsed() < Duration::from_secs(5) {
                    node.text("POST", &format!("{route}/commands"), commands)?;
                }
                anyhow::Ok(())
            };
            let clients: Vec<_> = routes.iter().map(|route| scope.spawn(move || send(route))).collect();
            clients.into_iter().try_for_each(|client| client.join().expect("a client panicked"))
        });
    })?;
    println!(
        "\n64 clients that send commands without a pause: {records:.0} log records a second, in {commits:.0} commits"
    );
    outcome
}
