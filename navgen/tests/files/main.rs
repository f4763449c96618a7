//! Reading and writing files.

#[cfg(feature = "import")]
mod formats;
mod json;
