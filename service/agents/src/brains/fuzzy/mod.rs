//! Fuzzy rules, whose outputs a formula can read.

mod compile;
mod rules;
mod sets;

pub(crate) use rules::Rules;
