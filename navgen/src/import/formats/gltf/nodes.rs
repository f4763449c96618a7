//! A glTF's tree of nodes as a list of objects.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{DMat4, DQuat, DVec3, DVec4};
use serde::Deserialize;

use super::super::kit::{Amount, Job, short};
use super::super::scene::{Object, PART_BYTES, Scene, lineage};
use super::accessors;
use super::buffers::Buffers;
use super::primitives::Meshes;
use super::schema::{Node, Root, extension, item};
use crate::{Error, Result};

pub(super) const INSTANCING: &str = "EXT_mesh_gpu_instancing";

#[derive(Deserialize)]
struct Instancing {
    attributes: BTreeMap<String, usize>,
}

/// What a node takes from those above it.
#[derive(Default)]
struct Parent {
    transform: DMat4,
    /// The nearest first.
    names: Vec<Rc<str>>,
    depth: usize,
}

pub(super) fn scene(root: &Root, buffers: Buffers, job: &mut Job) -> Result<Scene> {
    let (mut meshes, mut scene, mut skinned) = (Meshes::new(buffers), Scene::default(), 0);
    let top = Rc::new(Parent::default());
    let mut pending: Vec<_> = roots(root, job)?.into_iter().rev().map(|index| (index, top.clone())).collect();
    while let Some((index, parent)) = pending.pop() {
        let node = item(&root.nodes, "nodes", index)?;
        if parent.depth >= root.nodes.len() {
            return Err(Error::invalid(format!("/nodes/{index}"), "a node of the glTF is among its own children"));
        }
        job.files.spend(PART_BYTES * node.children.len())?;
        let transform = parent.transform * transform(node);
        let name = node.name.as_deref().filter(|name| !name.trim().is_empty());
        match node.mesh {
            Some(_) if node.skin.is_some() => skinned += 1,
            Some(mesh) => {
                let (patches, mesh_name) = (meshes.get(mesh, job)?, root.meshes[mesh].name.as_deref());
                let aliases: Vec<Rc<str>> =
                    mesh_name.map(|name| short(name).into()).into_iter().chain(parent.names.iter().cloned()).collect();
                // Optimisers move a mesh to a nameless child of its node.
                let name = name.or(parent.names.first().map(|name| &**name)).or(mesh_name).unwrap_or_default();
                for instance in instances(node, &mut meshes.buffers, job)? {
                    let object = Object::new(name, patches.clone());
                    scene.push(Object { aliases: aliases.clone(), transform: transform * instance, ..object }, job)?;
                }
            }
            None => {}
        }
        let names = lineage(name, &parent.names);
        let parent = Rc::new(Parent { transform, names, depth: parent.depth + 1 });
        pending.extend(node.children.iter().rev().map(|&child| (child, parent.clone())));
    }
    if skinned > 0 {
        job.draft.warn("skinned_meshes", format!("left out {} that a skeleton moves", Amount(skinned, "object")));
    }
    Ok(scene)
}

/// The nodes of the default scene, or in a file of no scenes those that have no parent.
fn roots(root: &Root, job: &mut Job) -> Result<Vec<usize>> {
    if root.scenes.is_empty() {
        let mut is_child = vec![false; root.nodes.len()];
        for &child in root.nodes.iter().flat_map(|node| &node.children) {
            is_child.get_mut(child).into_iter().for_each(|is_child| *is_child = true);
        }
        return Ok((0..root.nodes.len()).filter(|&index| !is_child[index]).collect());
    }
    let index = root.scene.unwrap_or(0);
    if root.scenes.len() > 1 {
        job.draft
            .warn("other_scenes", format!("of {} scenes, read only the default, number {index}", root.scenes.len()));
    }
    Ok(item(&root.scenes, "scenes", index)?.nodes.clone())
}

fn transform(node: &Node) -> DMat4 {
    match &node.matrix {
        Some(matrix) => DMat4::from_cols_array(matrix),
        None => compose(node.translation.as_ref(), node.rotation.as_ref(), node.scale.as_ref()),
    }
}

fn compose(translation: Option<&[f64; 3]>, rotation: Option<&[f64; 4]>, scale: Option<&[f64; 3]>) -> DMat4 {
    // A rotation was rounded to single precision or worse, and would scale too.
    let rotation = rotation.and_then(|&it| DVec4::from(it).try_normalize()).map_or(DQuat::IDENTITY, DQuat::from_vec4);
    let [translation, scale] =
        [translation.unwrap_or(&[0.0; 3]), scale.unwrap_or(&[1.0; 3])].map(|&it| DVec3::from(it));
    DMat4::from_scale_rotation_translation(scale, rotation, translation)
}

/// Where in a node its mesh is drawn.
fn instances(node: &Node, buffers: &mut Buffers, job: &mut Job) -> Result<Vec<DMat4>> {
    let Some(Instancing { attributes }) = extension(node.extensions.as_ref(), INSTANCING)? else {
        return Ok(vec![DMat4::IDENTITY]);
    };
    let mut vectors = |name| attributes.get(name).map_or(Ok(Vec::new()), |&it| accessors::read(it, buffers, job));
    let (translations, scales) = (vectors("TRANSLATION")?, vectors("SCALE")?);
    let rotations = attributes.get("ROTATION").map_or(Ok(Vec::new()), |&it| accessors::read(it, buffers, job))?;
    let count = translations.len().max(rotations.len()).max(scales.len()).max(1);
    job.files.check_room(count.saturating_mul(PART_BYTES))?;
    Ok((0..count).map(|index| compose(translations.get(index), rotations.get(index), scales.get(index))).collect())
}
