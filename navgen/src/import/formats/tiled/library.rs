//! What the maps of one import share: templates, and the classes of their project.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::classes::Classes;
use super::kit::{self, Job};
use super::model::{Object, Tileset};
use super::templates::Templates;
use super::tilesets::Sheets;
use crate::Result;

pub(super) struct Library {
    pub classes: Classes,
    templates: Templates,
    /// The tileset of each template, by the template's path.
    template_sheets: BTreeMap<String, Rc<Sheets>>,
}

impl Library {
    pub fn new(job: &mut Job) -> Self {
        Self { classes: Classes::find(job), templates: Templates::default(), template_sheets: BTreeMap::new() }
    }

    /// Loads the tilesets that the file at `origin` lists.
    pub fn sheets(&mut self, listed: Vec<Tileset>, origin: &str, job: &mut Job) -> Result<Sheets> {
        Sheets::load(listed, origin, &mut self.classes, &mut self.templates, job)
    }

    /// An object filled from its template, and the tilesets that its `gid` refers to, if not those of its own file.
    pub fn placed(&mut self, object: Object, origin: &str, job: &mut Job) -> Result<(Object, Option<Rc<Sheets>>)> {
        let path = object.template.as_deref().filter(|_| object.gid.is_none()).map(|path| kit::join(origin, path));
        let object = self.templates.instance(object, origin, job)?;
        let Some(path) = path else { return Ok((object, None)) };
        if !self.template_sheets.contains_key(&path) {
            let tileset = self.templates.take_tileset(&path);
            let sheets = self.sheets(tileset.into_iter().collect(), &path, job)?;
            self.template_sheets.insert(path.clone(), Rc::new(sheets));
        }
        Ok((object, self.template_sheets.get(&path).cloned()))
    }
}
