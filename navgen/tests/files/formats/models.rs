//! What all the readers of 3D files share: the guess, selection by name, scale and limits.

use navgen::api::{MeshRole, TriangleMesh, UpAxis};
use navgen::glam::{DMat4, DVec3};

use super::*;

pub const KEEP: &str = include_str!("../../../../examples/keep.obj");

/// A file's document and warnings, unbaked.
#[track_caller]
pub fn read(bytes: impl AsRef<[u8]>, query: &str) -> (MapDocument, String) {
    let imported = import(bytes.as_ref(), &options(query), &Limits::default()).unwrap();
    (imported.document, imported.warnings.iter().map(|it| format!("{}: {}\n", it.code, it.detail)).collect())
}

/// A mesh's triangles in the world, wound as they face.
pub fn placed(mesh: &TriangleMesh) -> Vec<[DVec3; 3]> {
    let matrix = mesh.transform.as_ref().map_or(DMat4::IDENTITY, DMat4::from_cols_array);
    let corner = |index: u32| matrix.transform_point3(mesh.vertices[index as usize].into());
    let wound = |&[a, b, c]: &[u32; 3]| if matrix.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
    mesh.triangles.iter().map(|triangle| wound(triangle).map(corner)).collect()
}

/// That of a closed mesh, which is wrong if any face is missing or turned over.
pub fn volume(mesh: &TriangleMesh) -> f64 {
    placed(mesh).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum()
}

/// The area that looks up, less that which looks down.
pub fn plan_area(map: &MapDocument) -> f64 {
    map.meshes.iter().flat_map(placed).map(|[a, b, c]| (b - a).cross(c - a).y / 2.0).sum()
}

pub fn bounds(mesh: &TriangleMesh) -> [[f64; 3]; 2] {
    [DVec3::min, DVec3::max].map(|pick| placed(mesh).into_iter().flatten().reduce(pick).unwrap().into())
}

pub fn named<'a>(map: &'a MapDocument, id: &str) -> &'a TriangleMesh {
    map.meshes.iter().find(|mesh| mesh.id.as_deref() == Some(id)).unwrap_or_else(|| panic!("no mesh `{id}`"))
}

pub fn refusal_within(bytes: impl AsRef<[u8]>, query: &str, change: impl Fn(&mut Limits)) -> String {
    let mut limits = Limits::default();
    change(&mut limits);
    import(bytes.as_ref(), &options(query), &limits).unwrap_err().detail
}

/// Checks that a file which is cut short is refused, and that no wrong byte causes a panic.
pub fn assert_damage_is_noticed(bytes: &[u8]) {
    let mut limits = Limits::default();
    limits.unpacked_bytes = 1 << 20;
    let read = |bytes: &[u8]| import(bytes, &options(""), &limits);
    for at in (0..bytes.len()).step_by(bytes.len() / 200 + 1) {
        assert!(read(&bytes[..at]).is_err(), "cut at {at}");
        let mut damaged = bytes.to_vec();
        damaged[at] ^= 0xA5;
        drop(read(&damaged));
    }
}

#[test]
fn a_level_becomes_a_closed_mesh_for_each_object() {
    let (map, warnings) = read(KEEP, "");
    assert!(warnings.starts_with("guessed_geometry: took the file as a level"), "{warnings}");
    assert!(map.walkable.is_empty() && map.y_down && map.meshes.iter().all(|mesh| mesh.role == MeshRole::Level));
    // The sides of the stairs are concave.
    for (id, expected) in [("yard", 432.0), ("tower", 82.5), ("stairs", 23.76), ("crates", 3.456)] {
        assert!((volume(named(&map, id)) - expected).abs() < 1e-9, "{id}");
    }
    assert_eq!(read(KEEP, "geometry=level"), (map, String::new()));
}

#[test]
fn the_guess_goes_by_walls_and_ceilings() {
    let floor = "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3\n";
    let above = "v 0 3 0\nv 0 3 9\nv 9 3 9\n";
    for (faces, geometry) in [
        ("f 1 3 4", "navmesh"),
        ("f 1 4 3", "navmesh"),
        ("f 5 6 7", "navmesh"),
        ("f 5 7 6", "level"),
        ("f 1 2 5", "level"),
        ("v 0 0.0001 4\nf 1 2 8", "navmesh"),
        // A fold, the same too high, and a piece of a fence.
        ("f 5 6 7\nv 0 0.8 0.5\nv 0 0 1\nf 1 8 9", "navmesh"),
        ("f 5 6 7\nv 0 2 0.5\nv 0 0 1\nf 1 8 9", "level"),
        ("f 5 6 7\nv 0 0.8 0\nv 0 0 1\nf 1 8 9", "level"),
    ] {
        let warnings = read(format!("{floor}{above}{faces}"), "").1;
        assert!(warnings.contains(&format!("took the file as a {geometry}")), "{faces}: {warnings}");
    }
    let both = format!("{floor}{above}f 1 2 5\no Nav_Mesh\nf 5 6 7");
    assert!(read(&both, "").1.contains("`geometry=navmesh&walkable=nav_mesh`"));
    assert_eq!(read(&both, "geometry=navmesh&walkable=nav_mesh").0.walkable[0].height, Some(3.0));
    assert_refused(floor, "geometry=heightmap", &["pictures", "obj"]);
}

