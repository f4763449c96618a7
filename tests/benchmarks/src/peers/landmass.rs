//! The landmass crate: path following and avoidance. It runs as a program of its own, from the folder `landmass`.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result};
use glam::DVec2;
use serde_json::{Value, json};

use super::detour::MAX_SIDES;
use super::polygons::Side;
use super::{Polygons, Walls};

/// To find a point it tries every island, and every polygon of those near. So a large mesh is best cut up.
const POLYGONS_PER_ISLAND: usize = 64;

/// A crowd whose agents all have one radius and speed.
#[derive(Debug)]
pub struct Landmass {
    program: Child,
    answers: BufReader<ChildStdout>,
    /// Where the agents are, in the order of their trips.
    pub positions: Vec<DVec2>,
    /// How many have left the mesh.
    pub lost: usize,
}

impl Landmass {
    /// Agents with their paths found, on ground that is already shrunk by their radius. The first builds the program.
    pub fn new(walls: &Walls, trips: impl Iterator<Item = [DVec2; 2]>, radius: f64, speed: f64) -> Result<Self> {
        let own = std::env::current_exe()?;
        let mut program = Command::new(env!("CARGO"))
            .args(["run", "--quiet", "--release", "--locked", "--manifest-path"])
            .arg(concat!(env!("CARGO_MANIFEST_DIR"), "/landmass/Cargo.toml"))
            .arg("--target-dir")
            .arg(own.ancestors().nth(2).context("the benchmark is not in a target folder")?)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let answers = BufReader::new(program.stdout.take().context("landmass has no output")?);
        let mut crowd = Self { program, answers, positions: Vec::new(), lost: 0 };

        let Polygons { vertices, polygons, .. } = Polygons::new(walls, MAX_SIDES)?;
        let islands: Vec<_> = polygons.chunks(POLYGONS_PER_ISLAND).map(|it| island(it, &vertices)).collect();
        let trips: Vec<_> = trips.map(|trip| trip.map(|end| end.to_array())).collect();
        crowd.send(&json!([islands, trips, radius, speed]))?;
        crowd.run(0, 0.0).map(|_| crowd)
    }

    /// Runs some ticks of so many seconds each, and gives the CPU time that they took.
    pub fn run(&mut self, ticks: usize, seconds: f64) -> Result<f64> {
        self.send(&json!([ticks, seconds]))?;
        let answer = (&mut self.answers).lines().next().context("landmass has stopped")??;
        let (cpu, positions, lost): (f64, Vec<[f64; 2]>, usize) = serde_json::from_str(&answer)?;
        (self.positions, self.lost) = (positions.into_iter().map(DVec2::from).collect(), lost);
        Ok(cpu)
    }

    fn send(&mut self, line: &Value) -> Result<()> {
        let input = self.program.stdin.as_mut().context("landmass has no input")?;
        input.write_all(format!("{line}\n").as_bytes()).context("landmass has stopped")
    }
}

impl Drop for Landmass {
    /// Waiting closes its input, which ends it.
    fn drop(&mut self) {
        _ = self.program.wait();
    }
}

fn island(polygons: &[Vec<Side>], all_vertices: &[DVec2]) -> Value {
    let (mut vertices, mut numbers) = (Vec::new(), BTreeMap::new());
    let mut number = |side: &Side| {
        *numbers.entry(side.from).or_insert_with(|| {
            vertices.push(all_vertices[side.from].to_array());
            vertices.len() - 1
        })
    };
    let polygons: Vec<Vec<usize>> = polygons.iter().map(|sides| sides.iter().map(&mut number).collect()).collect();
    json!([vertices, polygons])
}
