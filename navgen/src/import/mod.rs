//! Reads the files that people already have as map documents.
//!
//! navd's own document is always understood. The `import` feature adds Tiled, LDtk, GeoJSON, OBJ, glTF, Detour,
//! Godot, ROS, images and Moving AI, plain, gzipped or in a zip.

mod adjust;
#[cfg(feature = "import")]
mod formats;

use navd_api::{ImportOptions, Limits, MapDocument, Warning};

use crate::Result;

/// A file, read as a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The map.
    pub document: MapDocument,
    /// What was guessed or skipped on the way.
    pub warnings: Vec<Warning>,
}

/// Gives the bytes of a file that a map refers to, by its path from the map's own folder.
pub type Companions<'a> = &'a dyn Fn(&str) -> Option<Vec<u8>>;

/// Gives the names of the files in a folder, by its path from the map's own: empty for that one, `../` for its parent.
pub type Listing<'a> = &'a dyn Fn(&str) -> Vec<String>;

/// Reads a map in any format, recognised by content. One that needs other files must come in a zip with them.
///
/// ```
/// use navgen::api::{ImportOptions, Limits};
///
/// let file = br#"{"walkable": [{"rect": {"min": [0, 0], "max": [400, 300]}}]}"#;
/// let options = ImportOptions { scale: Some(0.01), ..Default::default() };
/// let map = navgen::import::import(file, &options, &Limits::default())?.document;
/// assert_eq!(map.walkable[0].rect.unwrap().max, [4.0, 3.0].into());
/// # Ok::<(), navgen::Error>(())
/// ```
pub fn import(bytes: &[u8], options: &ImportOptions, limits: &Limits) -> Result<Imported> {
    read(bytes, options, limits, None, None)
}

/// [`import`], for a file whose tilesets, templates, levels or image lie beside it.
pub fn import_with(bytes: &[u8], options: &ImportOptions, limits: &Limits, companions: Companions) -> Result<Imported> {
    read(bytes, options, limits, Some(companions), None)
}

/// [`import_with`], finding also the files that a map does not name: its Tiled project, and a world's maps by pattern.
pub fn import_among(
    bytes: &[u8],
    options: &ImportOptions,
    limits: &Limits,
    companions: Companions,
    listing: Listing,
) -> Result<Imported> {
    read(bytes, options, limits, Some(companions), Some(listing))
}

fn read(
    bytes: &[u8],
    options: &ImportOptions,
    limits: &Limits,
    companions: Option<Companions>,
    listing: Option<Listing>,
) -> Result<Imported> {
    adjust::check(options)?;
    let mut imported = formats::read(bytes, options, limits, companions, listing)?;
    adjust::apply(&mut imported.document, options)?;
    Ok(imported)
}

#[cfg(not(feature = "import"))]
mod formats {
    use navd_api::ImportFormat;

    use super::*;

    pub fn read(
        bytes: &[u8],
        options: &ImportOptions,
        _: &Limits,
        _: Option<Companions>,
        _: Option<Listing>,
    ) -> Result<Imported> {
        if options.format.is_some_and(|format| format != ImportFormat::Navd) {
            return Err(crate::Error::invalid("", "this format needs navgen's `import` feature"));
        }
        Ok(Imported { document: crate::json::parse(bytes)?, warnings: Vec::new() })
    }
}
