//! Slabs and ramps that are thrown together at any angle, judged by looking up and down at points.

use glam::DVec2;
use navgen::api::{Algorithm, PathQuery, TriangleMesh};
use navgen::{Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::solids::*;

/// A box with a flat bottom, whose top slopes along its length.
struct Wedge {
    corner: DVec2,
    along: DVec2,
    size: DVec2,
    bottom: f64,
    tops: [f64; 2],
}

impl Wedge {
    fn any(rng: &mut Pcg64, side: f64) -> Self {
        let size = DVec2::new(rng.random_range(1.0..7.0), rng.random_range(0.5..4.0));
        let top = 2.6 * f64::from(rng.random_range(0..3)) + rng.random_range(0.0..0.3);
        let rise = if rng.random_bool(0.3) { size.x * rng.random_range(0.0..0.6) } else { 0.0 };
        let (corner, angle) = (DVec2::new(rng.random(), rng.random()) * side, rng.random_range(0.0..6.3));
        let bottom = if rng.random_bool(0.1) { -0.5 } else { top - 0.1 };
        Self { corner, along: DVec2::from_angle(angle), size, bottom, tops: [top, top + rise] }
    }

    fn mesh(&self) -> TriangleMesh {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y];
        let ring = corners.map(|corner| (self.corner + self.along.rotate(corner * self.size)).to_array());
        prism(&ring, self.bottom, &[0, 1, 1, 0].map(|end| self.tops[end]))
    }

    fn over(&self, point: DVec2) -> Option<[f64; 2]> {
        let at = DVec2::new(self.along.x, -self.along.y).rotate(point - self.corner) / self.size;
        let top = self.tops[0] + at.x * (self.tops[1] - self.tops[0]);
        (at.min_element() >= 0.0 && at.max_element() <= 1.0).then_some([self.bottom, top])
    }
}

/// Whether there is a top at a point, within `slack` of a height, that has this much room above it.
fn has_floor(wedges: &[Wedge], point: DVec2, height: f64, slack: f64, room: f64) -> bool {
    let solids: Vec<[f64; 2]> = wedges.iter().filter_map(|wedge| wedge.over(point)).collect();
    let is_clear = |floor: f64| solids.iter().all(|&[bottom, top]| top <= floor + 1e-3 || bottom >= floor + room);
    solids.iter().any(|&[_, top]| (top - height).abs() <= slack && is_clear(top))
}

fn round(point: DVec2, radius: f64) -> impl Iterator<Item = DVec2> {
    (0..16).map(move |step| point + DVec2::from_angle(std::f64::consts::FRAC_PI_8 * f64::from(step)) * radius)
}

fn check(world: &World, wedges: &[Wedge], seed: u64) {
    let mesh = world.navigator(&Profile::default()).unwrap().mesh().clone();
    for polygon in mesh.polygons() {
        let height = |point: DVec2| world.height_at(point, mesh.level(polygon)).unwrap();
        let corners: Vec<DVec2> = mesh.edges(polygon).map(|edge| edge.from).collect();
        let center = corners.iter().sum::<DVec2>() / corners.len() as f64;
        // It may be on the apron over a crack.
        let mut near =
            [center].into_iter().chain([1e-3, 0.02, 0.06, 0.11].into_iter().flat_map(|it| round(center, it)));
        assert!(near.any(|it| has_floor(wedges, it, height(center), 0.45, 1.79)), "seed {seed}: no floor at {center}");
        for wall in mesh.edges(polygon).filter(|edge| edge.twin.is_none()) {
            let middle = wall.from.midpoint(wall.to);
            let mut near = [5e-4, 0.01, 0.06].into_iter().flat_map(|it| round(middle, it));
            let is_open = near.all(|it| has_floor(wedges, it, height(middle), 0.19, 2.2));
            assert!(!is_open, "seed {seed}: a wall in open floor at height {}: {wall:?}", height(middle));
        }
    }
    let navigator = world.navigator(&Profile { radius: 0.1, ..Profile::default() }).unwrap();
    for wedge in wedges {
        let point = wedge.corner + wedge.along.rotate(wedge.size / 2.0);
        let height = wedge.tops[0].midpoint(wedge.tops[1]);
        let mut near = [0.0, 0.05, 0.1, 0.15, 0.2].into_iter().flat_map(|it| round(point, it));
        if has_floor(wedges, point, height, 0.0, 1.8) && near.all(|it| has_floor(wedges, it, height, 0.13, 2.2)) {
            let level = navigator.level_at(point, height, Some(0.0));
            assert!(level.and_then(|level| navigator.mesh().locate(point, level)).is_some(), "seed {seed}: {point}");
            assert_near(world.height_at(point, level.unwrap()).unwrap(), height, 2e-3);
        }
    }
}

#[test]
fn there_is_floor_where_there_should_be_and_no_wall_in_it() {
    for seed in seeds(30) {
        let (rng, side) = (&mut Pcg64::seed_from_u64(seed), if seed.is_multiple_of(5) { 24.0 } else { 10.0 });
        let ground =
            Wedge { corner: DVec2::ZERO, along: DVec2::X, size: DVec2::splat(side), bottom: -1.0, tops: [0.0; 2] };
        let wedges: Vec<_> = (0..(side * side / 2.5) as u32).map(|_| Wedge::any(rng, side)).chain([ground]).collect();
        check(&bake(&wedges.iter().map(Wedge::mesh).collect::<Vec<_>>()), &wedges, seed);
    }
}

#[test]
fn the_index_changes_no_height() {
    for seed in seeds(4) {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let steps = (0..6).map(|step| block([2.0 + f64::from(step), 2.0, 9.0, 6.0], 0.0, 0.25 * f64::from(step + 1)));
        let mut meshes: Vec<_> = (0..90).map(|_| Wedge::any(rng, 18.0).mesh()).chain(steps).collect();
        meshes.push(block([0.0, 0.0, 18.0, 18.0 * 100f64.powi(seed as i32 % 2)], -1.0, 0.0));
        let (plain, indexed) = (bake(&meshes), bake(&meshes));
        indexed.build_index(usize::MAX).unwrap();
        let mut spot = |round: usize| {
            let at = [18.0, 6.0, 18.0].map(|most| rng.random_range(-0.5..most));
            // Whole numbers are on the edges of the steps.
            if round.is_multiple_of(2) { at.map(f64::round) } else { at }
        };
        for round in 0..300 {
            let trip = query(spot(round), spot(round), 0.0);
            let trip = PathQuery { partial: true, follow_ground: true, algorithm: Algorithm::Astar, ..trip };
            assert_eq!(indexed.path(&trip).unwrap(), plain.path(&trip).unwrap(), "seed {seed}: {trip:?}");
        }
    }
}
