//! One agent's eyes and ears, and its choice among those that they find.

use navd_api::{EventType, Sense};
use navgen::Navigator;
use smallvec::SmallVec;

use super::perception::{Perception, Target};
use super::scene::Scene;
use crate::agent::{Body, Settings};
use crate::line_of_sight::{can_see, may_see};
use crate::outbox::Outbox;
use crate::timestep::has_run;

/// Another target takes the place of one that is as good only within this share of its distance.
const CLEARLY_NEARER: f64 = 0.75;
/// The most enemies that one sample looks at.
const MOST_LOOKS: usize = 48;
/// Metres within which a sample looks first. It doubles that until it finds someone.
const FIRST_SWEEP: f64 = 8.0;

/// How an agent could get to another, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    Open,
    /// By breaking something.
    Barred,
    Shut,
}

pub(crate) struct Observer<'a> {
    pub scene: &'a Scene<'a>,
    pub body: &'a Body,
    pub settings: &'a Settings,
}

impl Observer<'_> {
    /// Drops a target that is dead or forgotten, and samples the senses if it is their turn.
    pub fn update(&self, known: &mut Perception, agent: usize, out: &mut Outbox) {
        let (scene, before) = (self.scene, known.target.map(|target| target.serial));
        known.age(scene.timestep.dt);
        if known.has_sampled && before.is_none() && known.assigned.is_none() && !scene.proximity.has_enemies() {
            return;
        }
        known.assigned.take_if(|serial| scene.living(*serial).is_none());
        known.target = known.target.and_then(|target| self.keep(target, known.assigned == Some(target.serial)));
        if !known.has_sampled || scene.timestep.every(self.settings.senses.interval, self.body.key) {
            (known.target, known.has_sampled) = (self.sample(known), true);
        }
        let after = known.target.map(|target| target.serial);
        if before != after {
            for (kind, serial) in [(EventType::Lost, before), (EventType::Perceived, after)] {
                if let Some(serial) = serial {
                    let other = scene.directory.by_serial(serial).map(|other| scene.directory.id(other).to_owned());
                    out.emit(kind, scene.directory.id(agent)).target = other;
                }
            }
        }
    }

    /// A target, unless it is dead, forgotten or no enemy.
    fn keep(&self, mut target: Target, is_assigned: bool) -> Option<Target> {
        self.scene.living(target.serial).filter(|(_, other)| is_assigned || !other.side.is_with(self.body.side))?;
        if target.sense == Sense::Memory {
            target.lost_for += self.scene.timestep.dt;
            if has_run(target.lost_for, self.settings.senses.memory) {
                return None;
            }
        }
        Some(target)
    }

    /// The target from now on: of those that it perceives, one that it can reach, then one who has just hurt it, and
    /// then the nearest.
    fn sample(&self, known: &Perception) -> Option<Target> {
        if let Some((index, _)) = known.assigned.and_then(|serial| self.scene.living(serial)) {
            return self.perceive(index).or(Some(self.target(index, Sense::Assigned)));
        }
        let (rules, attacker) = (&self.settings.senses, known.attacker.map(|attacker| attacker.serial));
        let judge = |serial: u64| {
            let (index, other) = self.scene.living(serial).filter(|(_, other)| !other.side.is_with(self.body.side))?;
            self.perceive(index).map(|target| (self.access_to(other), Some(serial) != attacker, target))
        };
        let current = known.target.map(|target| target.serial);
        let familiar = current.into_iter().chain(attacker.filter(|_| attacker != current)).filter_map(judge);
        let familiar = familiar.min_by_key(|&(access, is_harmless, _)| (access, is_harmless));
        let (reach, all) = (familiar.map(|it| it.0), rules.hearing_range.max(rules.sight_range));
        let nearer = match familiar {
            Some((_, true, it)) => CLEARLY_NEARER * self.scene.navigation.distance(self.body.spot(), it.last_known),
            Some(_) => 0.0,
            None => all,
        };
        let rival = self.nearest(if reach == Some(Access::Open) { nearer } else { all });
        let is_better = |&(access, distance, _): &(Access, f64, Target)| {
            reach.is_none_or(|reach| access < reach || (access == reach && distance < nearer))
        };
        let remembered =
            || known.target.filter(|_| rules.memory > 0.0).map(|old| Target { sense: Sense::Memory, ..old });
        rival.filter(is_better).map(|it| it.2).or(familiar.map(|it| it.2)).or_else(remembered)
    }

    /// Of the enemies within `range` that it perceives and that are easiest to get to, the nearest, with its distance.
    fn nearest(&self, range: f64) -> Option<(Access, f64, Target)> {
        if !self.scene.proximity.has_enemies() {
            return None;
        }
        let (mut inner, mut outer, mut looks) = (0.0, FIRST_SWEEP * self.scene.navigation.meter, MOST_LOOKS);
        let (mut found, mut best) = (SmallVec::<[(f64, u64, usize); 32]>::new(), None::<(Access, f64, Target)>);
        while inner < range {
            outer = if outer > self.scene.navigation.extent { range } else { outer.min(range) };
            self.scene.proximity.enemies(self.body, inner..outer, |index, other, distance| {
                if self.hears(other, distance) || (looks > 0 && self.may_see(other, distance)) {
                    found.push((distance, other.key, index));
                }
            });
            found.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            for (distance, _, index) in found.drain(..) {
                let other = &self.scene.bodies[index];
                if (looks > 0 || self.hears(other, distance))
                    && let Some(target) = self.perceive(index)
                {
                    let access = self.access_to(other);
                    best = best.filter(|best| best.0 <= access).or(Some((access, distance, target)));
                }
                looks = looks.saturating_sub(1);
                if best.is_some_and(|best| best.0 == Access::Open || looks == 0) {
                    return best;
                }
            }
            (inner, outer) = (outer, 2.0 * outer);
        }
        best
    }

    /// How it could get to another. One who is on a link is taken to be on its way to somewhere open.
    pub fn access_to(&self, other: &Body) -> Access {
        let (Some(profile), Some(from)) = (self.body.nav_profile, self.body.polygon) else { return Access::Shut };
        let (navigation, is_on_link) = (self.scene.navigation, other.nav_profile.is_some() && other.polygon.is_none());
        let navigator = navigation.navigator(profile);
        let snapped = || Some(navigator.snap(other.position, other.level, None)?.polygon);
        let to = other.polygon.filter(|_| other.nav_profile == Some(profile)).or_else(snapped);
        let reaches = |navigator: &Navigator| to.is_some_and(|to| navigator.mesh().reaches(from, to));
        if is_on_link || reaches(navigator) {
            Access::Open
        } else if self.settings.can_break() && navigation.breached(profile).is_some_and(reaches) {
            Access::Barred
        } else {
            Access::Shut
        }
    }

    fn perceive(&self, index: usize) -> Option<Target> {
        let other = &self.scene.bodies[index];
        let distance = self.scene.navigation.distance(self.body.spot(), other.spot());
        let in_view = || can_see(self.scene.navigation, self.body.eye(), other.eye(), other.radius);
        let sense = if self.may_see(other, distance) && in_view() {
            Sense::Sight
        } else if self.hears(other, distance) {
            Sense::Hearing
        } else {
            return None;
        };
        Some(self.target(index, sense))
    }

    fn target(&self, index: usize, sense: Sense) -> Target {
        let (serial, last_known) = (self.scene.directory.labels[index].serial, self.scene.bodies[index].spot());
        Target { serial, last_known, sense, lost_for: 0.0 }
    }

    fn hears(&self, other: &Body, distance: f64) -> bool {
        distance < self.settings.senses.hearing_range
            && self.scene.navigation.within_earshot(self.body.spot(), other.spot())
    }

    /// Whether it would see another if nothing lay between.
    fn may_see(&self, other: &Body, distance: f64) -> bool {
        distance < self.settings.senses.sight_range
            && self.body.faces(other.position - self.body.position, self.settings.senses.sight_cosine)
            && may_see(self.scene.navigation, self.body.spot(), other.spot())
    }
}
