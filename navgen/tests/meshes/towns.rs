//! Random towns of blocks on a grid, whose floors a few lines of counting can find.

use glam::{DMat4, DVec2, DVec3};
use navgen::api::{MapDocument, PathQuery, TriangleMesh};
use navgen::{Profile, World};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::solids::*;

/// Heights are whole numbers of this. A step is then up to 2 of them, and head room 13 or more.
const COURSE: f64 = 0.14;
const STEP: i32 = 2;
const HEAD_ROOM: i32 = 13;

/// The air over a floor in one cell, in courses.
#[derive(Clone, Copy, Debug)]
struct Span {
    cell: [i32; 2],
    floor: i32,
    ceiling: i32,
}

pub struct Town {
    pub rng: Pcg64,
    size: i32,
    /// Each is the cells from `[x0, z0]` up to `[x1, z1]`, and the courses from a bottom to a top.
    blocks: Vec<([i32; 4], [i32; 2])>,
    transform: DMat4,
}

impl Town {
    /// One in three has several tiles, and one in two is turned.
    pub fn new(seed: u64) -> Self {
        let mut rng = Pcg64::seed_from_u64(seed);
        let (size, angle) = (
            if seed.is_multiple_of(3) { 22 } else { 8 },
            if seed.is_multiple_of(2) { 0.0 } else { rng.random_range(0.0..6.3) },
        );
        let transform =
            DMat4::from_translation(DVec3::new(rng.random(), 0.0, rng.random())) * DMat4::from_rotation_y(angle);
        let mut town = Self { rng, size, blocks: vec![([0, 0, size, size], [-3, 0])], transform };
        for _ in 0..size * size / 12 {
            town.add_stair();
            let block = town.any_block();
            town.blocks.push(block);
        }
        town
    }

    fn any_block(&mut self) -> ([i32; 4], [i32; 2]) {
        let [x, z] = [(); 2].map(|()| self.rng.random_range(0..self.size));
        let [x1, z1] = [x, z].map(|from| (from + self.rng.random_range(1..6)).min(self.size));
        let top = [2, 9, 18, 18, 20, 36, 38, 54][self.rng.random_range(0..8)];
        ([x, z, x1, z1], [if self.rng.random_bool(0.2) { -1 } else { top - 1 }, top])
    }

    /// Treads that wander upwards.
    fn add_stair(&mut self) {
        let mut cell = [(); 2].map(|()| self.rng.random_range(0..self.size));
        let (mut top, is_solid) = (18 * self.rng.random_range(0..3), self.rng.random_bool(0.2));
        for _ in 0..10 {
            top += self.rng.random_range(1..=STEP);
            self.blocks.push(([cell[0], cell[1], cell[0] + 1, cell[1] + 1], [if is_solid { 0 } else { top - 1 }, top]));
            let axis = self.rng.random_range(0..2);
            cell[axis] = (cell[axis] + if self.rng.random_bool(0.8) { 1 } else { -1 }).rem_euclid(self.size);
        }
    }

    fn mesh(&self, (plan, heights): ([i32; 4], [i32; 2])) -> TriangleMesh {
        let [low, high] = heights.map(|height| COURSE * f64::from(height));
        TriangleMesh { transform: Some(self.transform.to_cols_array()), ..block(plan.map(f64::from), low, high) }
    }

    pub fn any_mesh(&mut self) -> TriangleMesh {
        let block = self.any_block();
        self.mesh(block)
    }

    pub fn meshes(&self) -> Vec<TriangleMesh> {
        self.blocks.iter().map(|&block| self.mesh(block)).collect()
    }

    fn spans(&self) -> Vec<Span> {
        let mut spans = Vec::new();
        for cell @ [x, z] in (0..self.size).flat_map(|x| (0..self.size).map(move |z| [x, z])) {
            let over =
                self.blocks.iter().filter(|([x0, z0, x1, z1], _)| (*x0..*x1).contains(&x) && (*z0..*z1).contains(&z));
            let mut solids: Vec<[i32; 2]> = over.map(|block| block.1).chain([[999; 2]]).collect();
            solids.sort_unstable();
            let mut floor = solids[0][1];
            for [ceiling, top] in solids {
                spans.extend((ceiling - floor >= HEAD_ROOM).then_some(Span { cell, floor, ceiling }));
                floor = floor.max(top);
            }
        }
        spans
    }

    fn center(&self, span: &Span) -> [f64; 3] {
        let [x, z] = span.cell.map(|it| f64::from(it) + 0.5);
        self.transform.transform_point3(DVec3::new(x, COURSE * f64::from(span.floor), z)).into()
    }

