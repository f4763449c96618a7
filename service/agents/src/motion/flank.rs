//! Splits a pack between the [ways](super::ways) to its quarry.

use glam::DVec2;
use rustc_hash::FxHashMap;

use super::movers::Movers;
use super::walk::{Walk, leeway};
use super::ways::{Way, ways};
use crate::navigation::Spot;

/// Those who chase one quarry are dealt their ways together if they are in one square of this many metres.
const PACK_SIZE: f64 = 32.0;
/// Two ways are one unless they are this many leeways apart somewhere.
const APART: f64 = 8.0;

impl Movers<'_> {
    /// Deals a way to each flanker in a queue that has none. Those for whom the budget does not last leave the queue
    /// for this tick. Gives the work done.
    pub(super) fn deal_ways(&mut self, queue: &mut Vec<usize>, budget: u64) -> u64 {
        let (mut packs, mut places) = (Vec::<(u64, Vec<usize>)>::new(), FxHashMap::default());
        for &agent in &*queue {
            let (Some((quarry, _)), body) = (self.chase(agent).filter(|it| !it.1.is_dealt), &self.bodies[agent]) else {
                continue;
            };
            let square = (body.position / (PACK_SIZE * self.navigation.meter)).floor().as_i64vec2();
            let place = *places.entry((quarry, body.nav_profile, body.level, square)).or_insert(packs.len());
            packs.resize(packs.len().max(place + 1), (quarry, Vec::new()));
            packs[place].1.push(agent);
        }
        let mut work = 0;
        for (quarry, pack) in &packs {
            if work < budget {
                let vias = self.deal(*quarry, pack, &mut work).unwrap_or_default();
                for (number, &agent) in pack.iter().enumerate() {
                    let Some(walk) = &mut self.motors[agent].walk else { continue };
                    (walk.is_dealt, walk.via) = (true, vias.get(number).copied().flatten().map(Box::new));
                }
            }
        }
        if !packs.is_empty() {
            queue.retain(|&agent| self.chase(agent).is_none_or(|(_, walk)| walk.is_dealt));
        }
        work
    }

    /// The quarry and the walk of a flanker that chases.
    fn chase(&self, agent: usize) -> Option<(u64, &Walk)> {
        let walk = self.motors[agent].walk.as_ref().filter(|_| self.settings[agent].flank)?;
        Some((walk.goal.quarry()?, walk))
    }

    /// The corner that each of a pack is to pass, if any.
    fn deal(&self, quarry: u64, pack: &[usize], work: &mut u64) -> Option<Vec<Option<Spot>>> {
        let positions: Vec<_> = pack.iter().map(|&agent| self.bodies[agent].position).collect();
        let middle = positions.iter().sum::<DVec2>() / positions.len() as f64;
        let &scout = pack.iter().min_by_key(|&&agent| self.bodies[agent].position.distance(middle).to_bits())?;
        let (body, spot) = (&self.bodies[scout], self.chase(scout)?.1.goal.spot());
        let (navigator, apart) = (self.navigation.navigator(body.nav_profile?), APART * leeway(body, self.navigation));
        let ways = ways(navigator, [body.place()?, navigator.snap(spot.point, spot.level, None)?], apart, work);
        if ways.len() < 2 {
            return None;
        }
        // Those who set out earlier count for the way that they are on.
        let mut loads = vec![0.0; ways.len()];
        *work += self.motors.len() as u64 / 16;
        for (agent, other) in self.bodies.iter().enumerate() {
            let Some((_, walk)) = self.chase(agent).filter(|(chased, walk)| *chased == quarry && walk.is_dealt) else {
                continue;
            };
            let mark = walk.via.as_ref().map_or(other.position, |via| via.point);
            let is_on = |way: &Way| way.distance(mark) <= apart;
            ways.iter().position(is_on).inspect(|&way| loads[way] += 1.0);
        }
        Some(share_out(&ways, loads, &positions).into_iter().map(|way| ways[way].via).collect())
    }
}

/// The way for each position: more for the shorter ways, and each for those who stand most to its side.
fn share_out(ways: &[Way], mut loads: Vec<f64>, positions: &[DVec2]) -> Vec<usize> {
    let keenest_last = |way: usize| {
        let others =
            |point: DVec2| (0..ways.len()).filter(move |&it| it != way).map(move |it| ways[it].distance(point));
        let regret = |&point: &DVec2| others(point).fold(f64::INFINITY, f64::min) - ways[way].distance(point);
        let mut order: Vec<_> = positions.iter().map(regret).zip(0..).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        order
    };
    let mut orders: Vec<Vec<(f64, usize)>> = (0..ways.len()).map(keenest_last).collect();
    let mut dealt = vec![None; positions.len()];
    for _ in positions {
        let burden = |&way: &usize| ((loads[way] + 1.0) * ways[way].cost).to_bits();
        let way = (0..ways.len()).min_by_key(burden).unwrap_or(0);
        let keenest = std::iter::from_fn(|| orders[way].pop()).find(|&(_, member)| dealt[member].is_none());
        keenest.inspect(|&(_, member)| dealt[member] = Some(way));
        loads[way] += 1.0;
    }
    dealt.into_iter().map(Option::unwrap_or_default).collect()
}
