//! Finds an agent's enemies and allies.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::agent::Body;
use crate::navigation::Navigation;
use crate::spatial_hash::{Entry, Sample, SpatialHash};

/// This many of the largest teams have a grid to themselves, so that a horde need not sift through itself to find a
/// few players. The others share one.
const OWN_GRIDS: usize = 3;
/// The side of a cell, in metres.
const CELL_SIZE: f64 = 4.0;
/// The most agents considered in a row of cells.
const MOST_IN_ROW: usize = 96;

/// The agents by team. It holds until someone spawns, despawns or changes team.
#[derive(Clone, Default)]
pub(crate) struct Teams(Vec<TeamGroup>);

#[derive(Clone)]
struct TeamGroup {
    /// None for the mix of small teams.
    team: Option<u64>,
    members: Vec<u32>,
}

impl Teams {
    pub fn new(bodies: &[Body]) -> Self {
        let mut teams = FxHashMap::<u64, Vec<u32>>::default();
        for (agent, body) in (0..).zip(bodies) {
            teams.entry(body.team).or_default().push(agent);
        }
        let mut groups: Vec<_> =
            teams.into_iter().map(|(team, members)| TeamGroup { team: Some(team), members }).collect();
        groups.sort_unstable_by_key(|group| (Reverse(group.members.len()), group.team));
        if groups.len() > OWN_GRIDS {
            let members = groups.drain(OWN_GRIDS..).flat_map(|group| group.members).collect();
            groups.push(TeamGroup { team: None, members });
        }
        Self(groups)
    }
}

/// The living agents of one tick. A group's grid is built only if someone asks about that group.
pub(crate) struct Proximity<'a> {
    groups: &'a [TeamGroup],
    bodies: &'a [Body],
    navigation: &'a Navigation,
    grids: [OnceLock<SpatialHash>; OWN_GRIDS + 1],
}

impl<'a> Proximity<'a> {
    pub fn new(teams: &'a Teams, bodies: &'a [Body], navigation: &'a Navigation) -> Self {
        Self { groups: &teams.0, bodies, navigation, grids: Default::default() }
    }

    /// False where everyone is on one team.
    pub fn has_enemies(&self) -> bool {
        self.groups.len() > 1
    }

    /// Visits the agents of other teams, on any level, whose distance in space lies in `ring`.
    pub fn enemies(&self, body: &Body, ring: Range<f64>, mut visit: impl FnMut(usize, &Body, f64)) {
        let here = LazyCell::new(|| self.navigation.in_space(body.spot()));
        for group in (0..self.groups.len()).filter(|&group| self.groups[group].team != Some(body.team)) {
            self.scan(group, body, ring.end, |index, other| {
                if other.team != body.team {
                    let distance = self.navigation.in_space(other.spot()).distance(*here);
                    if ring.contains(&distance) {
                        visit(index, other, distance);
                    }
                }
            });
        }
    }

    /// Visits the rest of its team on its floor, within `range` in plan and the cone whose half angle has this cosine.
    pub fn allies(&self, body: &Body, range: f64, cosine: f64, mut visit: impl FnMut(usize, &Body)) {
        let own = self.groups.iter().position(|group| group.team.is_none_or(|team| team == body.team));
        self.scan(own.unwrap_or(0), body, range, |index, other| {
            let is_ally = other.team == body.team
                && other.key != body.key
                && self.navigation.share_floor(body.spot(), other.spot());
            if is_ally && body.faces(other.position - body.position, cosine) {
                visit(index, other);
            }
        });
    }

    /// The same all round it, where `range` is a distance in space. It gives each one's squared distance too.
    pub fn allies_in_space(&self, body: &Body, range: f64, mut visit: impl FnMut(usize, &Body, f64)) {
        let here = self.navigation.in_space(body.spot());
        self.allies(body, range, -1.0, |index, other| {
            let squared = self.navigation.in_space(other.spot()).distance_squared(here);
            if squared <= range * range {
                visit(index, other, squared);
            }
        });
    }

    fn scan(&self, group: usize, body: &Body, range: f64, mut visit: impl FnMut(usize, &Body)) {
        let sample = Sample { most: MOST_IN_ROW, phase: body.key };
        self.grid(group).near(body.position, 0, range, sample, |_, entry| {
            if entry.point.distance_squared(body.position) <= range * range {
                visit(entry.agent as usize, &self.bodies[entry.agent as usize]);
            }
        });
    }

    fn grid(&self, group: usize) -> &SpatialHash {
        self.grids[group].get_or_init(|| {
            let members = self.groups[group].members.iter().map(|&agent| (agent, &self.bodies[agent as usize]));
            let living = members.filter(|(_, body)| body.is_alive());
            let entries: Vec<_> =
                living.map(|(agent, body)| (Entry { point: body.position, key: body.key as u32, agent }, 0)).collect();
            let mut grid = SpatialHash::default();
            grid.fill(CELL_SIZE * self.navigation.meter, &entries);
            grid
        })
    }
}
