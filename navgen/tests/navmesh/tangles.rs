//! Scribbles: every kind of shape at once, on few coordinates that miss each other by about a lattice step.

use glam::DVec2;
use navgen::World;
use navgen::api::{MapDocument, Shape};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::invariants::{check, mesh};
use crate::scenes::{length, query};

fn point(rng: &mut Pcg64, near: DVec2, reach: i32) -> DVec2 {
    let mut along = || {
        let miss = [0.0, 0.0, 0.0, 3e-7, -1e-6, 1e-5, -4e-5, 1.0 / 3.0].choose(rng).copied().unwrap();
        f64::from(rng.random_range(-reach..=reach)) + miss
    };
    near + DVec2::new(along(), along())
}

fn scribble(rng: &mut Pcg64, reach: i32) -> Shape {
    let (near, count) = (point(rng, DVec2::ZERO, reach).round(), rng.random_range(2..7));
    let points: Vec<[f64; 2]> = (0..count).map(|_| point(rng, near, 2).to_array()).collect();
    match rng.random_range(0..5) {
        0 => Shape::rect(points[0], points[1]),
        1 => Shape::circle(points[0], 0.5),
        2 => Shape::line(points, [0.0, 0.0, 0.5].choose(rng).copied().unwrap()),
        _ => Shape::polygon(points),
    }
}

fn scribbled_map(rng: &mut Pcg64, reach: i32) -> MapDocument {
    let count = (reach * reach / 3) as usize;
    let mut shapes = |count: usize| (0..count).map(|_| scribble(rng, reach)).collect::<Vec<_>>();
    let (mut walkable, mut obstacles, mut areas) = (shapes(count / 3), shapes(count), shapes(count / 3));
    walkable.push(Shape::rect([-f64::from(reach); 2], [f64::from(reach); 2]));
    for (index, obstacle) in obstacles.iter_mut().enumerate().step_by(2) {
        (obstacle.id, obstacle.enabled) = (Some(index.to_string()), index % 4 == 0);
    }
    areas.iter_mut().for_each(|area| area.area_type = Some("grass".into()));
    let weld = [None, None, Some(0.0), Some(0.05)].choose(rng).copied().unwrap();
    MapDocument { walkable, obstacles, areas, weld, radii: vec![0.25], ..MapDocument::default() }
}

#[test]
fn scribbles_bake_into_sound_meshes_on_which_all_searches_agree() {
    for seed in 0..160 {
        let (mut rng, reach) = (Pcg64::seed_from_u64(seed), if seed % 16 == 0 { 18 } else { 5 });
        let document = scribbled_map(&mut rng, reach);
        let [plain, indexed] = [(); 2].map(|()| World::new(document.clone()).unwrap());
        indexed.build_index(usize::MAX).unwrap();
        for radius in [0.0, 0.25] {
            check(&mesh(&plain, radius));
            for _ in 0..60 {
                let [from, to] = [(); 2].map(|()| point(&mut rng, DVec2::ZERO, reach));
                let ask = |world: &World, from, to| length(&world.path(&query(from, to, radius)).unwrap());
                let expected = ask(&plain, from, to);
                for found in [ask(&plain, to, from), ask(&indexed, from, to)] {
                    crate::scenes::assert_close(found, expected, (seed, radius, from, to));
                }
            }
        }
    }
}
