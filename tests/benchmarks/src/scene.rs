//! Maps with their path queries: the public ones in `NAVD_CORPUS`, and some made here.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use glam::DVec2;
use navd_api::{MapDocument, PathQuery, Point, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// The maps that headline ratios are averaged over.
pub const HEADLINE_MAPS: [&str; 4] = ["brc202d", "AR0011SR", "scene_mp_2p_01", "Aurora"];

/// The area types of [`Scene::with_terrain`], with their costs.
pub const TERRAINS: [(&str, f64); 2] = [("mud", 3.0), ("road", 0.6)];

/// A map and the trips to find on it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What tables call it.
    pub name: String,
    /// The map.
    pub document: MapDocument,
    /// The trips.
    pub trips: Vec<Trip>,
}

/// The ends of a path.
#[derive(Clone, Copy, Debug)]
pub struct Trip {
    /// The start.
    pub from: DVec2,
    /// The goal.
    pub to: DVec2,
    /// The length of the shortest path at radius 0, where the corpus gives it.
    pub shortest: Option<f64>,
}

impl Trip {
    /// A trip of unknown length.
    pub fn new(from: DVec2, to: DVec2) -> Self {
        Self { from, to, shortest: None }
    }

    /// The trip as a question to navd.
    pub fn query(&self, radius: f64) -> PathQuery {
        PathQuery { radius, ..PathQuery::new(self.from.to_array(), self.to.to_array()) }
    }
}

/// The path of a file in the corpus's `maps` folder.
pub fn corpus_file(name: &str) -> Result<PathBuf> {
    let corpus = std::env::var_os("NAVD_CORPUS")
        .context("set NAVD_CORPUS to a folder with maps/NAME.json and maps/NAME.tsv (see tests/README.md)")?;
    Ok(PathBuf::from(corpus).join("maps").join(name))
}

impl Scene {
    /// A map of the corpus with its published queries.
    pub fn load(name: &str) -> Result<Self> {
        let read = |extension: &str| {
            let path = corpus_file(&format!("{name}.{extension}"))?;
            fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        let document = serde_json::from_str(&read("json")?)?;
        let trips = read("tsv")?.lines().skip(1).map(parse_trip).collect::<Result<_>>()?;
        Ok(Self { name: name.to_owned(), document, trips })
    }

    /// An open field of 32 by 32 round pillars, a little out of line, where every point sees many corners.
    pub fn pillars() -> Self {
        const ROWS: u32 = 32;
        const SPACING: f64 = 8.0;
        const PILLAR_RADIUS: f64 = 1.0;
        let side = f64::from(ROWS) * SPACING;
        let mut random = Pcg64::seed_from_u64(1);
        let mut anywhere = || DVec2::new(random.random(), random.random());
        let centers: Vec<_> = (0..ROWS * ROWS)
            .map(|cell| {
                (DVec2::new(f64::from(cell % ROWS), f64::from(cell / ROWS)) + 0.25 + anywhere() / 2.0) * SPACING
            })
            .collect();
        let ends: Vec<_> = std::iter::repeat_with(|| anywhere() * side)
            .filter(|end| centers.iter().all(|center| center.distance(*end) > 1.5 * PILLAR_RADIUS))
            .take(2_000)
            .collect();
        Self {
            name: "pillars".to_owned(),
            document: MapDocument {
                walkable: vec![Shape::rect([0.0, 0.0], [side, side])],
                obstacles: centers.iter().map(|center| Shape::circle(center.to_array(), PILLAR_RADIUS)).collect(),
                ..MapDocument::default()
            },
            trips: ends.chunks_exact(2).map(|pair| Trip::new(pair[0], pair[1])).collect(),
        }
    }

    /// Copies of a corpus map side by side, joined by bridges, with trips that run from one copy to another.
    pub fn repeated(&self, columns: usize, rows: usize) -> Self {
        let outlines = self.document.walkable.iter().flat_map(|shape| shape.polygon.iter().flatten());
        let (min, max) = outlines
            .map(|point| DVec2::new(point.x, point.y))
            .fold((DVec2::INFINITY, DVec2::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)));
        let pitch = (max - min + 8.0).ceil();
        let copies = columns * rows;
        let offset = |copy: usize| DVec2::new((copy % columns) as f64, (copy / columns) as f64) * pitch;

        // The longer trips lie on the main island, so a bridge between their starts joins main islands.
        let long_trips: Vec<_> = self.trips.iter().filter(|trip| trip.from.distance(trip.to) > pitch.x / 4.0).collect();
        let farthest = |direction: DVec2| {
            let starts = long_trips.iter().map(|trip| trip.from);
            starts.max_by(|a, b| a.dot(direction).total_cmp(&b.dot(direction))).expect("the map has long trips")
        };
        let mut walkable = Vec::new();
        for copy in 0..copies {
            walkable.extend(self.document.walkable.iter().map(|shape| shifted(shape, offset(copy))));
            for (axis, has_neighbor) in [(DVec2::X, copy % columns > 0), (DVec2::Y, copy >= columns)] {
                if has_neighbor {
                    let ends = [farthest(-axis), farthest(axis) - axis * pitch];
                    walkable.push(Shape::line(ends.map(|end| (end + offset(copy)).to_array()), 4.0));
                }
            }
        }
        let trips = long_trips.iter().enumerate().map(|(number, trip)| {
            Trip::new(trip.from + offset(number % copies), trip.to + offset(number / copies % copies))
        });
        Self {
            name: format!("{} × {copies}", self.name),
            document: MapDocument { walkable, ..MapDocument::default() },
            trips: trips.collect(),
        }
    }

    /// The map with 200 patches of mud and road along its trips.
    pub fn with_terrain(&self) -> MapDocument {
        let mut random = Pcg64::seed_from_u64(1);
        let patch = |number: usize| {
            let center = self.trips[random.random_range(0..self.trips.len())].from;
            let half = DVec2::new(random.random_range(2.0..12.0), random.random_range(2.0..12.0));
            Shape {
                area_type: Some(TERRAINS[number % 2].0.into()),
                ..Shape::rect((center - half).to_array(), (center + half).to_array())
            }
        };
        let costs = TERRAINS.map(|(name, cost)| (name.into(), cost)).into();
        MapDocument { areas: (0..200).map(patch).collect(), costs, ..self.document.clone() }
    }

    /// The trip whose ends are farthest apart.
    pub fn longest_trip(&self) -> Trip {
        let span = |trip: &&Trip| trip.from.distance(trip.to);
        *self.trips.iter().max_by(|a, b| span(a).total_cmp(&span(b))).expect("a scene has trips")
    }
}

fn parse_trip(line: &str) -> Result<Trip> {
    let numbers = line.split('\t').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
    let [from_x, from_y, to_x, to_y, shortest, ..] = numbers[..] else { bail!("too few columns in `{line}`") };
    Ok(Trip { from: DVec2::new(from_x, from_y), to: DVec2::new(to_x, to_y), shortest: Some(shortest) })
}

fn shifted(polygon: &Shape, offset: DVec2) -> Shape {
    let mut copy = polygon.clone();
    for point in copy.polygon.iter_mut().chain(&mut copy.holes).flatten() {
        *point = Point::new(point.x + offset.x, point.y + offset.y);
    }
    copy
}
