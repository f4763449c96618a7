use serde_json::{Value, json};

use super::*;

pub fn feature(kind: &str, coordinates: Value, properties: Value) -> Value {
    json!({"type": "Feature", "properties": properties, "geometry": {"type": kind, "coordinates": coordinates}})
}

pub fn block([x0, y0, x1, y1]: [f64; 4], properties: Value) -> Value {
    feature("Polygon", json!([[[x0, y0, 9], [x1, y0, 9], [x1, y1, 9], [x0, y1, 9], [x0, y0, 9]]]), properties)
}

pub fn collection(features: &[Value]) -> String {
    format!("{:#}", json!({"type": "FeatureCollection", "features": features}))
}

#[test]
fn a_plan_has_floors_buildings_fences_and_waypoints() {
    let text = collection(&[
        block([0., 0., 40., 30.], json!({"Walkable": "yes"})),
        block([10., 10., 20., 20.], json!({"building": "yes", "name": "Café"})),
        block([30., 10., 35., 20.], json!({"building": "roof"})),
        feature("LineString", json!([[25, 0], [25, 9]]), json!({"barrier": "fence"})),
        feature("Point", json!([5, 5]), json!({"name": "crates", "tags": ["cover"]})),
        json!({"type": "Feature", "properties": null, "geometry": null}),
    ]);
    assert_saving_changes_nothing(&text);
    let map = load(&text, "");
    map.assert_area(1100.0);
    assert_eq!((map.document.geo_origin, map.document.obstacles[0].id.as_deref()), (None, Some("Café")));
    assert!(!map.document.obstacles[1].blocks_sight);
    assert_eq!(map.document.waypoints[0].tags, ["cover"]);
    load(&text, "obstacles=building=roof").assert_area(1150.0);
}

#[test]
fn degrees_are_measured_in_metres() {
    let text = block([10., 60., 10.002, 60.001], json!({})).to_string();
    let path = load(&text, "").world.path(&PathQuery::new([10.0005, 60.0005], [10.0015, 60.0005])).unwrap();
    assert!((path.length - 55.8).abs() < 0.1, "{}", path.length);
    assert_eq!(load(&text, "coordinates=planar").document.geo_origin, None);
    assert_refused(block([35., 139., 35.001, 139.001], json!({})).to_string(), "", &["longitude first"]);
}

#[test]
fn a_lift_links_the_levels_of_an_indoor_map() {
    let map = load(
        collection(&[
            block([0., 0., 20., 10.], json!({"building": "retail"})),
            block([0., 0., 20., 10.], json!({"indoor": "room", "level": "-1;0"})),
            block([0., 0., 10., 10.], json!({"indoor": "corridor", "level": "1-2"})),
            feature("Point", json!([5, 5]), json!({"highway": "elevator", "level": "0;1"})),
        ]),
        "",
    );
    map.assert_area(600.0);
    let path = map.world.path(&PathQuery { to_level: 1, ..PathQuery::new([18., 5.], [2., 5.]) }).unwrap();
    assert_eq!((path.status, path.links[0].link_type.as_deref()), (PathStatus::Complete, Some("elevator")));
}

#[test]
fn buildings_alone_get_ground_and_unknown_features_a_question() {
    let zones = collection(&[
        block([0., 0., 100., 100.], json!({"zone": "a"})),
        block([9., 9., 19., 19.], json!({"zone": "b"})),
    ]);
    assert_refused(&zones, "", &["`zone=a`", "`zone=b`", "`obstacles`"]);
    load(&zones, "walkable=zone=a&obstacles=zone=b").assert_area(9900.0);
    load(collection(&[block([0., 0., 100., 100.], json!({"building": "yes"}))]), "").assert_area(2100.0);
}

#[test]
fn a_fence_runs_round_its_polygon() {
    let fenced =
        |tags| collection(&[block([0., 0., 100., 100.], json!({"walkable": true})), block([20., 20., 80., 80.], tags)]);
    let stats = load(fenced(json!({"amenity": "school", "barrier": "fence"})), "").world.summary().stats;
    assert_eq!((stats.area.round(), stats.islands), (10_000.0, 2));
    load(fenced(json!({"barrier": "hedge", "area": "yes"})), "").assert_area(6400.0);
}

