//! The one JSON reader, whose errors say what is wrong and where.

mod guarded;
mod locate;
mod meter;
mod trail;
mod whole;
mod wording;

use serde::de::{DeserializeOwned, IgnoredAny};

pub use wording::explain;

use self::guarded::Guarded;
use crate::{Error, ErrorKind, Result, budget, text};

/// Reads JSON in any Unicode encoding, nested at most 128 deep.
///
/// Bytes that are not JSON give [`ErrorKind::Unreadable`]. JSON of the wrong shape gives [`ErrorKind::Invalid`], with
/// a pointer to the fault.
///
/// ```
/// use navgen::api::MapDocument;
///
/// let error = navgen::json::parse::<MapDocument>(br#"{"walkable": [{"rectangle": {}}]}"#).unwrap_err();
/// assert_eq!(error.pointer, "/walkable/0/rectangle");
/// assert!(error.detail.contains("did you mean `rect`?"));
/// ```
pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    parse_text(&text::decode(bytes)?)
}

/// [`parse`], for text that is already decoded.
pub(crate) fn parse_text<T: DeserializeOwned>(text: &str) -> Result<T> {
    let error = match read(text) {
        Ok(value) => return Ok(value),
        Err(error) => error,
    };
    budget::check()?;
    let wants_whole_number = error.to_string().starts_with("invalid type: floating point");
    if let Some(text) = wants_whole_number.then(|| whole::without_zero_fractions(text)).flatten() {
        return parse_text(&text);
    }
    Err(diagnose(text, error, &|text| read::<T>(text).err()))
}

fn read<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    read_guarded::<T, true>(text)
}

/// As `serde_json::from_str`, within the memory budget.
#[cfg(feature = "import")]
pub(crate) fn from_str<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    read_guarded::<T, false>(text)
}

fn read_guarded<T: DeserializeOwned, const STRICT: bool>(text: &str) -> serde_json::Result<T> {
    trail::clear();
    let mut reader = serde_json::Deserializer::from_str(text);
    let value = T::deserialize(Guarded::<_, STRICT>(&mut reader))?;
    reader.end().map(|()| value)
}

/// Reads a text as the wanted type, and gives only the fault.
type Reader<'a> = &'a dyn Fn(&str) -> Option<serde_json::Error>;

fn diagnose(text: &str, error: serde_json::Error, read: Reader) -> Error {
    let mut keys = trail::keys(text);
    // Broken syntax anywhere outranks a wrong shape before it.
    if let Err(syntax) = serde_json::from_str::<IgnoredAny>(text) {
        let pointer = if error.is_data() { String::new() } else { locate::pointer(&keys) };
        let syntax = if error.is_data() { &syntax } else { &error };
        return Error::new(ErrorKind::Unreadable, pointer, wording::syntax(text, syntax));
    }
    let message = wording::without_position(&error);
    if message.starts_with("recursion limit") {
        return Error::new(ErrorKind::Unreadable, "", "the JSON is nested more than 128 deep");
    }
    locate::refine(text, &message, &mut keys, read);
    Error::invalid(locate::pointer(&keys), explain(&message))
}
