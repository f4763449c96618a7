//! Each node's distances to a few far-flung others. By the triangle inequality they bound the cost between any two
//! nodes from below (ALT), and an obstacle that is added later only makes that cost greater.
//!
//! Links count as leading both ways, so that one distance serves for both directions.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::legs::Sight;
use super::sites::Kind;
use super::{Atlas, BATCH, Roadmap};
use crate::mesh::Place;
use crate::search::open_list::OpenList;
use crate::search::polyline::price;
use crate::{Cancel, Result, budget, parallel};

/// As many as fill a cache line.
const COUNT: usize = 32;
/// A part of the map with fewer nodes has no landmarks.
const FEWEST_NODES: usize = 48;
/// The units in the greatest distance, which leaves room for a leg to be added.
const UNITS: f64 = 30_000.0;
/// The most that rounding adds to a bound, in units.
const ROUNDING: i16 = 4;

/// A node's distances, in whole units.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Bearings([i16; COUNT]);

impl Bearings {
    pub const UNREACHED: Self = Self([UNITS as i16; COUNT]);

    /// Those that are 0, with the rest unreached.
    pub fn at_landmarks(&self) -> Self {
        Self(self.0.map(|distance| if distance == 0 { 0 } else { UNITS as i16 }))
    }

    /// Takes the ways through a neighbour that is `units` off, where they are shorter. Gives whether any was.
    #[inline(always)]
    pub fn lower(&mut self, Self(there): &Self, units: i16) -> bool {
        let mut changes = 0;
        for (here, there) in self.0.iter_mut().zip(there) {
            let least = there.saturating_add(units).min(*here);
            changes |= least ^ std::mem::replace(here, least);
        }
        changes != 0
    }
}

/// For each landmark, the distances between which a goal is as good as reached.
pub(super) struct Band {
    near: Bearings,
    far: Bearings,
}

#[derive(Default)]
pub(super) struct Landmarks {
    pub of_nodes: Vec<Bearings>,
    /// Units in a cost of 1, and the inverse.
    scale: f64,
    unit: f64,
    /// For each polygon's slot, a bit for each landmark that sees some of it.
    seen_by: Vec<u32>,
    /// The landmarks of each part that nothing joins to another, and each island's part if it has any.
    parts: Vec<Vec<Place>>,
    part_of_island: FxHashMap<u32, usize>,
}

impl Landmarks {
    pub fn new(roadmap: &Roadmap, cancel: &Cancel) -> Result<Self> {
        let (atlas, mesh, count) = (&roadmap.atlas, roadmap.atlas.terrain.mesh(), roadmap.nodes.len());
        budget::reserve(count * COUNT * 8)?;
        let (members, part_of_island) = parts(atlas);
        let (seen_by, parts) = (vec![0; mesh.polygon_slots()], vec![Vec::new(); members.len()]);
        let mut landmarks = Self { seen_by, parts, part_of_island, ..Self::default() };

        // Each landmark is the node that is furthest from those before it.
        let mut flood = Flood::new(roadmap);
        let mut nearest = flood.spread(members.iter().map(|nodes| nodes[0]), |_| ());
        let mut columns = Vec::new();
        for column in 0..COUNT {
            cancel.check()?;
            let remoteness = |&&node: &&u32| Some(nearest[node as usize]).filter(|it| it.is_finite()).map(f32::to_bits);
            let picks: Vec<u32> =
                members.iter().filter_map(|nodes| nodes.iter().max_by_key(remoteness)).copied().collect();
            for (places, &node) in landmarks.parts.iter_mut().zip(&picks) {
                places.push(mesh.pin(atlas.sites[node as usize].place()));
            }
            let distances = flood.spread(picks.into_iter(), |slot| landmarks.seen_by[slot] |= 1 << column);
            for (nearest, &distance) in nearest.iter_mut().zip(&distances) {
                *nearest = if column == 0 { distance } else { nearest.min(distance) };
            }
            columns.push(distances);
        }

        let furthest = columns.iter().flatten().filter(|it| it.is_finite()).fold(0.0, |most, &it| it.max(most));
        landmarks.unit =
            (f64::from(furthest) + mesh.bounds().size().length() * atlas.terrain.greatest_multiplier()) / UNITS;
        landmarks.scale = landmarks.unit.recip();
        let bearings = |node: usize| Bearings(from_fn(|column| landmarks.whole(columns[column][node].into())));
        landmarks.of_nodes = (0..count).map(bearings).collect();
        drop(columns);

        // Legs reach a corner only at a tangent, and the shortest way there may come head on.
        let firsts: Vec<usize> = (0..count).step_by(BATCH).collect();
        let settled = parallel::map_with(&firsts, &mut parallel::states(Sight::default), |sight, &first| {
            let settle = |node: usize| match atlas.sites[node].kind {
                Kind::Corner(_) => landmarks.at(atlas, atlas.sites[node].place(), sight),
                _ if landmarks.part(atlas, atlas.sites[node].place()).is_none() => Bearings([0; COUNT]),
                _ => landmarks.of_nodes[node],
            };
            cancel.check().map(|()| (first..count.min(first + BATCH)).map(settle).collect::<Vec<_>>())
        })?;
        Ok(Self { of_nodes: settled.concat(), ..landmarks })
    }

