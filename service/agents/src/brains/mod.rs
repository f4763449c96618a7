//! Brains read what their agent perceives, and choose among the actions of an [`Actor`].

mod actor;
mod hunt;
mod orders;
mod travel;
mod zombie;

use navgen::{Error, Result};
use serde::{Deserialize, Serialize};

pub(crate) use actor::Actor;
pub(crate) use orders::Order;

use crate::roster::Traits;
use zombie::Zombie;

/// A brain and all that it remembers. It is saved in snapshots, and so counts in the hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Brain {
    /// Obeys orders.
    None {
        moving: bool,
    },
    /// The client's own.
    External,
    Zombie(Zombie),
}

impl Brain {
    /// A fresh brain of the kind that has this name.
    pub fn new(name: &str) -> Result<Self> {
        match name {
            "none" => Ok(Self::None { moving: false }),
            "external" => Ok(Self::External),
            "zombie" => Ok(Self::Zombie(Zombie::default())),
            _ => Err(Error::invalid(
                "/brain",
                format!("no brain is called `{name}`: use `none`, `external` or `zombie`"),
            )),
        }
    }

    /// Whether one that was read from a snapshot is of the kind that has this name.
    pub fn is_sound(&self, name: &str) -> bool {
        Self::new(name).is_ok_and(|fresh| std::mem::discriminant(&fresh) == std::mem::discriminant(self))
    }

    pub fn state(&self) -> &str {
        match self {
            Self::None { moving: true } => "moving",
            Self::None { moving: false } | Self::External => "idle",
            Self::Zombie(zombie) => zombie.state(),
        }
    }

    /// Whether a new order takes effect now, and not only once the agent is at leisure again.
    pub fn takes_orders(&self) -> bool {
        !matches!(self, Self::Zombie(zombie) if !zombie.is_wandering())
    }

    /// Seconds after which its corpse is despawned, if it is.
    pub fn corpse_time(&self, traits: &Traits) -> Option<f64> {
        matches!(self, Self::Zombie(_)).then_some(traits.zombie.corpse_time)
    }

    /// Takes the turn of an agent that is alive, awake and on its feet.
    #[inline]
    pub fn think(&mut self, actor: &mut Actor) {
        match self {
            Self::None { moving } => {
                actor.obey();
                if *moving != actor.order.is_some() {
                    let (before, after) = (Self::None { moving: *moving }, Self::None { moving: !*moving });
                    actor.out.state_changed(actor.scene.directory.id(actor.index), before.state(), after.state());
                    *self = after;
                }
            }
            Self::External => {}
            Self::Zombie(zombie) => zombie.think(actor),
        }
    }
}
