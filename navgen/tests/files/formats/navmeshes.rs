//! Navmeshes that Detour and Godot baked.

use navgen::api::MeshRole;

use super::models::*;
use super::*;

/// A set of one tile: a square 4 wide whose detail rises to 1 in the middle, a triangle of area 5 beside it, and a
/// one-way connection.
fn tile_set(reference: usize) -> Vec<u8> {
    let words = |words: &[u32]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>();
    let floats = |floats: &[f32]| words(&floats.iter().map(|float| float.to_bits()).collect::<Vec<_>>());
    let polygon = |corners: &[u16], area: u8| {
        let corners_bytes = (0..12).flat_map(|index| corners.get(index).unwrap_or(&0).to_le_bytes());
        [0; 4].into_iter().chain(corners_bytes).chain([1, 0, corners.len() as u8, area]).collect::<Vec<_>>()
    };
    let tile = [
        b"VAND".into(),
        words(&[7, 0, 0, 0, 0, 3, 5, 2, 2, 1, 5, 0, 1, 2]),
        floats(&[2.0, 0.6, 0.9, 0., 0., 0., 6., 1., 4., 1.]),
        floats(&[0., 0., 0., 0., 0., 4., 4., 0., 4., 4., 0., 0., 6., 0., 0.]),
        [polygon(&[0, 1, 2, 3], 63), polygon(&[3, 2, 4], 5), polygon(&[0, 0], 64)].concat(),
        vec![0; 2 * (8 + reference)],
        words(&[0, 0, 0x0401, 1, 4, 0x0100]),
        floats(&[2., 1., 2.]),
        vec![0, 1, 4, 0, 1, 2, 4, 0, 2, 3, 4, 0, 3, 0, 4, 0, 0, 1, 2, 0],
        [floats(&[1., 0.5, 1., 5., 0., 1., 0.6]), words(&[2, 77])].concat(),
    ]
    .concat();
    let header = [&[1; 8][..reference], &words(&[tile.len() as u32, 0])[..reference]].concat();
    [b"TESM".into(), words(&[1, 1]), vec![0; 28], header, tile].concat()
}

#[test]
fn detour_tiles_keep_their_detail_areas_and_connections() {
    let (map, warnings) = read(tile_set(4), "");
    assert_eq!((map.inset, map.bake.max_step, plan_area(&map), warnings.as_str()), (Some(0.6), Some(0.9), 20.0, ""));
    let kinds: Vec<_> = map.meshes.iter().map(|it| (it.role, it.area_type.as_deref(), bounds(it)[1][1])).collect();
    assert_eq!(kinds, [(MeshRole::Navmesh, Some("area_5"), 0.0), (MeshRole::Navmesh, None, 1.0)]);
    let link = &map.links[0];
    assert_eq!(
        (link.from, link.from_height, link.to, link.one_way),
        ([1., 1.].into(), Some(0.5), [5., 1.].into(), true)
    );
    assert_eq!(read(tile_set(8), "").0, map);
    assert_eq!(read(&tile_set(8)[56..], "").0, map);
    assert_eq!(plan_area(&read(tile_set(4), "obstacles=area_5").0), 16.0);
    assert_eq!([read(tile_set(4), "scale=2").0.inset, read(tile_set(4), "inset=0").0.inset], [Some(1.2), Some(0.0)]);
    assert_damage_is_noticed(&tile_set(4));
    assert_refused(&tile_set(8)[..300], "", &["ends in tile 0 of 1"]);
    assert_refused(tile_set(4), "geometry=level", &["OBJ and glTF"]);
}

const RESOURCE: &str = r#"[gd_resource type="NavigationMesh" format=3 uid="uid://b"]

[resource]
vertices = PackedVector3Array(0, 0.5, 0, 4, 0.5, 0, 4, 0.5, 2, 0, 0.5, 2)
polygons = [PackedInt32Array(0, 1, 2, 3)]
agent_radius = 0.25
"#;

