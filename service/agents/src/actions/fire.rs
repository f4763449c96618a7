//! Shots, blasts and blows at obstacles that an agent deals itself.

use std::sync::Arc;

use navd_api::EventType;

use super::actor::Actor;
use crate::agent::Body;
use crate::line_of_fire::{Blast, Hit, LineOfFire, Shot};
use crate::navigation::Spot;
use crate::outbox::{Battering, Blow};

/// The most bodies that an agent's blast reaches, the nearest first.
const MOST_BLASTED: usize = 64;

impl Actor<'_> {
    /// Fires at another's eyes, and on past them to a distance of `range`.
    pub fn shoot(&mut self, target: &Body, range: f64, amount: f64, pierce: u32) {
        let (navigation, attacker) = (self.scene.navigation, self.index);
        let [start, aim] = LineOfFire::between(navigation, self.body, target).ends;
        let end = start + (aim - start).normalize_or(self.body.facing.extend(0.0)) * range;
        let Ok(line) = LineOfFire::cast(navigation, self.body.spot(), end.truncate(), (start.z, Some(end.z))) else {
            return;
        };
        let hits = self.bodies_on(&line);
        let shot = Shot::new(line, hits, pierce);
        self.out.blows.extend(shot.hits.iter().map(|hit| Blow { attacker, victim: hit.agent, amount }));
        self.out.batterings.extend(shot.obstacle().map(|id| Battering { attacker, obstacle: id.into(), amount }));
        let stopper = shot.stopper.map(|hit| self.scene.directory.id(hit.agent).to_owned());
        let event = self.emit(EventType::Shot);
        shot.describe(navigation, event);
        event.target = stopper;
    }

    /// Whether a third body stands between it and another.
    pub(super) fn is_screened_from(&self, other: &Body) -> bool {
        let hits = self.bodies_on(&LineOfFire::between(self.scene.navigation, self.body, other));
        hits.iter().any(|hit| self.scene.bodies[hit.agent].key != other.key)
    }

    fn bodies_on(&self, line: &LineOfFire) -> Vec<Hit> {
        let mut hits = self.scene.proximity.on_line(line, 0.0);
        hits.retain(|hit| hit.agent != self.index);
        hits
    }

    pub fn batter(&mut self, obstacle: &Arc<str>, amount: f64) {
        self.out.batterings.push(Battering { attacker: self.index, obstacle: obstacle.clone(), amount });
    }

    pub fn blast(&mut self, spot: Spot, range: f64, damage: f64, push: f64, hurts_self: bool) {
        let (navigation, bodies, attacker) = (self.scene.navigation, self.scene.bodies, self.index);
        let (blast, mut near) = (Blast { spot, lift: self.body.eye_height / 2.0, range }, Vec::new());
        self.scene.proximity.everyone(spot.point, self.body.key, range, |index, other| {
            near.push((other.position.distance_squared(spot.point).to_bits(), index));
        });
        near.sort_unstable();
        for (_, victim) in near.into_iter().filter(|&(_, index)| hurts_self || index != attacker).take(MOST_BLASTED) {
            let Some((share, way)) = blast.on_body(navigation, &bodies[victim]) else { continue };
            self.out.blows.extend((damage > 0.0).then_some(Blow { attacker, victim, amount: share * damage }));
            self.out.throws.extend((push > 0.0 && victim != attacker).then_some((victim, way * (share * push))));
        }
        let obstacles = blast.on_obstacles(navigation).into_iter().filter(|_| damage > 0.0);
        let battering = |(obstacle, share): (_, f64)| Battering { attacker, obstacle, amount: share * damage };
        self.out.batterings.extend(obstacles.map(battering));
    }
}
