//! Notes where a reading has failed, as the error leaves each object and array.
//!
//! Tracking the path in a second reading would compile the reader of every type twice.

use std::cell::RefCell;
use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

thread_local! {
    /// The number of each member that the error was in, the innermost first.
    static TRAIL: RefCell<Vec<usize>> = const { RefCell::new(Vec::new()) };
}

/// Before a reading.
pub(super) fn clear() {
    TRAIL.with_borrow_mut(Vec::clear);
}

#[cold]
pub(super) fn leave(member: usize) {
    TRAIL.with_borrow_mut(|trail| trail.push(member));
}

/// The keys and indices that lead to where the latest reading of `text` failed.
pub(super) fn keys(text: &str) -> Vec<String> {
    let mut keys = Vec::new();
    // It stops midway, which is always an error.
    let _ =
        Follower { trail: &TRAIL.take(), keys: &mut keys }.deserialize(&mut serde_json::Deserializer::from_str(text));
    keys
}

struct Follower<'a> {
    trail: &'a [usize],
    keys: &'a mut Vec<String>,
}

impl<'de> DeserializeSeed<'de> for Follower<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        if self.trail.is_empty() { Ok(()) } else { value.deserialize_any(self) }
    }
}

impl<'de> Visitor<'de> for Follower<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let Some((&member, trail)) = self.trail.split_last() else { return Ok(()) };
        (0..member).try_for_each(|_| items.next_element::<IgnoredAny>().map(drop))?;
        self.keys.push(member.to_string());
        items.next_element_seed(Follower { trail, ..self }).map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        let Some((&member, trail)) = self.trail.split_last() else { return Ok(()) };
        (0..member).try_for_each(|_| entries.next_entry::<IgnoredAny, IgnoredAny>().map(drop))?;
        let Some(key) = entries.next_key()? else { return Ok(()) };
        self.keys.push(key);
        entries.next_value_seed(Follower { trail, ..self })
    }
}
