//! Durable real-time matches: 300 zombies and 4 players at 20 Hz, each with a game server on a WebSocket.

use std::net::TcpStream;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread::JoinHandle;

use anyhow::{Result, bail};
use glam::DVec2;
use navd_api::PathQuery;
use navgen::World;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;
use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use super::Server;
use crate::scene::Scene;

/// Ticks a second.
pub const TICK_RATE: f64 = 20.0;
const ZOMBIES: usize = 300;
const PLAYERS: usize = 4;
const RADIUS: f64 = 0.4;
const PLAYER_SPEED: f64 = 4.0;

/// The map that matches are played on.
pub struct Game {
    scene: Scene,
    world: World,
}

impl Game {
    /// Uploads the map.
    pub fn new(server: &Server) -> Result<Self> {
        let mut scene = Scene::load("den520d")?;
        scene.document.radii = vec![RADIUS];
        server.json("PUT", "/v1/maps/game", &json!(scene.document))?;
        Ok(Self { world: World::new(scene.document.clone())?, scene })
    }

    /// Starts a match with nobody watching, and gives its route.
    pub fn start(&self, server: &Server, seed: u64) -> Result<String> {
        let dice = &mut Pcg64::seed_from_u64(seed);
        let zombies =
            self.scene.trips.choose_multiple(dice, ZOMBIES).enumerate().map(
                |(index, trip)| json!({"id": format!("z{index}"), "brain": "zombie", "position": trip.to.to_array()}),
            );
        let players = (0..PLAYERS)
            .map(|index| json!({"id": format!("p{index}"), "brain": "external", "position": [0, 0], "health": 1e9}));
        let agents: Vec<Value> = zombies.chain(players).collect();
        let request =
            json!({"map": "game", "seed": seed, "clock": "realtime", "tick_rate": TICK_RATE, "agents": agents});
        let frame = server.json("POST", "/v1/sessions?agents=none", &request)?;
        Ok(format!("/v1/sessions/{}", frame["id"].as_str().unwrap_or_default()))
    }

    /// For each player, where it is at each tick of a long run there and back.
    fn runs(&self, seed: u64) -> Result<Vec<Vec<DVec2>>> {
        let far = &self.scene.trips[self.scene.trips.len() / 2..];
        let run = |query: PathQuery| {
            let corners: Vec<_> = self.world.path(&query)?.points.iter().map(|at| DVec2::new(at.x, at.y)).collect();
            let there: Vec<_> = corners
                .windows(2)
                .flat_map(|leg| {
                    let ticks = (leg[0].distance(leg[1]) / PLAYER_SPEED * TICK_RATE).ceil();
                    (0..ticks as usize).map(move |tick| leg[0].lerp(leg[1], tick as f64 / ticks))
                })
                .collect();
            Ok(there.iter().chain(there.iter().rev()).copied().collect())
        };
        far.choose_multiple(&mut Pcg64::seed_from_u64(seed), PLAYERS).map(|trip| run(trip.query(RADIUS))).collect()
    }
}

/// Matches that are being played.
#[derive(Default)]
pub struct Matches {
    tally: Arc<Tally>,
    threads: Vec<JoinHandle<Result<()>>>,
}

#[derive(Default)]
struct Tally {
    frames: AtomicU64,
    stopping: AtomicBool,
}

impl Matches {
    /// Adds matches up to `count`. Each reads every frame, as `query` narrows it, and answers by moving its players.
    pub fn grow_to(&mut self, count: usize, game: &Game, server: &Server, query: &str) -> Result<()> {
        for seed in self.threads.len() as u64..count as u64 {
            let url = format!("ws://127.0.0.1:{}{}/stream{query}", server.port, game.start(server, seed)?);
            let stream = TcpStream::connect(("127.0.0.1", server.port))?;
            stream.set_nodelay(true)?;
            let (socket, runs, tally) =
                (tungstenite::client(url, stream)?.0, game.runs(seed)?, Arc::clone(&self.tally));
            self.threads.push(std::thread::spawn(move || play(socket, &runs, &tally)));
        }
        Ok(())
    }

    /// The frames read so far.
    pub fn frames(&self) -> u64 {
        self.tally.frames.load(Relaxed)
    }

    /// Hangs up, and fails if any command was refused.
    pub fn finish(self) -> Result<()> {
        self.tally.stopping.store(true, Relaxed);
        self.threads.into_iter().try_for_each(|thread| thread.join().expect("a match's thread panicked"))
    }
}

fn play(mut socket: WebSocket<TcpStream>, runs: &[Vec<DVec2>], tally: &Tally) -> Result<()> {
    let mut frames = 0;
    while !tally.stopping.load(Relaxed) {
        let Message::Text(text) = socket.read()? else { continue };
        if text.starts_with(r#"{"type":"error""#) {
            bail!("a command was refused: {text}");
        }
        if text.starts_with(r#"{"type":"frame""#) {
            frames += 1;
            tally.frames.fetch_add(1, Relaxed);
            let places = runs.iter().enumerate().map(|(index, run)| {
                let DVec2 { x, y } = run[frames % run.len()];
                format!(r#"{{"type":"place","agent":"p{index}","position":[{x:.3},{y:.3}]}}"#)
            });
            let commands = places.collect::<Vec<_>>().join(",");
            socket.send(Message::text(format!(r#"{{"type":"commands","commands":[{commands}]}}"#)))?;
        }
    }
    Ok(())
}
