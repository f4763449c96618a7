//! A glTF's meshes as patches, one for each primitive that has triangles.

use std::rc::Rc;

use glam::DVec3;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked::Valid;
use rustc_hash::FxHashMap;

use super::super::kit::{Job, short};
use super::super::scene::{self, Patch};
use super::buffers::Buffers;
use super::schema::{extension, item};
use super::{accessors, draco};
use crate::{Error, Result, budget};

/// Reads each mesh and each array of positions once.
pub(super) struct Meshes<'a> {
    pub buffers: Buffers<'a>,
    patches: FxHashMap<usize, Rc<[Patch]>>,
    positions: FxHashMap<usize, Rc<Vec<DVec3>>>,
    triangles: usize,
}

impl<'a> Meshes<'a> {
    pub fn new(buffers: Buffers<'a>) -> Self {
        Self { buffers, patches: FxHashMap::default(), positions: FxHashMap::default(), triangles: 0 }
    }

    pub fn get(&mut self, index: usize, job: &mut Job) -> Result<Rc<[Patch]>> {
        if !self.patches.contains_key(&index) {
            let mut patches = Vec::new();
            for (number, primitive) in item(&self.buffers.root.meshes, "meshes", index)?.primitives.iter().enumerate() {
                let place = format!("/meshes/{index}/primitives/{number}");
                let here = |error: Error| if error.pointer.is_empty() { error.under(&place) } else { error };
                patches.extend(self.patch(primitive, job).map_err(here)?);
            }
            self.patches.insert(index, patches.into());
        }
        Ok(self.patches[&index].clone())
    }

    fn patch(&mut self, primitive: &Primitive, job: &mut Job) -> Result<Option<Patch>> {
        let (root, positions) = (self.buffers.root, primitive.attributes.get(&Valid(Semantic::Positions)));
        let (Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(positions)) =
            (primitive.mode, positions.map(|index| index.value()))
        else {
            return Ok(None);
        };
        // The count is declared, so a file that is too large is refused before it is decoded.
        let listed = primitive.indices.map_or(positions, |index| index.value());
        let count = usize::try_from(item(&root.accessors, "accessors", listed)?.count.0).unwrap_or(usize::MAX);
        let count = if mode == Mode::Triangles { count / 3 } else { count.saturating_sub(2) };
        self.triangles = self.triangles.saturating_add(count);
        scene::limit_triangles(self.triangles, job.limits)?;

        let extensions = primitive.extensions.as_ref().map(|it| &it.others);
        let (vertices, corners, mode) = match extension::<draco::Compression>(extensions, draco::NAME)? {
            Some(packed) => {
                let (numbers, corners) = packed.decode(self.buffers.view(packed.buffer_view, job)?, count, job)?;
                let unit = accessors::unit(item(&root.accessors, "accessors", positions)?);
                let vertices =
                    numbers.as_chunks().0.iter().map(|it: &[f32; 3]| DVec3::from(it.map(scene::widen)) / unit);
                (Rc::new(vertices.collect()), corners, Mode::Triangles)
            }
            None => {
                let vertices = self.positions(positions, job)?;
                let corners = match primitive.indices {
                    Some(_) => accessors::read(listed, &mut self.buffers, job)?.iter().map(|&[it]| it as u32).collect(),
                    None => (0..vertices.len() as u32).collect(),
                };
                (vertices, corners, mode)
            }
        };
        budget::reserve(12 * corners.len() / if mode == Mode::Triangles { 3 } else { 1 })?;
        let triangles = triangles(&corners, mode);
        check(&vertices, &triangles)?;
        let material = primitive.material.and_then(|index| root.materials.get(index.value())?.name.as_ref());
        Ok(Some(Patch { names: material.iter().map(|name| short(name)).collect(), vertices, triangles }))
    }

    fn positions(&mut self, index: usize, job: &mut Job) -> Result<Rc<Vec<DVec3>>> {
        if !self.positions.contains_key(&index) {
            let positions = accessors::read::<3>(index, &mut self.buffers, job)?;
            self.positions.insert(index, Rc::new(positions.into_iter().map(DVec3::from).collect()));
        }
        Ok(self.positions[&index].clone())
    }
}

fn triangles(corners: &[u32], mode: Mode) -> Vec<[u32; 3]> {
    match mode {
        Mode::TriangleFan => scene::fan(corners).collect(),
        // Every other triangle of a strip is wound backwards.
        Mode::TriangleStrip => {
            corners.windows(3).enumerate().map(|(at, it)| [it[0], it[1 + at % 2], it[2 - at % 2]]).collect()
        }
        _ => corners.as_chunks().0.to_vec(),
    }
}

fn check(vertices: &[DVec3], triangles: &[[u32; 3]]) -> Result<()> {
    for &corner in triangles.as_flattened() {
        let detail = match vertices.get(corner as usize) {
            Some(vertex) if vertex.is_finite() => continue,
            Some(vertex) => format!("the glTF's vertex {corner} is {vertex}"),
            None => format!("a triangle of the glTF has the vertex {corner}, and there are {}", vertices.len()),
        };
        return Err(Error::invalid("", detail));
    }
    Ok(())
}
