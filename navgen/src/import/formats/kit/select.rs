//! Decides what each part of a file is, from the options or by guessing, and says what it decided.

use std::collections::{BTreeMap, BTreeSet};

use navd_api::ImportOptions;

use super::labels::{flag, fold};
use super::{Draft, Guess, Labels, list, number};
use crate::{Error, Result};

/// The most distinct names and properties that are remembered for messages.
const REMEMBERED: usize = 2_000;

/// What a part of a file becomes in the map. It may be several things at once, or none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Role {
    pub floor: bool,
    pub obstacle: bool,
    pub area: Option<String>,
    /// The multiplier of `area`.
    pub cost: Option<f64>,
    pub level: i32,
    pub see_through: bool,
    pub disabled: bool,
}

impl Role {
    pub fn floor(level: i32) -> Self {
        Self { floor: true, level, ..Self::default() }
    }

    /// The floor, the obstacle and the area that this role stands for, each alone.
    pub fn parts(&self) -> impl Iterator<Item = Self> + use<> {
        let base = Self { level: self.level, disabled: self.disabled, ..Self::default() };
        let floor = self.floor.then(|| Self { floor: true, ..base.clone() });
        let obstacle = self.obstacle.then(|| Self { obstacle: true, see_through: self.see_through, ..base.clone() });
        let area = self.area.is_some().then(|| Self { area: self.area.clone(), cost: self.cost, ..base });
        [floor, obstacle, area].into_iter().flatten()
    }

    /// Each distinct part among `roles`, with a flag for each role that has it.
    pub fn group(roles: &[Self]) -> impl Iterator<Item = (Self, Vec<bool>)> {
        let mut seen = Vec::new();
        roles.iter().flat_map(Self::parts).filter_map(move |part| {
            if seen.contains(&part) {
                return None;
            }
            seen.push(part.clone());
            let members = roles.iter().map(|role| role.parts().any(|other| other == part)).collect();
            Some((part, members))
        })
    }
}

/// One of the options `walkable`, `obstacles` and `areas`.
struct Choice {
    option: &'static str,
    is_given: bool,
    terms: Vec<Term>,
    /// The titles of what was taken for this role by a guess.
    guessed: BTreeSet<String>,
}

struct Term {
    given: String,
    name: String,
    property: (String, Option<String>),
    has_matched: bool,
}

impl Choice {
    fn new(option: &'static str, given: &[String]) -> Self {
        let term = |given: &String| {
            let property = given.split_once('=').map_or((fold(given), None), |(k, v)| (fold(k), Some(fold(v))));
            Term { given: given.clone(), name: fold(given), property, has_matched: false }
        };
        let terms = given.iter().map(term).filter(|term| term.name != "none").collect();
        Self { option, is_given: !given.is_empty(), terms, guessed: BTreeSet::new() }
    }

    /// The name or value by which the option selects any of `chain`.
    fn select(&mut self, chain: &[&Labels]) -> Option<String> {
        let mut selected = None;
        for term in &mut self.terms {
            if let Some(name) = chain.iter().find_map(|labels| term.matches(labels)).map(str::to_lowercase) {
                term.has_matched = true;
                selected = selected.or(Some(name));
            }
        }
        selected
    }
}

impl Term {
    fn matches<'a>(&'a self, labels: &'a Labels) -> Option<&'a str> {
        let by_name = labels.names.iter().find(|name| fold(name) == self.name).map(String::as_str);
        by_name.or_else(|| {
            let (key, wanted) = &self.property;
            let value = labels.get(key)?;
            let is_match = wanted.as_ref().map_or(flag(value) != Some(false), |wanted| {
                fold(value) == *wanted
                    || flag(value).is_some_and(|value| Some(value) == flag(wanted))
                    || number(value).is_some_and(|value| Some(value) == number(wanted))
            });
            is_match.then(|| if flag(value).is_some() { key } else { value })
        })
    }
}

