//! Cuts a scene into convex levels, and joins them again.

use glam::DVec2;
use navgen::World;
use navgen::api::{Join, MapDocument, PathQuery, Shape};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::scenes::{Scene, query, shape};

pub struct Cut {
    pub scene: Scene,
    pub whole: World,
    pub joined: World,
    cells: Vec<(i32, Vec<DVec2>)>,
}

/// Seeds that make rare cases: a join just by a corner, a wall over a seam, a vertex just across a join, a door
/// that crosses one at a slant.
const RARE: [u64; 4] = [109, 156, 158, 741];

/// `NAVD_SEEDS=N` tries that many in place of the usual few.
pub fn seeds(usual: u64) -> impl Iterator<Item = u64> {
    let count = std::env::var("NAVD_SEEDS").map_or(usual, |count| count.parse().unwrap());
    (0..count).chain(RARE.into_iter().filter(move |&seed| seed >= count))
}

fn left_of(ring: &[DVec2], from: DVec2, along: DVec2) -> Vec<DVec2> {
    let side = |point: DVec2| Some(along.perp_dot(point - from)).filter(|it| it.abs() > 1e-9).unwrap_or(0.0);
    let mut kept = Vec::new();
    for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
        kept.extend((side(a) >= 0.0).then_some(a));
        kept.extend((side(a) * side(b) < 0.0).then(|| a.lerp(b, side(a) / (side(a) - side(b)))));
    }
    kept
}

/// A point and a direction: at random, through two corners, on the grid, or a sliver away from the last.
fn line(scene: &mut Scene, last: Option<(DVec2, DVec2)>) -> (DVec2, DVec2) {
    let point = DVec2::new(scene.rng.random(), scene.rng.random()) * scene.size;
    let corners = scene.obstacles.concat();
    let [a, b] = [(); 2].map(|()| *corners.choose(&mut scene.rng).unwrap());
    let side = scene.obstacles.choose(&mut scene.rng).unwrap().clone();
    match (scene.rng.random_range(0..6), last) {
        (0, _) if a != b => (a, (b - a).normalize()),
        (1, _) => (side[0], (side[1] - side[0]).normalize()),
        (2, _) => ((2.0 * point).round() / 2.0, if scene.rng.random() { DVec2::X } else { DVec2::Y }),
        (3, Some((from, along))) => (from + along.perp() * scene.rng.random_range(0.01..0.2), along),
        _ => (point, DVec2::from_angle(scene.rng.random_range(0.0..6.3))),
    }
}

impl Cut {
    /// Doors stand across the cuts on every third seed, and mud lies across them on every fourth.
    pub fn new(seed: u64) -> Self {
        let count = if seed % 10 < 9 { 4 + seed as usize % 29 } else { 260 };
        let mut scene = if seed % 4 < 2 { Scene::clutter(seed, count) } else { Scene::blocks(seed, count) };
        let mut flat = if seed.is_multiple_of(3) { scene.with_doors() } else { scene.document() };
        flat.radii = vec![0.3];
        let mud = |scene: &mut Scene| Shape { area_type: Some("mud".into()), ..shape(&scene.obstacle()) };
        flat.areas = (0..6).filter(|_| seed % 4 == 1).map(|_| mud(&mut scene)).collect();

        let size = scene.size;
        let mut cells = vec![[[0.0, 0.0], [size, 0.0], [size, size], [0.0, size]].map(DVec2::from).to_vec()];
        let mut lines = Vec::new();
        for _ in 0..1 + seed % 7 {
            let (from, along) = line(&mut scene, lines.last().copied());
            lines.push((from, along));
            // A line that spares some cells ends against another in a T.
            let halves = |cell: Vec<DVec2>| {
                let halves = [along, -along].map(|along| left_of(&cell, from, along));
                let is_cut = halves.iter().all(|half| half.len() > 2) && scene.rng.random_ratio(3, 4);
                if is_cut { halves.to_vec() } else { vec![cell] }
            };
            cells = cells.into_iter().flat_map(halves).collect();
        }
        cells.shuffle(&mut scene.rng);
        let cells: Vec<(i32, Vec<DVec2>)> = (-1..).zip(cells).collect();

        let mut document = MapDocument { walkable: Vec::new(), ..flat.clone() };
        document.obstacles.iter_mut().chain(&mut document.areas).for_each(|shape| shape.span = Some([0.0, 0.0]));
        for (index, (level, ring)) in cells.iter().enumerate() {
            document.walkable.push(Shape { level: *level, ..shape(ring) });
            for ((other_level, other), &(from, along)) in
                cells[..index].iter().flat_map(|it| lines.iter().map(move |line| (it, line)))
            {
                let extent = |ring: &[DVec2]| {
                    let on_line = ring.iter().filter(|&&point| along.perp_dot(point - from).abs() < 1e-8);
                    on_line
                        .map(|&point| along.dot(point - from))
                        .fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
                };
                let (own, theirs) = (extent(ring), extent(other));
                let shared = [own[0].max(theirs[0]), own[1].min(theirs[1])];
                if shared[1] > shared[0] + 1e-8 {
                    // A join may be drawn just where it holds, or far beyond.
                    let ends = if seed.is_multiple_of(2) { shared } else { [-3.0 * size, 3.0 * size] };
                    document.joins.push(Join::new(
                        ends.map(|end| (from + along * end).to_array()),
                        *level,
                        *other_level,
                    ));
                }
            }
        }
        Self { scene, whole: World::new(flat).unwrap(), joined: World::new(document).unwrap(), cells }
    }

    /// The joined map with more floor on each level, which lies over other levels just beyond its joins and leads nowhere.
    pub fn overhung(&mut self) -> World {
        let (mut document, rng) = (self.joined.document(), &mut self.scene.rng);
        for (level, ring) in &self.cells {
            for (&a, &b) in ring.iter().zip(ring.iter().cycle().skip(1)) {
                let (out, gap) = ((a - b).normalize().perp(), *[0.002, 0.03, 0.2].choose(rng).unwrap());
                let depth = gap + rng.random_range(0.01..1.2f64).powi(3);
                let [from, to] = [-0.1..0.4, 0.6..1.1].map(|shares| a.lerp(b, rng.random_range(shares)));
                let slab = [
                    from + out * gap,
                    from + out * depth,
                    to + out * (depth + rng.random_range(0.0..0.2)),
                    to + out * gap,
                ];
                document.walkable.extend((a.distance(b) > 0.1).then(|| Shape { level: *level, ..shape(&slab) }));
            }
        }
        World::new(document).unwrap()
    }

    /// How far inside a level a point is.
    pub fn depth(&self, point: DVec2, level: i32) -> f64 {
        let ring = &self.cells.iter().find(|cell| cell.0 == level).unwrap().1;
        let sides = ring.iter().zip(ring.iter().cycle().skip(1));
        sides.map(|(&a, &b)| (b - a).normalize().perp_dot(point - a)).fold(f64::MAX, f64::min)
    }

    pub fn level(&self, point: DVec2) -> i32 {
        let levels = self.cells.iter().map(|cell| cell.0);
        levels.max_by(|&a, &b| self.depth(point, a).total_cmp(&self.depth(point, b))).unwrap()
    }

    /// A random question as the whole map and the joined one are asked it.
    pub fn queries(&mut self, radius: f64) -> [PathQuery; 2] {
        let (from, to) = (self.scene.free_point(1.1 * radius), self.scene.free_point(1.1 * radius));
        let flat = query(from, to, radius);
        [flat.clone(), PathQuery { from_level: self.level(from), to_level: self.level(to), ..flat }]
    }
}
