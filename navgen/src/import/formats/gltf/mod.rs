//! glTF 2 and GLB. Only positions, indices, nodes and names are read, so no texture is ever looked up.

mod accessors;
mod buffers;
mod draco;
mod meshopt;
mod nodes;
mod primitives;
mod schema;

use gltf::Glb;

use self::buffers::Buffers;
use self::schema::Root;
use super::kit::{self, Job};
use super::scene::{self, Kind};
use crate::{Error, ErrorKind, Result, json};

/// The extensions that move or hold vertices, and are read.
const READ: [&str; 5] = [draco::NAME, meshopt::NAMES[0], meshopt::NAMES[1], nodes::INSTANCING, "KHR_mesh_quantization"];
/// An extension with one of these in its name changes only how a model looks, sounds or moves.
const COSMETIC: [&str; 8] = ["material", "texture", "light", "technique", "animation", "audio", "physics", "KHR_node_"];
const GLB_HEADER: usize = 12;

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let glb = bytes.starts_with(b"glTF").then(|| unpack(bytes)).transpose()?;
    let root = parse(glb.as_ref().map_or(bytes, |glb| &glb.json))?;
    let buffers = Buffers::new(&root, glb.as_ref().and_then(|glb| glb.bin.as_deref()));
    let scene = nodes::scene(&root, buffers, job)?;
    if scene.is_empty() {
        return Err(Error::invalid("", "the glTF's scene has no triangles"));
    }
    scene::add(&scene, Kind::Model, job)
}

fn unpack(bytes: &[u8]) -> Result<Glb<'_>> {
    let unreadable = |detail| Error::new(ErrorKind::Unreadable, "", format!("the GLB cannot be read: {detail}"));
    let &[_, version, length, ..] = bytes.as_chunks().0 else { return Err(unreadable("it is cut short".into())) };
    let (version, length) = (u32::from_le_bytes(version), u32::from_le_bytes(length) as usize);
    if version != 2 {
        return Err(unreadable(format!("its version is {version}: export it as glTF 2")));
    }
    let whole = bytes.get(..length).filter(|_| length >= GLB_HEADER).ok_or_else(|| {
        let advice = "With curl, send a file as `--data-binary @FILE`";
        unreadable(format!("it has {} bytes, and its header says {length}. {advice}", bytes.len()))
    })?;
    Glb::from_slice(whole).map_err(|error| unreadable(error.to_string()))
}

fn parse(bytes: &[u8]) -> Result<Root> {
    let version = json::parse::<schema::Preamble>(bytes)?.asset.version;
    if !version.starts_with('2') {
        return Err(Error::invalid("/asset/version", format!("this is glTF {version:.20}: export it as glTF 2")));
    }
    let root: Root = json::parse(bytes)?;
    let is_known = |name: &str| READ.contains(&name) || COSMETIC.iter().any(|word| name.contains(word));
    let unknown: Vec<_> = root.extensions_required.iter().filter(|name| !is_known(name)).collect();
    if !unknown.is_empty() {
        let detail = format!("the glTF needs {}, which navd cannot read: export it without", kit::list(unknown));
        return Err(Error::invalid("/extensionsRequired", detail));
    }
    Ok(root)
}
