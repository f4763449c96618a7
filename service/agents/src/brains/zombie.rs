//! The zombie's rules. Death, which every brain shares, is not among them.

use serde::{Deserialize, Serialize};

use super::Actor;
use crate::motion::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum State {
    #[default]
    Wander,
    Seek,
    Chase,
    Attack,
}

/// A zombie's mind.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Zombie {
    state: State,
    /// Kept across states, so that stepping in and out of reach does not dodge for ever.
    attack_timer: f64,
}

impl Zombie {
    pub fn state(&self) -> &'static str {
        match self.state {
            State::Wander => "wander",
            State::Seek => "seek",
            State::Chase => "chase",
            State::Attack => "attack",
        }
    }

    pub fn is_wandering(&self) -> bool {
        self.state == State::Wander
    }

    /// Makes at most one change of state in a tick, and then acts in the state that it is in.
    #[inline]
    pub fn think(&mut self, actor: &mut Actor) {
        if let Some(next) = self.next_state(actor) {
            let before = self.state();
            self.state = next;
            actor.change_state(before, self.state());
        }
        let rules = &actor.traits.zombie;
        match self.state {
            State::Wander if actor.order.is_some() => actor.obey(),
            State::Wander => actor.wander(rules.wander_speed, rules.wander_scope, rules.stuck_time),
            State::Seek => actor.answer_alarm(rules.seek_distance, rules.run_speed),
            State::Chase => actor.chase(rules.run_speed),
            State::Attack => actor.attack(rules, &mut self.attack_timer),
        }
    }

    fn next_state(&self, actor: &mut Actor) -> Option<State> {
        let rules = &actor.traits.zombie;
        let (has_target, is_alarmed) = (actor.perception.target.is_some(), actor.perception.alarm.is_some());
        let is_in_reach =
            |actor: &Actor| actor.perceived().is_some_and(|(_, body)| actor.can_reach(body, rules.attack_range));
        match self.state {
            State::Wander | State::Seek if has_target => Some(State::Chase),
            State::Wander => is_alarmed.then_some(State::Seek),
            State::Seek if is_alarmed => None,
            State::Seek => {
                let is_over =
                    actor.walk_on(rules.run_speed) != Some(Progress::Underway) || actor.is_stuck_for(rules.stuck_time);
                is_over.then_some(State::Wander)
            }
            State::Chase | State::Attack if !has_target => Some(State::Wander),
            State::Chase => is_in_reach(actor).then_some(State::Attack),
            State::Attack => (!is_in_reach(actor)).then_some(State::Chase),
        }
    }
}