    /// The floors are those of the count, at their heights, and neighbours are joined just where it says.
    fn check(&self, world: &World, seed: u64) {
        let spans = self.spans();
        assert!((area(world) - spans.len() as f64).abs() < 1e-3 * spans.len() as f64, "seed {seed}: {}", area(world));
        for radius in [0.0, 0.45] {
            let navigator = world.navigator(&Profile { radius, ..Profile::default() }).unwrap();
            let place = |span: &Span| {
                let [x, y, z] = self.center(span);
                let level = navigator.level_at(DVec2::new(x, z), y, Some(0.0));
                let place = level.and_then(|level| navigator.mesh().locate(DVec2::new(x, z), level));
                let place = place.unwrap_or_else(|| panic!("seed {seed}, radius {radius}: no floor at {span:?}"));
                assert_near(world.height_at(place.point, level.unwrap()).unwrap(), y, 1e-6);
                place
            };
            let places: Vec<_> = spans.iter().map(place).collect();
            for (a, &from) in spans.iter().zip(&places) {
                for (b, &to) in spans.iter().zip(&places) {
                    match a.cell[0].abs_diff(b.cell[0]) + a.cell[1].abs_diff(b.cell[1]) {
                        0 if a.floor < b.floor => {
                            assert!(
                                navigator.mesh().level(from.polygon) < navigator.mesh().level(to.polygon),
                                "seed {seed}"
                            );
                        }
                        1 => {
                            let has_room = a.ceiling.min(b.ceiling) - a.floor.max(b.floor) >= HEAD_ROOM;
                            let expected = has_room && (a.floor - b.floor).abs() <= STEP;
                            assert_eq!(
                                navigator.mesh().sees(from, to),
                                expected,
                                "seed {seed}, radius {radius}: {a:?} {b:?}"
                            );
                        }
                        _ => {}
                    }
                }
            }
        }
    }

    /// A way between two floors at random.
    pub fn any_query(&mut self, radius: f64) -> PathQuery {
        let spans = self.spans();
        let [from, to] = [(); 2].map(|()| spans[self.rng.random_range(0..spans.len())]);
        query(self.center(&from), self.center(&to), radius)
    }
}

#[test]
fn a_town_has_the_floors_and_the_steps_that_counting_finds() {
    for seed in seeds(24) {
        let town = Town::new(seed);
        town.check(&bake(&town.meshes()), seed);
    }
}

#[test]
fn so_it_has_when_it_is_unwelded_doubled_mirrored_or_rounded_to_f32() {
    for seed in seeds(24) {
        let (town, meshes) = (Town::new(seed), Town::new(seed).meshes());
        let rounded = |mesh: &TriangleMesh| {
            let placed = mesh
                .vertices
                .iter()
                .map(|&it| town.transform.transform_point3(it.into()).as_vec3().as_dvec3().to_array());
            TriangleMesh::new(placed.collect::<Vec<_>>(), mesh.triangles.clone())
        };
        let meshes = match seed / 6 % 4 {
            0 => vec![soup(&meshes)],
            1 => [meshes.clone(), meshes].concat(),
            2 => meshes.iter().map(mirrored).collect(),
            _ => meshes.iter().map(rounded).collect(),
        };
        town.check(&bake(&meshes), seed);
    }
}

#[test]
fn its_levels_change_no_path() {
    for seed in seeds(12) {
        let mut town = Town::new(seed);
        let world = bake(&town.meshes());
        // A cellar under a part of it renumbers the floors there.
        let cellars = [[0, 0, 3, 5], [2, 4, 7, 6]].into_iter().zip([-30, -60]);
        town.blocks.extend(cellars.map(|(plan, top)| (plan, [top - 1, top])));
        let other = bake(&town.meshes());
        town.blocks.truncate(town.blocks.len() - 2);
        for radius in [0.0, 0.3] {
            for _ in 0..30 {
                let query = town.any_query(radius);
                let [found, expected] = [&other, &world].map(|world| world.path(&query).unwrap().length);
                assert!(
                    (found - expected).abs() <= 0.01 * radius * expected + 0.01,
                    "seed {seed}: {found}, {expected}: {query:?}"
                );
            }
        }
    }
}

#[test]
fn a_roadmap_changes_no_path() {
    for seed in seeds(3).map(|seed| 3 * seed) {
        let mut town = Town::new(seed);
        let document = MapDocument { radii: vec![0.3], ..bake(&town.meshes()).document() };
        let (plain, mapped) = (World::new(document.clone()).unwrap(), World::new(document).unwrap());
        mapped.build_roadmaps().unwrap();
        for radius in [0.0, 0.3].repeat(60) {
            let query = PathQuery { partial: true, ..town.any_query(radius) };
            let [found, expected] = [&mapped, &plain].map(|world| world.path(&query).unwrap().cost);
            assert!((found - expected).abs() <= 1e-4, "seed {seed}: {found}, {expected}: {query:?}");
        }
        let searches: Vec<_> = mapped.searches().iter().collect();
        assert!(searches.iter().any(|&(name, count)| name == "roadmap" && count > 20), "seed {seed}: {searches:?}");
    }
}
