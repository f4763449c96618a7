//! The language of conditions and formulas.

mod budget;
mod formula;
mod parse;
mod words;

pub(crate) use budget::Budget;
pub(crate) use formula::{Formula, Type};
pub(crate) use parse::Scope;
