//! A 3D level of the corpus.

use std::fs;

use anyhow::{Context, Result, bail};
use glam::{DMat4, DVec3, Vec3Swizzles};
use navd_api::{Geometry, ImportOptions, Limits, MapDocument, PathQuery, TriangleMesh};
use serde_json::Value;

use crate::peers::{RecastLevel, Walker};
use crate::scene::corpus_file;

pub(super) struct Level {
    pub document: MapDocument,
    pub walker: Walker,
    /// The ends of the trips that can be walked, with y up.
    pub trips: Vec<[DVec3; 2]>,
    /// All the meshes as one, in the world.
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[i32; 3]>,
}

impl Level {
    pub fn load(name: &str) -> Result<Self> {
        let read = |file: &str| {
            let path = corpus_file(&format!("../levels/{name}/{file}"))?;
            fs::read(&path).with_context(|| format!("cannot read {}", path.display()))
        };
        let mut settings: Value = serde_json::from_slice(&read("settings.json")?)?;
        let options =
            ImportOptions { geometry: Some(Geometry::Level), ..serde_json::from_value(settings["options"].take())? };
        let (Some(file), Some(radius), Some(height), Some(step), Some(slope)) = (
            settings["file"].as_str(),
            settings["radius"].as_f64(),
            options.agent_height,
            options.max_step,
            options.max_slope,
        ) else {
            bail!("the settings of {name} lack its file, or the agent's radius, height, step or slope");
        };
        let document = navgen::import::import(&read(file)?, &options, &Limits::default())?.document;

        let mut trips = Vec::new();
        for row in String::from_utf8(read("queries.tsv")?)?.lines().skip(1) {
            let numbers: Vec<f64> = row.split('\t').take(7).map(str::parse).collect::<Result<_, _>>()?;
            trips.extend((numbers.get(6) == Some(&1.0)).then(|| [0, 3].map(|at| DVec3::from_slice(&numbers[at..]))));
        }
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for mesh in &document.meshes {
            let (matrix, first) = (placement(mesh), vertices.len() as i32);
            let wound = |&[a, b, c]: &[u32; 3]| if matrix.determinant() < 0.0 { [a, c, b] } else { [a, b, c] };
            triangles.extend(mesh.triangles.iter().map(|triangle| wound(triangle).map(|corner| first + corner as i32)));
            vertices.extend(mesh.vertices.iter().map(|&it| matrix.transform_point3(it.into()).as_vec3().to_array()));
        }
        Ok(Self { document, walker: Walker { radius, height, step, slope }, trips, vertices, triangles })
    }

    pub fn query(&self, [from, to]: [DVec3; 2]) -> PathQuery {
        let (from_height, to_height, radius) = (Some(from.y), Some(to.y), self.walker.radius);
        PathQuery {
            from_height,
            to_height,
            radius,
            partial: false,
            ..PathQuery::new(from.xz().to_array(), to.xz().to_array())
        }
    }

    pub fn recast(&self, cells_per_radius: i32, tile_cells: Option<i32>) -> RecastLevel<'_> {
        let Self { vertices, triangles, .. } = self;
        RecastLevel { vertices, triangles, walker: self.walker, cells_per_radius, tile_cells }
    }

    pub fn corners(&self) -> impl ExactSizeIterator<Item = [DVec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|it| DVec3::from(self.vertices[it as usize].map(f64::from))))
    }

    /// A square of copies, edge to edge.
    pub fn tiled_out(&self, side: u32) -> MapDocument {
        let [min, max] = [DVec3::min, DVec3::max].map(|pick| self.corners().flatten().reduce(pick).unwrap_or_default());
        let copies = (0..side * side).flat_map(|copy| {
            let shift =
                DMat4::from_translation((max - min) * DVec3::new((copy % side).into(), 0.0, (copy / side).into()));
            let moved = move |mesh: &TriangleMesh| Some((shift * placement(mesh)).to_cols_array());
            self.document.meshes.iter().map(move |mesh| TriangleMesh {
                id: None,
                transform: moved(mesh),
                ..mesh.clone()
            })
        });
        MapDocument { meshes: copies.collect(), ..self.document.clone() }
    }
}

fn placement(mesh: &TriangleMesh) -> DMat4 {
    mesh.transform.as_ref().map_or(DMat4::IDENTITY, DMat4::from_cols_array)
}
