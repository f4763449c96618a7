//! What is floor, and where floors are one surface.

use glam::DVec2;
use navgen::api::{PathQuery, PathReason, TriangleMesh};

use crate::solids::*;

#[test]
fn steps_slopes_and_head_room_hold_to_their_very_limits() {
    for (rise, passes) in [(0.4, true), (0.405, false)] {
        assert_eq!(is_crossed(&bake(&[slab(), block([10.0, 0.0, 20.0, 10.0], 0.0, rise)]), rise), passes);
    }
    for (degrees, passes) in [(45.0f64, true), (45.2, false)] {
        let top = 3.0 * degrees.to_radians().tan();
        let up = [slab(), ramp([10.0, 0.0, 13.0, 10.0], -0.5, [0.0, top]), block([13.0, 0.0, 20.0, 10.0], 0.0, top)];
        assert_eq!(is_crossed(&bake(&up), top), passes);
    }
    for (room, passes) in [(1.8, true), (1.795, false)] {
        assert_eq!(is_crossed(&bake(&[slab(), block([9.0, -1.0, 11.0, 11.0], room, 4.0)]), 0.0), passes);
    }
}

#[test]
fn a_door_is_as_wide_as_it_was_drawn() {
    for (width, passes) in [(0.802, true), (0.798, false)] {
        let walls = [slab(), block([9.9, 0.0, 10.1, 5.0], 0.0, 3.0), block([9.9, 5.0 + width, 10.1, 10.0], 0.0, 3.0)];
        assert_eq!(is_joined(&bake(&walls), [2.0, 0.0, 2.0], [18.0, 0.0, 2.0]), passes);
    }
}

#[test]
fn a_low_steep_face_is_a_step_and_a_run_of_them_is_not() {
    assert!(is_crossed(&bake(&[strip(&[[0.0, 0.0], [10.0, 0.0], [10.2, 0.35], [20.0, 0.35]])]), 0.35));
    assert!(is_crossed(&bake(&[strip(&[[0.0, 0.0], [10.0, 0.0], [10.2, 0.3], [10.4, 0.0], [20.0, 0.0]])]), 0.0));
    let bank = (0..=8).map(|step| [10.0 + 0.1 * f64::from(step), 0.15 * f64::from(step)]);
    let bank: Vec<_> = [[0.0, 0.0]].into_iter().chain(bank).chain([[20.0, 1.2]]).collect();
    assert!(!is_crossed(&bake(&[strip(&bank)]), 1.2));
    assert!(is_crossed(&bake(&[slab(), strip(&[[10.0, -0.5], [10.3, 0.3], [10.6, -0.5]])]), 0.0), "a ridge on a floor");
}

#[test]
fn a_moulding_is_no_stair() {
    for (tread, passes) in [(0.02, false), (0.2, true)] {
        let steps =
            [slab(), block([10.0, 0.0, 20.0, 10.0], 0.0, 0.35), block([10.0 + tread, 0.0, 20.0, 10.0], 0.0, 0.7)];
        assert_eq!(is_crossed(&bake(&steps), 0.7), passes);
    }
}

#[test]
fn a_ledge_with_no_wall_under_it_is_still_a_ledge() {
    for height in [0.5, 1.7, 5.0] {
        let world = bake(&[strip(&[[0.0, 0.0], [10.0, 0.0]]), strip(&[[10.0, height], [20.0, height]])]);
        assert!(!is_crossed(&world, height));
        assert_near(area(&world), 200.0, 1e-3);
    }
}

