//! The landmarks' distances once more, round the obstacles of one world. The roadmap's own know of no detour, so a search
//! that they steer floods the near side of a shut door.
//!
//! Such distances bound a cost from below if no leg is shorter than the difference between its ends. So those of all the
//! landmarks are lowered together, both ways along each leg, until that holds. They do not follow a way that comes to a
//! corner head on, so they only add to the roadmap's own.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Fitted;
use super::cells::CellBox;
use super::landmarks::Bearings;
use super::legs::Sight;
use super::sites::Names;
use crate::{Cancel, Result, budget};

/// One query waits for the survey, which for this many legs takes some tens of milliseconds.
const MOST_LEGS: usize = 150_000;
const MOST_ROUNDS: usize = 200;
/// A survey takes about as long as searches of this many steps for each leg.
const STEPS_PER_LEG: u64 = 8;
/// A search takes about this many steps however well it is steered.
const USUAL_STEPS: u64 = 200;

/// New bearings for the nodes, which are found once searches have wasted as much as that will cost.
#[derive(Default)]
pub(super) struct Survey {
    wasted: AtomicU64,
    bearings: OnceLock<Vec<Bearings>>,
}

/// Two nodes, and the whole units between them.
type Tie = (u32, u32, i16);

impl Survey {
    /// By node, and none before it is made. No leg leads from these nodes to a later one.
    #[inline]
    pub fn bearings(&self) -> &[Bearings] {
        self.bearings.get().map_or(&[], Vec::as_slice)
    }
}

impl Fitted {
    /// Counts a search towards the survey. The thread that tips the balance makes it, and no other waits.
    pub(super) fn pay_for_survey(&self, work: u64, cancel: &Cancel) {
        let (Survey { wasted, bearings }, legs) = (&self.survey, self.roadmap.legs.len());
        let is_wanted = bearings.get().is_none() && legs <= MOST_LEGS && self.is_changed(CellBox::ALL);
        let Some(waste) = work.checked_sub(USUAL_STEPS).filter(|_| is_wanted) else { return };
        let before = wasted.fetch_add(waste, Relaxed);
        if (before..before + waste).contains(&(STEPS_PER_LEG * legs as u64)) {
            match self.take_bearings(cancel) {
                Ok(found) => drop(bearings.set(found)),
                Err(_) => wasted.store(0, Relaxed),
            }
        }
    }

    /// Empty where they do not settle.
    fn take_bearings(&self, cancel: &Cancel) -> Result<Vec<Bearings>> {
        let (count, mut ties) = self.ties(cancel)?;
        budget::reserve(count * size_of::<Bearings>())?;
        let mut all: Vec<_> = self.roadmap.landmarks.of_nodes.iter().map(Bearings::at_landmarks).collect();
        all.resize(count, Bearings::UNREACHED);
        for _ in 0..MOST_ROUNDS {
            cancel.check()?;
            let mut is_settled = true;
            for &(one, other, units) in &ties {
                let [here, there] = [one, other].map(|node| all[node as usize]);
                is_settled &= !(all[one as usize].lower(&there, units) | all[other as usize].lower(&here, units));
            }
            if is_settled {
                return Ok(all);
            }
            // Nodes are numbered by place, so a round carries a distance far in one direction.
            ties.reverse();
        }
        Ok(Vec::new())
    }

    /// The count of the nodes, and each leg and link among them once.
    fn ties(&self, cancel: &Cancel) -> Result<(usize, Vec<Tie>)> {
        let (links, mut sight, mut ties, mut node) = (self.terrain.mesh().links(), Sight::default(), Vec::new(), 0);
        // Looking from one node may find more.
        while let Some(is_in_use) = self.is_in_use(node) {
            cancel.check()?;
            if is_in_use {
                let legs = self.legs(node, &mut sight).0.iter().map(|leg| (leg.to.corner() as u32, leg.cost));
                let crossings = self.ends().from(node).map(|it| (it.to, links[it.link as usize].cost));
                let units = |cost| self.roadmap.landmarks.whole_within(cost);
                ties.extend(legs.chain(crossings).map(|(to, cost)| (node.min(to), node.max(to), units(cost))));
            }
            node += 1;
        }
        ties.sort_unstable();
        ties.dedup_by_key(|tie| (tie.0, tie.1));
        Ok((node as usize, ties))
    }
}
