use serde_json::{Value, json};

use super::*;

/// A level of 2 by 2 cells of 10 pixels.
pub fn level(x: i32, depth: i32, cells: [u32; 4]) -> Value {
    let door = json!({"__identifier": "Door", "iid": format!("door{x}-{depth}"), "px": [5, 20], "__pivot": [0.5, 1], "width": 10, "height": 10});
    json!({"worldX": x, "worldY": 0, "worldDepth": depth, "pxWid": 20, "pxHei": 20, "layerInstances": [
        {"__identifier": "Entities", "entityInstances": [door]},
        {"__identifier": "Collisions", "__cWid": 2, "__cHei": 2, "__gridSize": 10, "layerDefUid": 1, "intGridCsv": cells},
    ]})
}

pub fn project(layout: &str, levels: Vec<Value>) -> String {
    let values = json!([{"value": 1, "identifier": "Walls"}, {"value": 2, "identifier": "water"}, {"value": 3, "identifier": null}]);
    let defs = json!({"layers": [{"uid": 1, "intGridValues": values}]});
    format!("{:#}", json!({"jsonVersion": "1.5.3", "worldLayout": layout, "defs": defs, "levels": levels}))
}

#[test]
fn water_is_an_area_and_entities_are_no_obstacles() {
    let text = project("Free", vec![level(100, 0, [1, 2, 0, 3]), level(100, 1, [0; 4])]);
    assert_saving_changes_nothing(&text);
    let map = load(&text, "");
    map.assert_free_and_blocked(&[[115., 5.], [105., 15.]], &[[105., 5.], [115., 15.], [5., 15.]]);
    assert!(map.is_free_on([105., 5.], 1));
    assert_eq!(map.document.areas[0].area_type.as_deref(), Some("water"));
    assert_eq!((map.document.waypoints[0].position, map.document.units_per_meter), ([105., 15.].into(), Some(10.0)));

    let chosen = load(&text, "obstacles=water,Door");
    chosen.assert_free_and_blocked(&[[105., 5.]], &[[115., 5.], [105., 15.]]);
    assert!(chosen.document.obstacles.iter().any(|shape| shape.id.as_deref() == Some("door100-0")));
}

#[test]
fn linear_levels_in_separate_files_lie_end_to_end() {
    let stub = |path: &str| json!({"worldX": -1, "worldY": -1, "pxWid": 20, "pxHei": 20, "externalRelPath": path, "layerInstances": null});
    let text = project("LinearVertical", vec![stub("w/a.ldtkl"), stub("w/b.ldtkl")]);
    let (a, b) = (level(-1, 0, [0; 4]).to_string(), level(-1, 0, [1, 0, 0, 0]).to_string());
    let map =
        load(zipped(&[("w.ldtk", text.as_bytes()), ("w/a.ldtkl", a.as_bytes()), ("w/b.ldtkl", b.as_bytes())]), "");
    map.assert_area(700.0);
    map.assert_free_and_blocked(&[[5., 5.], [15., 25.]], &[[5., 25.]]);
    assert_refused(&text, "", &["w/a.ldtkl"]);
    assert_refused(&a, "", &[".ldtk file"]);
}

#[test]
fn a_levels_last_cells_stop_at_its_edge() {
    let mut narrow = level(0, 0, [0, 1, 0, 0]);
    narrow["pxWid"] = json!(15);
    let map = load(project("Free", vec![narrow, level(15, 0, [0; 4])]), "");
    map.assert_free_and_blocked(&[[17., 5.]], &[[12., 5.]]);
}

#[test]
fn an_unused_layer_does_not_set_the_scale() {
    let mut dressed = level(0, 0, [1, 0, 0, 0]);
    let specks =
        json!({"__identifier": "Specks", "__cWid": 4, "__cHei": 4, "__gridSize": 5, "gridTiles": [{"px": [0, 0]}]});
    dressed["layerInstances"].as_array_mut().unwrap().push(specks);
    assert_eq!(load(project("Free", vec![dressed]), "").document.units_per_meter, Some(10.0));
}

#[test]
fn linear_levels_are_parted_and_placed_ones_are_not() {
    let levels = || vec![level(0, 0, [0; 4]), level(20, 0, [0; 4]), level(40, 0, [0; 4])];
    for (layout, islands, last) in
        [("LinearHorizontal", 3, [55., 15.]), ("LinearVertical", 3, [15., 55.]), ("GridVania", 1, [55., 15.])]
    {
        let map = load(project(layout, levels()), "obstacles=none");
        map.assert_area(1200.0);
        map.assert_free_and_blocked(&[last], &[]);
        assert_eq!(map.world.summary().stats.islands, islands, "{layout}");
    }
}
