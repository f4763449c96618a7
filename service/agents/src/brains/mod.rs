//! Brains read what their agent perceives, and choose among the actions of an [`Actor`].

mod actor;
mod data;
mod hunt;
mod orders;
mod travel;
mod zombie;

use std::mem::discriminant;

use navgen::World;
use serde::{Deserialize, Serialize};

pub(crate) use actor::Actor;
pub(crate) use data::{Library, Memory, Program};
pub(crate) use orders::Order;

use crate::roster::Traits;
use crate::terrain::Spot;
use data::Entry;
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
    /// One of the session's `brains`, whose program is among the agent's traits.
    Data(Box<Memory>),
}

impl Brain {
    /// A fresh brain for an agent that stands at `home`, at this time of the session.
    pub fn new(traits: &Traits, home: Spot, now: f64) -> Self {
        match (&traits.program, traits.brain.as_str()) {
            (Some(program), _) => Self::Data(Memory::new(program, home, now).into()),
            (None, "external") => Self::External,
            (None, "zombie") => Self::Zombie(Zombie::default()),
            (None, _) => Self::None { moving: false },
        }
    }

    /// The same brain after a death or a revival. Only a home and a blackboard are left.
    pub fn restarted(&self, traits: &Traits, now: f64) -> Self {
        match self.data().zip(traits.program.as_ref()) {
            Some((memory, program)) => Self::Data(memory.restarted(program, now).into()),
            None => Self::new(traits, Spot::default(), now),
        }
    }

    /// Whether one that was read from a snapshot fits an agent with these traits.
    pub fn is_sound(&self, traits: &Traits, world: &World) -> bool {
        match self.data().zip(traits.program.as_ref()) {
            Some((memory, program)) => memory.is_sound(program, world),
            None => discriminant(self) == discriminant(&Self::new(traits, Spot::default(), 0.0)),
        }
    }

    pub fn state<'a>(&self, traits: &'a Traits) -> &'a str {
        match self {
            Self::None { moving } => plain_state(*moving),
            Self::External => plain_state(false),
            Self::Data(memory) => traits.program.as_ref().map_or("", |program| memory.state(program)),
            Self::Zombie(zombie) => zombie.state(),
        }
    }

    /// Whether a new order takes effect now, and not only once the agent is at leisure again.
    pub fn takes_orders(&self) -> bool {
        match self {
            Self::None { .. } | Self::External => true,
            Self::Zombie(zombie) => zombie.is_wandering(),
            Self::Data(memory) => memory.takes_orders,
        }
    }

    /// Seconds after which its corpse is despawned, if it is.
    pub fn corpse_time(&self, traits: &Traits) -> Option<f64> {
        let despawns = matches!(self, Self::Zombie(_)) || traits.program.as_ref().is_some_and(|it| it.despawns_corpse);
        despawns.then_some(traits.zombie.corpse_time)
    }

    /// Its memory, if it is one of the session's `brains`.
    pub fn data(&self) -> Option<&Memory> {
        if let Self::Data(memory) = self { Some(memory) } else { None }
    }

    /// Changes values that its program's layout has read.
    pub fn write(&mut self, values: &[(usize, Entry)]) {
        if let Self::Data(memory) = self {
            values.iter().for_each(|(key, entry)| memory.board.set(*key, entry.clone()));
        }
    }

    /// Takes the turn of an agent that is alive, awake and on its feet.
    #[inline]
    pub fn think(&mut self, actor: &mut Actor) {
        match self {
            Self::None { moving } => {
                actor.obey();
                if *moving != actor.order.is_some() {
                    let (before, after) = (plain_state(*moving), plain_state(!*moving));
                    actor.out.state_changed(actor.scene.directory.id(actor.index), before, after);
                    *moving = !*moving;
                }
            }
            Self::External => {}
            Self::Zombie(zombie) => zombie.think(actor),
            Self::Data(memory) => {
                if let Some(program) = &actor.traits.program {
                    memory.think(program, actor);
                }
            }
        }
    }
}

fn plain_state(moving: bool) -> &'static str {
    if moving { "moving" } else { "idle" }
}
