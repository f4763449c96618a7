//! One reader for each format. What they share is in `kit`, and what those of 3D files share in `scene`.

mod archive;
mod detect;
mod detour;
mod geojson;
mod gltf;
mod godot;
mod heightmap;
mod image;
mod kit;
mod ldtk;
mod moving_ai;
mod obj;
mod ros;
mod scene;
mod tiled;

use navd_api::{Geometry, ImportFormat, ImportOptions, Limits};

use self::archive::Archive;
use self::kit::{Files, Job};
use super::{Companions, Imported, Listing};
use crate::{Error, Result, json, text};

pub(super) fn read(
    bytes: &[u8],
    options: &ImportOptions,
    limits: &Limits,
    companions: Option<Companions>,
    listing: Option<Listing>,
) -> Result<Imported> {
    let mut files = Files::new(companions, listing, limits);
    let unzipped;
    let mut bytes = bytes;
    if bytes.starts_with(b"\x1f\x8b") {
        unzipped = files.unpack(flate2::read::MultiGzDecoder::new(bytes), "the gzip data")?;
        bytes = &unzipped;
    }
    if !Archive::is_one(bytes) {
        return read_file(bytes, options.format, Job::new(options, limits, files));
    }
    let archive = Archive::open(bytes, limits, &mut files)?;
    let (name, bytes) = archive.main_file(options)?;
    let beside = |path: &str| archive.beside(name, path).map(<[u8]>::to_vec);
    let listing = |folder: &str| archive.list(name, folder);
    let format = options.format.or(archive::is_ros_by_name(name, bytes).then_some(ImportFormat::Ros));
    read_file(bytes, format, Job::new(options, limits, files.among(&beside, &listing)))
        .map_err(|error| kit::in_file(name, error))
}

fn read_file(bytes: &[u8], format: Option<ImportFormat>, mut job: Job) -> Result<Imported> {
    let options = job.options;
    let is_selecting = [&options.walkable, &options.obstacles, &options.areas].iter().any(|terms| !terms.is_empty());
    // Most uploads are sound documents of our own, and are read only once.
    if format.is_none()
        && !is_selecting
        && options.geometry.is_none()
        && let Ok(Ok(document)) = text::decode(bytes).map(|text| crate::json::from_str(&text))
    {
        return Ok(Imported { document, warnings: Vec::new() });
    }
    let format = format.map_or_else(|| detect::format(bytes), Ok)?;
    check_geometry(format, options.geometry)?;
    match format {
        ImportFormat::MovingAi => moving_ai::read(&kit::any_text(bytes), &mut job)?,
        ImportFormat::Tiled => tiled::read(bytes, &mut job)?,
        ImportFormat::Ldtk => ldtk::read(bytes, &mut job)?,
        ImportFormat::Geojson => geojson::read(bytes, &mut job)?,
        ImportFormat::Obj => obj::read(&kit::any_text(bytes), &mut job)?,
        ImportFormat::Ros => ros::read(&kit::any_text(bytes), &mut job)?,
        ImportFormat::Gltf => gltf::read(bytes, &mut job)?,
        ImportFormat::Detour => detour::read(bytes, &mut job)?,
        ImportFormat::Godot => godot::read(&kit::any_text(bytes), &mut job)?,
        ImportFormat::Image if options.geometry.is_some() || options.height_scale.is_some() => {
            heightmap::read(bytes, &mut job)?;
        }
        ImportFormat::Image => image::read(bytes, &mut job)?,
        _ if is_selecting => {
            return Err(Error::invalid("", "a navd map has no layers for `walkable`, `obstacles` or `areas` to name"));
        }
        _ => return Ok(Imported { document: json::parse(bytes)?, warnings: Vec::new() }),
    }
    job.finish()
}

fn check_geometry(format: ImportFormat, geometry: Option<Geometry>) -> Result<()> {
    use ImportFormat::{Detour, Gltf, Godot, Image, Obj};
    let detail = match (geometry, format) {
        (Some(Geometry::Level), Obj | Gltf) | (Some(Geometry::Navmesh), Obj | Gltf | Detour | Godot) => return Ok(()),
        (Some(Geometry::Heightmap), Image) | (None, _) => return Ok(()),
        (Some(Geometry::Level), _) => "`geometry=level` is for OBJ and glTF",
        (Some(Geometry::Navmesh), _) => "`geometry=navmesh` is for OBJ, glTF, Detour and Godot",
        _ => "`geometry=heightmap` is for pictures",
    };
    Err(Error::invalid("", format!("the option {detail}, and the file's format is {}", serde_json::json!(format))))
}
