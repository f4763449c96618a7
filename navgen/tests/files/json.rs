use std::collections::BTreeMap;

use navgen::api::{MapDocument, Point, Shape};
use navgen::{Error, ErrorKind, json};
use serde::Deserialize;

#[derive(Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
enum Order {
    Go { agent: String, to: Point, costs: Option<BTreeMap<String, f64>> },
    Build { shapes: Vec<Shape> },
    All { orders: Vec<Order> },
}

fn refusal(text: &str) -> Error {
    json::parse::<MapDocument>(text.as_bytes()).unwrap_err()
}

#[test]
fn every_unicode_encoding_reads_alike() {
    let text = "{\"name\": \"庭院 🏠\",\r\n\"walkable\": []}";
    for text in [text.to_owned(), format!("\u{feff}{text}")] {
        let encodings: [Vec<u8>; 4] = [
            text.clone().into_bytes(),
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
        ];
        for bytes in encodings {
            assert_eq!(json::parse::<MapDocument>(&bytes).unwrap().name.unwrap(), "庭院 🏠");
        }
    }
    assert!(json::parse::<String>(b"\"caf\xe9\"").unwrap_err().detail.contains("UTF-8"));
}

#[test]
fn broken_syntax_is_unreadable_and_its_cause_is_named() {
    let deep = format!("{{\"properties\": {}{}}}", "[".repeat(200), "]".repeat(200));
    for (text, mention) in [
        (" ", "found nothing"),
        (r#"{"walkable": 5, "name": "#, "cut short"),
        ("{\n// floor\n}", "no comments"),
        ("{'walkable': []}", "double quotes"),
        (r#"{"weld": NaN}"#, "finite"),
        (r#"{"walkable": [],}"#, "trailing comma"),
        ("{\"weld\": \"thin\",\n}", "trailing comma"),
        (&deep, "nested"),
    ] {
        let error = refusal(text);
        assert!(error.kind == ErrorKind::Unreadable && error.detail.contains(mention), "{text}: {error:?}");
    }
}

#[test]
fn a_wrong_shape_is_pointed_at() {
    for (text, pointer, mention) in [
        (r#"{"walkable": [], "obstacle": [[1]]}"#, "/obstacle", "did you mean `obstacles`?"),
        (r#"{"walkable": [], "unitsPerMeter": 1}"#, "/unitsPerMeter", "did you mean `units_per_meter`?"),
        (r#"{"walkable": [{"polygon": [[0, 0, 0]]}]}"#, "/walkable/0/polygon/0", "[x, z]"),
        (r#"{"costs": {"a/b": "2"}}"#, "/costs/a~1b", "expected a number, but found the string \"2\""),
        (r#"{"walkable": [{"rect": {"min": [0, 0]}}]}"#, "/walkable/0/rect", "missing field `max`"),
        (r#"{"weld": 1e999}"#, "/weld", "out of range"),
        (r#"{"grid": {"shape": "hexes"}}"#, "/grid/shape", "did you mean `hex`?"),
        (r#"{"grid": {"shape": 6}}"#, "/grid/shape", "expected a string"),
    ] {
        let error = refusal(text);
        assert_eq!((error.kind, error.pointer.as_str()), (ErrorKind::Invalid, pointer));
        assert!(error.detail.contains(mention), "{error}");
    }
}

#[test]
fn the_pointer_reaches_inside_tagged_enums() {
    for (order, pointer) in [
        (r#"{"agent": "a", "to": [1, "x"], "type": "go"}"#, "/to/1"),
        (r#"{"type": "go", "agent": "a", "to": [1, true]}"#, "/to/1"),
        (r#"{"type": "go", "agent": "a", "to": [1, 2, 3]}"#, "/to"),
        (r#"{"type": "go", "agent": "a", "to": [1]}"#, "/to"),
        (r#"{"type": "go", "agent": 7, "to": [1, 2]}"#, "/agent"),
        (r#"{"type": "go", "agent": "a"}"#, ""),
        (r#"{"type": "go", "too": {"a": 1}}"#, "/too"),
        (r#"{"type": "go", "costs": {"a": 1, "b": null, "c": null}}"#, "/costs/b"),
        (r#"{"agent": "a", "type": "dance"}"#, "/type"),
        (r#"{"type": "build", "shapes": [{}, {"circle": {"radius": 1}}, {"circle": {}}]}"#, "/shapes/1/circle"),
        (r#"{"type": "all", "orders": [{"type": "all", "orders": []}, {"type": "fly"}]}"#, "/orders/1/type"),
        (r#"{"type": "all", "orders": [{"to": "here", "type": "go"}]}"#, "/orders/0/to"),
    ] {
        let text = format!(r#"[{{"type": "all", "orders": []}}, {order}]"#);
        assert_eq!(json::parse::<Vec<Order>>(text.as_bytes()).unwrap_err().pointer, format!("/1{pointer}"), "{order}");
    }
}

#[test]
fn an_array_does_not_stand_for_an_object() {
    for (text, pointer) in [(r#"["name"]"#, ""), (r#"{"walkable": [[[0, 0], [1, 0], [1, 1]]]}"#, "/walkable/0")] {
        let error = refusal(text);
        assert_eq!(
            (error.pointer.as_str(), error.detail.as_str()),
            (pointer, "expected an object, but found an array")
        );
    }
}

#[test]
fn a_whole_number_may_be_written_with_a_point() {
    let build = |level: &str| {
        let shape =
            format!(r#"{{"id": "\" 1.0", "level": {level}, "rect": {{"min": [0.0, 1.05], "max": [2.0e1, 3]}}}}"#);
        json::parse::<Order>(format!(r#"{{"type": "build", "shapes": [{shape}]}}"#).as_bytes())
    };
    assert_eq!(build("-2.00").unwrap(), build("-2").unwrap());
    assert_eq!(build("2.5").unwrap_err().pointer, "/shapes/0/level");
}
