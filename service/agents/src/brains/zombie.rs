//! The zombie's rules. Death, which every brain shares, is not among them.

use crate::actions::Actor;
use crate::motion::Progress;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ZombieState {
    #[default]
    Wander,
    Seek,
    Chase,
    Attack,
}

/// A zombie's mind.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Zombie {
    pub state: ZombieState,
    /// Kept across states, so that stepping in and out of reach does not dodge for ever.
    pub attack_timer: f64,
}

impl Zombie {
    pub fn state(&self) -> &'static str {
        match self.state {
            ZombieState::Wander => "wander",
            ZombieState::Seek => "seek",
            ZombieState::Chase => "chase",
            ZombieState::Attack => "attack",
        }
    }

    pub fn is_wandering(&self) -> bool {
        self.state == ZombieState::Wander
    }

    /// Makes at most one change of state in a tick, and then acts in the state that it is in.
    #[inline]
    pub fn think(&mut self, actor: &mut Actor) {
        if let Some(next) = self.next_state(actor) {
            let before = self.state();
            self.state = next;
            actor.change_state(before, self.state());
        }
        let rules = &actor.settings.traits;
        match self.state {
            ZombieState::Wander if actor.order.is_some() => actor.obey(),
            ZombieState::Wander => actor.wander(rules.wander_speed, rules.wander_scope, rules.stuck_time),
            ZombieState::Seek => actor.answer_alarm(rules.seek_distance, rules.run_speed),
            ZombieState::Chase => actor.chase(rules.run_speed),
            ZombieState::Attack => actor.attack(rules, &mut self.attack_timer),
        }
    }

    fn next_state(&self, actor: &mut Actor) -> Option<ZombieState> {
        let rules = &actor.settings.traits;
        let (has_target, is_alarmed) = (actor.perception.target.is_some(), actor.perception.alarm.is_some());
        let is_in_reach =
            |actor: &Actor| actor.perceived().is_some_and(|(_, body)| actor.can_reach(body, rules.attack_range));
        match self.state {
            ZombieState::Wander | ZombieState::Seek if has_target => Some(ZombieState::Chase),
            ZombieState::Wander => is_alarmed.then_some(ZombieState::Seek),
            ZombieState::Seek if is_alarmed => None,
            ZombieState::Seek => {
                let is_over =
                    actor.walk_on(rules.run_speed) != Some(Progress::Underway) || actor.is_stuck_for(rules.stuck_time);
                is_over.then_some(ZombieState::Wander)
            }
            ZombieState::Chase | ZombieState::Attack if !has_target => Some(ZombieState::Wander),
            ZombieState::Chase => is_in_reach(actor).then_some(ZombieState::Attack),
            ZombieState::Attack => (!is_in_reach(actor)).then_some(ZombieState::Chase),
        }
    }
}
