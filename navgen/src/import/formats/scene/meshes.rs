//! Objects as the map's meshes.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use glam::{DMat4, DVec3};
use navd_api::{TriangleMesh, UpAxis};
use rustc_hash::FxHashMap;

use super::super::kit::Job;
use super::select::Use;
use super::{Patch, Scene, Slab, fan, limit_triangles};
use crate::{Result, budget};

/// What the table of positions takes for each, once it has doubled.
const BYTES_PER_NUMBER: usize = 80;

/// Adds a mesh for each use that an object is put to. `uses` has one for each patch of each object.
pub(super) fn add(scene: &Scene, mut uses: &[Option<Use>], up: UpAxis, job: &mut Job) -> Result<()> {
    let slab = Slab::new(up, job);
    slab.check(scene)?;
    let (mut shared, mut count) = (FxHashMap::default(), 0);
    for object in &scene.objects {
        let own;
        (own, uses) = uses.split_at(object.patches.len());
        let mut members = FxHashMap::<&Use, Vec<usize>>::default();
        for (index, used) in own.iter().enumerate() {
            used.iter().for_each(|used| members.entry(used).or_default().push(index));
        }
        let in_order: BTreeMap<_, _> = members.into_iter().map(|(used, members)| (members, used)).collect();
        for (members, (role, area_type)) in in_order {
            let patches = || members.iter().map(|&index| &object.patches[index]);
            let placed = || patches().flat_map(|patch| object.place(patch));
            let key = (Rc::as_ptr(&object.patches).cast::<()>(), members.clone());
            let mesh = if placed().all(|corners| slab.holds(corners)) {
                let mesh: &TriangleMesh = match shared.entry(key) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(welded(patches().flat_map(Patch::corners))?),
                };
                let transform = (object.transform != DMat4::IDENTITY).then(|| object.transform.to_cols_array());
                TriangleMesh { transform, ..mesh.clone() }
            } else {
                welded(placed().flat_map(|corners| fan(&slab.cut(corners)).collect::<Vec<_>>()))?
            };
            count += mesh.triangles.len();
            limit_triangles(count, job.limits)?;
            if !mesh.triangles.is_empty() {
                let id = Some(object.name.clone()).filter(|name| !name.is_empty());
                let (role, area_type, enabled) = (*role, area_type.clone(), object.enabled);
                job.draft.map.meshes.push(TriangleMesh { id, role, area_type, enabled, ..mesh });
            }
        }
    }
    Ok(())
}

/// A mesh with each position once. Files repeat them for each normal and each seam of a texture.
fn welded(corners: impl Iterator<Item = [DVec3; 3]>) -> Result<TriangleMesh> {
    let (mut vertices, mut triangles, mut numbers) = (Vec::new(), Vec::new(), FxHashMap::default());
    for corners in corners {
        if numbers.capacity() < numbers.len() + 3 {
            budget::reserve(numbers.len() * BYTES_PER_NUMBER)?;
        }
        budget::grow(&mut vertices, 3).and(budget::grow(&mut triangles, 1))?;
        let [a, b, c] = corners.map(|corner| {
            // Adding zero turns -0 into 0.
            let corner = (corner + 0.0).to_array();
            // Round numbers differ only in their high bits, which this hash would not spread.
            *numbers.entry(corner.map(|number| number.to_bits() ^ number.to_bits() >> 32)).or_insert_with(|| {
                vertices.push(corner);
                vertices.len() as u32 - 1
            })
        });
        triangles.extend((a != b && b != c && c != a).then_some([a, b, c]));
    }
    drop(numbers);
    budget::reserve(size_of_val(&vertices[..]) + size_of_val(&triangles[..]))?;
    Ok(TriangleMesh::new(vertices, triangles))
}
