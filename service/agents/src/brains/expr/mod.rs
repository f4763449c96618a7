//! The language of conditions and formulas.

mod formula;
mod parse;
mod words;

pub(crate) use formula::{Formula, Type};
pub(crate) use parse::Scope;
