//! What the maps of one import share: templates, and the classes of their project.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::classes::Classes;
use super::kit::{self, Job};
use super::model::{Object, Template};
use super::parse;
use super::tilesets::Sheets;
use crate::Result;

pub(super) struct Library {
    pub classes: Classes,
    /// Templates by path, each with its size in bytes.
    templates: BTreeMap<String, (Template, usize)>,
    /// The tileset of each template, by the template's path.
    sheets: BTreeMap<String, Rc<Sheets>>,
}

impl Library {
    pub fn new(job: &mut Job) -> Self {
        Self { classes: Classes::find(job), templates: BTreeMap::new(), sheets: BTreeMap::new() }
    }

    /// Fills an object of the file at `origin` from its template.
    pub fn instance(&mut self, object: Object, origin: &str, job: &mut Job) -> Result<Object> {
        let Some(path) = object.template.as_deref().map(|path| kit::join(origin, path)) else { return Ok(object) };
        if !self.templates.contains_key(&path) {
            let bytes = job.files.read("template", &path)?;
            let template = parse(&bytes).map_err(|error| kit::in_file(&path, error))?;
            self.templates.insert(path.clone(), (template, bytes.len()));
        }
        let (template, bytes) = &self.templates[&path];
        job.files.spend(*bytes)?;
        Ok(object.laid_over(&template.object))
    }

    /// [`Self::instance`], and the tilesets that its `gid` refers to, if not those of its own file.
    pub fn placed(&mut self, object: Object, origin: &str, job: &mut Job) -> Result<(Object, Option<Rc<Sheets>>)> {
        let path = object.template.as_deref().filter(|_| object.gid.is_none()).map(|path| kit::join(origin, path));
        let object = self.instance(object, origin, job)?;
        let Some(path) = path else { return Ok((object, None)) };
        if !self.sheets.contains_key(&path) {
            let tileset = self.templates.get_mut(&path).and_then(|(template, _)| template.tileset.take());
            let sheets = Sheets::load(tileset.into_iter().collect(), &path, self, job)?;
            self.sheets.insert(path.clone(), Rc::new(sheets));
        }
        Ok((object, self.sheets.get(&path).cloned()))
    }
}
