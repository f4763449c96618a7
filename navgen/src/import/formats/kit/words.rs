//! The words that people name things with.

// Words match in the singular and the plural.
pub(super) const COLLISION: &[&str] = &[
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
pub(super) const WALL: &[&str] = &["wall", "block", "barrier", "barricade", "fence", "building", "door", "gate"];
pub(super) const FLOOR: &[&str] = &["walkable", "passable", "navmesh", "navigation", "navigable", "nav"];
pub(super) const NEGATION: &[&str] = &["no", "non", "not"];
/// `Wall_tops` and `wall shadows` are drawn over walls, and are not walls.
pub(super) const SCENERY: &[&str] =
    &["top", "deco", "decor", "decoration", "shadow", "overlay", "above", "roof", "trigger"];
pub(super) const TERRAIN: &[&str] = &["water", "mud", "swamp", "sand", "road", "ice", "snow", "lava"];
/// What is walked on, even where it is painted in a layer of collisions.
pub(super) const UNDERFOOT: &[&str] =
    &["floor", "ground", "grass", "path", "bridge", "ladder", "stair", "empty", "air"];
pub(super) const LINK: &[&str] = &["link", "stair", "ladder", "jump", "teleport", "portal", "elevator"];

/// Whether a name says only that its bearer is a wall, as `wall` does and `gate` does not.
pub fn is_generic(name: &str) -> bool {
    matches!(&words(name)[..], word @ [_] if find(word, COLLISION).or(find(word, &["wall", "block"])).is_some())
}

pub(super) fn is_door(name: &str) -> bool {
    find(&words(name), &["door", "gate"]).is_some()
}

/// A truth value, as editors and spreadsheets write them.
pub fn flag(text: &str) -> Option<bool> {
    let is = |words: &[&str]| words.iter().any(|word| text.eq_ignore_ascii_case(word));
    if is(&["true", "yes", "1", "1.0"]) { Some(true) } else { is(&["false", "no", "0", "0.0"]).then_some(false) }
}

/// The form in which names compare: `Wall_Tops`, `wall tops` and `wall-tops` are one name.
pub fn fold(name: &str) -> String {
    let name = name.trim().to_lowercase();
    // A leading hyphen is a minus sign.
    let is_gap = |at: usize, c: char| c == '_' || (c == '-' && at > 0) || is_unspellable(c);
    name.char_indices().map(|(at, c)| if is_gap(at, c) { ' ' } else { c }).collect()
}

/// Whether a character would end a term in an option or a message. It is written as `_` there.
pub(super) fn is_unspellable(c: char) -> bool {
    c == ',' || c == '`' || c.is_control()
}

/// The words of a name in any style, in lower case.
pub fn words(name: &str) -> Vec<String> {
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

pub fn find(words: &[String], list: &[&'static str]) -> Option<&'static str> {
    let is_in_name = |known: &&str| words.iter().any(|word| word == known || word.strip_suffix('s') == Some(known));
    list.iter().copied().find(is_in_name)
}
