//! Tiled's worlds and projects.

use serde_json::json;

use super::tiled::{layer, tmx, tmx_with};
use super::*;

#[test]
fn a_world_lays_its_maps_side_by_side() {
    let (west, east) =
        (tmx(&layer("Walls", [1, 0, 0, 0, 0, 0, 0, 0])), tmx(&layer("Navmesh", [1, 1, 1, 1, 0, 0, 0, 0])));
    let listed = json!({"type": "world", "maps": [
        {"fileName": "m/room_0_0.tmx", "x": -40, "y": 5}, {"fileName": "m/room_1_0.tmx", "x": 0, "y": 5},
    ]});
    let pattern = json!({"regexp": r"room_(\d+)_(\d+)\.tmx", "multiplierX": 40, "offsetX": -40, "offsetY": 5});
    for (name, world) in [("all.world", listed), ("m/all.world", json!({"patterns": [pattern]}))] {
        let world = world.to_string();
        let files =
            [(name, world.as_bytes()), ("m/room_0_0.tmx", west.as_bytes()), ("m/room_1_0.tmx", east.as_bytes())];
        let map = load(zipped(&files), "");
        map.assert_area(700.0 + 400.0);
        map.assert_free_and_blocked(&[[-35., 20.], [35., 10.]], &[[-35., 10.], [35., 20.]]);
        assert_eq!(
            (map.world.summary().stats.islands, map.document.grid.unwrap().origin),
            (1, Some([-40., 5.].into()))
        );

        load(zipped(&files), "entry=room_0_0.tmx").assert_free_and_blocked(&[[5., 15.]], &[[5., 5.]]);
        load(zipped(&files[..2]), "").assert_free_and_blocked(&[[5., 15.]], &[[5., 5.]]);
        assert_refused(&world, "", &["zip"]);
    }
}

#[test]
fn isometric_maps_meet_where_the_world_draws_them() {
    let map = |size| tmx_with(&format!("orientation='isometric' {size} tilewidth='20' tileheight='10'"), "");
    let (large, small, flat) = (map("width='4' height='2'"), map("width='1' height='1'"), tmx(""));
    // The small map's top corner is the large one's right corner.
    let world = br#"{"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 50, "y": 20}]}"#;
    let with = |second: &str| zipped(&[("w.world", world), ("a.tmx", large.as_bytes()), ("b.tmx", second.as_bytes())]);
    let both = load(with(&small), "");
    assert_eq!((both.warnings.matches("isometric:").count(), both.warnings.contains("world's pixels")), (1, false));
    let stats = both.world.summary().stats;
    assert_eq!((stats.area.round(), stats.islands), (900.0, 1));
    assert_refused(with(&flat), "", &["b.tmx", "angle"]);
}

#[test]
fn classes_take_their_defaults_from_the_project() {
    let member = |name, value| json!({"name": name, "value": value});
    let project = json!({"propertyTypes": [
        {"type": "class", "name": "Rock", "members": [member("collides", json!(true)), member("hp", json!(9))]},
        {"type": "class", "name": "Body", "members": [member("solid", json!(true))]},
        {"type": "class", "name": "Cart", "members": [{"name": "body", "propertyType": "Body", "value": {}}]},
        {"type": "class", "name": "Loop", "members": [{"name": "next", "propertyType": "Loop", "value": {}}]},
        {"type": "enum", "name": "Mood", "values": ["calm"]},
    ]});
    let text = tmx(
        r#"<objectgroup><object type="Rock" width="1" height="1"/><object type="Cart" x="2" width="2" height="1"/>
        <object x="5" width="4" height="1"><properties><property name="b" type="class" propertytype="Body"/></properties></object>
        <object type="Rock" y="2" width="8" height="1"><properties><property name="collides" value="false"/></properties></object>
        <object type="Loop" y="4" width="9" height="9"/></objectgroup>
        <objectgroup class="Rock"><object y="18" width="16" height="1"/></objectgroup>"#,
    );
    let with = |name, project: &str| zipped(&[("game/maps/a.tmx", text.as_bytes()), (name, project.as_bytes())]);
    for name in ["game/maps/g.tiled-project", "game/g.tiled-project", "editor/g.tiled-project"] {
        let map = load(with(name, &project.to_string()), "");
        map.assert_area(800.0 - 1.0 - 2.0 - 4.0 - 16.0);
        map.assert_warns("gave 5 things the defaults of their classes");
        assert_eq!(map.document.obstacles[0].properties, Some(json!({"collides": true, "hp": 9})));
    }
    let old = r#"<objecttypes><objecttype name="Cart"><property name="solid" type="bool" default="true"/></objecttype></objecttypes>"#;
    load(with("objecttypes.xml", old), "").assert_area(798.0);
    load(with("g.tiled-project", "{"), "obstacles=Cart").assert_warns("skipped_project");
    assert_refused(project.to_string(), "", &["project"]);
}