pub struct Selector {
    walkable: Choice,
    obstacles: Choice,
    areas: Choice,
    /// How often each name, and after those each property, was met.
    found: BTreeMap<(bool, String), usize>,
    /// The titles of what nothing could be told about.
    unknown: BTreeSet<String>,
    /// The titles of what seemed to be walls, but that the option `obstacles` left out.
    overruled: BTreeSet<String>,
    /// True where something is named as walls, even if it is empty.
    has_wall_names: bool,
    /// True where the format fixes what things are, so that nothing is a guess.
    pub is_certain: bool,
}

impl Selector {
    pub fn new(options: &ImportOptions) -> Self {
        Self {
            walkable: Choice::new("walkable", &options.walkable),
            obstacles: Choice::new("obstacles", &options.obstacles),
            areas: Choice::new("areas", &options.areas),
            found: BTreeMap::new(),
            unknown: BTreeSet::new(),
            overruled: BTreeSet::new(),
            has_wall_names: false,
            is_certain: false,
        }
    }

    /// The role of a part, from its own labels and then those of all that holds it.
    pub fn role(&mut self, chain: &[&Labels]) -> Result<Role> {
        self.remember(chain[0]);
        let is_ground = chain.iter().any(|labels| labels.is_ground);
        let guessed = chain.iter().find(|labels| labels.guess.is_some() && !(labels.is_building && is_ground));
        let guess = guessed.and_then(|labels| labels.guess);
        let (is_floor, is_obstacle) = (self.walkable.select(chain).is_some(), self.obstacles.select(chain).is_some());
        let mut area = self.areas.select(chain);

        let seems_wall = guess == Some(Guess::Marked) || (guess == Some(Guess::Wall) && !is_floor && area.is_none());
        let seems_floor = guess == Some(Guess::Floor) && !is_obstacle;
        let take = |choice: &mut Choice, seems: bool, labels: Option<&&Labels>| {
            let labels = labels.filter(|_| seems && !choice.is_given);
            choice.guessed.extend(labels.map(|labels| labels.title.clone()));
            labels.is_some()
        };
        let obstacle = is_obstacle || take(&mut self.obstacles, seems_wall, guessed);
        let floor = is_floor || take(&mut self.walkable, seems_floor, guessed);
        if seems_wall && !obstacle && !is_floor && self.overruled.len() < REMEMBERED {
            self.overruled.extend(guessed.map(|labels| labels.title.clone()));
        }
        if !self.areas.is_given && !obstacle {
            area = chain.iter().find_map(|labels| labels.terrain.clone());
            self.areas.guessed.extend(area.clone());
        }
        if !(floor || obstacle) && area.is_none() && guess.is_none() && self.unknown.len() < REMEMBERED {
            self.unknown.extend(chain.iter().map(|labels| &labels.title).find(|title| !title.is_empty()).cloned());
        }

        let cost = if area.is_some() { Self::number(chain, "cost")? } else { None };
        Ok(Role { floor, obstacle, area, cost, ..Self::plain_role(chain)? })
    }

    /// The level and the switches of a part that is neither floor, obstacle nor area.
    pub fn plain_role(chain: &[&Labels]) -> Result<Role> {
        let switch = |key| Self::property(chain, key, "true or false", flag);
        let is_fence = chain.iter().any(|labels| labels.is_fence);
        Ok(Role {
            level: chain.iter().find_map(|labels| labels.number("level")).unwrap_or(0.0) as i32,
            see_through: !switch("blocks sight")?.unwrap_or(!is_fence),
            disabled: switch("enabled")? == Some(false),
            ..Role::default()
        })
    }

    /// Notes a layer or a value that may be empty, so that it is listed in messages and can be selected.
    pub fn offer(&mut self, labels: &Labels) {
        self.remember(labels);
        for choice in [&mut self.walkable, &mut self.obstacles, &mut self.areas] {
            choice.select(&[labels]);
        }
        self.has_wall_names |= labels.guess == Some(Guess::Wall) && !(labels.is_building && labels.is_ground);
    }

