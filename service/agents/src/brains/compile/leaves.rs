//! Compiles the nodes that have no children. Errors point into the node.

use navd_api::{AttackAction, Behavior, BrainNode, MoveGroupAction, PatrolAction, Point, Quantity, SetAction};
use navgen::{Error, Result};

use super::compiler::Compiler;
use crate::brains::blackboard::Entry;
use crate::brains::expr::Type;
use crate::brains::names::unknown;
use crate::brains::program::{Attack, FloorFormula, Group, Kind, Move, Name, Patrol, Place, Route, TARGET, Who};
use crate::floors::Floor;
use crate::steering::Steering;
use crate::validate;

const WALK: &str = "traits.wander_speed";
const RUN: &str = "traits.run_speed";
const DAMAGE: &str = "traits.attack_damage";
const BOARD: &str = "board.";
const FAR: &str = "20 * meter";
const NEAR: &str = "4 * meter";
const PLACES: [(&str, Place); 4] =
    [("home", Place::Home), ("target", Place::Target), ("last_known", Place::LastKnown), ("alarm", Place::Alarm)];

/// Compiles an optional field of an action, with a formula for its default if it has one.
macro_rules! field {
    ($compiler:ident, $action:ident.$field:ident) => {
        $action.$field.as_ref().map(|given| $compiler.amount(given, concat!("/", stringify!($field)))).transpose()?
    };
    ($compiler:ident, $action:ident.$field:ident, $default:expr) => {
        $compiler.amount($action.$field.as_ref().unwrap_or(&$default.into()), concat!("/", stringify!($field)))?
    };
}

