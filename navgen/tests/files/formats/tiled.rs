use base64::Engine;
use navgen::api::{GridShape, HexOrientation};

use super::*;

const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// Tile 1 is plain, 2 collides, and 3 has a shape 4 wide and 2 high in its top left corner.
const TILESET: &str = r#"name="set" tilewidth="10" tileheight="10">
    <tile id="1"><properties><property name="Collides" value="true"/></properties></tile>
    <tile id="2"><objectgroup><object x="0" y="0" width="4" height="2"/></objectgroup></tile>
</tileset>"#;

pub fn tmx_with(attributes: &str, layers: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<map {attributes}>\n<tileset firstgid=\"1\" {TILESET}\n{layers}\n</map>\n")
}

pub fn property(name: &str, value: impl std::fmt::Display) -> String {
    format!("<properties><property name='{name}' value='{value}'/></properties>")
}

/// A map of 4 by 2 tiles of 10 pixels.
pub fn tmx(layers: &str) -> String {
    tmx_with(r#"orientation="orthogonal" width="4" height="2" tilewidth="10" tileheight="10""#, layers)
}

pub fn layer(name: &str, gids: [u32; 8]) -> String {
    let csv = gids.map(|gid| gid.to_string()).join(",\n");
    format!(r#"<layer name="{name}" width="4" height="2"><data encoding="csv">{csv}</data></layer>"#)
}

#[test]
fn common_layer_names_need_no_options() {
    let named = |name| tmx(&layer(name, [1, 1, 0, 0, 0, 0, 0, 0]));
    for name in [
        "Walls",
        "COLLISION",
        "collisionLayer",
        "obstacles_2",
        "Not walkable",
        "collisionmap",
        "Wall No 1",
        "Barricades",
    ] {
        let map = load(named(name), "");
        map.assert_area(600.0);
        assert!(map.document.obstacles.len() == 1 && map.warnings.contains(name), "{}", map.warnings);
    }
    load(named("NavMesh"), "").assert_area(200.0);
    for name in ["Wall_tops", "Wallpaper", "Mauern", "Building floor", "Nav triggers"] {
        assert_refused(named(name), "", &[name, "`obstacles`"]);
    }
    load(named("Mauern"), "obstacles=mauern").assert_area(600.0);
    load(named("Mauern"), "obstacles=none").assert_area(800.0);
    assert_refused(named("Mauern"), "obstacles=Mauer", &["`Mauer`", "`Mauern`"]);
}

#[test]
fn every_encoding_gives_the_same_map() {
    let gids = [2, 1, 1, 1, 1, 1, 2 | FLIP_X, 2];
    let text = tmx(&layer("Décor", gids));
    assert_saving_changes_nothing(&text);
    let expected = load(text, "");
    expected.assert_area(500.0);

    let raw = gids.map(u32::to_le_bytes).concat();
    let read_all = |reader: &mut dyn std::io::Read| std::io::Read::bytes(reader).map(Result::unwrap).collect();
    let packings: [(&str, Vec<u8>); 4] = [
        ("", raw.clone()),
        ("zlib", read_all(&mut flate2::read::ZlibEncoder::new(&raw[..], flate2::Compression::fast()))),
        ("gzip", read_all(&mut flate2::read::GzEncoder::new(&raw[..], flate2::Compression::fast()))),
        ("zstd", zstd::encode_all(&raw[..], 1).unwrap()),
    ];
    let base64 = |(name, bytes)| {
        format!("encoding='base64' compression='{name}'>\n {}\n", base64::prelude::BASE64_STANDARD.encode(bytes))
    };
    let elements = format!(">{}", gids.map(|gid| format!("<tile gid='{gid}'/>")).concat());
    for data in packings.map(base64).into_iter().chain([elements]) {
        let map = load(tmx(&format!("<layer width='4' height='2'><data {data}</data></layer>")), "");
        assert_eq!(map.document, expected.document);
    }
    for tiles in [
        r#""tiles": [{"id": 1, "properties": [{"name": "collides", "type": "bool", "value": true}]}]"#,
        r#""tiles": {"0": {}}, "tileproperties": {"1": {"collides": "true"}}"#,
    ] {
        let json = format!(
            r#"{{"width": 4, "height": 2, "tilewidth": 10, "tileheight": 10, "tilesets": [{{"firstgid": 1, {tiles}}}],
            "layers": [{{"name": "a", "width": 4, "height": 2, "data": {gids:?}}}]}}"#
        );
        assert_saving_changes_nothing(&json);
        assert_eq!(load(json, "").document, expected.document);
    }
}

