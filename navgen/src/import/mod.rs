//! Reads the files that people already have as map documents.

use navd_api::{ImportOptions, Limits, MapDocument, Warning};

use crate::{Result, json};

/// A file, read as a map.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The map.
    pub document: MapDocument,
    /// What was guessed or skipped on the way.
    pub warnings: Vec<Warning>,
}

/// Reads a map document.
pub fn import(bytes: &[u8], options: &ImportOptions, _limits: &Limits) -> Result<Imported> {
    let mut document: MapDocument = json::parse(bytes)?;
    document.radii.extend(&options.radii);
    Ok(Imported { document, warnings: Vec::new() })
}
