//! The properties that carry over to links.

use serde_json::json;

use super::geojson::{block, collection, feature};
use super::tiled::{property, tmx};
use super::*;

#[test]
fn a_link_takes_a_capacity_that_is_a_count_and_warns_of_any_other() {
    for (given, expected) in [("1", Some(1)), ("12.0", Some(12)), ("0", None), ("2.5", None), ("8 persons", None)] {
        let inherited = tmx(&format!(
            "<objectgroup>{}<object class='ladder' x='5' y='5'><polyline points='0,0 30,0'/></object></objectgroup>",
            property("capacity", given),
        ));
        let own = collection(&[
            block([0., 0., 40., 20.], json!({"walkable": true})),
            feature("LineString", json!([[5, 5], [35, 5]]), json!({"class": "ladder", "capacity": given})),
        ]);
        for map in [inherited, own].map(|text| load(text, "")) {
            assert_eq!(map.document.links[0].capacity, expected, "{given}");
            assert_eq!(map.warnings.contains("link_capacity"), expected.is_none(), "{given}: {}", map.warnings);
        }
    }
}