#[test]
fn foreign_members_and_empty_geometries_are_allowed() {
    let floor = block([0., 0., 10., 10.], json!({}));
    for member in ["walkable", "layers", "defs", "jsonVersion", "maps", "propertyTypes", "title"] {
        let (mut one, mut all) = (floor.clone(), json!({"type": "FeatureCollection", "features": [floor]}));
        (one[member], one["geometry"][member], one["tilewidth"]) = (json!(true), json!([1]), json!(8));
        all[member] = json!({"type": "Point"});
        for document in [&one["geometry"], &one, &all] {
            load(document.to_string(), "").assert_area(100.0);
        }
    }
    let mut features =
        vec![floor.clone(), json!({"type": "Feature", "geometry": {"type": "GeometryCollection", "geometries": []}})];
    for kind in ["Point", "MultiPoint", "LineString", "MultiLineString", "Polygon", "MultiPolygon"] {
        features.push(feature(kind, json!([]), json!({"building": "yes"})));
    }
    features
        .extend([feature("MultiPolygon", json!([[], [[]]]), json!({})), feature("MultiPoint", json!([[]]), json!({}))]);
    features.push(feature("MultiPolygon", json!([[], [[[10, 0], [20, 0], [10, 10], [10, 0]], []]]), json!({})));
    let map = load(collection(&features), "");
    map.assert_area(150.0);
    map.assert_warns("left out 9 features with no geometry");

    let error = assert_refused(collection(&[floor, feature("Point", json!([1]), json!({}))]), "", &["two or three"]);
    assert_eq!(error.pointer, "/features/1/geometry");
}

#[test]
fn a_stations_platforms_are_floor() {
    for tags in [json!({"railway": "platform"}), json!({"public_transport": "platform"}), json!({"highway": "footway"})]
    {
        let platform = block([0., 10., 4., 60.], tags);
        load(collection(&[block([0., 0., 20., 10.], json!({"indoor": "area"})), platform.clone()]), "")
            .assert_area(400.0);
        // In a town it is a part of the ground, and not all of it.
        let town = load(collection(&[block([0., 0., 20., 10.], json!({"building": "yes"})), platform]), "");
        town.assert_free_and_blocked(&[[2., 30.], [15., 30.]], &[[5., 5.]]);
    }
}

#[test]
fn water_blocks_feet_but_not_eyes_and_is_crossed_on_bridges() {
    let ground = block([0., 0., 100., 100.], json!({"walkable": true}));
    let river = |tags| block([40., 0., 60., 100.], tags);
    for tags in [json!({"natural": "water"}), json!({"waterway": "riverbank"}), json!({"type": "River"})] {
        let map = load(collection(&[ground.clone(), river(tags)]), "");
        map.assert_area(8000.0);
        assert!(!map.document.obstacles[0].blocks_sight);
    }
    let bridge =
        feature("LineString", json!([[30, 50], [70, 50]]), json!({"highway": "path", "bridge": "yes", "width": 3}));
    let pier = block([35., 10., 45., 12.], json!({"man_made": "pier"}));
    let text = collection(&[ground.clone(), river(json!({"natural": "water"})), bridge, pier]);
    load(&text, "").assert_area(8000.0 + 60.0 + 10.0);
    assert_eq!(load(&text, "").world.summary().stats.islands, 1);

    load(&text, "areas=natural=water").assert_area(10_000.0);
    for ford in [json!({"natural": "water", "cost": 4}), json!({"type": "water"})] {
        assert_eq!(load(collection(&[ground.clone(), river(ford)]), "").document.areas.len(), 1);
    }
    // A lake alone is a map for boats.
    load(river(json!({"natural": "water"})).to_string(), "").assert_area(2000.0);
}

#[test]
fn a_misspelt_type_is_told_every_type_that_a_document_may_have() {
    let error = assert_refused(r#"{"type": "featurecollection", "features": []}"#, "", &["`FeatureCollection`"]);
    assert_eq!(error.pointer, "/type");
}