impl Compiler<'_> {
    /// The node's `type` and what it does, unless it has children.
    pub fn action(&mut self, node: &BrainNode) -> Result<Option<(&'static str, Kind)>> {
        Ok(Some(match node {
            BrainNode::Check(it) => ("check", Kind::Check(self.condition(&it.when, "/when")?)),
            BrainNode::Attack(it) => ("attack", Kind::Attack(self.attack(it)?.into())),
            BrainNode::Wait(it) => ("wait", Kind::Wait(field!(self, it.duration))),
            BrainNode::Alert(it) => {
                self.budget.spend(64)?;
                ("alert", Kind::Alert { range: field!(self, it.range, FAR) })
            }
            BrainNode::Emit(it) => {
                validate::name(&it.name, "/name")?;
                let amount = it.amount.as_ref().map(|amount| self.number(amount, "/amount")).transpose()?;
                ("emit", Kind::Emit { name: it.name.clone(), amount })
            }
            BrainNode::Set(it) => ("set", self.set(it)?),
            BrainNode::DismissAlarm(_) => ("dismiss_alarm", Kind::DismissAlarm),
            BrainNode::Shoot(it) => {
                self.budget.spend(64)?;
                let (range, damage) = (field!(self, it.range, "senses.sight_range"), field!(self, it.damage, DAMAGE));
                ("shoot", Kind::Shoot { range, damage, pierce: it.pierce })
            }
            BrainNode::Blast(it) => {
                self.budget.spend(256)?;
                let (range, damage) = (field!(self, it.range, NEAR), field!(self, it.damage, DAMAGE));
                let place = it.place.as_deref().map(|name| self.place(None, Some(name))).transpose()?;
                let (push, hurts_self) = (field!(self, it.push, 0.0), it.hurts_self);
                ("blast", Kind::Blast { range, damage, push, hurts_self, place })
            }
            BrainNode::DamageObstacle(it) => {
                self.budget.spend(16)?;
                let obstacle = it.obstacle.as_deref().map(|name| self.name(name, "/obstacle")).transpose()?;
                ("damage_obstacle", Kind::DamageObstacle { obstacle, amount: field!(self, it.amount, DAMAGE) })
            }
            BrainNode::SetTarget(it) => {
                ("set_target", Kind::SetTarget(it.target_agent.as_deref().map(|name| self.who(name)).transpose()?))
            }
            _ => return Ok(self.movement(node)?.map(|(tag, action)| (tag, Kind::Move(action.into())))),
        }))
    }

    fn movement(&mut self, node: &BrainNode) -> Result<Option<(&'static str, Move)>> {
        if matches!(node, BrainNode::Flee(_) | BrainNode::TakeCover(_) | BrainNode::Ambush(_)) {
            // Each may survey the ground about the agent.
            self.budget.spend(256)?;
        }
        Ok(Some(match node {
            BrainNode::Wander(it) => {
                let scope = field!(self, it.scope, "traits.wander_scope");
                ("wander", Move::Wander { speed: field!(self, it.speed, WALK), scope })
            }
            BrainNode::GoTo(it) => {
                let place = self.place(it.to, it.place.as_deref())?;
                let floor = self.floor(it.level.as_ref(), it.height.as_ref())?;
                let (within, speed) = (field!(self, it.within), field!(self, it.speed, RUN));
                ("go_to", Move::GoTo { place, floor, within, speed })
            }
            BrainNode::Patrol(it) => ("patrol", Move::Patrol(self.patrol(it)?)),
            BrainNode::Chase(it) => {
                ("chase", Move::Chase { within: field!(self, it.within), speed: field!(self, it.speed, RUN) })
            }
            BrainNode::Investigate(it) => {
                let distance = field!(self, it.distance, "traits.seek_distance");
                ("investigate", Move::Investigate { distance, speed: field!(self, it.speed, RUN) })
            }
            BrainNode::Search(it) => {
                let (duration, scope) = (field!(self, it.duration, 5.0), field!(self, it.scope, NEAR));
                ("search", Move::Search { duration, scope, speed: field!(self, it.speed, RUN) })
            }
            BrainNode::Flee(it) => {
                ("flee", Move::Flee { distance: field!(self, it.distance, FAR), speed: field!(self, it.speed, RUN) })
            }
            BrainNode::TakeCover(it) => {
                let range = field!(self, it.range, FAR);
                ("take_cover", Move::TakeCover { range, speed: field!(self, it.speed, RUN) })
            }
            BrainNode::Ambush(it) => {
                let (within, range) = (field!(self, it.within, NEAR), field!(self, it.range, FAR));
                ("ambush", Move::Ambush { within, range, speed: field!(self, it.speed, RUN) })
            }
            BrainNode::Steer(it) => ("steer", Move::Steer(self.steerings(&it.behaviors)?)),
            BrainNode::Face(it) => ("face", Move::Face(self.place(it.to, it.place.as_deref())?)),
            BrainNode::Obey(_) => ("obey", Move::Obey),
            BrainNode::Follow(it) => {
                let (leader, distance) = (self.who(&it.target_agent)?, field!(self, it.distance, "2 * meter"));
                ("follow", Move::Follow { leader, distance, speed: field!(self, it.speed, RUN) })
            }
            BrainNode::MoveGroup(it) => ("move_group", Move::Group(self.group(it)?)),
            _ => return Ok(None),
        }))
    }

    fn group(&mut self, it: &MoveGroupAction) -> Result<Group> {
        self.budget.spend(64)?;
        validate::facing(it.facing)?;
        let key = |name: &str| self.text_key(name, "/squad").map(|_| name.strip_prefix(BOARD).unwrap_or(name).into());
        let squad = it.squad.as_deref().map(key).transpose()?;
        Ok(Group {
            place: self.place(it.to, it.place.as_deref())?,
            floor: self.floor(it.level.as_ref(), it.height.as_ref())?,
            range: if squad.is_some() { field!(self, it.range) } else { Some(field!(self, it.range, FAR)) },
            squad,
            formation: it.formation,
            facing: it.facing,
            spacing: field!(self, it.spacing),
            speed: field!(self, it.speed),
        })
    }

    fn attack(&mut self, it: &AttackAction) -> Result<Attack> {
        Ok(Attack {
            ranged: it.ranged,
            once: it.once,
            range: field!(self, it.range, if it.ranged { "senses.sight_range" } else { "traits.attack_range" }),
            angle: field!(self, it.angle),
            interval: field!(self, it.interval, "traits.attack_interval"),
            damage: field!(self, it.damage, DAMAGE),
        })
    }

    fn patrol(&mut self, it: &PatrolAction) -> Result<Patrol> {
        let route = match (&it.points, &it.route) {
            (Some(points), None) => {
                self.budget.spend(points.len())?;
                validate::points(self.world, points, "/points")?;
                Route::Points(points.clone())
            }
            (None, Some(route)) => match self.on_blackboard(route).map_err(|error| error.under("/route"))? {
                (key, Entry::Points(_)) => Route::Blackboard(key),
                (_, entry) => return Err(wrong_kind("/route", "a list of points", entry)),
            },
            _ => return Err(Error::invalid("", "give exactly one of `points` and `route`")),
        };
        let (count, levels, heights) =
            (it.points.as_ref().map_or(0, Vec::len), it.levels.as_deref(), it.heights.as_deref());
        let lists = [("/levels", levels.map_or(0, <[_]>::len)), ("/heights", heights.map_or(0, <[_]>::len))];
        if let Some((pointer, _)) = lists.into_iter().find(|&(_, length)| length > 0 && it.route.is_some()) {
            return Err(Error::invalid(pointer, "goes only with `points`: give a `route` one `level` or `height`"));
        }
        validate::levels(levels, count, "/levels")?;
        validate::heights(self.world, heights, count, "/heights")?;
        Ok(Patrol {
            route,
            floor: self.floor(it.level.as_ref(), it.height.as_ref())?,
            floors: (0..count).map_while(|index| Floor::in_list(levels, heights, index)).collect(),
            looped: it.looped.unwrap_or(true),
            wait: field!(self, it.wait, 0.0),
            speed: field!(self, it.speed, WALK),
        })
    }

    fn steerings(&mut self, behaviors: &[Behavior]) -> Result<Vec<Steering>> {
        validate::behaviors(self.world, behaviors.iter())?;
        let steerings: Vec<_> = behaviors.iter().cloned().map(Steering::new).collect();
        validate::each(&steerings, "/behaviors", |steering| {
            steering.target_agent().map_or(Ok(()), |id| validate::name(id, "/target_agent"))?;
            // Each agent that steers holds a copy of these.
            self.budget.spend(16 * (1 + steering.points().len()))
        })?;
        Ok(steerings)
    }

    fn set(&mut self, it: &SetAction) -> Result<Kind> {
        let (key, wanted) = match self.scope.blackboard.find(&it.key).map_err(|error| error.under("/key"))? {
            (key, Entry::Number(_)) => (key, Type::Number),
            (key, Entry::Flag(_)) => (key, Type::Condition),
            (_, entry) => return Err(wrong_kind("/key", "a number or a boolean", entry)),
        };
        let value = self.budget.quantity(self.scope, &it.value, wanted).map_err(|error| error.under("/value"))?;
        Ok(Kind::Set { key, value })
    }

    fn floor(&mut self, level: Option<&Quantity>, height: Option<&Quantity>) -> Result<FloorFormula> {
        let level = self.number(level.unwrap_or(&"home_level".into()), "/level")?;
        height.map_or(Ok(FloorFormula::Level(level)), |height| self.number(height, "/height").map(FloorFormula::Height))
    }

    fn place(&self, point: Option<Point>, name: Option<&str>) -> Result<Place> {
        match (point, name) {
            (Some(point), None) => validate::point(self.world, point, "/to").map(|()| Place::Point(point)),
            (None, Some(name)) if name.starts_with(BOARD) => {
                match self.on_blackboard(name).map_err(|error| error.under("/place"))? {
                    (key, Entry::Point(_)) => Ok(Place::Blackboard(key)),
                    (_, entry) => Err(wrong_kind("/place", "a point", entry)),
                }
            }
            (None, Some(name)) => {
                let place = PLACES.into_iter().find(|(known, _)| *known == name).map(|(_, place)| place);
                let known = PLACES.iter().map(|(known, _)| *known).chain(["board.KEY"]);
                place.ok_or_else(|| Error::invalid("/place", unknown("place", name, known)))
            }
            _ => Err(Error::invalid("", "give exactly one of `to` and `place`")),
        }
    }

    fn who(&self, name: &str) -> Result<Who> {
        if name == TARGET { Ok(Who::Target) } else { self.name(name, "/target_agent").map(Who::Named) }
    }

    fn name(&self, name: &str, pointer: &str) -> Result<Name> {
        if name.starts_with(BOARD) {
            return self.text_key(name, pointer).map(Name::Blackboard);
        }
        validate::name(name, pointer).map(|()| Name::Id(name.to_owned()))
    }

    fn text_key(&self, name: &str, pointer: &str) -> Result<usize> {
        match self.on_blackboard(name).map_err(|error| error.under(pointer))? {
            (key, Entry::Text(_)) => Ok(key),
            (_, entry) => Err(wrong_kind(pointer, "a text", entry)),
        }
    }

    fn on_blackboard(&self, name: &str) -> Result<(usize, &Entry)> {
        self.scope.blackboard.find(name.strip_prefix(BOARD).ok_or_else(|| Error::invalid("", "must be `board.KEY`"))?)
    }
}

fn wrong_kind(pointer: &str, wanted: &str, found: &Entry) -> Error {
    Error::invalid(pointer, format!("expected {wanted}, but this key holds {}", found.kind()))
}
