//! A session's map, told by how it differs from the level that the session began on.

use std::collections::HashMap;
use std::mem::take;

use navd_api::{MapDocument, TriangleMesh};
use serde::{Deserialize, Serialize};

/// A variant goes into every checkpoint, so it must be this many times smaller than what it shares.
const LEAST_SAVING: usize = 4;

/// A map without the triangles that its base has. A stored format.
#[derive(Serialize, Deserialize)]
pub struct Variant {
    /// It has no `meshes`.
    map: MapDocument,
    meshes: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Part {
    /// The base's mesh of this index.
    Same(usize),
    /// That mesh, enabled if it is disabled there and the reverse.
    Switched(usize),
    Own(Box<TriangleMesh>),
}

impl Variant {
    /// `None` where the map is better stored whole.
    pub fn of(mut map: MapDocument, base: &[TriangleMesh]) -> Option<Self> {
        let key = |mesh: &TriangleMesh| (mesh.triangles.as_ptr(), mesh.transform.map(|it| it.map(f64::to_bits)));
        let indices: HashMap<_, _> = base.iter().enumerate().map(|(index, mesh)| (key(mesh), index)).collect();
        let shapes = [&map.walkable, &map.obstacles, &map.areas].into_iter().flatten();
        let (mut own, mut shared) = (shapes.map(|shape| shape.polygon.as_ref().map_or(4, Vec::len)).sum::<usize>(), 0);
        let part = |mesh: TriangleMesh| {
            let is_alike =
                |&index: &usize| base[index] == TriangleMesh { enabled: base[index].enabled, ..mesh.clone() };
            let index = indices.get(&key(&mesh)).copied().filter(is_alike);
            *(if index.is_some() { &mut shared } else { &mut own }) += mesh.vertices.len() + mesh.triangles.len();
            match index {
                Some(index) if base[index].enabled == mesh.enabled => Part::Same(index),
                Some(index) => Part::Switched(index),
                None => Part::Own(mesh.into()),
            }
        };
        let meshes = take(&mut map.meshes).into_iter().map(part).collect();
        (own * LEAST_SAVING < shared).then_some(Self { map, meshes })
    }

    /// The whole map, which shares its triangles with the base. `None` if it was not told by that base.
    pub fn over(&self, base: &[TriangleMesh]) -> Option<MapDocument> {
        let mesh = |part: &Part| match part {
            Part::Same(index) => base.get(*index).cloned(),
            Part::Switched(index) => base.get(*index).map(|it| TriangleMesh { enabled: !it.enabled, ..it.clone() }),
            Part::Own(mesh) => Some(TriangleMesh::clone(mesh)),
        };
        Some(MapDocument { meshes: self.meshes.iter().map(mesh).collect::<Option<_>>()?, ..self.map.clone() })
    }
}
