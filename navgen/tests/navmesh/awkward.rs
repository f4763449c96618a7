//! Geometry as people really draw it.

use glam::DVec2;
use navgen::World;
use navgen::api::{MapDocument, PathQuery, Shape};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;
use serde_json::json;

use crate::scenes::{assert_close, length, points, query, room, shape, world};

fn across(document: MapDocument, from: DVec2, to: DVec2) -> Option<f64> {
    length(&World::new(document).unwrap().path(&query(from, to, 0.0)).unwrap())
}

#[test]
fn hairline_gaps_are_closed_at_any_angle_and_place() {
    let mut rng = Pcg64::seed_from_u64(1);
    for round in 0..300 {
        let (turn, shift) = (DVec2::from_angle(rng.random_range(0.0..6.3)), DVec2::splat(rng.random_range(-1e3..1e3)));
        let place = |x: f64, y: f64| shift + turn.rotate(DVec2::new(x, y));
        let bar = |x0, y0, x1, y1| shape(&[place(x0, y0), place(x1, y0), place(x1, y1), place(x0, y1)]);
        let gap = [0.0, 1e-7, -1e-7, 1e-6, 8e-6][round % 5];
        let (from, to) = (place(1.0, 5.0), place(9.0, 5.0));

        let floors = vec![bar(0.0, 0.0, 5.0, 10.0), bar(5.0 + gap, 3.0, 10.0, 12.0)];
        assert_close(across(MapDocument { walkable: floors, ..MapDocument::default() }, from, to), Some(8.0), round);

        let mut walls = vec![bar(4.0, gap, 6.0, 5.0), bar(4.5, 5.0 + gap, 7.0, 10.0 - gap)];
        for (index, wall) in walls.iter_mut().enumerate().filter(|(index, _)| round >> index & 1 == 1) {
            wall.id = Some(index.to_string());
        }
        let walkable = vec![bar(0.0, 0.0, 10.0, 10.0)];
        assert_close(
            across(MapDocument { walkable, obstacles: walls, ..MapDocument::default() }, from, to),
            None,
            round,
        );
    }
}

#[test]
fn a_floor_of_many_triangles_is_one_floor() {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut jitter = |x: usize, y: usize| {
        let inner = |value: usize| f64::from(u8::from(!value.is_multiple_of(30)));
        DVec2::new(x as f64 + inner(x) * rng.random_range(-0.2..0.2), y as f64 + inner(y) * rng.random_range(-0.2..0.2))
    };
    let grid: Vec<Vec<DVec2>> = (0..=30).map(|x| (0..=30).map(|y| jitter(x, y)).collect()).collect();
    let halves = |x: usize, y: usize| {
        [(x + 1, y), (x, y + 1)].map(|(i, j)| shape(&[grid[x][y], grid[i][j], grid[x + 1][y + 1]]))
    };
    let walkable = (0..900).flat_map(|cell| halves(cell / 30, cell % 30)).collect();
    let world = World::new(MapDocument { walkable, ..MapDocument::default() }).unwrap();
    assert_eq!((world.summary().stats.islands, world.summary().stats.area), (1, 900.0));
    assert_eq!(world.path(&query(DVec2::new(1.0, 2.0), DVec2::new(29.0, 27.0), 0.9)).unwrap().points.len(), 2);
}

#[test]
fn a_path_turns_at_the_very_end_of_a_wall_of_no_width() {
    let world = World::new(room(10.0, 10.0, vec![Shape::line([[5.0, 0.0], [4.0, 3.0], [5.0, 8.0]], 0.0)])).unwrap();
    let path = points(&world.path(&PathQuery::new([2.0, 2.0], [8.0, 2.0])).unwrap());
    assert_eq!(path.len(), 3);
    assert!(path[1].distance(DVec2::new(5.0, 8.0)) < 1e-6, "{path:?}");
}

#[test]
fn a_closed_line_of_any_width_seals_its_inside() {
    for width in [0.0, 1e-5, 0.3] {
        let fence = Shape::line([[2.0, 2.0], [8.0, 2.3], [2.5, 3.1], [7.7, 8.0], [1.0, 7.0], [2.0, 2.0]], width);
        assert_eq!(across(room(10.0, 10.0, vec![fence]), DVec2::new(3.0, 6.0), DVec2::new(9.0, 5.0)), None);
    }
}

#[test]
fn a_gap_of_just_over_two_radii_is_passable() {
    let gap = |width: f64| {
        let walls = vec![Shape::rect([9.0, 0.0], [11.0, 4.0]), Shape::rect([9.0, 4.0 + width], [11.0, 10.0])];
        let world = World::new(room(20.0, 10.0, walls)).unwrap();
        length(&world.path(&query(DVec2::new(2.0, 2.0), DVec2::new(18.0, 8.0), 0.5)).unwrap())
    };
    assert!(gap(1.01).is_some() && gap(0.99).is_none());
}

