//! The parts of a glTF that are read.
//!
//! The `gltf` crate's own root would refuse a file for a fault in a material, and its nodes round to single precision.

use gltf::json::{Accessor, Buffer, Mesh, buffer};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Error, Result};

/// What every version has.
#[derive(Deserialize)]
pub(super) struct Preamble {
    pub asset: Asset,
}

#[derive(Deserialize)]
pub(super) struct Asset {
    pub version: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Root {
    pub extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<buffer::View>,
    pub buffers: Vec<Buffer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Node {
    pub name: Option<String>,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<[f64; 3]>,
    pub rotation: Option<[f64; 4]>,
    pub scale: Option<[f64; 3]>,
    pub extensions: Option<Map<String, Value>>,
}

#[derive(Deserialize)]
pub(super) struct Material {
    pub name: Option<String>,
}

/// An item of the list called `name`.
pub(super) fn item<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T> {
    let missing = || format!("the glTF refers to item {index} of its {name}, and has {}", list.len());
    list.get(index).ok_or_else(|| Error::invalid(format!("/{name}"), missing()))
}

/// The extension called `name`, if it is among these.
pub(super) fn extension<T: DeserializeOwned>(all: Option<&Map<String, Value>>, name: &str) -> Result<Option<T>> {
    let wrong = |error| Error::invalid("", format!("the glTF's `{name}` cannot be read: {error}"));
    all.and_then(|all| all.get(name)).map(T::deserialize).transpose().map_err(wrong)
}
