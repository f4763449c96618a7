//! Recognises a file's format by its content.

use navd_api::ImportFormat;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::{detour, geojson, kit, ros, tiled};
use crate::{Error, ErrorKind, Result};

/// Files that are sent by mistake: where their mark is, the mark, and what to do.
const NOT_READ: [(usize, &[u8], &str); 15] = [
    (0, b"GIF8", "a GIF: save it as PNG"),
    (0, b"II*\0", "a TIFF: save it as PNG"),
    (0, b"MM\0*", "a TIFF: save it as PNG"),
    (8, b"WEBP", "a WebP picture: save it as PNG"),
    (0, b"Kaydara FBX", "an FBX model: export it as glTF or OBJ"),
    (0, b"; FBX", "an FBX model: export it as glTF or OBJ"),
    (0, b"BLENDER", "a Blender file: export it as glTF or OBJ"),
    (0, b"RSRC", "a binary Godot resource: save it as .tres or .tscn"),
    (0, b"RSCC", "a binary Godot resource: save it as .tres or .tscn"),
    (0, b"TEST\x01\0", "a Detour tile cache, which holds no polygons: save the navmesh as a tile set"),
    (0, b"MSET\0", "a Detour tile set with big-endian numbers: save it little-endian, as the C++ library does"),
    (0, b"DRACO", "a bare Draco mesh: export it as glTF"),
    (257, b"ustar", "a tar archive: send a zip"),
    (0, b"7z\xbc\xaf", "a 7z archive: send a zip"),
    (0, b"version https://git-lfs", "a Git LFS pointer: fetch the real file with `git lfs pull`"),
];

pub(super) fn format(bytes: &[u8]) -> Result<ImportFormat> {
    if is_image(bytes) {
        return Ok(ImportFormat::Image);
    }
    if bytes.starts_with(b"glTF") {
        return Ok(ImportFormat::Gltf);
    }
    if detour::is_one(bytes) {
        return Ok(ImportFormat::Detour);
    }
    if let Some((.., what)) = NOT_READ.iter().find(|(at, mark, _)| bytes.get(*at..at + mark.len()) == Some(mark)) {
        return Err(unreadable(format!("this is {what}")));
    }
    let text = kit::any_text(bytes);
    let text = text.trim_start();
    let has_line = |wanted: &dyn Fn(&str) -> bool| kit::lines(text).any(|line| wanted(&first_word(line)));
    match text.chars().next() {
        None => Err(unreadable("the file is empty")),
        Some('`') => Err(unreadable("the file begins with a Markdown code fence: remove it")),
        Some('<') if text.contains("<map") => Ok(ImportFormat::Tiled),
        Some('<') if text.contains("<tileset") || text.contains("<template") => Err(part_of_a_tiled_map()),
        Some('[' | ';') if has_line(&|word| word.starts_with("[gd_")) => Ok(ImportFormat::Godot),
        _ if has_line(&|word| word == "resolution") && has_line(&|word| word == "image") => Ok(ImportFormat::Ros),
        _ if ros::is_one(text) => Ok(ImportFormat::Ros),
        Some('{' | '[' | '/') => json_format(text),
        _ if has_line(&|word| word == "map") && has_line(&|word| word == "width") => Ok(ImportFormat::MovingAi),
        _ if has_line(&|word| word == "v") => Ok(ImportFormat::Obj),
        _ if has_line(&|word| word == "image") => Ok(ImportFormat::Ros),
        _ => Err(unreadable(
            "this is not a navd map, Tiled, LDtk, GeoJSON, OBJ, glTF, Detour, Godot, ROS, Moving AI, PNG, PNM, BMP, \
             JPEG or a zip of one. With curl, send a file as `--data-binary @FILE`",
        )),
    }
}

fn is_image(bytes: &[u8]) -> bool {
    matches!(bytes, [0x89, b'P', b'N', b'G', ..] | [0xFF, 0xD8, 0xFF, ..] | [b'B', b'M', _, _, _, _, 0, 0, ..])
        || matches!(bytes, [b'P', b'1'..=b'7', next, ..] if next.is_ascii_whitespace())
}

fn first_word(line: &str) -> String {
    line.trim_start()
        .chars()
        .take_while(|c| !c.is_whitespace() && *c != ':')
        .take(16)
        .collect::<String>()
        .to_lowercase()
}

/// The top-level members that tell JSON formats apart.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Marks {
    r#type: Value,
    walkable: Option<IgnoredAny>,
    meshes: Option<IgnoredAny>,
    asset: Option<IgnoredAny>,
    layers: Option<IgnoredAny>,
    tilewidth: Option<IgnoredAny>,
    json_version: Option<IgnoredAny>,
    layer_instances: Option<IgnoredAny>,
    property_types: Option<IgnoredAny>,
    defs: Option<IgnoredAny>,
    features: Option<IgnoredAny>,
    geometry: Option<IgnoredAny>,
    geometries: Option<IgnoredAny>,
    coordinates: Option<IgnoredAny>,
}

/// JSON that is broken or of no known kind counts as our own, whose reader says best what is wrong with it.
fn json_format(text: &str) -> Result<ImportFormat> {
    let marks: Marks = crate::json::from_str(text).ok().filter(|_| text.starts_with('{')).unwrap_or_default();
    let any = |marks: &[Option<IgnoredAny>]| marks.iter().any(Option::is_some);
    match marks.r#type.as_str() {
        // GeoJSON may have any other members besides.
        Some(kind) if geojson::TYPES.contains(&kind) => Ok(ImportFormat::Geojson),
        _ if marks.walkable.is_some() => Ok(ImportFormat::Navd),
        _ if marks.asset.is_some() => Ok(ImportFormat::Gltf),
        _ if marks.layers.is_some() && marks.tilewidth.is_some() => Ok(ImportFormat::Tiled),
        _ if any(&[marks.json_version, marks.layer_instances, marks.defs]) => Ok(ImportFormat::Ldtk),
        Some("tileset" | "template") => Err(part_of_a_tiled_map()),
        _ if marks.property_types.is_some() => Err(part_of_a_tiled_map()),
        _ if tiled::is_world(text.as_bytes()) => Ok(ImportFormat::Tiled),
        Some("Topology") => Err(unreadable("this is TopoJSON: convert it to GeoJSON")),
        _ if any(&[marks.features, marks.geometry, marks.geometries, marks.coordinates]) => Ok(ImportFormat::Geojson),
        // One that is cut short has no members to go by.
        _ if text.contains("\"bufferView") && marks.meshes.is_none() => Ok(ImportFormat::Gltf),
        _ => Ok(ImportFormat::Navd),
    }
}

/// Whether JSON is a map of our own, and not merely of no other kind.
pub(super) fn is_navd(bytes: &[u8]) -> bool {
    crate::json::from_str::<Marks>(&kit::any_text(bytes)).is_ok_and(|marks| marks.walkable.or(marks.meshes).is_some())
}

fn part_of_a_tiled_map() -> Error {
    Error::invalid(
        "",
        "this is a Tiled tileset, template or project: send a map or a world, in a zip with the files it uses",
    )
}

fn unreadable(detail: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unreadable, "", detail)
}
