//! Counts what became of a file's parts, and words the warnings that say so.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Draft, LISTED, Labels, REST, list, terms};

/// The most distinct terms that one list remembers.
const REMEMBERED: usize = 2_000;

/// A number of things, and what one of them is called.
#[derive(Clone, Copy)]
pub struct Amount(pub usize, pub &'static str);

impl std::fmt::Display for Amount {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match *self {
            Self(1, unit) => write!(out, "1 {unit}"),
            Self(count, "entity") => write!(out, "{count} entities"),
            Self(count, unit) => write!(out, "{count} {unit}s"),
        }
    }
}

/// What a part became, where no option said so.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Floor,
    Obstacle,
    Terrain,
    Marker,
    Link,
    Join,
    Open,
    /// Seems a wall, but the option `obstacles` does not name it.
    Overruled,
}

impl Fate {
    /// The warning's code, what the parts were taken as, and how to choose otherwise.
    fn wording(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Floor => ("guessed_walkable", "floor", "the option `walkable` overrides"),
            Self::Obstacle => ("guessed_obstacles", "obstacles", "the option `obstacles` overrides"),
            Self::Terrain => ("guessed_areas", "terrain", "the option `areas` overrides"),
            Self::Marker => ("guessed_markers", "markers among the walls", "name one in `obstacles` to make it block"),
            Self::Join => ("guessed_joins", "joins between floors", "a join is walked across"),
            Self::Link => ("guessed_links", "links", "a link is crossed and not walked"),
            Self::Open => {
                ("left_open", "neither obstacles nor floor", "the options `obstacles` and `walkable` override")
            }
            Self::Overruled => ("left_open", "open, though like walls", "the option `obstacles` replaces the guesses"),
        }
    }
}

#[derive(Default)]
struct Heap {
    units: BTreeMap<&'static str, usize>,
    terms: BTreeMap<String, usize>,
}

#[derive(Default)]
pub(super) struct Tally {
    heaps: BTreeMap<Fate, Heap>,
    /// The terms that select something with a shape: whether each is a title, and how much it selects.
    offered: BTreeMap<String, (bool, usize)>,
}

impl Tally {
    pub fn add(&mut self, fate: Fate, term: Option<String>, Amount(count, unit): Amount) {
        let heap = self.heaps.entry(fate).or_default();
        *heap.units.entry(unit).or_default() += count;
        if let Some(term) = term.filter(|term| heap.terms.len() < REMEMBERED || heap.terms.contains_key(term)) {
            *heap.terms.entry(term).or_default() += count;
        }
    }

    pub fn offer(&mut self, chain: &[&Labels], count: usize) {
        for (text, is_title, labels) in terms::candidates(chain) {
            let term = match self.offered.contains_key(&text) {
                true => Some(text),
                false if self.offered.len() < REMEMBERED => terms::spell(&text, labels),
                false => None,
            };
            if let Some(term) = term {
                let (was_title, total) = self.offered.entry(term).or_default();
                (*was_title, *total) = (*was_title || is_title, *total + count);
            }
        }
    }

    /// The terms to choose from, the most telling first.
    pub fn offered(&self) -> String {
        let mut offered: Vec<_> = self.offered.iter().collect();
        offered.sort_by_key(|(_, rank)| Reverse(**rank));
        let rest = format!("`{REST}` for every shape");
        if offered.is_empty() { rest } else { format!("{}, or {rest}", list(offered.iter().map(|(term, _)| term))) }
    }

    pub fn report(&self, is_wanted: impl Fn(Fate) -> bool, draft: &mut Draft) {
        for (fate, heap) in self.heaps.iter().filter(|(fate, _)| is_wanted(**fate)) {
            let (code, role, hint) = fate.wording();
            let amounts: Vec<_> = heap.units.iter().map(|(unit, count)| Amount(*count, unit).to_string()).collect();
            let mut terms: Vec<_> = heap.terms.iter().collect();
            terms.sort_by_key(|(_, count)| Reverse(**count));
            let mut listed: Vec<_> = terms.iter().take(LISTED).map(|(term, n)| format!("`{term}` ({n})")).collect();
            listed.extend((terms.len() > LISTED).then(|| "and others".to_owned()));
            let colon = if listed.is_empty() { "" } else { ": " };
            draft.warn(code, format!("took {} as {role}{colon}{}; {hint}", amounts.join(" and "), listed.join(", ")));
        }
    }
}