    #[inline]
    fn whole(&self, cost: f64) -> i16 {
        (cost * self.scale + 0.5) as i16
    }

    /// The same, rounded down.
    #[inline]
    pub fn whole_within(&self, cost: f64) -> i16 {
        (cost * self.scale) as i16
    }

    fn part(&self, atlas: &Atlas, place: Place) -> Option<&[Place]> {
        Some(&self.parts[*self.part_of_island.get(&atlas.terrain.mesh().island(place.polygon))?])
    }

    /// The bearings of a pinned place of the atlas's own mesh.
    pub fn at(&self, atlas: &Atlas, place: Place, sight: &mut Sight) -> Bearings {
        let Some(landmarks) = self.part(atlas, place) else { return Bearings([0; COUNT]) };
        sight.look_from(&atlas.terrain, atlas, place);
        let mut least = [i16::MAX; COUNT];
        for leg in &sight.legs {
            let (cost, Bearings(there)) = (self.whole(leg.cost), &self.of_nodes[leg.to.corner()]);
            least = from_fn(|column| least[column].min(there[column].saturating_add(cost)));
        }
        let mesh = atlas.terrain.mesh();
        let seen_by = mesh.touching(place).into_iter().fold(0, |bits, it| bits | self.seen_by[mesh.polygon_slot(it)]);
        for (column, &landmark) in landmarks.iter().enumerate().filter(|(column, _)| seen_by >> column & 1 == 1) {
            let straight = price(&atlas.terrain, place, landmark);
            least[column] = straight.map_or(least[column], |cost| least[column].min(self.whole(cost)));
        }
        Bearings(least)
    }

    /// The band of a goal, from the nodes that a path may come to it from, each with the cost of that last leg.
    #[inline]
    pub fn band<'a>(&self, last_legs: impl Iterator<Item = (&'a Bearings, f64)>) -> Band {
        let (mut near, mut far) = ([i16::MAX; COUNT], [-i16::MAX; COUNT]);
        for (Bearings(there), cost) in last_legs {
            let cost = self.whole(cost);
            near = from_fn(|column| near[column].min(there[column].saturating_add(cost)));
            far = from_fn(|column| far[column].max(there[column] - cost));
        }
        Band { near: Bearings(near), far: Bearings(far) }
    }

    /// No more than the cost from a node to a goal.
    #[inline(always)]
    pub fn bound(&self, Bearings(here): &Bearings, Band { near, far }: &Band) -> f64 {
        let mut most = 0;
        for ((here, near), far) in here.iter().zip(&near.0).zip(&far.0) {
            most = near.wrapping_sub(*here).max(here.saturating_sub(*far)).max(most);
        }
        f64::from(most - ROUNDING) * self.unit
    }

    /// No less than the most by which the distances of two nodes differ.
    pub fn gap(&self, Bearings(one): &Bearings, Bearings(other): &Bearings) -> f64 {
        let most = one.iter().zip(other).map(|(one, other)| one.abs_diff(*other)).fold(0, u16::max);
        (f64::from(most) + f64::from(ROUNDING)) * self.unit
    }

    pub fn memory(&self) -> usize {
        size_of_val(&self.of_nodes[..]) + size_of_val(&self.seen_by[..]) + self.parts.len() * COUNT * size_of::<Place>()
    }
}

