//! Links and doors for a map that has none, where a designer would put them.

use anyhow::Result;
use glam::DVec2;
use navd_api::{Link, MapDocument, MapEdit, Shape};
use navd_benchmarks::scene::Scene;
use navgen::mesh::{Edge, Mesh};
use navgen::{Navigator, Profile, World};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub const COUNT: usize = 50;
const SHUT: usize = 10;
/// A link is at most this share of the map's diagonal long, and saves a walk of at least so many times its length.
const LONGEST_LINK: f64 = 0.04;
const LEAST_SAVING: f64 = 2.0;
const DOOR_WIDTH: f64 = 0.25;

/// Short cuts over walls, of which every other is one-way.
pub fn links(scene: &Scene, navigator: &Navigator) -> Vec<Link> {
    let (mesh, mut random) = (navigator.mesh(), Pcg64::seed_from_u64(1));
    let longest = LONGEST_LINK * mesh.bounds().size().length();
    let short_cut = || {
        let from = mesh.locate(scene.trips.choose(&mut random)?.from + random.random::<f64>() / 4.0, 0)?;
        let across =
            DVec2::from_angle(random.random_range(0.0..std::f64::consts::TAU)) * longest * random.random::<f64>();
        let to = mesh.locate(from.point + across, 0)?;
        (navigator.route(from, &[to])?.cost > LEAST_SAVING * across.length()).then_some([from.point, to.point])
    };
    let link = |(number, [from, to]): (usize, [DVec2; 2])| Link {
        from: from.to_array().into(),
        to: to.to_array().into(),
        one_way: number % 2 == 1,
        ..Link::default()
    };
    std::iter::repeat_with(short_cut).flatten().take(COUNT).enumerate().map(link).collect()
}

/// The map with open doors named by their numbers from 1, each in a gap on some trip's way, and the edit that shuts ten.
/// Those are the first that leave a way round.
pub fn doors(scene: &Scene, navigator: &Navigator) -> Result<(MapDocument, MapEdit)> {
    let (mesh, mut random, mut gaps) = (navigator.mesh(), Pcg64::seed_from_u64(1), Vec::<Edge>::new());
    let apart = mesh.bounds().size().length() / 100.0;
    while gaps.len() < COUNT {
        let trip = scene.trips[random.random_range(0..scene.trips.len())];
        let is_new = |edge: &Edge| {
            gaps.iter().all(|gap| gap.from.midpoint(gap.to).distance(edge.from.midpoint(edge.to)) > apart)
        };
        let crossed = gaps_crossed(navigator, trip.from, trip.to).unwrap_or_default().into_iter().filter(is_new);
        gaps.extend(crossed.min_by(|a, b| a.from.distance(a.to).total_cmp(&b.from.distance(b.to))));
    }
    let door = |(number, gap): (usize, &Edge)| {
        let into_wall = (gap.to - gap.from).normalize() * DOOR_WIDTH;
        let ends = [gap.from - into_wall, gap.to + into_wall].map(|end| end.to_array());
        Shape { enabled: false, ..Shape::line(ends, DOOR_WIDTH).named((number + 1).to_string()) }
    };
    let mut document = scene.document.clone();
    document.obstacles.extend(gaps.iter().enumerate().map(door));

    let (world, mut shut) = (World::new(document.clone())?, MapEdit::default());
    let joined = |edit: &MapEdit| -> Result<usize> {
        let mesh = world.edit(edit)?.navigator(&Profile::default())?.mesh().clone();
        Ok(scene.trips.iter().filter(|trip| joins(&mesh, trip.from, trip.to)).count())
    };
    let all = joined(&shut)?;
    for number in 1..=COUNT {
        shut.enable.push(number.to_string());
        if shut.enable.len() > SHUT || (joined(&shut)? < all * 9 / 10 && COUNT - number + shut.enable.len() > SHUT) {
            shut.enable.pop();
        }
    }
    Ok((document, shut))
}

pub fn joins(mesh: &Mesh, from: DVec2, to: DVec2) -> bool {
    mesh.locate(from, 0).zip(mesh.locate(to, 0)).is_some_and(|(from, to)| mesh.reaches(from.polygon, to.polygon))
}

/// The edges from corner to corner that the shortest path between two points crosses.
fn gaps_crossed(navigator: &Navigator, from: DVec2, to: DVec2) -> Option<Vec<Edge>> {
    let (mesh, mut polygons) = (navigator.mesh(), Vec::new());
    let mut place = mesh.locate(from, 0)?;
    for stop in navigator.route(place, &[mesh.locate(to, 0)?])?.stops {
        place = mesh.trace_ray(place, stop.point, |polygon, _| polygons.push(polygon)).end;
    }
    let is_on_wall = |point: DVec2, polygon| {
        let mut is_on_wall = false;
        mesh.walls_near(navgen::mesh::Place { point, polygon }, mesh.tolerance(), |_| is_on_wall = true);
        is_on_wall
    };
    let gap = |pair: &[_]| {
        let edge = mesh.edges(pair[0]).find(|edge| edge.twin.is_some_and(|twin| mesh.polygon_of(twin) == pair[1]))?;
        (is_on_wall(edge.from, pair[0]) && is_on_wall(edge.to, pair[0])).then_some(edge)
    };
    Some(polygons.windows(2).filter_map(gap).collect())
}
