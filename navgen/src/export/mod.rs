//! Writes a map's graphs as JSON, GeoJSON, OBJ, GLB and pictures.

mod colors;
mod drape;
mod geojson;
mod glb;
mod graph;
mod model;
mod obj;
mod one_level;
mod picture;

use navd_api::{ExportFormat, ExportOptions};

use self::graph::Graph;
use self::model::Model;
pub use self::picture::{Track, TrackKind};
use crate::{Error, Result, World, budget};

/// A file.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Exported {
    /// Its `Content-Type`.
    pub media_type: &'static str,
    /// Its content.
    pub bytes: Vec<u8>,
}

/// Writes one of a world's graphs.
///
/// ```
/// use navgen::api::{ExportFormat, ExportOptions, MapDocument, Shape};
///
/// let room = MapDocument { walkable: vec![Shape::rect([0.0, 0.0], [8.0, 6.0])], ..Default::default() };
/// let options = ExportOptions { format: ExportFormat::Svg, radius: 0.4, ..Default::default() };
/// let picture = navgen::export::export(&navgen::World::new(room)?, &options)?;
/// assert!(picture.bytes.starts_with(b"<svg"));
/// # Ok::<(), navgen::Error>(())
/// ```
pub fn export(world: &World, options: &ExportOptions) -> Result<Exported> {
    let (media_type, bytes) = match options.format {
        ExportFormat::Svg | ExportFormat::Png => return draw(world, options, &[]),
        ExportFormat::Geojson => ("application/geo+json", geojson::write(&Graph::of(world, options)?, world)?),
        ExportFormat::Obj => ("model/obj", as_model(world, options, obj::write)?),
        ExportFormat::Glb => ("model/gltf-binary", as_model(world, options, glb::write)?),
        _ => ("application/json", Graph::of(world, options)?.to_json(world.limits())?),
    };
    Ok(Exported { media_type, bytes })
}

/// Draws one of a world's graphs with paths or trails on it: as PNG where the options say so, and otherwise as SVG.
pub fn draw(world: &World, options: &ExportOptions, tracks: &[Track]) -> Result<Exported> {
    let svg = picture::svg(world, options, tracks)?;
    Ok(match options.format {
        ExportFormat::Png => Exported { media_type: "image/png", bytes: picture::png::render(&svg)? },
        _ => Exported { media_type: "image/svg+xml", bytes: svg.into_bytes() },
    })
}

type ModelWriter = fn(&Model, f64, &mut budget::Buffer) -> std::io::Result<()>;

fn as_model(world: &World, options: &ExportOptions, write: ModelWriter) -> Result<Vec<u8>> {
    let Graph::Navmesh(navmesh) = Graph::of(world, options)? else {
        return Err(Error::invalid("", "only the navmesh can be written as `obj` or `glb`"));
    };
    let mut bytes = budget::Buffer::default();
    let written = write(&Model::of(&navmesh, world)?, navmesh.radius, &mut bytes);
    budget::check()?;
    written.map(|()| bytes.0).map_err(|error| Error::invalid("", format!("cannot write the navmesh: {error}")))
}
