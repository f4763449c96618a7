//! Damage to obstacles.

use navd_api::{DamageObstacleCommand, EventType, MapEdit};
use navgen::Result;

use super::rejection::Rejection;
use crate::outbox::Outbox;
use crate::simulation::Simulation;

impl Simulation {
    pub(super) fn damage_obstacle(
        &mut self,
        command: &DamageObstacleCommand,
        out: &mut Outbox,
    ) -> Result<(), Rejection> {
        let DamageObstacleCommand { obstacle, amount, by } = command;
        if self.navigation.breakables.get(obstacle).is_none() {
            let detail = format!("no obstacle with `health` has the id `{obstacle}`");
            return Err(Rejection::new("unknown_id", "/obstacle", detail));
        }
        Ok(self.batter([(obstacle.as_str(), *amount, by.as_deref())], out)?)
    }

    /// Deals blows, each of an amount and by someone, to those of some obstacles that have health. Those that break
    /// are disabled in one edit.
    pub(crate) fn batter<'a>(
        &mut self,
        blows: impl IntoIterator<Item = (&'a str, f64, Option<&'a str>)>,
        out: &mut Outbox,
    ) -> Result<()> {
        let (breakables, mut edit) = (&mut self.navigation.breakables, MapEdit::default());
        for (obstacle, amount, by) in blows {
            let Some(health) = breakables.health(obstacle).filter(|&health| health > 0.0 && amount > 0.0) else {
                continue;
            };
            let health = (health - amount).max(0.0);
            breakables.damaged.insert(obstacle.into(), health);
            let mut report = |kind, amount, health| {
                let event = out.report(kind, by);
                (event.obstacle, event.by) = (Some(obstacle.to_owned()), by.map(str::to_owned));
                (event.amount, event.health) = (amount, health);
            };
            report(EventType::ObstacleDamaged, Some(amount), Some(health));
            if health <= 0.0 {
                report(EventType::ObstacleBroken, None, None);
                edit.disable.push(obstacle.to_owned());
            }
        }
        if !edit.disable.is_empty() {
            self.breakages += edit.disable.len() as u64;
            self.move_to_world(self.navigation.world.edit(&edit)?, &edit, out)?;
        }
        Ok(())
    }
}
