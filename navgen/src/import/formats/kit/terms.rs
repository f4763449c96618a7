//! The terms of the options `walkable`, `obstacles` and `areas`: what each selects, and which to suggest.

use super::words::{flag, fold, is_unspellable};
use super::{Labels, number};

/// The term for all that nothing else claims.
pub const REST: &str = "*";
/// A longer term is not worth suggesting.
const LONGEST: usize = 400;
/// The most terms that one part of a file adds to those on offer.
const OFFERED_EACH: usize = 48;

/// One of the three options.
pub(super) struct Choice {
    pub option: &'static str,
    pub is_given: bool,
    pub takes_rest: bool,
    terms: Vec<Term>,
}

impl Choice {
    pub fn new(option: &'static str, given: &[String]) -> Self {
        let terms = given.iter().filter(|term| !is_reserved(term)).map(|term| Term::new(term)).collect();
        Self { option, is_given: !given.is_empty(), takes_rest: given.iter().any(|term| term.trim() == REST), terms }
    }

    /// Whether it is given, and as more than `none`.
    pub fn selects_any(&self) -> bool {
        self.takes_rest || !self.terms.is_empty()
    }

    /// The name or value by which the option selects any of `chain`.
    pub fn select(&mut self, chain: &[&Labels]) -> Option<String> {
        let mut selected = None;
        for term in &mut self.terms {
            if let Some(name) = chain.iter().find_map(|labels| term.matches(labels)).map(str::to_lowercase) {
                term.has_matched = true;
                selected = selected.or(Some(name));
            }
        }
        selected
    }

    pub fn unmatched(&self) -> Option<&str> {
        self.terms.iter().find(|term| !term.has_matched).map(|term| term.given.as_str())
    }
}

struct Term {
    given: String,
    name: String,
    property: (String, Option<String>),
    has_matched: bool,
}

impl Term {
    fn new(given: &str) -> Self {
        let pair = |(key, value): (&str, &str)| (fold(key), Some(fold(value)).filter(|value| value != REST));
        let property = given.split_once('=').map_or((fold(given), None), pair);
        Self { given: given.to_owned(), name: fold(given), property, has_matched: false }
    }

    fn matches<'a>(&'a self, labels: &'a Labels) -> Option<&'a str> {
        let by_name = labels.names.iter().find(|name| fold(name) == self.name).map(String::as_str);
        by_name.or_else(|| {
            let (key, wanted) = &self.property;
            let is_match = |value: &&str| {
                wanted.as_ref().map_or(flag(value) != Some(false), |wanted| {
                    fold(value) == *wanted
                        || flag(value).is_some_and(|value| Some(value) == flag(wanted))
                        || number(value).is_some_and(|value| Some(value) == number(wanted))
                })
            };
            let value = labels.items(key).chain(labels.get(key)).find(is_match)?;
            Some(if flag(value).is_some() { key } else { value })
        })
    }
}

fn is_reserved(term: &str) -> bool {
    matches!(fold(term).as_str(), "none" | REST)
}

/// `text` as it can be pasted into an option, if it then selects `labels`.
pub(super) fn spell(text: &str, labels: &Labels) -> Option<String> {
    let term = text.trim().replace(is_unspellable, "_");
    let is_sound = (1..=LONGEST).contains(&term.chars().count()) && !is_reserved(&term);
    (is_sound && Term::new(&term).matches(labels).is_some()).then_some(term)
}

/// The term that best stands for a part: a title, or failing that a name, or failing that [`REST`].
pub(super) fn best(chain: &[&Labels]) -> String {
    let titles = chain.iter().map(|labels| (&labels.title, labels));
    let names = chain.iter().flat_map(|labels| labels.names.iter().map(move |name| (name, labels)));
    let term = |(text, labels): (&String, &&Labels)| if text == REST { Some(REST.into()) } else { spell(text, labels) };
    titles.chain(names).find_map(term).unwrap_or(REST.into())
}

/// What might select a part, each with whether it is a title, and with the labels to [`spell`] it for.
pub(super) fn candidates<'a>(chain: &[&'a Labels]) -> impl Iterator<Item = (String, bool, &'a Labels)> {
    let of = |&labels: &&'a Labels| {
        let names = labels.names.iter().map(move |name| (name.clone(), *name == labels.title, labels));
        let properties = labels
            .properties
            .keys()
            .flat_map(move |key| labels.items(key).map(move |value| (property(key, value), false, labels)));
        names.chain(properties)
    };
    chain.iter().flat_map(of).take(OFFERED_EACH)
}

/// The term for one value of a property.
pub fn property(key: &str, value: &str) -> String {
    format!("{key:.LONGEST$}={value}", key = key.replace(' ', "_"))
}
