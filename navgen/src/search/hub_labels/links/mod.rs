//! Adds a mesh's links to its index.
//!
//! A way that takes links is a walk to an entrance, a chain of links with walks between them, and a walk from an exit.
//! The cheapest [`chains`] are all known, and so are the [`walks`] from every corner to every link's end.

mod chains;
mod walks;

use self::chains::Chains;
use self::walks::Walks;
use super::Index;
use super::query::{Lookout, SCRATCH, USUAL_STOPS};
use crate::mesh::{Mesh, Place};
use crate::search::{Route, Stop};
use crate::{Cancel, Result, budget};

/// A query tries every pair of links, so past this many the roadmap is as quick.
const MOST_LINKS: usize = 400;
/// Sums of `f32`s are off by less than this share.
const ROUNDING: f64 = 4.0 * f32::EPSILON as f64;

/// What an index needs to answer on one mesh with links.
pub(crate) struct LinkTable {
    walks: Walks,
    chains: Chains,
    /// Whether some link costs less than its length, and so may beat a straight line.
    has_bargains: bool,
}

impl LinkTable {
    /// `mesh` must have the index's free space. `None` where its links are none or too many, or past `budget` bytes.
    pub fn build(index: &Index, mesh: &Mesh, budget: usize, cancel: &Cancel) -> Result<Option<Self>> {
        if !(1..=MOST_LINKS).contains(&mesh.links().len()) {
            return Ok(None);
        }
        let mut ends: Vec<Place> = Vec::new();
        let mut number = |place: Place| {
            let end = index.mesh.pin(index.place_of(mesh, place)?);
            ends.iter().position(|&known| known == end).or_else(|| {
                ends.push(end);
                Some(ends.len() - 1)
            })
        };
        let links = mesh.links().iter().map(|link| Some(([number(link.from)?, number(link.to)?], link.cost)));
        let Some(links) = links.collect::<Option<Vec<_>>>() else { return Ok(None) };
        let bytes = Walks::least_memory(index, ends.len());
        if bytes > budget {
            return Ok(None);
        }
        budget::reserve(2 * bytes)?;
        let Some(walks) = Walks::new(index, ends, cancel)? else { return Ok(None) };
        let chains = Chains::new(index, &walks, &links, cancel)?;
        let has_bargains = mesh.links().iter().any(|link| link.cost < link.from.point.distance(link.to.point));
        Ok(Some(Self { walks, chains, has_bargains }).filter(|table| table.memory() <= budget))
    }

    /// The cheapest way on `mesh`, which is the one that it was built for.
    pub fn shortest(&self, index: &Index, mesh: &Mesh, from: Place, to: Place) -> Option<Route> {
        let (own, walks) = (&*index.mesh, &self.walks);
        let ends = [index.place_of(mesh, from)?, index.place_of(mesh, to)?];
        let lookouts = ends.map(|end| Lookout::new(own, own.pin(end)));
        let is_walkable = own.island(ends[0].polygon) == own.island(ends[1].polygon);
        let straight = (is_walkable && own.sees_pinned(lookouts[0].eye, lookouts[1].eye))
            .then(|| Route::on_plain_ground(mesh, vec![Stop::at(mesh, from), Stop::at(mesh, to)]));
        if straight.is_some() && !self.has_bargains {
            return straight;
        }
        SCRATCH.with_borrow_mut(|scratch| {
            let costs = [0, 1].map(|end| {
                walks.look(index, &lookouts[end], &lookouts[1 - end], &mut scratch.visible, &mut scratch.seen[end]);
                walks.costs(index, &lookouts[end], &scratch.seen[end])
            });
            let Some((cost, [first, last])) = self.chains.cheapest(&costs[0], &costs[1]) else {
                return straight.or_else(|| index.join_seen(ends, scratch));
            };
            // The ends of links serve as landmarks: no walk is shorter than the difference of the ways to one.
            let gaps = costs[0].iter().zip(&costs[1]).map(|(out, back)| (out - back).abs());
            let least_walk = gaps.filter(|gap| gap.is_finite()).fold(0.0, f32::max);
            let may_walk = is_walkable && f64::from(least_walk) < cost + own.tolerance();
            let walk = straight.or_else(|| may_walk.then(|| index.join_seen(ends, scratch))?);
            walk.filter(|walk| walk.cost <= cost * (1.0 + ROUNDING)).or_else(|| {
                let mut stops = Vec::with_capacity(USUAL_STOPS);
                stops.push(Stop::at(mesh, from));
                let (entrance, exit) = (self.chains.entrance(first), self.chains.exit(last));
                stops.extend(walks.way(
                    index,
                    walks.first_bend(index, &lookouts[0], &scratch.seen[0], entrance),
                    entrance,
                ));
                self.chains.add_stops(index, walks, mesh, [first, last], &mut stops);
                let landed = stops.len();
                stops.push(Stop::at(mesh, to));
                stops.extend(walks.way(index, walks.first_bend(index, &lookouts[1], &scratch.seen[1], exit), exit));
                stops[landed..].reverse();
                Some(Route::on_plain_ground(mesh, stops))
            })
        })
    }

    pub fn memory(&self) -> usize {
        self.walks.memory() + self.chains.memory()
    }
}
