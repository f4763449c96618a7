//! Finds the value that a reading error is about.
//!
//! serde buffers an internally tagged enum before it reads it, so the trail to a fault stops at the enum. From
//! there the fault is found by experiment: a stray entry put before the fault changes the error, and one put after it
//! does not.

use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Reader, wording};
use crate::{budget, pointer_segment};

/// The text that the experiments on one document may read. Past it the pointer is merely less exact.
const BUDGET_BYTES: usize = 128 << 20;

pub(super) fn pointer(keys: &[String]) -> String {
    keys.iter().map(|key| format!("/{}", pointer_segment(key))).collect()
}

/// Extends `keys`, which lead towards the fault in `text`, as far as the fault itself.
pub(super) fn refine(text: &str, message: &str, keys: &mut Vec<String>, read: Reader) {
    let mut value = text.trim();
    for key in keys.iter() {
        let Some((_, child)) = children(value).into_iter().find(|(name, _)| name == key) else { return };
        value = child;
    }
    let mut search = Search { text, message, read, budget: BUDGET_BYTES };
    while let Some((key, child)) = search.faulty_child(value) {
        let is_last = wording::unknown_name(message, "field") == Some(&key);
        keys.push(key);
        if is_last {
            return;
        }
        value = child;
    }
}

struct Search<'a> {
    text: &'a str,
    message: &'a str,
    read: Reader<'a>,
    budget: usize,
}

impl<'a> Search<'a> {
    /// The member of `value` that holds the fault, unless the fault is `value`'s own.
    fn faulty_child(&mut self, value: &'a str) -> Option<(String, &'a str)> {
        let mut children = children(value);
        // Each gap is named by the text before it.
        let gaps: Vec<&str> = std::iter::once(&value[..1]).chain(children.iter().map(|child| child.1)).collect();
        if children.is_empty() {
            return None;
        }
        self.budget = self.budget.checked_sub(self.text.len() * (2 + gaps.len().ilog2() as usize))?;
        let reached = gaps.partition_point(|gap| self.is_reached(value, gap));
        if reached == 0 {
            // A tag is read before all else, wherever it stands.
            let variant = format!("\"{}\"", wording::unknown_name(self.message, "variant")?);
            return children.into_iter().find(|(_, child)| *child == variant);
        }
        let child = (reached < gaps.len()).then(|| children.swap_remove(reached - 1))?;
        let is_about_a_value = ["invalid type", "invalid value", "unknown"].iter().any(|s| self.message.starts_with(s));
        (is_about_a_value || value.starts_with('{') || child.1.starts_with(['{', '['])).then_some(child)
    }

    /// Whether reading gets past `before`, a part of `parent`, before it meets the fault.
    fn is_reached(&self, parent: &str, before: &str) -> bool {
        let (head, tail) = self.text.split_at(before.as_ptr().addr() + before.len() - self.text.as_ptr().addr());
        let key = if parent.starts_with('{') { r#""\u0000":"# } else { "" };
        let stray = !self.message.contains("`true`");
        let changed = match before {
            "{" | "[" => format!("{head}{key}{stray},{tail}"),
            _ => format!("{head},{key}{stray}{tail}"),
        };
        (self.read)(&changed).is_none_or(|error| wording::without_position(&error) != self.message)
    }
}

/// The keys or indices of an object or an array, each with its value's own slice of the text.
fn children(value: &str) -> Vec<(String, &str)> {
    serde_json::from_str::<Children>(value).unwrap_or_default().0
}

#[derive(Default)]
struct Children<'a>(Vec<(String, &'a str)>);

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            budget::grow(&mut self.0, 1).map_err(serde::de::Error::custom)?;
            self.0.push((self.0.len().to_string(), item.get()));
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = entries.next_entry::<String, &RawValue>()? {
            budget::grow(&mut self.0, 1).map_err(serde::de::Error::custom)?;
            self.0.push((key, value.get()));
        }
        Ok(self)
    }
}
