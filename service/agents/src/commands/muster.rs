//! The groups that brains ask for: who comes, and how many are sent in a tick.

use rustc_hash::FxHashMap;

use crate::actions::{Summons, has_way};
use crate::outbox::Muster;
use crate::simulation::Simulation;

/// Search steps a simulated second.
const BUDGET: f64 = 2e6;
/// The nearest so many make a group, with its leader.
const LARGEST_GROUP: usize = 256;
/// Looking through so many agents counts as a step.
const AGENTS_PER_STEP: usize = 8;

impl Simulation {
    /// Sends the groups that have been asked for longest, until the tick's budget is spent. The rest are asked for again.
    pub(crate) fn muster(&mut self, mut musters: Vec<Muster>) {
        let asking: FxHashMap<_, _> = musters.iter().map(|it| (it.leader, Muster::key_of(it.goal))).collect();
        musters.sort_by(|a, b| a.since.total_cmp(&b.since));
        let (budget, mut work) = ((BUDGET / self.tick_rate) as u64, 0);
        for muster in musters {
            // One whom an earlier leader has taken along needs no group of its own.
            if work < budget && self.roster.minds[muster.leader].order.is_none() {
                let (leader, goal) = (self.roster.directory.labels[muster.leader].serial, Muster::key_of(muster.goal));
                let summons = |agent| Summons { leader, goal, is_own: asking.get(&agent) == Some(&goal) };
                let members = self.members(&muster, summons, &mut work);
                work += self.march(&members, muster.goal, muster.drill, usize::MAX, |agent| Some(summons(agent)));
            }
        }
        self.planning_work += work;
    }

    /// The leader, and then those who will come, the nearest first.
    fn members(&self, muster: &Muster, summons: impl Fn(usize) -> Summons, work: &mut u64) -> Vec<usize> {
        let (roster, navigation) = (&self.roster, &self.navigation);
        let (leader, range) = (&roster.bodies[muster.leader], muster.range.unwrap_or(f64::INFINITY));
        let squad_of = |agent: usize| muster.squad.as_deref().map(|key| roster.minds[agent].brain.text(key));
        let (squad, mut near) = (squad_of(muster.leader), Vec::new());
        for (agent, body) in roster.bodies.iter().enumerate() {
            let is_called = body.side.is_with(leader.side)
                && body.position.distance_squared(leader.position) <= range * range
                && (agent != muster.leader && body.is_alive())
                && self.is_free(agent, summons(agent))
                && squad_of(agent) == squad
                && (squad.is_some() || navigation.share_floor(leader.spot(), body.spot()));
            near.extend(is_called.then(|| (navigation.distance(leader.spot(), body.spot()), agent)));
        }
        near.retain(|&(distance, _)| distance <= range);
        near.sort_by(|a, b| a.0.total_cmp(&b.0));
        *work += (roster.len() / AGENTS_PER_STEP + 4 * near.len()) as u64;
        let can_come =
            |&agent: &usize| has_way(navigation, &roster.bodies[agent], &roster.settings[agent], muster.goal);
        let others = near.into_iter().map(|(_, agent)| agent).filter(can_come);
        [muster.leader].into_iter().chain(others).take(LARGEST_GROUP).collect()
    }

    /// The client's orders come first, and a leader takes nobody from another's group.
    fn is_free(&self, agent: usize, summons: Summons) -> bool {
        let mind = &self.roster.minds[agent];
        match &mind.order {
            None => summons.is_own || mind.brain.takes_orders(),
            Some(order) => order.summons().is_some_and(|earlier| earlier.leader == summons.leader),
        }
    }
}
