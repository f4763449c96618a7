//! The polyanya crate: exact paths with no index.

use anyhow::Result;
use glam::DVec2;
use polyanya::{Mesh, Polygon, Vertex};

use super::{Polygons, Walls};

/// How polyanya marks the wall among a vertex's polygons.
const WALL: u32 = u32::MAX;

/// A polyanya mesh of fully merged polygons, with its dead ends marked and its point finder baked.
#[derive(Debug)]
pub struct Polyanya(Mesh);

impl Polyanya {
    /// The mesh of the space inside the walls.
    pub fn new(walls: &Walls) -> Result<Self> {
        let Polygons { vertices, polygons, .. } = Polygons::new(walls, usize::MAX)?;
        let mut touching = vec![Vec::new(); vertices.len()];
        for (polygon, sides) in polygons.iter().enumerate() {
            for side in sides {
                touching[side.from].push(polygon as u32);
            }
        }
        let vertices = vertices.iter().zip(touching).map(|(point, mut polygons)| {
            polygons.push(WALL);
            Vertex::new(point.as_vec2().to_array().into(), polygons)
        });
        let polygons = polygons.iter().map(|sides| {
            let dead_end = sides.iter().filter(|side| side.neighbor.is_some()).count() == 1;
            Polygon::new(sides.iter().map(|side| side.from as u32).collect(), dead_end)
        });
        Ok(Self(Mesh::new(vertices.collect(), polygons.collect())?))
    }

    /// The length of the shortest path.
    pub fn path(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let [from, to] = [from, to].map(|end| polyanya::Coords::on_mesh(end.as_vec2().to_array().into()));
        self.0.path(from, to).map(|path| f64::from(path.length))
    }
}
