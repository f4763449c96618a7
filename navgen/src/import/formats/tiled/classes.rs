//! Custom properties, and the defaults that a Tiled project gives to each class.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::kit::{self, Amount, Job, Properties};
use super::parse;
use crate::Result;

/// The member under which a property that is a class keeps the class's name, until its defaults are filled in.
pub(super) const CLASS: &str = "\0class";
/// How many folders above a map its project may lie.
const FOLDERS_UP: usize = 8;
/// How deep classes may hold classes.
const DEEPEST: usize = 16;

/// A project, or the `objecttypes.xml` of Tiled before 1.8.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Project {
    property_types: Vec<Class>,
}

#[derive(Deserialize)]
struct Class {
    name: String,
    #[serde(default, deserialize_with = "properties")]
    members: Properties,
}

#[derive(Default)]
pub(super) struct Classes {
    /// The members of each class, and about the bytes that they take.
    members: BTreeMap<String, (Properties, usize)>,
    paths: Vec<String>,
    uses: usize,
}

impl Classes {
    /// Reads the projects in the nearest folder that has any. A map does not name its project, and works without.
    pub fn find(job: &mut Job) -> Self {
        let is_project = |path: &String| {
            let path = path.to_lowercase();
            path.ends_with(".tiled-project") || path.rsplit('/').next() == Some("objecttypes.xml")
        };
        let in_folder = |up| job.files.list(&"../".repeat(up)).into_iter().filter(is_project).collect::<Vec<_>>();
        let mut classes = Self::default();
        for path in (0..=FOLDERS_UP).map(in_folder).find(|paths| !paths.is_empty()).unwrap_or_default() {
            match job.files.read("project", &path).and_then(|bytes| parse::<Project>(&bytes)) {
                Err(error) => job.draft.warn("skipped_project", format!("left out the classes of {path}: {error}")),
                Ok(project) => {
                    for Class { name, members } in project.property_types.into_iter().filter(|c| !c.members.is_empty())
                    {
                        let bytes = Value::from(members.clone()).to_string().len();
                        classes.members.entry(name).or_insert((members, bytes));
                    }
                    classes.paths.push(path);
                }
            }
        }
        classes
    }

    /// Gives `properties` the defaults of `class` that they lack, and those of the classes that they hold.
    pub fn fill(&mut self, class: &str, properties: &mut Properties, job: &mut Job) -> Result<()> {
        self.uses += usize::from(self.members.contains_key(class));
        self.fill_within(DEEPEST, class, properties, job)
    }

    fn fill_within(&self, depth: usize, class: &str, properties: &mut Properties, job: &mut Job) -> Result<()> {
        if let Some((defaults, bytes)) = self.members.get(class).filter(|_| depth > 0) {
            job.files.spend(*bytes)?;
            underlay(properties, defaults);
        }
        properties.values_mut().try_for_each(|value| self.fill_value(depth.saturating_sub(1), value, job))
    }

    fn fill_value(&self, depth: usize, value: &mut Value, job: &mut Job) -> Result<()> {
        match value {
            Value::Object(members) => {
                let class = members.remove(CLASS).unwrap_or_default();
                self.fill_within(depth, class.as_str().unwrap_or_default(), members, job)
            }
            Value::Array(items) => items.iter_mut().try_for_each(|item| self.fill_value(depth, item, job)),
            _ => Ok(()),
        }
    }

    pub fn report(&self, job: &mut Job) {
        if self.uses > 0 {
            let (things, paths) = (Amount(self.uses, "thing"), kit::list(&self.paths).replace('`', ""));
            job.draft.warn("class_defaults", format!("gave {things} the defaults of their classes in {paths}"));
        }
    }
}

fn underlay(properties: &mut Properties, defaults: &Properties) {
    for (key, default) in defaults {
        match (properties.get_mut(key), default) {
            (Some(Value::Object(members)), Value::Object(defaults)) => underlay(members, defaults),
            (Some(_), _) => {}
            (None, _) => drop(properties.insert(key.clone(), default.clone())),
        }
    }
}

/// A list of names and typed values or, before Tiled 1.2, an object.
pub(super) fn properties<'de, D: Deserializer<'de>>(input: D) -> Result<Properties, D::Error> {
    let entry = |entry: Value| Some((entry.get("name")?.as_str()?.to_owned(), untyped(entry)?));
    Ok(match Value::deserialize(input)? {
        Value::Array(entries) => entries.into_iter().filter_map(entry).collect(),
        Value::Object(properties) => properties,
        _ => Properties::new(),
    })
}

/// What `{"type": ..., "value": ...}` holds.
fn untyped(mut typed: Value) -> Option<Value> {
    let mut value = plain(typed.get_mut("value")?.take());
    let class = ["propertytype", "propertyType"].iter().find_map(|key| typed.get(key));
    if let (Value::Object(members), Some(class)) = (&mut value, class) {
        members.insert(CLASS.into(), class.clone());
    }
    Some(value)
}

/// A value whose lists hold their items bare.
fn plain(value: Value) -> Value {
    let is_typed = |item: &Value| item.get("type").is_some() && item.get("value").is_some();
    match value {
        Value::Array(items) if items.iter().all(is_typed) => items.into_iter().filter_map(untyped).collect(),
        Value::Object(members) => members.into_iter().map(|(key, member)| (key, plain(member))).collect(),
        other => other,
    }
}
