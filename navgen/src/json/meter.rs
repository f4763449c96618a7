//! Holds a reading to the memory budget. A few bytes of JSON can become hundreds.

use std::cell::Cell;

use serde::de::Error;

use crate::budget;

thread_local! {
    /// Within a value that is read without a type: about what it would take as a `serde_json::Value`.
    static UNTYPED: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Less than this is not worth a reservation.
const SLIGHT: usize = 1 << 20;

/// Reads a value of any type. serde buffers a tagged enum like this, and then converts it where nothing can stop it.
pub(super) fn untyped<T, E: Error>(read: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
    if UNTYPED.get().is_some() {
        return read();
    }
    UNTYPED.set(Some(0));
    let value = read();
    match UNTYPED.take() {
        Some(bytes @ SLIGHT..) => budget::reserve(bytes).map_err(E::custom).and(value),
        _ => value,
    }
}

pub(super) fn object() {
    count(budget::OBJECT_NODE_BYTES);
}

/// Before an object's value.
pub(super) fn entry<E: Error>() -> Result<(), E> {
    budget::check().map_err(E::custom)
}

/// Before the element of an array that has `earlier` ones of type `T`.
pub(super) fn element<T, E: Error>(earlier: usize) -> Result<(), E> {
    count(size_of::<T>());
    let doubles = earlier.is_power_of_two() && earlier * size_of::<T>() >= SLIGHT;
    budget::reserve(if doubles { 2 * earlier * size_of::<T>() } else { 0 }).map_err(E::custom)
}

fn count(bytes: usize) {
    UNTYPED.set(UNTYPED.get().map(|earlier| earlier + bytes));
}
