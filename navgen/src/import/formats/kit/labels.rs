//! The names and properties that a file gives to a part of itself, and what they usually mean.

use std::collections::BTreeMap;

use serde_json::Value;

use super::words::{COLLISION, FLOOR, LINK, NEGATION, SCENERY, TERRAIN, UNDERFOOT, WALL, find, flag, fold, words};
use super::{numbers, short, terms};

pub type Properties = serde_json::Map<String, Value>;

/// The items kept of a list.
const MOST_ITEMS: usize = 200;

/// What a part of a file seems to be, where no option says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    /// Plainly no obstacle.
    Open,
    Floor,
    /// An obstacle by its name.
    Wall,
    /// An obstacle by a property or a collision shape, even in a layer that is chosen as floor.
    Marked,
}

/// What one layer, class, value or feature is called.
#[derive(Clone, Debug, Default)]
pub struct Labels {
    /// Names it in messages.
    pub title: String,
    pub guess: Option<Guess>,
    /// The area type that it seems to be.
    pub terrain: Option<String>,
    /// What in it says so.
    pub(super) terrain_title: String,
    /// The link type that it seems to be.
    pub link: Option<String>,
    /// Whether it is seen over, as a fence or a lake is.
    pub is_see_through: bool,
    /// Whether it is named as floor or ground.
    pub(super) is_ground: bool,
    /// Whether only the word `building` makes it a wall. A building's own floor is none.
    pub is_building: bool,
    pub(super) names: Vec<String>,
    pub(super) properties: BTreeMap<String, String>,
    /// The items of the properties that are lists.
    lists: BTreeMap<String, Vec<String>>,
    /// The property `heights`, if it is numbers. Unlike any other it is kept whole, as a floor may have many corners.
    pub(super) heights: Option<Vec<f64>>,
}

