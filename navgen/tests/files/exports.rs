use navgen::World;
use navgen::api::{ExportFormat, ExportOptions, GraphKind, Grid, MapDocument, Navmesh, PathQuery, WaypointGraph};
use navgen::export::export;
use serde_json::{Value, json};

/// Two floors of 20 by 10, joined by stairs. The lower has mud and a pillar.
fn house() -> World {
    let room = |level: i32| json!({"rect": {"min": [0, 0], "max": [20, 10]}, "level": level});
    let map = json!({
        "name": "</title><script>\u{1}", "walkable": [room(0), room(1)], "grid": {"cell_size": 1},
        "obstacles": [{"id": "a<b&c", "rect": {"min": [8, 6], "max": [12, 10]}}],
        "areas": [{"type": "mud", "rect": {"min": [0, 0], "max": [4, 4]}}],
        "links": [{"from": [18, 2], "to": [18, 2], "to_level": 1}, {"from": [2, 2], "to": [9, 2], "from_level": 1, "to_level": 1}],
        "waypoints": [{"position": [5, 5], "level": 1}, {"position": [15, 5], "level": 1}],
    });
    World::new(serde_json::from_value::<MapDocument>(map).unwrap()).unwrap()
}

fn bytes(graph: GraphKind, format: ExportFormat, level: Option<i32>) -> Vec<u8> {
    export(&house(), &ExportOptions { graph, format, level, ..Default::default() }).unwrap().bytes
}

#[test]
fn one_level_of_a_graph_is_numbered_afresh() {
    let upstairs = |graph| bytes(graph, ExportFormat::Json, Some(1));
    let navmesh: Navmesh = serde_json::from_slice(&upstairs(GraphKind::Navmesh)).unwrap();
    let mut area = 0.0;
    for polygon in &navmesh.polygons {
        let corners: Vec<_> = polygon.vertices.iter().map(|&index| navmesh.vertices[index]).collect();
        area +=
            corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.x * b.y - a.y * b.x).sum::<f64>() / 2.0;
        assert!(polygon.neighbors.iter().flatten().all(|&index| index < navmesh.polygons.len()));
    }
    assert_eq!((area, navmesh.links.len()), (200.0, 2));

    let grid: Grid = serde_json::from_slice(&upstairs(GraphKind::Grid)).unwrap();
    assert_eq!(grid.cells.len(), 200);
    assert!((grid.cells[grid.links[0].from_node].position.x - grid.links[0].from.x).abs() <= 0.5);

    let graph: WaypointGraph = serde_json::from_slice(&upstairs(GraphKind::Waypoints)).unwrap();
    assert!(!graph.edges.is_empty());
    for edge in &graph.edges {
        let (from, to) = (graph.nodes[edge.from].position, graph.nodes[edge.to].position);
        assert!((edge.cost - (from.x - to.x).hypot(from.y - to.y)).abs() < 1e-6);
    }
}

#[test]
fn geojson_has_a_closed_polygon_for_each_cell() {
    let collection: Value = serde_json::from_slice(&bytes(GraphKind::Grid, ExportFormat::Geojson, Some(0))).unwrap();
    let features = collection["features"].as_array().unwrap();
    let ring = features[0]["geometry"]["coordinates"][0].as_array().unwrap();
    assert_eq!((features.len(), ring.len(), &ring[0]), (184, 5, &ring[4]));
}

#[cfg(feature = "import")]
#[test]
fn an_exported_navmesh_imports_as_the_same_ground() {
    for (format, level, area) in [(ExportFormat::Geojson, None, 384.0), (ExportFormat::Obj, Some(0), 184.0)] {
        let file = bytes(GraphKind::Navmesh, format, level);
        let map = navgen::import::import(&file, &Default::default(), &Default::default()).unwrap().document;
        assert_eq!(map.areas[0].area_type.as_deref(), Some("mud"));
        assert!((World::new(map).unwrap().summary().stats.area - area).abs() < 0.01);
    }
}

#[test]
fn names_stay_text_in_svg() {
    let svg = String::from_utf8(bytes(GraphKind::Waypoints, ExportFormat::Svg, None)).unwrap();
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;</title>") && svg.contains("a&lt;b&amp;c"));
}

#[cfg(feature = "png")]
#[test]
fn a_picture_has_y_up_and_the_path_on_top() {
    let world = house();
    let path = world.path(&PathQuery::new([6.0, 5.0], [16.0, 5.0])).unwrap();
    for graph in [GraphKind::Navmesh, GraphKind::Grid, GraphKind::Hex, GraphKind::Waypoints] {
        let options = ExportOptions { graph, format: ExportFormat::Png, level: Some(0), ..Default::default() };
        let png = navgen::export::draw(&world, &options, &[(&path).into()]).unwrap().bytes;
        let picture = resvg::tiny_skia::Pixmap::decode_png(&png).unwrap();
        let color = |across: f64, down: f64| {
            let pixel = picture.pixel((across * 1200.0) as u32, (down * f64::from(picture.height())) as u32).unwrap();
            [pixel.red(), pixel.green(), pixel.blue()]
        };
        assert_eq!((picture.width(), color(0.5, 0.2), color(0.5, 0.5)), (1200, [0xe0, 0x90, 0x2b], [0xe2, 0x36, 0x4b]));
    }
}

#[test]
fn what_cannot_be_written_is_refused() {
    let svg = ExportOptions { format: ExportFormat::Svg, ..Default::default() };
    for (options, mention) in [
        (ExportOptions { graph: GraphKind::Grid, format: ExportFormat::Obj, ..Default::default() }, "navmesh"),
        (ExportOptions { level: Some(7), ..svg.clone() }, "no level 7"),
        (ExportOptions { size: Some(100_000), ..svg }, "`cells`"),
    ] {
        assert!(export(&house(), &options).unwrap_err().detail.contains(mention));
    }
}