#[test]
fn nothing_inside_a_solid_is_floor_however_the_solid_is_made() {
    let whole = block([7.0, 2.0, 13.0, 8.0], -0.5, 5.0);
    let some = |range: std::ops::Range<usize>| TriangleMesh::new(whole.vertices.clone(), &whole.triangles[range]);
    let (roof, walls) = (some(0..2), some(4..12));
    let makes = [vec![whole.clone()], vec![reversed(&whole)], vec![mirrored(&whole)], vec![roof, walls]];
    for (index, mut meshes) in makes.into_iter().enumerate() {
        meshes.push(slab());
        let world = bake(&meshes);
        assert_eq!(way(&world, [9.0, 0.0, 5.0], [11.0, 0.0, 5.0]).reason, Some(PathReason::FromBlocked), "{index}");
        assert_near(way(&world, [9.0, 5.0, 5.0], [11.0, 5.0, 5.0]).length, 2.0, 1e-9);
        assert_near(area(&world), 200.0, 0.01);
    }
}

#[test]
fn rooms_and_storeys_of_one_sided_faces_keep_their_floors() {
    assert!(is_crossed(&bake(&[reversed(&block([0.0, 0.0, 20.0, 10.0], 0.0, 3.0))]), 0.0));
    let storeys = bake(&[0.0, 3.0, 6.0].map(|height| strip(&[[0.0, height], [20.0, height]])));
    assert_near(area(&storeys), 600.0, 1e-3);
    assert_eq!(storeys.summary().heights, [[0.0; 2], [3.0; 2], [6.0; 2]]);
}

#[test]
fn a_spiral_stair_is_climbed_turn_by_turn() {
    let at = |radius: f64, step: i32| (DVec2::from_angle(22.5f64.to_radians() * f64::from(step)) * radius).to_array();
    let tread = |s: i32| {
        prism(&[at(0.3, s), at(2.5, s), at(2.5, s + 1), at(0.3, s + 1)], 0.2 * f64::from(s - 1), &[0.2 * f64::from(s)])
    };
    let newel = prism(&(0..16).map(|step| at(0.5, step)).collect::<Vec<_>>(), -1.0, &[14.0]);
    let world = bake(&(-1..50).map(tread).chain([newel]).collect::<Vec<_>>());
    let path =
        world.path(&PathQuery { follow_ground: true, ..query([1.47, 0.0, 0.29], [1.47, 9.6, 0.29], 0.4) }).unwrap();
    assert!((17.3..19.0).contains(&path.length), "{}", path.length);
    assert!(
        path.heights.windows(2).all(|pair| (0.0..0.41).contains(&(pair[1] - pair[0] + 1e-9))),
        "{:?}",
        path.heights
    );
    assert!(path.levels.is_sorted() && path.levels.last() >= Some(&3));
}

#[test]
fn a_hill_is_one_polygon_with_true_heights() {
    let (cells, height) = (60u32, |x: f64, z: f64| (x / 3.0).sin() + (z / 4.0).cos());
    let ticks = || (0..=cells).map(|tick| f64::from(tick) / 4.0);
    let vertices: Vec<_> = ticks().flat_map(|x| ticks().map(move |z| [x, height(x, z), z])).collect();
    let corners = (0..cells).flat_map(|i| (0..cells).map(move |j| i * (cells + 1) + j));
    let triangles = corners.flat_map(|c| [[c, c + 1, c + cells + 1], [c + 1, c + cells + 2, c + cells + 1]]);
    let world = bake(&[TriangleMesh::new(vertices, triangles.collect::<Vec<_>>())]);
    assert_eq!(world.summary().stats.polygons, 1);
    let ends = query([1.0, height(1.0, 2.0), 2.0], [14.0, height(14.0, 13.0), 13.0], 0.0);
    let path = world.path(&PathQuery { follow_ground: true, ..ends }).unwrap();
    let points = plan(&path);
    for (leg, heights) in points.windows(2).zip(path.heights.windows(2)) {
        assert_near(heights[0], height(leg[0].x, leg[0].y), 3e-3);
        let middle = leg[0].midpoint(leg[1]);
        assert_near(heights[0].midpoint(heights[1]), height(middle.x, middle.y), 0.053);
    }
    assert!(path.surface_length.unwrap() > 1.01 * path.length);
}
