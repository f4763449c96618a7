//! Random maps of convex shapes, with geometry that owes nothing to the mesh.

use glam::DVec2;
use navgen::World;
use navgen::api::{Link, MapDocument, Path, Point, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

pub const SIZE: f64 = 40.0;
/// More than the mesh rounds by.
pub const HAIR: f64 = 1e-4;
const AREA_COSTS: [f64; 6] = [0.3, 0.6, 1.5, 2.0, 4.0, 12.0];

/// A point and its level.
pub type Spot = (DVec2, i32);

pub fn vector(point: Point) -> DVec2 {
    DVec2::new(point.x, point.y)
}

pub fn point(vector: DVec2) -> Point {
    Point::new(vector.x, vector.y)
}

pub fn sides(ring: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    (0..ring.len()).map(|index| (ring[index], ring[(index + 1) % ring.len()]))
}

pub fn segment_distance(point: DVec2, a: DVec2, b: DVec2) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / (b - a).length_squared()).clamp(0.0, 1.0)))
}

/// Whether a ring winds round a point an odd number of times.
pub fn encloses(ring: &[Point], at: DVec2) -> bool {
    let ring: Vec<_> = ring.iter().copied().map(vector).collect();
    let crosses = |&(a, b): &(DVec2, DVec2)| {
        (a.y > at.y) != (b.y > at.y) && at.x < a.x + (at.y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    sides(&ring).filter(crosses).count() % 2 == 1
}

/// A world from a map written as JSON.
pub fn world(document: serde_json::Value) -> World {
    World::new(parse(document)).unwrap()
}

pub fn parse<T: serde::de::DeserializeOwned>(value: serde_json::Value) -> T {
    serde_json::from_value(value).unwrap()
}

/// A counter-clockwise convex shape.
pub struct Convex {
    pub ring: Vec<DVec2>,
    pub level: i32,
}

impl Convex {
    /// A box, a plank or a triangle, turned any way.
    fn random(random: &mut Pcg64, level: i32, most: f64) -> Self {
        let center = DVec2::new(random.random_range(0.0..SIZE), random.random_range(0.0..SIZE));
        let (long, wide) = (random.random_range(most / 4.0..most), random.random_range(most / 4.0..most));
        let corners = match random.random_range(0..4) {
            0 => vec![(-long, -wide), (long, -wide), (0.0, wide)],
            1 => vec![
                (-2.0 * long, -0.02 * most),
                (2.0 * long, -0.02 * most),
                (2.0 * long, 0.02 * most),
                (-2.0 * long, 0.02 * most),
            ],
            _ => vec![(-long, -wide), (long, -wide), (long, wide), (-long, wide)],
        };
        let turn = DVec2::from_angle(random.random_range(0.0..std::f64::consts::TAU));
        Self { ring: corners.into_iter().map(|corner| center + turn.rotate(corner.into())).collect(), level }
    }

    /// The shares of the way from `a` to `b` between which a segment is more than `depth` inside.
    pub fn clip(&self, a: DVec2, b: DVec2, depth: f64) -> Option<(f64, f64)> {
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (from, to) in sides(&self.ring) {
            let [before, after] = [a, b].map(|end| (to - from).normalize().perp_dot(end - from) - depth);
            match (before > 0.0, after > 0.0) {
                (false, false) => return None,
                (false, true) => enter = enter.max(before / (before - after)),
                (true, false) => leave = leave.min(before / (before - after)),
                (true, true) => {}
            }
        }
        (enter < leave).then_some((enter, leave))
    }

    fn shape(&self) -> Shape {
        Shape { level: self.level, ..Shape::polygon(self.ring.iter().copied().map(point)) }
    }
}

/// What a scene has besides obstacles.
#[derive(Clone, Copy)]
pub struct Features {
    pub areas: bool,
    /// A second level, stairs, and cheap and one-way links.
    pub links: bool,
}

pub const PLAIN: Features = Features { areas: false, links: false };
pub const LINKED: Features = Features { areas: false, links: true };
pub const WEIGHTED: Features = Features { areas: true, links: false };
pub const EVERYTHING: Features = Features { areas: true, links: true };

/// A square room on each level.
pub struct Scene {
    pub random: Pcg64,
    pub levels: i32,
    /// Every third is a fence, which does not block sight.
    pub obstacles: Vec<Convex>,
    pub areas: Vec<(Convex, f64)>,
    /// One way each.
    pub links: Vec<(Spot, Spot, f64)>,
}

impl Scene {
    /// `count` scenes, with each set of features in turn.
    pub fn many(count: u64, features: &[Features]) -> impl Iterator<Item = (u64, Self)> {
        (0..count).map(|seed| (seed, Self::new(seed, features[seed as usize % features.len()])))
    }

    pub fn new(seed: u64, features: Features) -> Self {
        let levels = 1 + i32::from(features.links);
        let mut scene =
            Self { random: Pcg64::seed_from_u64(seed), levels, obstacles: vec![], areas: vec![], links: vec![] };
        for level in 0..levels {
            for _ in 0..scene.random.random_range(3..16) {
                scene.obstacles.push(Convex::random(&mut scene.random, level, 4.0));
            }
            for _ in 0..if features.areas { 6 / levels } else { 0 } {
                let cost = AREA_COSTS[scene.random.random_range(0..AREA_COSTS.len())];
                scene.areas.push((Convex::random(&mut scene.random, level, 9.0), cost));
            }
        }
        for _ in 0..if features.links { scene.random.random_range(2..14) } else { 0 } {
            let link = (scene.spot(), scene.spot(), scene.random.random_range(0.0..20.0));
            scene.links.push(link);
        }
        scene
    }

    pub fn document(&self) -> MapDocument {
        let obstacle = |(index, shape): (usize, &Convex)| Shape {
            blocks_sight: index % 3 != 0,
            ..shape.shape().named(format!("o{index}"))
        };
        let area = |(shape, cost): &(Convex, f64)| Shape { area_type: Some(cost.to_string()), ..shape.shape() };
        let link = |&(from, to, cost): &(Spot, Spot, f64)| Link {
            from: point(from.0),
            to: point(to.0),
            from_level: from.1,
            to_level: to.1,
            cost: Some(cost),
            one_way: true,
            ..Link::default()
        };
        MapDocument {
            walkable: (0..self.levels).map(|level| Shape { level, ..Shape::rect([0.0; 2], [SIZE; 2]) }).collect(),
            obstacles: self.obstacles.iter().enumerate().map(obstacle).collect(),
            areas: self.areas.iter().map(area).collect(),
            costs: AREA_COSTS.iter().map(|&cost| (cost.to_string(), cost)).collect(),
            links: self.links.iter().map(link).collect(),
            ..MapDocument::default()
        }
    }

    pub fn world(&self) -> World {
        World::new(self.document()).unwrap()
    }

    /// Any point of the room.
    pub fn anywhere(&mut self) -> Spot {
        let at = DVec2::new(self.random.random_range(0.0..SIZE), self.random.random_range(0.0..SIZE));
        (at, self.random.random_range(0..self.levels))
    }

    /// A point that is well clear of the obstacles.
    pub fn spot(&mut self) -> Spot {
        loop {
            let (at, level) = self.anywhere();
            if self.on(level).all(|obstacle| obstacle.clip(at, at, -0.01).is_none()) {
                return (at, level);
            }
        }
    }

    pub fn on(&self, level: i32) -> impl Iterator<Item = &Convex> {
        self.obstacles.iter().filter(move |obstacle| obstacle.level == level)
    }

    /// The obstacles of a level that block sight.
    pub fn opaque(&self, level: i32) -> impl Iterator<Item = &Convex> {
        self.obstacles
            .iter()
            .enumerate()
            .filter(move |(index, obstacle)| index % 3 != 0 && obstacle.level == level)
            .map(|it| it.1)
    }

    /// Whether a segment is nowhere more than `depth` inside a wall.
    pub fn is_clear(&self, a: DVec2, b: DVec2, level: i32, depth: f64) -> bool {
        let is_in_room = |at: DVec2| at.min_element() >= -HAIR && at.max_element() <= SIZE + HAIR;
        is_in_room(a) && is_in_room(b) && self.on(level).all(|obstacle| obstacle.clip(a, b, depth).is_none())
    }

    /// The cost of a straight leg. Along a border it is that of the cheaper side.
    pub fn leg_cost(&self, a: DVec2, b: DVec2, level: i32) -> f64 {
        let aside = (b - a).normalize_or_zero().perp() * HAIR / 10.0;
        let spans = [aside, -aside].map(|aside| -> Vec<_> {
            let areas = self.areas.iter().filter(|(area, _)| area.level == level);
            areas
                .filter_map(|(area, cost)| {
                    area.clip(a + aside, b + aside, 0.0).map(|(enter, leave)| (enter..leave, *cost))
                })
                .collect()
        });
        let mut cuts: Vec<_> =
            spans.iter().flatten().flat_map(|(span, _)| [span.start, span.end]).chain([0.0, 1.0]).collect();
        cuts.sort_by(f64::total_cmp);
        let rate =
            |side: usize, at: f64| spans[side].iter().rfind(|(span, _)| span.contains(&at)).map_or(1.0, |span| span.1);
        let cost = |from: f64, to: f64| (to - from) * rate(0, from.midpoint(to)).min(rate(1, from.midpoint(to)));
        cuts.windows(2).map(|cut| cost(cut[0], cut[1])).sum::<f64>() * a.distance(b)
    }

    /// Asserts that a path starts at `from`, keeps out of walls, takes only real links and costs what it says.
    pub fn assert_walkable(&self, path: &Path, from: Spot, context: impl std::fmt::Debug) {
        assert_eq!((vector(path.points[0]), path.levels[0]), from, "{context:?}");
        let mut cost = 0.0;
        for index in 1..path.points.len() {
            let [a, b] = [index - 1, index].map(|index| (vector(path.points[index]), path.levels[index]));
            if path.links.iter().any(|link| link.index == index - 1) {
                cost += self.links.iter().find(|link| (link.0, link.1) == (a, b)).expect("a link of the map").2;
            } else {
                assert!(a.1 == b.1 && a.0 != b.0 && self.is_clear(a.0, b.0, a.1, HAIR), "{context:?}: {a:?} to {b:?}");
                cost += self.leg_cost(a.0, b.0, a.1);
            }
        }
        assert!((path.cost - cost).abs() <= 2e-3 * cost + HAIR, "{context:?}: {} is not {cost}: {path:?}", path.cost);
    }
}
