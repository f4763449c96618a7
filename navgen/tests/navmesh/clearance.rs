//! Paths that keep off the walls.

use navgen::World;
use navgen::api::{PathQuery, Shape};

use crate::scenes::{Scene, points, query, room};

#[test]
fn clearance_shuts_no_gap_and_leaves_free_space_nowhere() {
    for (seed, mut scene) in Scene::assorted(0..24) {
        let (world, radius) = (World::new(scene.document()).unwrap(), [0.0, 0.2, 0.3][seed as usize % 3]);
        for clearance in [0.5, 1.0, 3.0, 1e6] {
            let plain = query(scene.free_point(0.4), scene.free_point(0.4), radius);
            let (shortest, path) =
                (world.path(&plain).unwrap(), world.path(&PathQuery { clearance, ..plain }).unwrap());
            assert_eq!(path.status, shortest.status, "seed {seed}");
            assert_eq!((path.points.first(), path.points.last()), (shortest.points.first(), shortest.points.last()));
            assert!(!path.optimal || path.length <= shortest.length + 1e-3, "seed {seed}");
            assert!(
                path.length <= 2.0 * shortest.length + 1e-3,
                "seed {seed}: {} for {}",
                path.length,
                shortest.length
            );
            for leg in points(&path).windows(2) {
                assert!(scene.clearance(leg[0], leg[1]) >= radius - 1e-3, "seed {seed}: {leg:?}");
            }
        }
    }
}

#[test]
fn a_path_keeps_its_clearance_in_the_open_and_takes_the_middle_of_a_door() {
    let walls = [[7.0, 0.0, 9.0, 12.0], [20.0, 0.0, 22.0, 9.0], [20.0, 10.2, 22.0, 20.0]];
    let world =
        World::new(room(30.0, 20.0, walls.map(|[x0, y0, x1, y1]| Shape::rect([x0, y0], [x1, y1])).into())).unwrap();
    for radius in [0.0, 0.4] {
        let path =
            world.path(&PathQuery { radius, clearance: 1.5, ..PathQuery::new([3.0, 3.0], [27.0, 3.0]) }).unwrap();
        let line = points(&path);
        for point in line.windows(2).flat_map(|leg| (0..50).map(|step| leg[0].lerp(leg[1], f64::from(step) / 50.0))) {
            let to_pier = point.distance(point.clamp([7.0, 0.0].into(), [9.0, 12.0].into()));
            assert!(to_pier > 1.4, "{point}");
            assert!(!(20.0..22.0).contains(&point.x) || (point.y - 9.6).abs() < 0.05, "{point}");
        }
        assert!(path.length < 42.0 && line.len() < 40, "{} by {} points", path.length, line.len());
    }
}
