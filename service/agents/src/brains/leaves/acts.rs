//! Actions that take the agent nowhere.

use navd_api::EventType;
use smallvec::SmallVec;

use crate::agent::{TraitRules, cone_cosine};
use crate::brains::blackboard::Entry;
use crate::brains::memory::NodeId;
use crate::brains::program::{Attack, Kind, Name, Who};
use crate::brains::turn::{Status, Turn};
use crate::floors::Floor;

/// The most allies who hear one call.
const MOST_ALERTED: usize = 64;

impl Turn<'_, '_> {
    pub fn act(&mut self, id: NodeId, kind: &Kind, starts: bool) -> Status {
        match kind {
            Kind::Check(condition) => return Status::of(condition.holds(self)),
            Kind::Wait(None) => return Status::Running,
            Kind::Wait(Some(duration)) => {
                if starts {
                    self.cell(id).time = self.now + duration.amount(self);
                }
                return Status::until(self.is_due(id));
            }
            Kind::Alert { range } => {
                let range = range.amount(self);
                self.alert(range);
            }
            Kind::Emit { name, amount } => {
                let (amount, target) = (amount.as_ref().map(|amount| amount.value(self)), self.target_id());
                let event = self.actor.emit_here(EventType::Custom);
                (event.name, event.amount, event.target) = (Some(name.clone()), amount, target.map(str::to_owned));
            }
            Kind::Set { key, value } => {
                let is_flag = matches!(self.blackboard(*key), Entry::Flag(_));
                let entry = if is_flag { Entry::Flag(value.holds(self)) } else { Entry::Number(value.value(self)) };
                self.memory.blackboard.set(*key, entry);
            }
            Kind::DismissAlarm => self.actor.perception.alarm = None,
            Kind::Shoot { range, damage, pierce } => {
                let Some((_, target)) = self.actor.perceived() else { return Status::Failure };
                let (range, damage) = (range.amount(self), damage.amount(self));
                self.actor.shoot(target, self.on_map(range), damage, *pierce);
            }
            Kind::Blast { range, damage, push, hurts_self, place } => {
                let here = self.actor.body.spot();
                let spot = place.map_or(Some(here), |place| self.locate(place, Floor::Level(here.level)));
                let Some(spot) = spot else { return Status::Failure };
                let (range, damage, push) = (range.amount(self), damage.amount(self), push.amount(self));
                self.actor.blast(spot, range, damage, push, *hurts_self);
            }
            Kind::DamageObstacle { obstacle, amount } => {
                let id = obstacle.as_ref().map_or(self.breach().map(|it| &*it.obstacle), |name| self.id_of(name));
                let standing = id.and_then(|id| self.actor.scene.navigation.breakables.get(id));
                let Some((id, _)) = standing.filter(|(_, it)| it.is_enabled) else { return Status::Failure };
                let amount = amount.amount(self);
                self.actor.batter(id, amount);
            }
            Kind::SetTarget(None) => self.actor.perception.assign(None),
            Kind::SetTarget(Some(who)) => {
                let Some(other) = self.find(who) else { return Status::Failure };
                self.actor.perception.assign(Some(self.actor.scene.directory.labels[other].serial));
            }
            _ => return Status::Failure,
        }
        Status::Success
    }

    /// `time` is the wind-up, which is kept between runs. While another action has the body, it strikes without turning.
    pub fn attack(&mut self, id: NodeId, attack: &Attack) -> Status {
        let range = attack.range.amount(self);
        if !self.can_hit(range, attack.ranged) {
            return Status::Failure;
        }
        let defaults = self.actor.settings.traits;
        let rules = TraitRules {
            attack_cosine: attack.angle.as_ref().map_or(defaults.attack_cosine, |it| cone_cosine(it.amount(self))),
            attack_interval: attack.interval.amount(self),
            attack_damage: attack.damage.amount(self),
            ..defaults
        };
        let others_intent = self.is_body_busy.then_some(self.actor.motor.intent);
        if others_intent.is_none() {
            self.claim_body(id);
        }
        let blows = self.actor.out.blows.len();
        self.actor.attack(&rules, &mut self.memory.cells[id].time);
        self.actor.motor.intent = others_intent.unwrap_or(self.actor.motor.intent);
        Status::until(attack.once && self.actor.out.blows.len() > blows)
    }

    /// Another living agent's place in the roster.
    pub(super) fn find(&self, who: &Who) -> Option<usize> {
        let id = match who {
            Who::Named(name) => self.id_of(name)?,
            Who::Target => self.target_id()?,
        };
        let scene = self.actor.scene;
        scene.directory.by_id(id).filter(|&other| other != self.actor.index && scene.bodies[other].is_alive())
    }

    fn id_of<'n>(&'n self, name: &'n Name) -> Option<&'n str> {
        match name {
            Name::Id(id) => Some(id),
            Name::Blackboard(key) => self.blackboard(*key).text(),
        }
    }

    fn alert(&mut self, range: f64) {
        let (body, mut allies) = (self.actor.body, SmallVec::<[(f64, u64, usize); 16]>::new());
        let spot = self.target_spot().or(self.alarm_spot()).unwrap_or(body.spot());
        self.actor.scene.proximity.allies_in_space(body, self.on_map(range), |index, ally, squared_distance| {
            allies.push((squared_distance, ally.key, index));
        });
        allies.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        self.actor.out.calls.extend(allies.into_iter().take(MOST_ALERTED).map(|(.., ally)| (ally, spot)));
    }
}
