use super::*;

/// An upright rectangle of floor at one height, with vertices of its own.
fn slab([x0, z0, x1, z1]: [f64; 4], y: f64) -> String {
    format!("v {x0} {y} {z0}\nv {x1} {y} {z0}\nv {x1} {y} {z1}\nv {x0} {y} {z1}\nf -4/9/9 -3/9/9 -2/9/9 -1/9/9\n")
}

#[test]
fn faces_are_welded_across_rounding() {
    let text = format!("# Größe\nmtllib gone.mtl\n{}{}", slab([0., 0., 5., 4.], 0.), slab([5.00001, 1., 9.5, 3.], 0.1));
    assert_saving_changes_nothing(&text);
    let map = load(&text, "");
    map.assert_area(29.0);
    assert_eq!(map.world.summary().stats.islands, 1);
    assert_eq!(load(text.replace('.', ","), "").document, map.document);
}

#[test]
fn up_is_found_and_concave_faces_are_kept() {
    let text = "v 4 1 7\nv 1 1 7\nv 1 4 7\nv 0 4 7\nv 0 0 7\nv 4 0 7\nf 1 2 3 \\\n 4 5 6\n";
    let map = load(text, "");
    map.assert_area(7.0);
    assert!(map.warnings.contains("took z as up"));
    assert_refused(text, "up=y&geometry=navmesh", &["`up`"]);
    assert_refused(text.replace("5 6", "5 9"), "", &["line 8", "vertex 9"]);
}

#[test]
fn a_statement_may_go_on_for_a_million_lines() {
    let (blank, word) = (" \\\n".repeat(500_000), "x".repeat(500_000));
    let text = format!("{word}{blank}\n{blank}g hall\n{}", slab([0., 0., 5., 4.], 0.));
    load(text, "walkable=hall").assert_area(20.0);
}

#[test]
fn a_floor_above_a_floor_is_kept_unless_one_is_chosen() {
    let text = slab([0., 0., 10., 10.], 0.) + &slab([2., 2., 4., 4.], 3.);
    assert_eq!(models::plan_area(&models::read(&text, "").0).abs(), 104.0);
    load(&text, "max_height=1.5").assert_area(100.0);
    load(&text, "min_height=1.5").assert_area(4.0);
    load(slab([0., 0., 10., 10.], 0.) + &slab([2., 2., 4., 4.], 0.01), "").assert_area(100.0);
    load("v 0 0 0\nv 10 4 0\nv 10 4 2\nv 0 0 2\nf 1 2 3 4", "max_height=1").assert_area(5.0);
}

#[test]
fn crossings_count_towards_the_vertex_limit() {
    let bars = (0..20).map(f64::from).map(|at| slab([at, 0., at + 0.5, 20.], 0.) + &slab([0., at, 20., at + 0.5], 0.));
    let mut limits = Limits::default();
    limits.vertices = 1_000;
    let error = import(bars.collect::<String>().as_bytes(), &options(""), &limits).unwrap_err();
    assert!(error.detail.contains("crossings"), "{error}");
}

#[test]
fn a_ledge_is_not_walked_over() {
    let map = load(slab([0., 0., 5., 5.], 0.) + &slab([5., 0., 10., 5.], 2.), "");
    assert_eq!(map.world.summary().stats.islands, 2);
}

#[test]
fn a_face_is_in_each_of_its_groups_and_names_may_hold_a_hash() {
    for (first, second, term) in [
        ("g hall ground", "g hall mud", "mud"),
        ("g dry ground", "g wet ground", "wet ground"),
        ("g hall", "g hall \\\n mud", "mud"),
        ("usemtl Material#1", "usemtl Material#2", "material#2"),
        ("usemtl Material #1", "usemtl Material #2", "material #2"),
        ("o Box#1", "o Box#2 # the wet one", "box#2"),
        ("g dry # not mud", "g mud #wet", "mud"),
    ] {
        let text = format!("{first}\n{}{second}\n{}", slab([0., 0., 4., 4.], 0.), slab([4., 0., 6., 4.], 0.));
        load(&text, &format!("walkable={term}")).assert_area(8.0);
        let map = load(&text, &format!("areas={term}"));
        map.assert_area(24.0);
        assert_eq!(map.document.areas.iter().map(|area| area.area_type.as_deref()).collect::<Vec<_>>(), [Some(term)]);
    }
}

#[test]
fn a_navmesh_of_one_layer_is_level_0_with_its_heights() {
    let ramp = "v 5 1 0\nv 9 3 0\nv 9 3 5\nv 5 1 5\nf -4 -3 -2 -1\n";
    let map = load(slab([0., 0., 5., 5.], 1.) + ramp + &slab([9., 0., 12., 5.], 3.45), "");
    map.assert_area(60.0);
    let path = map.world.path(&PathQuery { follow_ground: true, ..PathQuery::new([1., 1.], [7., 1.]) }).unwrap();
    assert_eq!((path.length, path.levels, path.heights), (6.0, vec![0; 3], vec![1.0, 1.0, 2.0]));
    assert_eq!(map.world.summary().stats.islands, 1);
    assert!(!load(slab([0., 0., 5., 5.], 0.), "").world.has_heights());
}

/// An upright rectangle across z, with vertices of its own.
fn wall(x: f64, [z0, z1]: [f64; 2], [low, high]: [f64; 2]) -> String {
    format!("v {x} {low} {z0}\nv {x} {low} {z1}\nv {x} {high} {z1}\nv {x} {high} {z0}\nf -4 -3 -2 -1\n")
}

#[test]
fn a_riser_does_not_make_a_navmesh_a_level() {
    let (near, far) = (slab([0., 0., 5., 4.], 0.), slab([5., 0., 10., 4.], 0.45));
    let text = format!("{near}{}usemtl mud\n{far}", wall(5., [0., 4.], [0., 0.45]));
    let map = load(&text, "");
    map.assert_area(40.0);
    assert_eq!((map.world.summary().stats.islands, map.document.areas.len()), (1, 1));
    assert_eq!(load(&text, "agent_height=1.8").world.summary().stats.islands, 2);

    let z_up = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        ["v", x, y, z] => format!("v {x} {z} {y}\n"),
        _ => format!("{line}\n"),
    };
    load(text.lines().map(z_up).collect::<String>(), "").assert_area(40.0);
}

#[test]
fn chosen_floor_is_a_navmesh_unless_a_wall_stands_on_it() {
    let level = format!("o ground\n{}o walls\n{}", slab([0., 0., 10., 10.], 0.05), wall(5., [0., 10.], [0., 3.]));
    let text = format!("{level}o baked\n{}{}", slab([1., 1., 4., 9.], 0.), slab([6., 1., 9., 9.], 0.));
    load(&text, "walkable=baked").assert_area(48.0);
    let map = load(&level, "walkable=ground");
    map.assert_warns("as a level");
    assert_eq!(map.world.summary().stats.islands, 2);
}

#[test]
fn a_slope_makes_bare_terrain_a_level() {
    let text = slab([0., 0., 9., 9.], 0.) + "v 9 0 0\nv 9 0 9\nv 12 3 9\nv 12 3 0\nf -4 -3 -2 -1\n";
    let text = text.replace("f -4/9/9 -3/9/9 -2/9/9 -1/9/9", "f 4 3 2 1");
    load(&text, "").assert_area(108.0);
    assert!((load(&text, "max_slope=20").world.summary().stats.area - 81.0).abs() < 0.01);
}
