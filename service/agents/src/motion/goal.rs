//! Where a walk leads, and how near it must get.

use crate::digest::Digest;
use crate::navigation::Spot;
use crate::rng::mix;

/// Where a walk leads.
#[derive(Clone, Debug)]
pub(crate) enum Goal {
    Spot(Spot),
    /// The cheapest of these, of which there is at least one.
    Cheapest {
        spots: Box<[Spot]>,
        chosen: u32,
    },
    /// Another agent, by its serial number, and where it was when the path was made.
    Quarry {
        serial: u64,
        planned_for: Spot,
    },
}

/// How near to its goal a walk must get.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Nearness {
    /// This near to the goal itself, and nothing less will do.
    Within(f64),
    /// This near to the end of the path, or as near as those who stand there allow.
    About(f64),
}

impl Goal {
    /// The spot that the path leads to, or towards.
    pub fn spot(&self) -> Spot {
        self.spots()[self.choice()]
    }

    /// That spot's place among those to choose from.
    pub fn choice(&self) -> usize {
        if let Self::Cheapest { chosen, .. } = self { *chosen as usize } else { 0 }
    }

    /// The spots to choose from.
    pub fn spots(&self) -> &[Spot] {
        match self {
            Self::Spot(spot) | Self::Quarry { planned_for: spot, .. } => std::slice::from_ref(spot),
            Self::Cheapest { spots, .. } => spots,
        }
    }

    pub fn spots_mut(&mut self) -> &mut [Spot] {
        match self {
            Self::Spot(spot) | Self::Quarry { planned_for: spot, .. } => std::slice::from_mut(spot),
            Self::Cheapest { spots, .. } => spots,
        }
    }

    pub fn quarry(&self) -> Option<u64> {
        if let Self::Quarry { serial, .. } = self { Some(*serial) } else { None }
    }

    /// The same for all who walk to this goal.
    pub(super) fn gathering(&self) -> u32 {
        let of_spot = |Spot { point, level }| Digest::default().field("point", &point).field("level", &level).hash();
        self.quarry().map_or_else(|| of_spot(self.spot()), |serial| mix(!serial)) as u32
    }
}
