//! Looks up the names in a definition, and says which was meant where one is unknown.

use std::collections::BTreeMap;

use navgen::{Error, Result, pointer_segment};

/// Says that no `kind` of thing has this name, and which is the nearest.
pub(crate) fn unknown(kind: &str, name: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let known: Vec<_> = known.into_iter().map(|known| format!("`{}`", known.as_ref())).collect();
    let choice = if known.is_empty() { "there are no such".into() } else { format!("expected {}", known.join(", ")) };
    let message = navgen::json::explain(&format!("unknown field `{name}`, {choice}"));
    message.replacen("field", kind, 1).replace("there are no such", "the brain has none")
}

/// The place of `name` among some names.
pub(crate) fn position<'a>(kind: &str, name: &str, known: impl Iterator<Item = &'a String> + Clone) -> Result<usize> {
    known.clone().position(|known| known == name).ok_or_else(|| Error::invalid("", unknown(kind, name, known)))
}

/// Reads each value of an object, and points at the one that is at fault.
pub(crate) fn each_value<V, T>(
    values: &BTreeMap<String, V>,
    mut read: impl FnMut(&str, &V) -> Result<T>,
) -> Result<Vec<T>> {
    let at = |key: &str, error: Error| error.under(format_args!("/{}", pointer_segment(key)));
    values.iter().map(|(key, value)| read(key, value).map_err(|error| at(key, error))).collect()
}
