//! Reading and writing files.

mod exports;
#[cfg(feature = "import")]
mod formats;
mod json;