/// The nodes of each part of the map that is large enough for landmarks, and the part of each of its islands.
fn parts(atlas: &Atlas) -> (Vec<Vec<u32>>, FxHashMap<u32, usize>) {
    let mesh = atlas.terrain.mesh();
    let leaders = mesh.linked_islands();
    let leader = |node: u32| leaders[mesh.island(atlas.sites[node as usize].polygon) as usize];
    let mut nodes: Vec<u32> = (0..atlas.sites.len() as u32).collect();
    nodes.sort_by_cached_key(|&node| leader(node));
    let parts = nodes.chunk_by(|&a, &b| leader(a) == leader(b)).filter(|part| part.len() >= FEWEST_NODES);
    let parts: Vec<Vec<u32>> = parts.map(<[u32]>::to_vec).collect();
    let part_of = |own: u32| parts.binary_search_by_key(&own, |part| leader(part[0])).ok();
    let part_of_island = (0..).zip(&leaders).filter_map(|(island, &own)| Some((island, part_of(own)?))).collect();
    (parts, part_of_island)
}

/// Dijkstra's algorithm over a whole roadmap.
struct Flood<'a> {
    roadmap: &'a Roadmap,
    /// Each link both ways, as two nodes and a cost, sorted.
    links: Vec<(u32, u32, f64)>,
    sight: Sight,
    open: OpenList<(u32, f64)>,
}

impl<'a> Flood<'a> {
    fn new(roadmap: &'a Roadmap) -> Self {
        let Atlas { terrain, ends, .. } = &roadmap.atlas;
        let cost = |link: u32| terrain.mesh().links()[link as usize].cost;
        let both_ways =
            ends.crossings.iter().flat_map(|it| [(it.from, it.to, cost(it.link)), (it.to, it.from, cost(it.link))]);
        let mut links: Vec<_> = both_ways.collect();
        links.sort_by_key(|link| link.0);
        Self { roadmap, links, sight: Sight::default(), open: OpenList::default() }
    }

    /// Each node's distance from the nearest source. `seen` is told the slot of each polygon that one of them sees.
    fn spread(&mut self, sources: impl Iterator<Item = u32>, mut seen: impl FnMut(usize)) -> Vec<f32> {
        let Self { roadmap, links, sight, open } = self;
        let (atlas, mut costs) = (&roadmap.atlas, vec![f64::INFINITY; roadmap.nodes.len()]);
        let offer = |costs: &mut [f64], open: &mut OpenList<_>, node: usize, cost: f64| {
            if cost < costs[node] {
                costs[node] = cost;
                open.push(cost, (node as u32, cost));
            }
        };
        for source in sources {
            sight.look_from(&atlas.terrain, atlas, atlas.sites[source as usize].place());
            sight.polygons.iter().for_each(|&polygon| seen(atlas.terrain.mesh().polygon_slot(polygon)));
            offer(&mut costs, open, source as usize, 0.0);
            sight.legs.iter().for_each(|leg| offer(&mut costs, open, leg.to.corner(), leg.cost));
        }
        while let Some((_, (node, cost))) = open.pop() {
            if cost > costs[node as usize] {
                continue;
            }
            for leg in roadmap.legs_of(&roadmap.nodes[node as usize]) {
                offer(&mut costs, open, leg.to.corner(), cost + leg.cost);
            }
            for link in links[links.partition_point(|link| link.0 < node)..].iter().take_while(|link| link.0 == node) {
                offer(&mut costs, open, link.1 as usize, cost + link.2);
            }
        }
        costs.into_iter().map(|cost| cost as f32).collect()
    }
}
