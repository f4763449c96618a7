//! Any kind of brain.

use std::mem::discriminant;
use std::sync::Arc;

use navgen::World;

use super::blackboard::Entry;
use super::data_brain::DataBrain;
use super::program::Program;
use super::zombie::Zombie;
use crate::actions::Actor;
use crate::agent::Settings;
use crate::motion::Intent;
use crate::navigation::Spot;

/// A brain and all that it remembers. It is saved in snapshots, and so counts in the hash.
#[derive(Clone, Debug)]
pub(crate) enum Brain {
    /// Obeys orders.
    None {
        moving: bool,
    },
    /// The client's own.
    External,
    Zombie(Zombie),
    /// One of the session's `brains`.
    Data(Box<DataBrain>),
}

impl Brain {
    /// A fresh brain for an agent that stands at `home`, at this time of the session.
    pub fn new(settings: &Settings, program: Option<&Arc<Program>>, home: Spot, now: f64) -> Self {
        match (program, settings.brain.as_str()) {
            (Some(program), _) => Self::Data(DataBrain::new(program, home, now).into()),
            (None, "external") => Self::External,
            (None, "zombie") => Self::Zombie(Zombie::default()),
            (None, _) => Self::None { moving: false },
        }
    }

    /// The same brain after a death or a revival. Only a home and a blackboard are left.
    pub fn restarted(&self, settings: &Settings, now: f64) -> Self {
        match self.data() {
            Some(brain) => Self::Data(brain.restarted(now).into()),
            None => Self::new(settings, None, Spot::default(), now),
        }
    }

    /// Whether one that was read from a snapshot fits an agent with these settings.
    pub fn is_sound(&self, settings: &Settings, program: Option<&Arc<Program>>, world: &World) -> bool {
        match self.data() {
            Some(brain) => brain.is_sound(world),
            None => discriminant(self) == discriminant(&Self::new(settings, program, Spot::default(), 0.0)),
        }
    }

    pub fn state(&self) -> &str {
        match self {
            Self::None { moving } => plain_state(*moving),
            Self::External => plain_state(false),
            Self::Data(brain) => brain.state(),
            Self::Zombie(zombie) => zombie.state(),
        }
    }

    /// Whether a new order takes effect now, and not only once the agent is at leisure again.
    pub fn takes_orders(&self) -> bool {
        match self {
            Self::None { .. } | Self::External => true,
            Self::Zombie(zombie) => zombie.is_wandering(),
            Self::Data(brain) => brain.memory.takes_orders,
        }
    }

    /// Seconds after which its corpse is despawned, if it is.
    pub fn corpse_time(&self, settings: &Settings) -> Option<f64> {
        let despawns = matches!(self, Self::Zombie(_)) || self.data().is_some_and(|it| it.program.despawns_corpse);
        despawns.then_some(settings.traits.corpse_time)
    }

    /// Itself, if it is one of the session's `brains`.
    pub fn data(&self) -> Option<&DataBrain> {
        if let Self::Data(brain) = self { Some(brain) } else { None }
    }

    /// The text that its blackboard has under this key.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.data().and_then(|it| it.memory.blackboard.by_name(key, &it.program.blackboard))?.text()
    }

    /// Changes values that its program's layout has read.
    pub fn write(&mut self, values: &[(usize, Entry)]) {
        if let Self::Data(brain) = self {
            values.iter().for_each(|(key, entry)| brain.memory.blackboard.set(*key, entry.clone()));
        }
    }

    /// Takes the turn of an agent that is alive, awake and on its feet.
    #[inline]
    pub fn think(&mut self, actor: &mut Actor) {
        match self {
            Self::None { moving } => {
                actor.obey();
                let walks = matches!(actor.motor.intent, Intent::Walk) || actor.motor.besieged().is_some();
                if *moving != actor.order.as_ref().is_some_and(|order| order.is_underway(walks)) {
                    let (before, after) = (plain_state(*moving), plain_state(!*moving));
                    actor.out.state_changed(actor.scene.directory.id(actor.index), before, after);
                    *moving = !*moving;
                }
            }
            Self::External => {}
            Self::Zombie(zombie) => zombie.think(actor),
            Self::Data(brain) => brain.think(actor),
        }
    }
}

fn plain_state(moving: bool) -> &'static str {
    if moving { "moving" } else { "idle" }
}
