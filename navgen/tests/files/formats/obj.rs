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
    assert_refused(text, "up=y", &["`up`"]);
    assert_refused(text.replace("5 6", "5 9"), "", &["line 8", "vertex 9"]);
}

#[test]
fn a_floor_above_a_floor_is_refused_until_one_is_chosen() {
    let text = slab([0., 0., 10., 10.], 0.) + &slab([2., 2., 4., 4.], 3.);
    assert_refused(&text, "", &["overlap", "max_height=1.50"]);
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
fn the_height_that_a_refusal_suggests_leaves_one_floor() {
    for size in [10.0, 0.001] {
        let storeys = [3., 2., 1., 0.].map(|storey| slab([0., 0., size, size], storey * size / 4.0)).concat();
        let refusal = assert_refused(&storeys, "", &["overlap"]).detail;
        load(&storeys, refusal.rsplit('`').nth(1).unwrap()).assert_area(size * size);
    }
}