#[test]
fn names_choose_what_is_stood_on() {
    let uses = |query| {
        let meshes = read(KEEP, query).0.meshes.into_iter();
        let describe =
            |it: TriangleMesh| format!("{}:{:?}{}", it.id.unwrap(), it.role, it.area_type.unwrap_or_default());
        meshes
            .map(describe)
            .filter(|it| ["yard", "bridge", "crates"].iter().any(|id| it.starts_with(id)))
            .collect::<Vec<_>>()
    };
    assert_eq!(uses("obstacles=Crates"), ["yard:Level", "bridge:Level", "crates:Obstacle"]);
    assert_eq!(uses("walkable=yard"), ["yard:Level", "bridge:Obstacle", "crates:Obstacle"]);
    assert_eq!(uses("walkable=yard&obstacles=bridge"), ["yard:Level", "bridge:Obstacle"]);
    assert_eq!(uses("walkable=earth&obstacles=none"), ["yard:Level"]);
    assert_eq!(uses("areas=wood&obstacles=crates"), ["yard:Level", "bridge:Levelwood", "crates:Obstacle"]);
    assert_refused(KEEP, "walkable=moat", &["`moat`", "`yard`"]);
    assert_refused(KEEP, "obstacles=wood,stone,earth", &["nothing in the file is walkable"]);
}

#[test]
fn options_reach_the_bake_in_units_after_scale() {
    let query = "scale=2&up=z&agent_height=3&max_step=1&max_slope=50&drop_height=4&jump_distance=5&inset=0.25";
    let map = read(KEEP, query).0;
    let bake = &map.bake;
    let given = [bake.agent_height, bake.max_step, bake.max_slope, bake.drop_height, bake.jump_distance, map.inset];
    assert_eq!((given, bake.up), ([3.0, 1.0, 50.0, 4.0, 5.0, 0.25].map(Some), Some(UpAxis::Z)));
    assert_eq!(bounds(named(&map, "tower")), [[8.0, 0.0, 8.0], [18.0, 6.6, 18.0]]);
    let halved = read(serde_json::to_vec(&map).unwrap(), "scale=0.5").0;
    assert_eq!((halved.bake.agent_height, halved.bake.max_slope, halved.inset), (Some(1.5), Some(50.0), Some(0.125)));
    assert_eq!(bounds(named(&halved, "tower")), [[4.0, 0.0, 4.0], [9.0, 3.3, 9.0]]);
    assert_refused(KEEP, "max_slope=90", &["`max_slope`", "degrees"]);
}

#[test]
fn heights_cut_a_level() {
    let map = read(KEEP, "max_height=2").0;
    assert_eq!(bounds(named(&map, "tower")), [[4.0, 0.0, 4.0], [9.0, 2.0, 9.0]]);
    assert!(map.meshes.iter().all(|mesh| mesh.id.as_deref() != Some("roof")));
    assert_refused(KEEP, "min_height=9", &["from -0.5 to 4.2"]);
}

#[test]
fn triangles_have_a_limit_of_their_own() {
    assert!(refusal_within(KEEP, "", |limits| limits.triangles = 100).contains("`triangles` of 100"));
    let mut limits = Limits::default();
    limits.vertices = 10;
    assert!(import(KEEP.as_bytes(), &options(""), &limits).is_ok());
}

#[test]
fn a_heightmap_keeps_all_sixteen_bits() {
    let png = |picture: image::DynamicImage| {
        let mut bytes = Cursor::new(Vec::new());
        picture.write_to(&mut bytes, image::ImageFormat::Png).unwrap();
        bytes.into_inner()
    };
    let slope = png(image::ImageBuffer::from_fn(5, 3, |x, z| image::Luma([(40_000 + x + 100 * z) as u16])).into());
    let (map, warnings) = read(&slope, "geometry=heightmap&height_scale=65535&scale=2");
    assert_eq!((plan_area(&map), map.meshes[0].role, warnings.as_str()), (32.0, MeshRole::Level, ""));
    for corner in placed(&map.meshes[0]).into_iter().flatten() {
        assert!((corner.y - (80_000.0 + corner.x + 100.0 * corner.z)).abs() < 1e-6, "{corner}");
    }
    assert_refused(&slope, "geometry=heightmap", &["`height_scale`"]);
    assert!(read(&slope, "").1.contains("`geometry=heightmap`"));
    assert!(refusal_within(&slope, "height_scale=1", |limits| limits.triangles = 15).contains("16 triangles"));

    let holed = png(image::ImageBuffer::from_fn(3, 2, |x, _| image::LumaA([9, if x < 2 { 255_u8 } else { 0 }])).into());
    let (map, warnings) = read(holed, "height_scale=1");
    assert!(plan_area(&map) == 1.0 && warnings.contains("8 bits"));
}
