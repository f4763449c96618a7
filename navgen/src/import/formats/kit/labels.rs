//! The names and properties that a file gives to a part of itself, and what they usually mean.

use std::collections::BTreeMap;

use serde_json::Value;

pub type Properties = serde_json::Map<String, Value>;

/// The characters kept of a name or a value, which all that a layer holds may inherit.
const LONGEST: usize = 200;

// Words match in the singular and the plural.
const COLLISION: &[&str] = &[
    "collision",
    "collider",
    "collide",
    "collidable",
    "obstacle",
    "solid",
    "blocked",
    "blocking",
    "blocker",
    "impassable",
    "unwalkable",
    "nonwalkable",
];
const WALL: &[&str] = &["wall", "block", "barrier", "barricade", "fence", "building", "door", "gate"];
const FLOOR: &[&str] = &["walkable", "passable", "navmesh", "navigation", "navigable", "nav"];
const NEGATION: &[&str] = &["no", "non", "not"];
/// `Wall_tops` and `wall shadows` are drawn over walls, and are not walls.
const SCENERY: &[&str] = &["top", "deco", "decor", "decoration", "shadow", "overlay", "above", "roof", "trigger"];
const TERRAIN: &[&str] = &["water", "mud", "swamp", "sand", "road", "ice", "snow", "lava"];
/// What is walked on, even where it is painted in a layer of collisions.
const UNDERFOOT: &[&str] = &["floor", "ground", "grass", "path", "bridge", "ladder", "stair", "empty", "air"];
const LINK: &[&str] = &["link", "stair", "ladder", "jump", "teleport", "portal", "elevator"];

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
    /// The link type that it seems to be.
    pub link: Option<String>,
    pub is_fence: bool,
    /// Whether it is named as floor or ground.
    pub(super) is_ground: bool,
    /// Whether only the word `building` makes it a wall. A building's own floor is none.
    pub(super) is_building: bool,
    pub(super) names: Vec<String>,
    pub(super) properties: BTreeMap<String, String>,
}

impl Labels {
    /// Guesses from `properties`, and failing that from `names`, the most telling first.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>, properties: &Properties) -> Self {
        let short = |text: &str| format!("{:.LONGEST$}", text.trim());
        let text = |value: &Value| value.as_str().map_or_else(|| short(&value.to_string()), short);
        // A collision flag inside a property that is a class counts too, unless there is a property of that name.
        let members = properties.values().filter_map(Value::as_object).flatten();
        let members = members.filter(|(key, value)| value.is_boolean() && find(&[fold(key)], COLLISION).is_some());
        let plain = members.chain(properties).filter(|(_, value)| !(value.is_null() || value.is_object()));
        let mut labels = Self { properties: plain.map(|(k, v)| (fold(k), text(v))).collect(), ..Self::default() };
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

    /// Adds a name that options can select, but that nothing is guessed from.
    pub fn alias(mut self, name: impl std::fmt::Display) -> Self {
        self.names.extend(Some(format!("{:.LONGEST$}", name.to_string())).filter(|name| !name.is_empty()));
        self
    }

    /// The property called `key`, which is given in lower case with spaces between words.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.properties.get(key).map(String::as_str).filter(|value| !value.is_empty())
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
            Some((guess, format!("{key}={value}")))
        });
        // Where properties disagree, blocking is the safe reading.
        if let Some((guess, title)) = guesses.max_by_key(|(guess, _)| *guess as u8) {
            (self.guess, self.title) = (Some(guess), title);
        }
        let terrain = ["area type", "terrain", "area"].iter().find_map(|key| self.get(key));
        self.terrain =
            terrain.filter(|name| flag(name).is_none() && super::number(name).is_none()).map(str::to_lowercase);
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
        self.is_fence |= has(&["fence"]);
        self.terrain = self.terrain.take().or_else(|| find(&words, TERRAIN).map(str::to_owned));
        self.link = self.link.take().or_else(|| has(LINK).then(|| name.to_lowercase()));
    }
}

/// Whether a name says only that its bearer is a wall, as `wall` does and `gate` does not.
pub(super) fn is_generic(name: &str) -> bool {
    matches!(&words(name)[..], word @ [_] if find(word, COLLISION).or(find(word, &["wall", "block"])).is_some())
}

pub(super) fn is_door(name: &str) -> bool {
    find(&words(name), &["door", "gate"]).is_some()
}

/// A truth value, as editors and spreadsheets write them.
pub(super) fn flag(text: &str) -> Option<bool> {
    let is = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is(&["true", "yes", "1", "1.0"]) { Some(true) } else { is(&["false", "no", "0", "0.0"]).then_some(false) }
}

/// The form in which names compare: `Wall_Tops`, `wall tops` and `wall-tops` are one name.
pub(super) fn fold(name: &str) -> String {
    let name = name.trim().to_lowercase();
    // A leading hyphen is a minus sign.
    name.char_indices().map(|(at, c)| if c == '_' || (c == '-' && at > 0) { ' ' } else { c }).collect()
}

/// The words of a name in any style, in lower case.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for c in name.chars() {
        if previous.is_lowercase() && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        previous = c;
    }
    spaced.split_whitespace().map(str::to_owned).collect()
}

fn find(words: &[String], list: &[&'static str]) -> Option<&'static str> {
    let is_in_name = |known: &&str| words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known));
    list.iter().copied().find(is_in_name)
}
