//! Who is on whose side.

use std::collections::BTreeMap;

use navd_api::Team;
use navgen::{Error, Result, pointer_segment};

use crate::digest::Digest;
use crate::validate;

/// The most teams that can be named in alliances, as each has a bit.
const MOST_ALLIED: usize = u64::BITS as usize;

/// A team, as its agents carry it about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Side {
    /// Its place among the teams in alliances, or else a hash of its name that is above those.
    pub team: u64,
    /// A bit for the place of each ally.
    allies: u64,
}

impl Side {
    /// Whether the two are one team, or allies.
    #[inline]
    pub fn is_with(self, other: Self) -> bool {
        self.team == other.team || (other.team < MOST_ALLIED as u64 && self.allies >> other.team & 1 == 1)
    }
}

/// A session's alliances.
#[derive(Debug, Default)]
pub(crate) struct Alliances {
    pub given: BTreeMap<String, Team>,
    sides: BTreeMap<String, Side>,
}

impl Alliances {
    /// Errors point into `/teams`.
    pub fn new(given: &BTreeMap<String, Team>) -> Result<Self> {
        let mut sides = BTreeMap::<String, Side>::new();
        let mut place = |name: &String, pointer: &str| {
            validate::name(name, pointer)?;
            let team = sides.len() as u64;
            let team = sides.entry(name.clone()).or_insert(Side { team, allies: 0 }).team;
            if sides.len() > MOST_ALLIED {
                return Err(Error::limit(pointer, "one more team in an alliance", "allied_teams", MOST_ALLIED));
            }
            Ok(team)
        };
        let mut allies = [0_u64; MOST_ALLIED];
        for (name, team) in given {
            let pointer = format!("/teams/{}", pointer_segment(name));
            let own = place(name, &pointer)?;
            validate::each(&team.allies, &format!("{pointer}/allies"), |ally| {
                let other = place(ally, "")?;
                allies[own as usize] |= 1 << other;
                allies[other as usize] |= 1 << own;
                Ok(())
            })?;
        }
        sides.values_mut().for_each(|side| side.allies = allies[side.team as usize]);
        Ok(Self { given: given.clone(), sides })
    }

    pub fn side_of(&self, team: &str) -> Side {
        self.sides.get(team).copied().unwrap_or_else(|| Side { team: Digest::of(team).hash() | 1 << 63, allies: 0 })
    }

    /// Roughly the bytes held.
    pub fn memory(&self) -> usize {
        let names = self.given.iter().flat_map(|(name, team)| team.allies.iter().chain([name]));
        names.map(|name| 2 * (size_of::<String>() + name.len())).sum()
    }
}
