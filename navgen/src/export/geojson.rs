//! A graph as a GeoJSON feature collection, in the map's own coordinates.

use navd_api::Point;
use serde_json::{Value, json};

use super::Graph;
use crate::{Result, World, budget};

/// About what a cell takes as a feature.
const CELL_BYTES: usize = 250;

pub(super) fn write(graph: &Graph, world: &World) -> Result<Vec<u8>> {
    graph.check_size(CELL_BYTES, world.limits())?;
    let mut features = Features(br#"{"type":"FeatureCollection","features":["#.to_vec());
    match graph {
        Graph::Navmesh(navmesh) => {
            for (index, polygon) in navmesh.polygons.iter().enumerate() {
                let properties = json!({
                    "index": index, "neighbors": polygon.neighbors, "area_type": polygon.area_type, "level": polygon.level,
                });
                let heights: Vec<f64> =
                    polygon.vertices.iter().filter_map(|&it| navmesh.heights.get(it).copied()).collect();
                let properties = with(properties, "heights", Some(heights).filter(|heights| !heights.is_empty()));
                features.add_floor(polygon.vertices.iter().map(|&vertex| navmesh.vertices[vertex]), properties)?;
            }
        }
        Graph::Grid(grid) => {
            for cell in &grid.cells {
                let corner = |offset: &Point| Point::new(cell.position.x + offset.x, cell.position.y + offset.y);
                let properties =
                    json!({"cell": cell.cell, "moves": cell.moves, "area_type": cell.area_type, "level": cell.level});
                features.add_floor(grid.layout.outline.iter().map(corner), with(properties, "height", cell.height))?;
            }
        }
        Graph::Waypoints(graph) => {
            for (index, node) in graph.nodes.iter().enumerate() {
                let properties = json!({
                    "index": index, "id": node.id, "generated": node.generated, "tags": node.tags, "cost": node.cost,
                    "level": node.level,
                });
                features.add("Point", json!(node.position), with(properties, "height", node.height))?;
            }
            for edge in &graph.edges {
                let (from, to) = (&graph.nodes[edge.from], &graph.nodes[edge.to]);
                let properties = json!({"from": edge.from, "to": edge.to, "cost": edge.cost, "level": from.level});
                features.add("LineString", json!([from.position, to.position]), properties)?;
            }
        }
    }
    for link in graph.links() {
        let properties = json!({
            "id": link.id, "type": link.link_type, "cost": link.cost, "one_way": true, "level": link.from_level,
            "to_level": link.to_level,
        });
        features.add("LineString", json!([link.from, link.to]), properties)?;
    }
    features.0.extend(b"\n]}\n");
    Ok(features.0)
}

/// Adds a property if it has a value.
fn with(mut properties: Value, name: &str, value: Option<impl Into<Value>>) -> Value {
    value.into_iter().for_each(|value| properties[name] = value.into());
    properties
}

/// The text so far, with one feature a line.
struct Features(Vec<u8>);

impl Features {
    fn add_floor(&mut self, corners: impl Iterator<Item = Point> + Clone, mut properties: Value) -> Result<()> {
        properties["walkable"] = true.into();
        self.add("Polygon", json!([corners.clone().chain(corners.take(1)).collect::<Vec<_>>()]), properties)
    }

    fn add(&mut self, kind: &str, coordinates: Value, properties: Value) -> Result<()> {
        let comma = if self.0.ends_with(b"[") { "" } else { "," };
        let geometry = format!(r#"{{"type":"{kind}","coordinates":{coordinates}}}"#);
        let feature = format!(r#"{{"type":"Feature","geometry":{geometry},"properties":{properties}}}"#);
        budget::grow(&mut self.0, feature.len() + 8)?;
        self.0.extend([comma, "\n", &feature].concat().bytes());
        budget::check()
    }
}