    /// The level that a part leads to. On what is not named as a link, the property may name a game's next scene.
    pub fn to_level(chain: &[&Labels]) -> Result<Option<i32>> {
        let level = Self::number(chain, "to level");
        let level = if chain.iter().any(|labels| labels.link.is_some()) { level? } else { level.unwrap_or(None) };
        Ok(level.map(|level| level as i32))
    }

    /// The nearest property called `key` in `chain`, which must be a number.
    pub fn number(chain: &[&Labels], key: &str) -> Result<Option<f64>> {
        Self::property(chain, key, "a number", number)
    }

    pub(super) fn property<T>(
        chain: &[&Labels],
        key: &str,
        kind: &str,
        parse: fn(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(value) = chain.iter().find_map(|labels| labels.get(key)) else { return Ok(None) };
        let wrong = || format!("the property `{}` must be {kind}, not `{value:.80}`", key.replace(' ', "_"));
        parse(value).map(Some).ok_or_else(|| Error::invalid("", wrong()))
    }

    /// Whether floors were asked for or found. If not, the reader lays one under the whole map.
    pub fn chooses_floor(&self, draft: &Draft) -> bool {
        !self.walkable.terms.is_empty() || !draft.map.walkable.is_empty()
    }

    /// Whether any option or guess has told floor from wall.
    pub fn has_decided(&self) -> bool {
        [&self.walkable, &self.obstacles].iter().any(|choice| choice.is_given || !choice.guessed.is_empty())
    }

    /// Refuses an option that selected nothing and a file that nothing could be told about. Reports the guesses.
    pub(super) fn conclude(&self, draft: &mut Draft) -> Result<()> {
        for choice in [&self.walkable, &self.obstacles, &self.areas] {
            if let Some(Term { given, .. }) = choice.terms.iter().find(|term| !term.has_matched) {
                let detail = format!("nothing matches `{given:.80}` of the option `{}`", choice.option);
                return Err(Error::invalid("", format!("{detail}. The file has {}", self.found())));
            }
        }
        if self.is_certain {
            return Ok(());
        }
        if !self.has_decided() && !self.has_wall_names && !self.unknown.is_empty() {
            let hint = "For open ground set `obstacles=none`";
            return Err(Error::invalid("", format!("cannot tell the walls from the floor. {}. {hint}", self.advice())));
        }
        for (choice, role) in [(&self.walkable, "floor"), (&self.obstacles, "obstacles"), (&self.areas, "terrain")] {
            if !choice.guessed.is_empty() {
                let detail =
                    format!("took {} as {role}; the option `{}` overrides", list(&choice.guessed), choice.option);
                draft.warn(&format!("guessed_{}", choice.option), detail);
            }
        }
        if !self.obstacles.is_given && !self.unknown.is_empty() {
            let hint = "the options `obstacles` and `walkable` override";
            draft.warn("left_open", format!("took {} as neither obstacles nor floor; {hint}", list(&self.unknown)));
        }
        if !self.obstacles.terms.is_empty() && !self.overruled.is_empty() {
            let detail =
                format!("the option `obstacles` replaces the guesses, and leaves out {}", list(&self.overruled));
            draft.warn("left_open", detail);
        }
        Ok(())
    }

    pub(super) fn advice(&self) -> String {
        format!("Set the option `obstacles` or `walkable` to some of {}", self.found())
    }

    fn found(&self) -> String {
        let mut found: Vec<_> = self.found.iter().collect();
        found.sort_by_key(|((is_property, _), count)| (*is_property, std::cmp::Reverse(**count)));
        list(found.into_iter().map(|((_, term), _)| term))
    }

    fn remember(&mut self, labels: &Labels) {
        let properties = labels.properties.iter().map(|(key, value)| (true, format!("{key:.40}={value:.40}")));
        let terms = Some((false, labels.title.clone())).filter(|_| labels.names.contains(&labels.title));
        for term in terms.into_iter().chain(properties.take(32)) {
            if self.found.len() < REMEMBERED || self.found.contains_key(&term) {
                *self.found.entry(term).or_default() += 1;
            }
        }
    }
}
