//! What a part of a file becomes in the map, and the properties that carry over to it.

use super::words::flag;
use super::{Labels, number};
use crate::{Error, Result};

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

    /// The level and the switches of a part that is neither floor, obstacle nor area.
    pub fn plain(chain: &[&Labels]) -> Result<Self> {
        let is_low = chain.iter().any(|labels| labels.is_see_through);
        Ok(Self {
            level: Self::level_of(chain),
            see_through: !switch(chain, "blocks sight")?.unwrap_or(!is_low),
            disabled: switch(chain, "enabled")? == Some(false),
            ..Self::default()
        })
    }

    pub fn level_of(chain: &[&Labels]) -> i32 {
        chain.iter().find_map(|labels| labels.number("level")).unwrap_or(0.0) as i32
    }

    pub fn is_nothing(&self) -> bool {
        !self.floor && !self.obstacle && self.area.is_none()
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

/// The level that a part leads to. On what is not named as a link, the property may name a game's next scene.
pub fn to_level(chain: &[&Labels]) -> Result<Option<i32>> {
    let level = quantity(chain, "to level");
    let level = if chain.iter().any(|labels| labels.link.is_some()) { level? } else { level.unwrap_or(None) };
    Ok(level.map(|level| level as i32))
}

/// The nearest property called `key` in `chain`, which must be a number.
pub fn quantity(chain: &[&Labels], key: &str) -> Result<Option<f64>> {
    property(chain, key, "a number", number)
}

pub(super) fn switch(chain: &[&Labels], key: &str) -> Result<Option<bool>> {
    property(chain, key, "true or false", flag)
}

fn property<T>(chain: &[&Labels], key: &str, kind: &str, parse: fn(&str) -> Option<T>) -> Result<Option<T>> {
    let Some(value) = chain.iter().find_map(|labels| labels.get(key)) else { return Ok(None) };
    let wrong = || format!("the property `{}` must be {kind}, not `{value:.80}`", key.replace(' ', "_"));
    parse(value).map(Some).ok_or_else(|| Error::invalid("", wrong()))
}