impl Labels {
    /// Guesses from `properties`, and failing that from `names`, the most telling first.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>, properties: &Properties) -> Self {
        let text = |value: &Value| value.as_str().map_or_else(|| short(&value.to_string()), short);
        // A collision flag inside a property that is a class counts too, unless there is a property of that name.
        let members = properties.values().filter_map(Value::as_object).flatten();
        let members = members.filter(|(key, value)| value.is_boolean() && find(&[fold(key)], COLLISION).is_some());
        let plain = members.chain(properties).filter(|(_, value)| !(value.is_null() || value.is_object()));
        let mut labels = Self::default();
        for (key, value) in plain {
            let key = fold(key);
            if key == "heights" {
                labels.heights = value.as_str().map_or_else(|| numbers(&value.to_string()), numbers);
            }
            let Some(items) = value.as_array() else {
                labels.properties.insert(key, text(value));
                continue;
            };
            let items = items.iter().filter(|item| item.is_string() || item.is_number() || item.is_boolean());
            let items: Vec<_> = items.take(MOST_ITEMS).map(text).collect();
            labels.properties.insert(key.clone(), short(&items.join(";")));
            labels.lists.insert(key, items);
        }
        labels.guess_by_properties();
        for name in names.into_iter().map(short).filter(|name| !name.is_empty()) {
            labels.guess_by_name(&name);
            labels.names.push(name);
        }
        if labels.title.is_empty() {
            labels.title = labels.names.first().cloned().unwrap_or_default();
        }
        labels
    }

    /// A kind of cell or face whose meaning the format fixes.
    pub fn fixed(names: &[&str], guess: Guess) -> Self {
        Self { guess: Some(guess), ..Self::new(names.iter().copied(), &Properties::new()) }
    }

    /// The labels whose guess counts for a part: the nearest that have one.
    pub fn deciding<'a>(chain: &[&'a Self]) -> Option<&'a Self> {
        let is_ground = chain.iter().any(|labels| labels.is_ground);
        chain.iter().copied().find(|labels| labels.guess.is_some() && !(labels.is_building && is_ground))
    }

    /// Adds a name that options can select, but that nothing is guessed from.
    pub fn alias(mut self, name: impl std::fmt::Display) -> Self {
        self.names.extend(Some(short(&name.to_string())).filter(|name| !name.is_empty()));
        self
    }

    /// The property called `key`, which is given in lower case with spaces between words.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.properties.get(key).map(String::as_str).filter(|value| !value.is_empty())
    }

    /// The items of the list called `key`, or the value alone where it is no list.
    pub fn items(&self, key: &str) -> impl Iterator<Item = &str> + use<'_> {
        let list = self.lists.get(key);
        list.into_iter().flatten().map(String::as_str).chain(self.get(key).filter(|_| list.is_none()))
    }

    /// The `tags` property, which is a list or text with commas.
    pub(super) fn tags(&self) -> Option<Vec<&str>> {
        let text = self.get("tags")?;
        let is_list = self.lists.contains_key("tags");
        Some(if is_list { self.items("tags").collect() } else { text.split([',', ';', '[', ']', '"']).collect() })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// The property called `key` as a number. A game may have its own use for the name, so anything else is passed over.
    pub fn number(&self, key: &str) -> Option<f64> {
        super::number(self.get(key)?)
    }

    /// The same labels for something that only an option can select.
    pub fn without_guesses(self) -> Self {
        let title = self.names.first().cloned().unwrap_or_default();
        Self { title, guess: Some(Guess::Open), terrain: None, ..self }
    }

    pub fn is_underfoot(&self) -> bool {
        self.terrain.is_some() || self.names.first().is_some_and(|name| find(&words(name), UNDERFOOT).is_some())
    }

    fn guess_by_properties(&mut self) {
        let flags = self.properties.iter().filter_map(|(key, value)| Some((key, value, flag(value)?)));
        let guesses = flags.filter_map(|(key, value, is_set)| {
            let key_word = std::slice::from_ref(key);
            let is_wall = find(key_word, COLLISION).is_some() || key == "wall";
            let guess = match (is_wall, ["walkable", "passable"].contains(&key.as_str()), is_set) {
                (true, _, true) | (_, true, false) => Guess::Marked,
                (_, true, true) => Guess::Floor,
                (true, _, false) => Guess::Open,
                _ => return None,
            };
            Some((guess, terms::property(key, value)))
        });
        // Where properties disagree, blocking is the safe reading.
        if let Some((guess, title)) = guesses.max_by_key(|(guess, _)| *guess as u8) {
            (self.guess, self.title) = (Some(guess), title);
        }
        let terrain = ["area type", "terrain", "area"].iter().find_map(|key| Some((key, self.items(key).next()?)));
        if let Some((key, name)) = terrain.filter(|(_, name)| flag(name).is_none() && super::number(name).is_none()) {
            (self.terrain, self.terrain_title) = (Some(name.to_lowercase()), terms::property(key, name));
        }
    }

    fn guess_by_name(&mut self, name: &str) {
        let words = words(name);
        let has = |list| find(&words, list).is_some();
        let collides = has(COLLISION) || words.iter().any(|word| word.starts_with("collision"));
        // In `Wall no 1` the word is short for number.
        let is_negated = find(&words[..words.len().saturating_sub(1)], NEGATION).is_some();
        let guess = match (collides || (has(WALL) && !has(SCENERY)), has(FLOOR) && !has(SCENERY), is_negated) {
            (true, _, false) | (false, true, true) => Some(Guess::Wall),
            (true, _, true) => Some(Guess::Open),
            (false, true, false) => Some(Guess::Floor),
            (false, false, _) => None,
        };
        if self.guess.is_none() && guess.is_some() {
            (self.guess, self.title) = (guess, name.to_owned());
            let is_other_wall =
                |word: &String| find(std::slice::from_ref(word), WALL).is_some_and(|it| it != "building");
            self.is_building =
                guess == Some(Guess::Wall) && has(&["building"]) && !collides && !words.iter().any(is_other_wall);
        }
        self.is_ground |= has(&["floor", "ground"]);
        self.is_see_through |= has(&["fence"]);
        if let (None, Some(terrain)) = (&self.terrain, find(&words, TERRAIN)) {
            (self.terrain, self.terrain_title) = (Some(terrain.to_owned()), name.to_owned());
        }
        self.link = self.link.take().or_else(|| has(LINK).then(|| name.to_lowercase()));
    }
}
