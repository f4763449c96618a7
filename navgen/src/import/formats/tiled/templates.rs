//! Templates: objects that are kept in files of their own.

use std::collections::BTreeMap;

use super::kit::{self, Job};
use super::model::{Object, Template, Tileset};
use super::parse;
use crate::Result;

/// Those that have been read, by path, each with its size in bytes.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<String, (Template, usize)>);

impl Templates {
    /// Fills an object of the file at `origin` from its template.
    pub fn instance(&mut self, object: Object, origin: &str, job: &mut Job) -> Result<Object> {
        let Some(path) = object.template.as_deref().map(|path| kit::join(origin, path)) else { return Ok(object) };
        if !self.0.contains_key(&path) {
            let bytes = job.files.read("template", &path)?;
            let template = parse(&bytes).map_err(|error| kit::in_file(&path, error))?;
            self.0.insert(path.clone(), (template, bytes.len()));
        }
        let (template, bytes) = &self.0[&path];
        job.files.spend(*bytes)?;
        Ok(object.laid_over(&template.object))
    }

    /// The tileset of a template that has been read. It is given once.
    pub fn take_tileset(&mut self, path: &str) -> Option<Tileset> {
        self.0.get_mut(path)?.0.tileset.take()
    }
}
