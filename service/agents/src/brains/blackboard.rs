//! Blackboards: values that a brain declares, and that the client or the brain changes.

use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use navd_api::Point;
use navgen::{Error, Result, World};
use serde::Deserialize;
use serde_json::{Value, json};

use super::names::{each_value, position};
use super::tokens::check_word;
use crate::validate;

const MOST_KEYS: usize = 64;
/// The most points in a list.
const MOST_POINTS: usize = 256;
const LONGEST_TEXT: usize = 256;

/// One value.
#[derive(Clone, Debug)]
pub(crate) enum Entry {
    Number(f64),
    Flag(bool),
    Text(Arc<str>),
    Point(Point),
    Points(Arc<[Point]>),
}

/// The keys that a brain declares, and the values that they start with.
#[derive(Debug)]
pub(crate) struct Layout {
    /// Sorted.
    keys: Vec<String>,
    defaults: Vec<Entry>,
}

/// The values in which one agent differs from its brain's defaults, by the places of their keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct Blackboard(pub Vec<Option<Entry>>);

impl Entry {
    fn read(value: &Value, world: &World) -> Result<Self> {
        let entry = match value {
            Value::Number(number) => number.as_f64().map(Self::Number),
            Value::Bool(flag) => Some(Self::Flag(*flag)),
            Value::String(text) => Some(Self::Text(text.as_str().into())),
            Value::Array(items) if items.first().is_some_and(Value::is_number) => Some(Self::Point(read_point(value)?)),
            Value::Array(items) => {
                let mut points = Vec::new();
                validate::each(items, "", |item| read_point(item).map(|point| points.push(point)))?;
                Some(Self::Points(points.into()))
            }
            Value::Null | Value::Object(_) => None,
        };
        let wanted = "must be a number, a boolean, a text, a point or a list of points";
        let entry = entry.ok_or_else(|| Error::invalid("", wanted))?;
        entry.check(world).map(|()| entry)
    }

    fn check(&self, world: &World) -> Result<()> {
        match self {
            Self::Number(number) => validate::number(*number, ""),
            Self::Text(text) if text.len() > LONGEST_TEXT => {
                Err(Error::limit("", format!("{} bytes", text.len()), "blackboard_text", LONGEST_TEXT))
            }
            Self::Point(point) => validate::point(world, *point, ""),
            Self::Points(points) if points.len() > MOST_POINTS => {
                Err(Error::limit("", format!("{} points", points.len()), "blackboard_points", MOST_POINTS))
            }
            Self::Points(points) => validate::each(points.iter(), "", |&point| validate::point(world, point, "")),
            Self::Flag(_) | Self::Text(_) => Ok(()),
        }
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Its kind, for people.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Number(_) => "a number",
            Self::Flag(_) => "a boolean",
            Self::Text(_) => "a text",
            Self::Point(_) => "a point",
            Self::Points(_) => "a list of points",
        }
    }

    fn to_json(&self) -> Value {
        match self {
            Self::Number(number) => json!(number),
            Self::Flag(flag) => json!(flag),
            Self::Text(text) => json!(text),
            Self::Point(point) => json!(point),
            Self::Points(points) => json!(points),
        }
    }
}

impl Layout {
    pub fn new(declared: &BTreeMap<String, Value>, world: &World) -> Result<Self> {
        if declared.len() > MOST_KEYS {
            return Err(Error::limit("", format!("{} keys", declared.len()), "blackboard_keys", MOST_KEYS));
        }
        let defaults = each_value(declared, |key, value| check_word(key).and_then(|()| Entry::read(value, world)))?;
        Ok(Self { keys: declared.keys().cloned().collect(), defaults })
    }

    /// A key's place, and the value that it starts with.
    pub fn find(&self, key: &str) -> Result<(usize, &Entry)> {
        position("blackboard key", key, self.keys.iter()).map(|place| (place, &self.defaults[place]))
    }

    /// Checks values from the client, and gives them with the places of their keys.
    pub fn read(&self, values: &BTreeMap<String, Value>, world: &World) -> Result<Vec<(usize, Entry)>> {
        each_value(values, |key, value| {
            let ((place, default), entry) = (self.find(key)?, Entry::read(value, world)?);
            if discriminant(&entry) != discriminant(default) {
                return Err(Error::invalid("", format!("`{key}` holds {}, not {}", default.kind(), entry.kind())));
            }
            Ok((place, entry))
        })
    }
}

impl Blackboard {
    pub fn get<'a>(&'a self, key: usize, layout: &'a Layout) -> &'a Entry {
        self.0.get(key).and_then(Option::as_ref).unwrap_or(&layout.defaults[key])
    }

    pub fn by_name<'a>(&'a self, key: &str, layout: &'a Layout) -> Option<&'a Entry> {
        layout.keys.binary_search_by(|known| known.as_str().cmp(key)).ok().map(|key| self.get(key, layout))
    }

    pub fn set(&mut self, key: usize, entry: Entry) {
        self.0.resize(self.0.len().max(key + 1), None);
        self.0[key] = Some(entry);
    }

    /// Whether one that was read from a snapshot fits its brain.
    pub fn is_sound(&self, layout: &Layout, world: &World) -> bool {
        let fits = |(entry, default): (&Option<Entry>, &Entry)| {
            entry.iter().all(|entry| discriminant(entry) == discriminant(default) && entry.check(world).is_ok())
        };
        self.0.len() <= layout.keys.len() && self.0.iter().zip(&layout.defaults).all(fits)
    }

    pub fn to_json(&self, layout: &Layout) -> BTreeMap<String, Value> {
        layout.keys.iter().enumerate().map(|(place, key)| (key.clone(), self.get(place, layout).to_json())).collect()
    }

    /// The bytes that it holds on the heap, or would in a snapshot where they are shared.
    pub fn memory(&self) -> usize {
        let held = |entry: &Entry| match entry {
            Entry::Text(text) => text.len(),
            Entry::Points(points) => size_of_val(&**points),
            _ => 0,
        };
        size_of_val(&*self.0) + self.0.iter().flatten().map(held).sum::<usize>()
    }
}

fn read_point(value: &Value) -> Result<Point> {
    Point::deserialize(value).map_err(|error| Error::invalid("", navgen::json::explain(&error.to_string())))
}
