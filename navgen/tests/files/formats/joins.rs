//! Joins and heights that a file marks itself.

use navgen::api::{Join, Point};
use serde_json::{Value, json};

use super::geojson::{block, collection, feature};
use super::ldtk::{level, project};
use super::tiled::{layer, property, tmx};
use super::*;

fn heights(map: &Map) -> Vec<(Option<f64>, Vec<f64>)> {
    map.document.walkable.iter().map(|floor| (floor.height, floor.heights.clone())).collect()
}

fn ends(join: &Join) -> (Vec<Point>, i32, i32) {
    (join.points.clone(), join.from_level, join.to_level)
}

#[test]
fn tiled_marks_a_join_with_a_line_of_that_class() {
    let upstairs = "<properties><property name='level' value='1'/><property name='height' value='30'/></properties>";
    let text = tmx(&format!(
        "<objectgroup name='Navmesh'><object width='10' height='20'/><object x='10' width='10' height='20'>{}</object>
        </objectgroup><group>{upstairs}{}</group><objectgroup>
        <object name='head' class='Join' x='20'>{}<polyline points='0,0 0,20'/></object>
        <object class='wall' x='30' width='2' height='2'>{}</object></objectgroup>",
        property("heights", "0, 30, 30, 0"),
        layer("Walkable", [0, 0, 1, 1, 0, 0, 1, 1]),
        property("to_level", 1),
        property("span", "20,40"),
    ));
    let map = load(&text, "scale=0.5");
    assert_eq!(
        map.document.joins,
        [Join {
            id: Some("head".into()),
            properties: Some(json!({"to_level": "1"})),
            ..Join::new([[10., 0.], [10., 10.]], 0, 1)
        }]
    );
    assert_eq!(heights(&map), [(None, vec![]), (None, vec![0., 15., 15., 0.]), (Some(15.0), vec![])]);
    assert_eq!((map.document.obstacles[0].span, map.document.links.len()), (Some([10.0, 20.0]), 0));
    map.assert_joins_hold();

    assert_refused(text.replace("0, 30, 30, 0", "0, 30"), "", &["`heights` of the shape at [10, 0]", "4 numbers"]);
    assert_refused(text.replace("20,40", "20"), "", &["`span` of the shape at [30, 0]", "two numbers"]);
    assert_refused(text.replace("value='30'", "value='tall'"), "", &["`height` of the shape at [20, 0]", "`tall`"]);
    load(text.replace("to_level", "to"), "").assert_warns("made no join of 1 thing");
}

#[test]
fn a_games_own_heights_are_passed_over() {
    let boxes = [property("height", 2), property("heights", "tall"), property("span", "1,2")];
    let boxes = boxes.map(|own| format!("<object width='10' height='10'>{own}</object>")).concat();
    let map = load(
        tmx(&format!(
            "<objectgroup name='Navmesh'>{boxes}</objectgroup><objectgroup name='Water'>{boxes}</objectgroup>"
        )),
        "",
    );
    assert_eq!(heights(&map), vec![(None, vec![]); 3]);
    assert!(map.document.areas.iter().all(|area| area.span.is_none()));
    assert_eq!(heights(&load(block([0., 0., 9., 9.], json!({})).to_string(), "")), [(None, vec![])]);
}

#[test]
fn ldtk_marks_a_join_with_an_entity_whose_side_is_on_it() {
    let field = |name: &str, value: Value| json!([{"__identifier": name, "__value": value}]);
    let (mut ramp, mut deck) = (level(0, 0, [0; 4]), level(20, 1, [0; 4]));
    (ramp["fieldInstances"], deck["fieldInstances"]) =
        (field("heights", json!([0, 8, 8, 0])), field("height", json!(8)));
    ramp["layerInstances"][0]["entityInstances"][0] = json!({"__identifier": "Join", "px": [10, 0], "width": 10, "height": 20, "fieldInstances": field("to_level", json!(1))});
    let map = load(project("Free", vec![ramp, deck]), "");
    let outline = [[10., 0.], [20., 0.], [20., 20.], [10., 20.], [10., 0.]];
    assert_eq!(ends(&map.document.joins[0]), ends(&Join::new(outline, 0, 1)));
    assert_eq!(heights(&map), [(None, vec![0., 8., 8., 0.]), (Some(8.0), vec![])]);
    map.assert_joins_hold();
}

#[test]
fn geojson_marks_a_join_and_has_heights_in_properties_or_coordinates() {
    let slope = json!([[[0, 0, 0], [10, 0, 3], [10, 4, 3], [0, 4, 0], [0, 0, 0]]]);
    for join in [json!({"type": "join", "to_level": 1}), json!({"class": "Join", "level": "0;1"})] {
        let map = load(
            collection(&[
                feature("Polygon", slope.clone(), json!({"type": "floor"})),
                block([10., 0., 20., 4.], json!({"type": "floor", "level": 1, "height": 3})),
                block([20., 0., 30., 4.], json!({"type": "floor", "level": 1, "heights": [3, 4, 4, 3]})),
                feature("LineString", json!([[10, 0], [10, 4]]), join),
            ]),
            "",
        );
        assert_eq!(ends(&map.document.joins[0]), ends(&Join::new([[10., 0.], [10., 4.]], 0, 1)));
        let expected = [(None, vec![0., 3., 3., 0., 0.]), (Some(3.0), vec![]), (None, vec![3., 4., 4., 3., 3.])];
        assert_eq!(heights(&map), expected);
        map.assert_joins_hold();
    }
}

#[test]
fn a_floor_of_many_corners_has_all_its_heights() {
    for count in [29, 60, 250] {
        let corners: Vec<_> = (0..count).map(|x| [x, x * x]).collect();
        let floor = |heights: Value| {
            collection(&[feature("Polygon", json!([corners]), json!({"type": "floor", "heights": heights}))])
        };
        for given in [json!(vec![12.25; count]), json!(vec!["12.25"; count].join(", "))] {
            assert_eq!(heights(&load(floor(given), "")), [(None, vec![12.25; count])]);
        }
        let short = load(floor(json!(vec![1; count - 1])), "");
        assert_eq!(heights(&short), [(None, vec![])]);
        short.assert_warns("ignored_heights: left 1 floor flat");
    }
}
