//! Maps to test on.

use glam::DVec2;
use navgen::World;
use navgen::api::{MapDocument, Path, PathQuery, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

/// A square room with convex obstacles, each counter-clockwise.
pub struct Scene {
    pub size: f64,
    pub obstacles: Vec<Vec<DVec2>>,
    pub rng: Pcg64,
    on_grid: bool,
}

impl Scene {
    /// Turned boxes that overlap and stick out. Past 200 of them the map has several tiles.
    pub fn clutter(seed: u64, count: usize) -> Self {
        Self::filled(seed, count, false)
    }

    /// Boxes on whole coordinates, which touch and line up in every degenerate way.
    pub fn blocks(seed: u64, count: usize) -> Self {
        Self::filled(seed, count, true)
    }

    /// Both kinds, small and tiled, for each seed.
    pub fn assorted(seeds: std::ops::Range<u64>) -> impl Iterator<Item = (u64, Self)> {
        seeds.map(|seed| {
            let count = if seed % 8 < 6 { 5 + seed as usize % 40 } else { 260 };
            (seed, Self::filled(seed, count, seed % 2 == 0))
        })
    }

    fn filled(seed: u64, count: usize, on_grid: bool) -> Self {
        let size = (3.6 * (count as f64).sqrt()).round();
        let mut scene = Self { size, obstacles: Vec::new(), rng: Pcg64::seed_from_u64(seed), on_grid };
        scene.obstacles = (0..count).map(|_| scene.obstacle()).collect();
        scene
    }

    pub fn obstacle(&mut self) -> Vec<DVec2> {
        let mut corner = DVec2::new(self.rng.random(), self.rng.random()) * self.size;
        let mut size = DVec2::new(self.rng.random_range(0.5..4.0), self.rng.random_range(0.1..2.0));
        let mut along = DVec2::from_angle(self.rng.random_range(0.0..6.3));
        if self.on_grid {
            (corner, size) = (corner.round(), size.ceil());
            along = if along.x > 0.0 { DVec2::X } else { DVec2::Y };
        }
        let (length, width) = (along * size.x, along.perp() * size.y);
        vec![corner, corner + length, corner + length + width, corner + width]
    }

    pub fn document(&self) -> MapDocument {
        room(self.size, self.size, self.obstacles.iter().map(|ring| shape(ring)).collect())
    }

    /// The same map with every obstacle named, and so baked as a door.
    pub fn with_doors(&self) -> MapDocument {
        let mut document = self.document();
        for (index, obstacle) in document.obstacles.iter_mut().enumerate().filter(|(index, _)| index % 3 != 0) {
            obstacle.id = Some(format!("o{index}"));
        }
        document
    }

    /// A point at least `clearance` from every wall. On a grid it is a cell's centre, in line with many corners.
    pub fn free_point(&mut self, clearance: f64) -> DVec2 {
        loop {
            let point = DVec2::new(self.rng.random(), self.rng.random()) * self.size;
            let point = if self.on_grid { point.floor() + 0.5 } else { point };
            if self.clearance(point, point) >= clearance.max(1e-3) {
                return point;
            }
        }
    }
}

pub fn shape(ring: &[DVec2]) -> Shape {
    Shape::polygon(ring.iter().map(|point| point.to_array()))
}

pub fn room(width: f64, height: f64, obstacles: Vec<Shape>) -> MapDocument {
    MapDocument { walkable: vec![Shape::rect([0.0, 0.0], [width, height])], obstacles, ..MapDocument::default() }
}

pub fn world(json: serde_json::Value) -> World {
    World::new(serde_json::from_value(json).unwrap()).unwrap()
}

/// How many paths the search of this name has answered.
pub fn answered_by(world: &World, search: &str) -> u64 {
    world.searches().iter().find(|&(name, _)| name == search).unwrap().1
}

pub fn query(from: DVec2, to: DVec2, radius: f64) -> PathQuery {
    PathQuery { radius, partial: false, ..PathQuery::new(from.to_array(), to.to_array()) }
}

pub fn points(path: &Path) -> Vec<DVec2> {
    path.points.iter().map(|point| DVec2::new(point.x, point.y)).collect()
}

/// The length of a path, or `None` where there is none.
pub fn length(path: &Path) -> Option<f64> {
    (!path.points.is_empty()).then_some(path.length)
}

#[track_caller]
pub fn assert_close(found: Option<f64>, expected: Option<f64>, context: impl std::fmt::Debug) {
    let agree = match (found, expected) {
        (Some(found), Some(expected)) => (found - expected).abs() <= 1e-4,
        (found, expected) => found == expected,
    };
    assert!(agree, "found {found:?}, expected {expected:?}: {context:?}");
}
