//! Tiled maps as games use them.

use serde_json::json;

use super::tiled::{layer, property, tmx, tmx_with};
use super::*;

/// A layer of boxes 4 wide, one every 5 pixels.
fn boxes(layer: &str, attributes: &[&str]) -> String {
    let object = |(x, own)| format!("<object x='{x}' y='0' width='4' height='4' {own}/>");
    let objects: String = (0..).step_by(5).zip(attributes).map(object).collect();
    tmx(&format!("<objectgroup name='{layer}'>{objects}</objectgroup>"))
}

fn blocked(map: &Map, count: u8) -> Vec<u8> {
    (0..count).filter(|index| !map.is_free_on([f64::from(*index) * 5.0 + 2.0, 2.0], 0)).collect()
}

#[test]
fn spawn_markers_among_the_walls_are_waypoints() {
    let named =
        ["name='wall'", "name='player'", "type='EnemySpawn'", "name='shotgun'", "name='crate'", "name='exit gate'"];
    for query in ["", "obstacles=Obstacles"] {
        let map = load(boxes("Obstacles", &named), query);
        assert_eq!(blocked(&map, 6), [0, 4, 5]);
        map.assert_warns("took 3 objects as markers");
        let player = &map.document.waypoints[0];
        assert_eq!((player.id.as_deref(), player.position), (Some("player"), [7., 2.].into()));
        assert_eq!(map.document.waypoints[1].tags, ["enemyspawn"]);
    }
    assert_eq!(blocked(&load(boxes("Obstacles", &named), "obstacles=Obstacles,shotgun"), 6), [0, 3, 4, 5]);
    // Where walls go unnamed, a name is no sign of a marker.
    assert_eq!(blocked(&load(boxes("Collisions", &["", "name='start'", "name='well'"]), ""), 3), [0, 2]);
    assert_eq!(blocked(&load(boxes("NPC collisions", &["name='npc 1'"]), ""), 1), [0]);
    assert_eq!(blocked(&load(boxes("Things", &["name='npc 1'"]), "obstacles=Things"), 1), [0]);
}

#[test]
fn a_template_can_be_a_tiles_collision_shape() {
    let set = br#"<tileset name="set" tilewidth="10" tileheight="10">
        <tile id="0"><objectgroup><object template="shapes/post.tx" x="1" y="1" height="2"/></objectgroup></tile></tileset>"#;
    let post = br#"<template><object width="3" height="9"/></template>"#;
    let map = |gid| {
        let tiles = [layer("Walls", [0; 8]), layer("a", [gid, 0, 0, 0, 0, 0, 0, 0])].concat();
        tmx(&format!("<tileset firstgid='9' source='art/set.tsx'/>{tiles}"))
    };
    let (used, unused) = (map(9), map(10));
    let files =
        [("a.tmx", used.as_bytes()), ("art/set.tsx", set), ("art/shapes/post.tx", post), ("shapes/post.tx", b"")];
    let map = load(zipped(&files), "");
    map.assert_area(794.0);
    map.assert_free_and_blocked(&[[2., 4.]], &[[3.5, 2.5]]);
    assert_refused(zipped(&files[..2]), "", &["art/shapes/post.tx", "missing"]);
    load(zipped(&[("a.tmx", unused.as_bytes()), files[1]]), "").assert_area(800.0);
}

#[test]
fn hexes_of_odd_size_lie_where_the_version_that_saved_them_draws_them() {
    // The pitch of the rows is the side and one tip, in whole pixels.
    for (version, length, side, pitch) in [
        ("tiledversion='1.10.1'", 37, 19, 28.0),
        ("tiledversion='1.11.2'", 36, 19, 27.0),
        ("version='1.10'", 37, 19, 28.0),
        ("version='1.10' tiledversion='1.10.0'", 37, 19, 27.0),
        ("tiledversion='1.9.2'", 37, 19, 27.0),
        ("tiledversion='2019.11.12'", 37, 19, 27.0),
        ("version='1.0'", 37, 19, 27.0),
    ] {
        for (axis, size) in [("y", "width='1' height='41'"), ("x", "width='41' height='1'")] {
            let (width, height) = if axis == "y" { (32, length) } else { (length, 32) };
            let tiles = format!("<layer {size}><data encoding='csv'>{}2</data></layer>", "0,".repeat(40));
            let attributes = format!(
                "{version} orientation='hexagonal' staggeraxis='{axis}' hexsidelength='{side}' {size} \
                 tilewidth='{width}' tileheight='{height}'"
            );
            let hex = load(tmx_with(&attributes, &tiles), "").document.obstacles[0].polygon.clone().unwrap();
            let along = hex.iter().map(|corner| if axis == "y" { corner.y } else { corner.x });
            assert_eq!(along.reduce(f64::min), Some(40.0 * pitch), "{version} {axis}");
        }
    }
}

#[test]
fn lists_are_lists_in_both_forms() {
    let xml = r#"<objectgroup><object x="5" y="5"><point/><properties>
        <property name="tags" type="list"><item value="a"/><item value="b, c"/></property>
        <property name="loot" type="list"><item type="int" value="3"/><item type="list"><item type="bool" value="true"/></item>
            <item type="class" propertytype="Gem"><properties><property name="cuts" type="list"><item value="x"/></property></properties></item>
        </property><property name="nothing" type="list"/>
        </properties></object></objectgroup>"#;
    let typed = |kind, value| json!({"type": kind, "value": value});
    let list = |name, items| json!({"name": name, "type": "list", "value": items});
    let gem = json!({"type": "class", "propertytype": "Gem", "value": {"cuts": [typed("string", json!("x"))]}});
    let properties = [
        list("tags", json!([typed("string", json!("a")), typed("string", json!("b, c"))])),
        list("loot", json!([typed("int", json!(3)), typed("list", json!([typed("bool", json!(true))])), gem])),
        list("nothing", json!([])),
    ];
    let layers = json!([{"objects": [{"x": 5, "y": 5, "point": true, "properties": properties}]}]);
    let tmj = json!({"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "layers": layers});
    for text in [tmx(xml), tmj.to_string()] {
        let waypoint = load(text, "").document.waypoints.remove(0);
        assert_eq!(waypoint.tags, ["a", "b, c"]);
        let expected = json!({"tags": ["a", "b, c"], "loot": [3, [true], {"cuts": ["x"]}], "nothing": []});
        assert_eq!(waypoint.properties, Some(expected));
    }
    load(tmx(&xml.replace("><point/>", " width='5' height='5'>")), "obstacles=tags=a").assert_area(775.0);
}

#[test]
fn a_games_own_level_does_not_move_the_floor() {
    let level = property("level", 3);
    let things =
        format!("<object width='10' height='20'>{level}</object><object x='25' y='5'>{level}<point/></object>");
    let map = load(tmx(&format!("<objectgroup name='Walls'>{things}</objectgroup>")), "");
    map.assert_area(600.0);
    assert_eq!((map.world.summary().levels, map.document.waypoints[0].level), (vec![0], 0));
    map.assert_warns("`level` of 2 things as the game's own");

    let stairs = format!("<object x='35' y='5'>{}<point/></object>", property("to_level", 3));
    for (evidence, levels, count) in [(stairs, vec![0, 3], 3), (level, vec![3], 2)] {
        let map = load(tmx(&format!("<objectgroup name='Walls'>{evidence}{things}</objectgroup>")), "");
        assert_eq!((map.world.summary().levels, map.document.obstacles[0].level), (levels, 3));
        map.assert_warns(&format!("as floors, which puts {count} things on level 3"));
    }
}