#[test]
fn tile_shapes_follow_their_flips() {
    let map =
        load(tmx(&layer("a", [3, 3 | FLIP_X, 3 | FLIP_Y, 3 | FLIP_DIAGONAL, 3 | FLIP_DIAGONAL | FLIP_X, 0, 0, 0])), "");
    map.assert_area(760.0);
    map.assert_free_and_blocked(&[[33., 1.], [7., 11.]], &[[3., 1.], [17., 1.], [23., 9.], [31., 3.], [9., 13.]]);
}

#[test]
fn objects_turn_shift_and_keep_their_names() {
    let map = load(
        tmx(r#"<group name="Collisions" offsetx="2" visible="0"><objectgroup name="a" offsety="1">
            <object name="gate &amp; bar" x="10" y="0" width="8" height="2" rotation="90"/>
            <object name="wall" x="14" y="0" width="8" height="4"><ellipse/></object>
            <object name="wall" x="26" y="0"><polygon points="0,0 6,0 0,6"/></object>
            <object name="rail" x="0" y="14"><polyline points="0,0 8,0"/></object>
            <object name="rail" gid="3" x="18" y="19" width="20" height="10"/>
            <object name="spot" type="Cover" x="1" y="1"><point/></object>
            <object x="0" y="0" width="40" height="20"><text>note</text></object>
        </objectgroup></group>"#),
        "",
    );
    map.assert_free_and_blocked(&[[13., 2.], [16.3, 1.3], [33., 6.]], &[[11., 8.], [23.5, 3.], [29., 2.], [27., 11.]]);
    let ids: Vec<_> = map.document.obstacles.iter().map(|shape| shape.id.as_deref()).collect();
    assert_eq!(ids, [Some("gate & bar"), None, None, Some("rail"), Some("rail-2")]);
    let spot = &map.document.waypoints[0];
    assert_eq!((spot.position, &spot.tags[..]), ([3., 2.].into(), &["cover".to_owned()][..]));
    assert_eq!((map.document.units_per_meter, map.document.grid.unwrap().cell_size), (Some(10.0), Some(10.0)));
}

#[test]
fn properties_make_levels_links_and_costs() {
    let (upstairs, to_level, cost) = (property("level", 1), property("to_level", 1), property("cost", 3));
    let walls = layer("walls", [1, 0, 0, 0, 0, 0, 0, 0]);
    let map = load(
        tmx(&format!(
            "<group>{upstairs}{walls}</group><objectgroup>
            <object class='Stairs' x='25' y='5'>{to_level}<polyline points='0,0 10,0'/></object>
            <object class='mud' width='10' height='20'>{cost}</object></objectgroup>"
        )),
        "",
    );
    map.assert_area(1500.0);
    let path = map.world.path(&PathQuery { to_level: 1, ..PathQuery::new([5., 5.], [38., 5.]) }).unwrap();
    assert_eq!((path.status, path.links[0].link_type.as_deref()), (PathStatus::Complete, Some("stairs")));
    assert_eq!(map.document.costs["mud"], 3.0);
}

#[test]
fn an_infinite_map_reaches_below_zero() {
    let chunks =
        "<chunk x='-2' y='-1' width='2' height='1'>2,1</chunk><chunk x='0' y='0' width='2' height='1'>1,0</chunk>";
    let layer = format!("<layer><data encoding='csv'>{chunks}</data></layer>");
    let map = load(tmx_with("infinite='1' width='9' height='9' tilewidth='10' tileheight='10'", &layer), "");
    map.assert_area(500.0);
    map.assert_free_and_blocked(&[[-5., -5.], [5., 5.]], &[[-15., -5.], [15., 5.]]);
}

#[test]
fn tilesets_and_templates_come_in_a_zip() {
    let map = r#"<map width="4" height="2" tilewidth="10" tileheight="10"><tileset firstgid="50" source="..\Art\set.tsx"/>
        <objectgroup><object template="../t/rock.tx" x="0" y="10"/><object template="../t/crate.tj" x="20" y="0" width="10"/>
        <object gid="51" x="30" y="20"/></objectgroup></map>"#;
    let rock = br#"<template><tileset firstgid="1" source="../art/set.tsx"/><object gid="3" width="10" height="10"/></template>"#;
    let chest = br#"{"type": "template", "object": {"type": "solid", "width": 5, "height": 5}}"#;
    let tileset = format!("<tileset {TILESET}");
    let files =
        [("m/a.tmx", map.as_bytes()), ("t/rock.tx", rock), ("t/crate.tj", chest), ("art/set.tsx", tileset.as_bytes())];
    load(zipped(&files), "").assert_area(800.0 - 8.0 - 50.0 - 100.0);
    assert_refused(zipped(&files[..3]), "", &["set.tsx"]);
}

#[test]
fn an_isometric_map_is_in_the_coordinates_of_its_objects() {
    let objects = "<objectgroup name='walls' offsetx='10' offsety='5'><object x='10' y='10' width='10' height='10'/></objectgroup>";
    let layers = layer("a", [0, 2, 0, 0, 0, 0, 0, 0]) + objects;
    let map =
        load(tmx_with("orientation='isometric' width='4' height='2' tilewidth='20' tileheight='10'", &layers), "");
    map.assert_area(600.0);
    map.assert_free_and_blocked(&[[15., 15.]], &[[15., 5.], [25., 15.]]);
    map.assert_warns("a step of [x, y] is [(x - y) * 1, (x + y) / 2] pixels");
    assert!(!load(tmx(&layers), "").warnings.contains("isometric"));
}

#[test]
fn staggered_cells_and_the_grid_lie_where_tiled_draws_them() {
    // The centres of cell [0, 0], and of the wall in cell [1, 1].
    for (orientation, axis, index, cell_area, first, wall) in [
        ("hexagonal", "y", "odd", 300.0, [10., 10.], [40., 25.]),
        ("hexagonal", "y", "even", 300.0, [20., 10.], [30., 25.]),
        ("hexagonal", "x", "odd", 300.0, [10., 10.], [25., 40.]),
        ("staggered", "y", "odd", 200.0, [10., 10.], [40., 20.]),
        ("staggered", "x", "even", 200.0, [10., 20.], [20., 30.]),
    ] {
        let attributes = format!(
            "orientation='{orientation}' staggeraxis='{axis}' staggerindex='{index}' hexsidelength='10' \
             width='4' height='2' tilewidth='20' tileheight='20'"
        );
        let map = load(tmx_with(&attributes, &layer("a", [0, 0, 0, 0, 0, 2, 0, 0])), "");
        map.assert_area(7.0 * cell_area);
        map.assert_free_and_blocked(&[first], &[wall]);
        let grid = map.document.grid.unwrap();
        let pointing = if axis == "y" { HexOrientation::Pointy } else { HexOrientation::Flat };
        assert_eq!((grid.shape, grid.orientation, grid.origin), (GridShape::Hex, Some(pointing), Some(first.into())));
        assert_eq!(map.world.summary().warnings, []);
    }
}

#[test]
fn a_damaged_map_says_where() {
    let text = tmx(&layer("walls", [1; 8]));
    assert_refused(&text[..text.len() - 8], "", &["cut short"]);
    assert_refused(text.replacen("1,\n", "", 1), "", &["layer `walls`", "7 tiles"]);
    assert_refused(text.replace("tilewidth=\"10\"", "tilewidth=\"wide\""), "", &["line 2", "`wide`"]);
    assert_refused(tmx(&"<group>".repeat(10_000)), "", &["nested"]);
}

#[test]
fn a_buildings_floor_is_open_and_overruled_walls_are_named() {
    let layers = [("Floor", [1; 8]), ("Walls", [1, 0, 0, 0, 0, 0, 0, 0]), ("Trees", [0, 1, 1, 0, 0, 0, 0, 0])];
    let text =
        tmx(&format!(r#"<group name="Building">{}</group>"#, layers.map(|(name, gids)| layer(name, gids)).concat()));
    load(&text, "").assert_area(500.0);
    let chosen = load(&text, "obstacles=Trees");
    chosen.assert_area(600.0);
    chosen.assert_warns("took 1 tile as open, though like walls: `Walls` (1)");
}

#[test]
fn only_a_tiles_collision_shapes_block() {
    let text = tmx(&[layer("Walls", [0; 8]), layer("Ground", [3; 8])].concat());
    load(&text, "").assert_area(800.0 - 8.0 * 8.0);
    load(text.replace("<object ", r#"<object class="navigation" "#), "").assert_area(800.0);
}

#[test]
fn a_games_own_properties_are_no_reason_to_refuse() {
    let point = |name, value| {
        format!(
            r#"<object x="5" y="5"><point/><properties><property name="{name}" value="{value}"/></properties></object>"#
        )
    };
    let points = [point("cost", "10 gold"), point("cost", "-5"), point("to_level", "cave.tmx")].concat();
    let map = load(tmx(&format!(r#"<objectgroup name="Things">{points}</objectgroup>"#)), "");
    assert_eq!(map.document.waypoints.iter().map(|waypoint| waypoint.cost).collect::<Vec<_>>(), [0.0; 3]);
}

#[test]
fn an_infinite_maps_floor_follows_its_layers_offset() {
    let chunk = r#"<chunk x="0" y="0" width="2" height="1">1,1</chunk>"#;
    let layer = format!(r#"<layer name="Ground" offsetx="100"><data encoding="csv">{chunk}</data></layer>"#);
    let text = tmx_with(r#"orientation="orthogonal" infinite="1" tilewidth="10" tileheight="10""#, &layer);
    load(text, "obstacles=none").assert_free_and_blocked(&[[101., 5.], [119., 5.]], &[[5., 5.]]);
}
