//! navd over HTTP on loopback: single paths beside a bare echo, latency during a bake, steps, and real-time matches.

use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use axum::serve::ListenerExt;
use axum::{Json, Router, routing::post};
use navd_api::PathQuery;
use navd_benchmarks::options::Options;
use navd_benchmarks::report::{Ratios, Table, bytes, duration};
use navd_benchmarks::scene::Scene;
use navd_benchmarks::service::{Game, Matches, Scratch, Server, TICK_RATE, wait_for};
use navd_benchmarks::timing::wall_time;
use serde_json::{Value, json};

const PATH: &str = "/v1/maps/bench/path";
const ZOMBIES: usize = 10_000;
const PLAYERS: usize = 10;
const STEPS: u32 = 100;

/// Has wrk send the lines of a file in turn, and print what [`Load`] holds.
const SCRIPT: &str = r#"
local requests, sent = {}, 0
function init(args)
  for body in io.lines(args[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body)
  end
end
function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end
function done(summary, latency)
  local errors = summary.errors
  print(summary.requests / summary.duration * 1e6, latency:percentile(50) / 1e6, latency:percentile(99) / 1e6,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
"#;

fn main() -> Result<()> {
    let options = Options::parse(&["paths", "steps", "matches"], &[])?;
    let mut ratios = Ratios::default();
    if options.runs("paths") {
        paths(&options, &mut ratios)?;
    }
    if options.runs("steps") {
        steps(&options, &mut ratios)?;
    }
    if options.runs("matches") {
        let stride = if options.rounds() == 1 { 20 } else { 10 };
        matches("JSON frames", "", stride)?;
        matches("packed frames", "?packed=true", stride)?;
    }
    ratios.print();
    Ok(())
}

#[derive(Clone, Copy)]
struct Load {
    rate: f64,
    median: f64,
    p99: f64,
}

fn paths(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let (scene, server, scratch) = (Scene::load("brc202d")?, Server::start(None)?, Scratch::new("wrk")?);
    server.json("PUT", "/v1/maps/bench", &json!(scene.document))?;
    wait_for("the index", || {
        server.json("GET", "/v1/maps/bench", &Value::Null).is_ok_and(|map| map["index"] != "building")
    })?;
    for trip in &scene.trips {
        let length = server.json("POST", PATH, &json!(trip.query(0.0)))?["length"].as_f64();
        let (length, shortest) = length.zip(trip.shortest).context("a path has no length")?;
        ensure!((length - shortest).abs() < 1e-4 + 1e-6 * shortest, "a path is {length} long, not {shortest}");
    }
    let bodies: Vec<_> = scene.trips.iter().map(|trip| json!(trip.query(0.0)).to_string()).collect();
    std::fs::write(scratch.file("bodies"), bodies.join("\n"))?;
    std::fs::write(scratch.file("script.lua"), SCRIPT)?;

    let echo = start_echo()?;
    let mut best = [echo, server.port].map(|_| Load { rate: 0.0, median: 0.0, p99: 0.0 });
    for _ in 0..options.rounds() {
        for (best, port) in best.iter_mut().zip([echo, server.port]) {
            *best = std::cmp::max_by(*best, wrk(&scratch, port, 64)?, |a, b| a.rate.total_cmp(&b.rate));
        }
    }
    let calm = wrk(&scratch, server.port, 4)?;
    let baking = while_baking(&server, || wrk(&scratch, server.port, 4))?;

    let mut table =
        Table::new("single paths on brc202d, from one wrk thread", &["", "connections", "a second", "median", "p99"]);
    for (name, connections, load) in
        [("axum JSON echo", 64, best[0]), ("navd", 64, best[1]), ("navd", 4, calm), ("navd, baking Aurora", 4, baking)]
    {
        let figures = [connections.to_string(), format!("{:.0}", load.rate), duration(load.median), duration(load.p99)];
        table.row([name.to_owned()].into_iter().chain(figures));
    }
    table.print();
    ratios.add("http_vs_echo", best[1].rate / best[0].rate);
    Ok(())
}

/// It has a thread for each core, as navd does, and runs until the benchmark ends. Gives its port.
fn start_echo() -> Result<u16> {
    let runtime = tokio::runtime::Runtime::new()?;
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0"))?;
    let port = listener.local_addr()?.port();
    let router = Router::new().route(PATH, post(async |body: Json<PathQuery>| body));
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    std::thread::spawn(move || runtime.block_on(runtime.spawn(axum::serve(listener, router).into_future())));
    Ok(port)
}

fn wrk(scratch: &Scratch, port: u16, connections: usize) -> Result<Load> {
    let mut command = Command::new("wrk");
    command.args(["-t1", "-d3s", &format!("-c{connections}"), "-s", &scratch.file("script.lua")]);
    command.args([&format!("http://127.0.0.1:{port}{PATH}"), "--", &scratch.file("bodies")]);
    let output = String::from_utf8(command.output().context("wrk is missing. To install it: apt install wrk")?.stdout)?;
    let figures: Vec<f64> = output.lines().last().unwrap_or_default().split('\t').flat_map(str::parse).collect();
    let &[rate, median, p99, errors] = figures.as_slice() else { anyhow::bail!("wrk said: {output}") };
    ensure!(errors == 0.0, "{errors} requests failed");
    Ok(Load { rate, median, p99 })
}

/// Uploads Aurora over and over, under a new name each time so that it is baked afresh.
fn while_baking(server: &Server, work: impl FnOnce() -> Result<Load>) -> Result<Load> {
    let (mut aurora, done) = (Scene::load("Aurora")?.document, AtomicBool::new(false));
    std::thread::scope(|scope| {
        let baker = scope.spawn(|| {
            (0..).take_while(|_| !done.load(Relaxed)).try_for_each(|round| {
                aurora.name = Some(format!("Aurora {round}"));
                server.text("PUT", "/v1/maps/aurora", &serde_json::to_string(&aurora)?).map(drop)
            })
        });
        let load = work();
        done.store(true, Relaxed);
        baker.join().expect("the baker panicked").and(load)
    })
}

/// Twin durable sessions take turns to run the same ticks: one in many steps, and one in a single step.
fn steps(options: &Options, ratios: &mut Ratios) -> Result<()> {
    let (server, scene) = (Server::start(None)?, Scene::load("AR0011SR")?);
    server.json("PUT", "/v1/maps/bench", &json!(scene.document))?;
    let sample = server.json("POST", "/v1/maps/bench/sample", &json!({"count": ZOMBIES + PLAYERS, "radius": 0.4}))?;
    let agents =
        sample["points"].as_array().context("a sample has no points")?.iter().enumerate().map(|(id, point)| {
            let (brain, health) = if id < ZOMBIES { ("zombie", 100.0) } else { ("external", 1e9) };
            json!({"id": id.to_string(), "brain": brain, "health": health, "position": point})
        });
    let request = json!({"map": "bench", "agents": agents.collect::<Value>()});
    let step = |session: &str, ticks: u32| {
        server.json("POST", &format!("/v1/sessions/{session}/step?agents=none"), &json!({"ticks": ticks}))
    };
    for session in ["stepped", "batched"] {
        server.json("PUT", &format!("/v1/sessions/{session}?agents=none"), &request)?;
        step(session, STEPS)?;
    }
    // A checkpoint is written after the step that called for it has been answered.
    let idle = || wait_for("the checkpoints", || server.metrics(["queue_jobs"]).is_ok_and(|[jobs]| jobs == 0.0));
    let (rounds, mut totals) = (4 * options.rounds() as u32, [[0.0; 2]; 2]);
    for _ in 0..rounds {
        let mut hashes = Vec::new();
        for ((session, count), [wall, cpu]) in [("stepped", STEPS), ("batched", 1)].into_iter().zip(&mut totals) {
            idle()?;
            let before = server.cpu_time()?;
            let (last, seconds) = wall_time(|| (0..count).try_fold(Value::Null, |_, _| step(session, STEPS / count)));
            idle()?;
            (*wall, *cpu) = (*wall + seconds, *cpu + server.cpu_time()? - before);
            hashes.push(last?["hash"].take());
        }
        ensure!(hashes[0].is_string() && hashes[0] == hashes[1], "the size of the steps changed the result");
    }
    let title = format!("{STEPS} ticks of {ZOMBIES} zombies on {}, the mean of {rounds} runs", scene.name);
    let mut table = Table::new(title, &["", "a tick", "navd's CPU a tick"]);
    for (name, total) in ["a step for each tick", "one step"].into_iter().zip(totals) {
        table.row([name.to_owned()].into_iter().chain(total.map(|it| duration(it / f64::from(rounds * STEPS)))));
    }
    table.print();
    ratios.add("stepped_vs_batched", totals[1][0] / totals[0][0]);
    Ok(())
}

/// Adds matches, `stride` at a time, until 1% of ticks are late twice running. Their clients share the machine.
fn matches(title: &str, query: &str, stride: usize) -> Result<()> {
    let server = Server::start(None)?;
    let (game, mut matches) = (Game::new(&server)?, Matches::default());
    let headings = ["matches", "ticks late", "frames read", "navd's CPU a tick", "resident"];
    let mut table = Table::new(format!("durable matches of 300 zombies and 4 players at 20 Hz, {title}"), &headings);
    let (mut held, mut failures) = (0, 0);
    while failures < 2 {
        let count = held + stride;
        matches.grow_to(count, &game, &server, query)?;
        sleep(Duration::from_secs(1));
        let (frames, cpu, seconds) = (matches.frames(), server.cpu_time()?, 3.0);
        let names = ["tick_seconds_count", "ticks_late_total", "ticks_dropped_total"];
        let [ticks, late, dropped] = server.rates(names, || sleep(Duration::from_secs_f64(seconds)))?;
        let late = (late + dropped) / (ticks + dropped);
        table.row([
            count.to_string(),
            format!("{:.2}%", 100.0 * late),
            format!("{:.0}%", 100.0 * (matches.frames() - frames) as f64 / (seconds * TICK_RATE * count as f64)),
            duration((server.cpu_time()? - cpu) / (ticks * seconds)),
            bytes(server.metrics([r#"memory_bytes{kind="resident"}"#])?[0] as usize),
        ]);
        (held, failures) = if late < 0.01 { (count, 0) } else { (held, failures + 1) };
    }
    table.print();
    println!("matches held with {title}: {held}");
    matches.finish()
}