const SCENE: &str = r#"[gd_scene load_steps=2 format=3]

[ext_resource type="NavigationMesh" path="res://nav/floor.tres" id="1_a"]

; A remark with a " in it.
[node name="World" type="Node3D" groups=["a b", "c"]]
transform = Transform3D(1, 0, 0, 0, 1, 0, 0, 0, 1, 100, 0, 0)
editor_description = "Not a node:
[node name=\"False\" type=\"NavigationRegion3D\" parent=\".\"]"

[node name="Upper floor" type="Node3D" parent="."]
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 0, 3, 0)

[node name="Deck" type="NavigationRegion3D" parent="Upper floor"]
navigation_mesh = ExtResource("1_a")

[node name="Bridge" type="NavigationRegion3D" parent="."]
navigation_mesh = ExtResource("1_a")
enabled = false

[node name="Ladder" type="NavigationLink3D" parent="."]
bidirectional = false
end_position = Vector3(1, 3.5, -1)
"#;

#[test]
fn godot_3_and_4_are_one_navmesh() {
    let map = read(RESOURCE, "").0;
    assert_eq!((plan_area(&map), map.inset, map.meshes[0].role), (8.0, Some(0.25), MeshRole::Navmesh));
    let old = RESOURCE.replace("Packed", "Pool").replace("Int32", "Int").replace('(', "( ").replace("t_r", "t/r");
    assert_eq!(read(old.replace('\n', "\r\n"), "").0, map);
    assert_eq!(read(RESOURCE.replace("agent_radius", "cell_size"), "").0.inset, Some(0.5));
    assert_refused(RESOURCE.replace("2, 3)", "2, 4)"), "", &["polygon 0", "4 vertices"]);
    assert_refused(&RESOURCE[..120], "", &["line 4", "never closed"]);
    assert_refused(RESOURCE.replace("polygons", "other"), "", &["no baked"]);
}

#[test]
fn a_godot_scene_places_its_regions_and_links() {
    let material = b"[gd_resource type=\"StandardMaterial3D\" format=3]\n";
    let files = [("levels/a.tscn", SCENE.as_bytes()), ("nav/floor.tres", RESOURCE.as_bytes()), ("b.tres", material)];
    let map = read(zipped(&files), "").0;
    assert_eq!(bounds(named(&map, "Deck")), [[100.0, 3.5, -4.0], [102.0, 3.5, 0.0]]);
    assert!(map.meshes.len() == 2 && !named(&map, "Bridge").enabled);
    let link = &map.links[0];
    assert_eq!((link.from, link.to, link.to_height), ([100., 0.].into(), [101., -1.].into(), Some(3.5)));
    assert!(link.one_way && link.id.as_deref() == Some("Ladder"));
    assert_eq!(read(zipped(&files), "walkable=upper_floor").0.meshes.len(), 1);
    assert_refused(SCENE, "", &["`Deck`", "`nav/floor.tres`", "zip"]);
}

#[test]
fn a_godot_region_takes_only_the_transforms_that_godot_gives_it() {
    let corner_of_deck = |from: &str, to: &str| {
        assert!(SCENE.contains(from));
        let scene = SCENE.replace(from, to);
        let files = [("a.tscn", scene.as_bytes()), ("nav/floor.tres", RESOURCE.as_bytes())];
        bounds(named(&read(zipped(&files), "").0, "Deck"))[0]
    };
    let (deck, upper) = ("parent=\"Upper floor\"]", "type=\"Node3D\" parent=\".\"]\ntransform");
    assert_eq!(corner_of_deck(deck, "parent=\"Upper floor/In/An instance\"]"), [100.0, 3.5, -4.0]);
    assert_eq!(corner_of_deck(deck, &format!("{deck}\ntop_level = true")), [0.0, 0.5, 0.0]);
    assert_eq!(corner_of_deck(upper, "type=\"Node\" parent=\".\"]\nmetadata/old"), [0.0, 0.5, 0.0]);
}
