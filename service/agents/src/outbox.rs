//! What agents do to anyone but themselves. It takes effect after all have acted, in the order of the roster.

use std::sync::Arc;

use glam::DVec2;
use navd_api::{Event, EventType, Formation, Point};
use navgen::budget;

use crate::digest::Digest;
use crate::navigation::Spot;

/// So many effects are worth a look at the memory budget.
const MANY: usize = 1024;

/// The effects of some agents' turns.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    /// Numbered when they leave the simulation.
    pub events: Vec<Event>,
    pub blows: Vec<Blow>,
    pub batterings: Vec<Battering>,
    /// Agents that a blast throws, and how fast.
    pub throws: Vec<(usize, DVec2)>,
    /// Agents that an ally calls, and the spot that it calls each to.
    pub calls: Vec<(usize, Spot)>,
    /// Agents to despawn.
    pub leaving: Vec<usize>,
    /// Agents that wait for a path.
    pub planning: Vec<usize>,
    /// Agents that are due to look along their paths.
    pub looking: Vec<usize>,
    /// Agents that have come to the end of a link.
    pub landing: Vec<usize>,
    /// Agents that work on a `move_group`.
    pub marching: Vec<usize>,
    pub musters: Vec<Muster>,
}

/// A brain's call for a group to lead.
#[derive(Debug)]
pub(crate) struct Muster {
    pub leader: usize,
    /// The session's time at which it first asked.
    pub since: f64,
    pub goal: Spot,
    pub range: Option<f64>,
    /// The key under which each member's blackboard has the leader's text.
    pub squad: Option<Arc<str>>,
    pub drill: Drill,
}

/// How a group is to go and stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drill {
    pub formation: Formation,
    pub facing: Option<Point>,
    pub spacing: Option<f64>,
    pub speed: Option<f64>,
}

impl Muster {
    /// The same for all who make for one spot.
    pub fn key_of(goal: Spot) -> u32 {
        Digest::of(&(goal.point, goal.level)).hash() as u32
    }
}

/// One agent's attack on another.
#[derive(Debug)]
pub(crate) struct Blow {
    pub attacker: usize,
    pub victim: usize,
    pub amount: f64,
}

/// An agent's attack on an obstacle.
#[derive(Clone, Debug)]
pub(crate) struct Battering {
    pub attacker: usize,
    pub obstacle: Arc<str>,
    pub amount: f64,
}

impl Outbox {
    /// Records an event, and lends it for its other fields to be set.
    pub fn emit(&mut self, kind: EventType, agent: &str) -> &mut Event {
        self.report(kind, Some(agent))
    }

    /// The same for one that need have no agent.
    pub fn report(&mut self, kind: EventType, agent: Option<&str>) -> &mut Event {
        // One blast or one step may raise millions. Once the budget has refused, each takes the place of the last.
        if self.make_room().is_err() {
            self.events.pop();
        }
        self.events.push_mut(Event { kind, agent: agent.map(str::to_owned), ..Event::default() })
    }

    pub fn triggered(&mut self, kind: EventType, agent: &str, trigger: &str) {
        self.emit(kind, agent).trigger = Some(trigger.to_owned());
    }

    pub fn state_changed(&mut self, agent: &str, from: &str, to: &str) {
        if from != to {
            let event = self.emit(EventType::StateChanged, agent);
            (event.from, event.to) = (Some(from.to_owned()), Some(to.to_owned()));
        }
    }

    /// The same, ahead of the events from `place` on.
    pub fn state_changed_before(&mut self, place: usize, agent: &str, from: &str, to: &str) {
        let count = self.events.len();
        self.state_changed(agent, from, to);
        let added = self.events.len() - count;
        self.events[place..].rotate_right(added);
    }

    pub fn is_large(&self) -> bool {
        self.events.len() + self.calls.len() + self.blows.len() + self.throws.len() + self.batterings.len() > MANY
    }

    /// Fails once the memory budget has refused, after which the host throws the simulation away.
    pub fn make_room(&mut self) -> navgen::Result<()> {
        if self.is_large() {
            budget::grow(&mut self.events, MANY)?;
            budget::grow(&mut self.calls, MANY)?;
        }
        budget::check()
    }

    pub fn absorb(&mut self, later: Self) {
        if later.is_large() {
            let room = budget::grow(&mut self.events, later.events.len());
            if room.and_then(|()| budget::grow(&mut self.calls, later.calls.len())).is_err() {
                return;
            }
        }
        self.events.extend(later.events);
        self.blows.extend(later.blows);
        self.calls.extend(later.calls);
        self.leaving.extend(later.leaving);
        self.planning.extend(later.planning);
        self.looking.extend(later.looking);
        self.landing.extend(later.landing);
        self.marching.extend(later.marching);
        self.musters.extend(later.musters);
        self.batterings.extend(later.batterings);
        self.throws.extend(later.throws);
    }
}