#[test]
fn tiny_and_far_off_maps_work() {
    for (scale, shift) in [(1e-6, 0.0), (1.0, 9e8), (5e7, -4e8)] {
        let at = |x: f64, y: f64| DVec2::new(x, y) * scale + shift;
        let rect = |a: DVec2, b: DVec2| Shape::rect(a.to_array(), b.to_array());
        let (walkable, obstacles) = (vec![rect(at(0.0, 0.0), at(10.0, 10.0))], vec![rect(at(4.0, 0.0), at(6.0, 6.0))]);
        let found = across(MapDocument { walkable, obstacles, ..MapDocument::default() }, at(1.0, 2.0), at(9.0, 2.0));
        assert_close(found.map(|length| length / scale), Some(12.0), scale);
    }
}

#[test]
fn tangled_and_empty_shapes_give_warnings() {
    let summary = world(json!({
        "walkable": [{"polygon": [[0, 0], [0, 10], [10, 10], [10, 0]], "holes": [[[1, 1], [3, 1], [3, 3], [1, 3]], [[2, 2], [2, 4], [4, 4], [4, 2]]]}],
        "obstacles": [
            {"polygon": [[6, 6], [8, 8], [6, 8], [8, 6]]},
            {"polygon": [[1, 8], [2, 8], [3, 8]]},
            {"rect": {"min": [-1e9, -1e9], "max": [1e9, -5]}},
        ],
    }))
    .summary();
    let warnings: Vec<_> = summary.warnings.iter().map(|it| (it.code.as_str(), it.pointer.as_str())).collect();
    assert_eq!(warnings, [("self_crossing", "/obstacles/0/polygon"), ("no_area", "/obstacles/1")]);
    assert_eq!(summary.stats.area, 100.0 - 7.0 - 2.0);
}

#[test]
fn likely_slips_give_warnings() {
    let square = json!({"min": [0, 0], "max": [9, 9]});
    let summary = world(json!({
        "walkable": [{"rect": square}], "obstacles": [{"rect": square, "level": 3}, {"rect": square, "level": 3}],
        "areas": [{"rect": square, "type": "Mud"}], "costs": {"mud": 5, "lava": 9},
    }))
    .summary();
    let warnings: Vec<_> = summary.warnings.iter().map(|it| (it.code.as_str(), it.pointer.as_str())).collect();
    assert_eq!(warnings, [("level_without_floor", "/obstacles/0"), ("cost_not_applied", "/costs/mud")]);
}

#[test]
fn a_shape_does_not_replace_a_link_by_accident() {
    let square = json!({"min": [0, 0], "max": [9, 9]});
    let world = world(json!({"walkable": [{"rect": square}], "links": [{"id": "a", "from": [1, 1], "to": [8, 8]}]}));
    let put = |remove| {
        let edit = json!({"remove": remove, "put": {"obstacles": [{"id": "a", "rect": square}]}});
        world.edit(&serde_json::from_value(edit).unwrap())
    };
    assert_eq!(put(json!([])).unwrap_err().pointer, "/put/obstacles/0/id");
    assert!(put(json!(["a"])).unwrap().document().links.is_empty());
}

#[test]
fn circles_err_on_the_side_of_clearance() {
    let area = |document| World::new(document).unwrap().summary().stats.area;
    let (circle, exact) = (Shape::circle([5.0, 5.0], 2.0), 4.0 * std::f64::consts::PI);
    assert!((exact..1.02 * exact).contains(&(100.0 - area(room(10.0, 10.0, vec![circle.clone()])))));
    assert!((0.97 * exact..exact).contains(&area(MapDocument { walkable: vec![circle], ..MapDocument::default() })));
}

#[test]
fn a_geographic_map_is_measured_in_metres() {
    let world =
        world(json!({"geo_origin": [10, 60], "walkable": [{"rect": {"min": [10, 60], "max": [10.002, 60.001]}}]}));
    let path = world.path(&PathQuery::new([10.0005, 60.0005], [10.0015, 60.0005])).unwrap();
    assert!((path.length - 55.8).abs() < 0.01 && path.points[1] == [10.0015, 60.0005].into(), "{path:?}");
}

#[test]
fn a_detailed_corner_of_a_vast_floor_bakes() {
    let corner = |index: i32| DVec2::new(f64::from(index % 80), f64::from(index / 80)) + 1.0;
    let huts = (0..6400).map(|index| Shape::rect(corner(index).to_array(), (corner(index) + 0.5).to_array()));
    let stats = World::new(room(65536.0, 65536.0, huts.collect())).unwrap().summary().stats;
    assert_eq!((stats.islands, stats.area), (1, 65536.0 * 65536.0 - 1600.0));
}
