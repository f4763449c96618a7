//! Puts Tiled's XML in the shape of its JSON, so that one model serves both.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use serde_json::{Map, Value, json};

use super::classes::CLASS;
use super::kit;
use crate::{Error, ErrorKind, Result};

/// Groups nest, and are walked by recursion.
const DEEPEST: usize = 64;
const NUMBERS: [&str; 15] = [
    "x",
    "y",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "hexsidelength",
    "offsetx",
    "offsety",
    "rotation",
    "id",
    "gid",
    "firstgid",
    "imagewidth",
    "imageheight",
];

struct Element {
    name: String,
    fields: Map<String, Value>,
    text: String,
}

pub(super) fn to_json(text: &str) -> Result<Value> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    read(&mut reader).map_err(|detail| {
        let read = &text.as_bytes()[..(reader.buffer_position() as usize).min(text.len())];
        let line = 1 + read.iter().filter(|&&byte| byte == b'\n').count();
        Error::new(ErrorKind::Unreadable, "", format!("line {line} of the XML: {detail}"))
    })
}

/// A document type and its entities are never read, so nothing outside the text can be reached.
fn read(reader: &mut Reader<&[u8]>) -> Result<Value, Box<dyn std::error::Error>> {
    let mut open: Vec<Element> = Vec::new();
    loop {
        crate::budget::check()?;
        let text = match reader.read_event()? {
            Event::Start(_) if open.len() == DEEPEST => Err(format!("elements are nested more than {DEEPEST} deep"))?,
            Event::Start(start) => {
                open.push(element(&start)?);
                continue;
            }
            Event::End(_) => {
                let child = open.pop().ok_or("an element ends that never began")?;
                match open.last_mut() {
                    Some(parent) => parent.adopt(child)?,
                    None => return Ok(Value::Object(child.fields)),
                }
                continue;
            }
            Event::Text(text) => text.into_inner(),
            Event::CData(text) => text.into_inner(),
            Event::GeneralRef(entity) => quick_xml::escape::unescape(&format!("&{};", &*entity))?.into_owned().into(),
            Event::Eof => Err("the file is cut short")?,
            _ => continue,
        };
        if let Some(element) = open.last_mut() {
            element.text += &text;
        }
    }
}

fn element(start: &BytesStart) -> Result<Element, Box<dyn std::error::Error>> {
    let mut fields = Map::new();
    // The check for repeated attributes takes quadratic time.
    for attribute in start.attributes().with_checks(false) {
        let attribute = attribute?;
        let (key, text) = (attribute.key.into_inner(), attribute.normalized_value(XmlVersion::Implicit1_0)?);
        let value = match key {
            "infinite" => json!(matches!(&*text, "1" | "true")),
            _ if NUMBERS.contains(&key) => number(&text)?,
            _ => json!(text),
        };
        fields.insert(key.to_owned(), value);
    }
    Ok(Element { name: start.local_name().into_inner().to_owned(), fields, text: String::new() })
}

fn number(text: &str) -> Result<Value, String> {
    match kit::number(text) {
        Some(whole) if whole.fract() == 0.0 && whole.abs() < 1e15 => Ok(json!(whole as i64)),
        Some(number) => Ok(json!(number)),
        None => Err(format!("`{text:.40}` is not a number")),
    }
}

impl Element {
    /// Puts a finished child where the JSON format has it.
    fn adopt(&mut self, child: Element) -> Result<(), String> {
        let Element { name, mut fields, text } = child;
        if matches!(name.as_str(), "data" | "chunk") && !fields.contains_key("chunks") {
            fields.entry("data").or_insert(text.trim().into());
        }
        let mut take = |key: &str| fields.remove(key).unwrap_or_default();
        match (self.name.as_str(), name.as_str()) {
            ("template", "tileset" | "object") | ("tile", "objectgroup") | (_, "tileoffset" | "grid" | "text") => {
                self.set(&name, fields);
            }
            (_, "layer" | "objectgroup" | "group") => self.push("layers", fields),
            ("data" | "chunk", "tile") => self.push("data", fields.remove("gid").unwrap_or(json!(0))),
            (_, "tileset" | "tile" | "object" | "chunk") => self.push(&format!("{name}s"), fields),
            ("layer", "data") => self.fields.extend(fields),
            ("tile", "image") => {
                self.set("imagewidth", take("width"));
                self.set("imageheight", take("height"));
            }
            (_, "point" | "ellipse" | "capsule") => self.set(&name, true),
            (_, "polygon" | "polyline") => self.set(&name, points(take("points").as_str().unwrap_or_default())?),
            (_, "properties") => self.set(&name, fields),
            ("properties", "property") => {
                let name = take("name");
                self.set(name.as_str().unwrap_or_default(), value(fields, text));
            }
            ("property" | "item", "item") => self.push("items", value(fields, text)),
            ("objecttypes", "objecttype") => self.push("propertyTypes", fields),
            ("objecttype", "property") => {
                let (name, default) = (take("name"), take("default"));
                fields.insert("value".into(), default);
                self.push("members", json!({"name": name, "value": value(fields, text)}));
            }
            _ => {}
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.fields.insert(key.to_owned(), value.into());
    }

    fn push(&mut self, key: &str, value: impl Into<Value>) {
        if let Value::Array(items) = self.fields.entry(key).or_insert(json!([])) {
            items.push(value.into());
        }
    }
}

/// What a property or an item of a list holds.
fn value(mut fields: Map<String, Value>, text: String) -> Value {
    let mut take = |key: &str| fields.remove(key);
    let text = take("value").as_ref().and_then(Value::as_str).map_or(text, str::to_owned);
    match take("type").as_ref().and_then(Value::as_str) {
        Some("class") => {
            let mut members = take("properties").filter(Value::is_object).unwrap_or(json!({}));
            members[CLASS] = take("propertytype").unwrap_or_default();
            members
        }
        Some("list") => take("items").unwrap_or(json!([])),
        Some("bool") => json!(text.eq_ignore_ascii_case("true") || text == "1"),
        Some("int" | "float" | "object") => number(&text).unwrap_or(json!(text)),
        _ => json!(text),
    }
}

fn points(text: &str) -> Result<Vec<Value>, String> {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').ok_or(format!("`{pair:.40}` is not a point such as 1,2"))?;
        Ok(json!({"x": number(x)?, "y": number(y)?}))
    };
    text.split_whitespace().map(point).collect()
}
