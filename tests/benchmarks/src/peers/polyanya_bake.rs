//! The polyanya crate's own way from outlines to a mesh.

use anyhow::{Context, Result};
use glam::DVec2;
use navd_api::{MapDocument, Point};
use polyanya::{Coords, Mesh, Triangulation};

/// The input of a bake: a triangulation to be made of each walkable polygon, with its holes as obstacles.
#[derive(Debug)]
pub struct PolyanyaBake(Vec<Triangulation>);

impl PolyanyaBake {
    /// For a map that has nothing but walkable polygons, which do not touch.
    pub fn new(document: &MapDocument) -> Result<Self> {
        let ring = |ring: &Vec<Point>| ring.iter().map(|it| [it.x as f32, it.y as f32].into()).collect::<Vec<_>>();
        let islands = document.walkable.iter().map(|shape| {
            let outline = shape.polygon.as_ref().context("polyanya takes only polygons")?;
            let mut triangulation = Triangulation::from_outer_edges(&ring(outline));
            triangulation.add_obstacles(shape.holes.iter().map(ring));
            Ok(triangulation)
        });
        islands.collect::<Result<_>>().map(Self)
    }

    /// Triangulates, merges once and bakes, as its manual says to. Gives the length of a first path.
    pub fn first_answer(&self, from: DVec2, to: DVec2) -> Option<f64> {
        let bake = |triangulation: &Triangulation| {
            let mut mesh = triangulation.as_navmesh();
            mesh.merge_polygons();
            mesh.bake();
            mesh
        };
        let meshes: Vec<Mesh> = self.0.iter().map(bake).collect();
        let [from, to] = [from, to].map(|end| Coords::on_mesh(end.as_vec2().to_array().into()));
        let mesh = meshes.iter().find(|mesh| mesh.point_in_mesh(from))?;
        mesh.path(from, to).map(|path| f64::from(path.length))
    }
}
