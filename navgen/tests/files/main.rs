//! Reading and writing files.

mod json;
