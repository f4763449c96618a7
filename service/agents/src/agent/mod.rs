//! What an agent is, apart from how it moves and thinks.

mod body;
mod contact_state;
mod directory;
mod settings;

pub(crate) use body::Body;
pub(crate) use contact_state::{Avoidance, ContactState, GiveWay};
pub(crate) use directory::{Directory, Label, remove_all};
pub(crate) use settings::{ATTACK_DAMAGE, BrainDefaults, Settings, TraitRules, cone_cosine};
