//! A map's links, with their ends set down on a mesh.

use std::sync::{Arc, Mutex, PoisonError};

use navd_api::Link;
use rustc_hash::FxHashSet;

use super::{Edge, Mesh, Place, PolygonId};
use crate::geometry::segment_distance;
use crate::source::Source;

/// A drop or a jump is not worth taking where a walk round strays by less than this many metres.
const DETOUR: f64 = 1.0;

/// One direction of a link that can be used.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MeshLink {
    /// Where it is entered.
    pub from: Place,
    /// Where it is left.
    pub to: Place,
    /// The cost of crossing.
    pub cost: f64,
    /// The link as the map has it.
    pub link: Arc<Link>,
}

type Islands = Arc<FxHashSet<u32>>;

#[derive(Default)]
pub(super) struct Links {
    all: Vec<MeshLink>,
    /// Each link's index, under every polygon that its entrance touches, sorted.
    entrances: Vec<(PolygonId, u32)>,
    /// The pairs of islands that a link leads between, sorted.
    bridges: Vec<(u32, u32)>,
    /// The last answer of [`islands_from`](Self::islands_from): one search asks it for each of its goals.
    last_reach: Mutex<Option<(u32, Islands)>>,
    /// The document's indices of links with an end too far from free space.
    adrift: Vec<usize>,
}

impl Links {
    pub fn land(mesh: &Mesh, source: &Source, walls: Option<&Mesh>) -> Self {
        let (mut links, within) = (Self::default(), source.default_snap(mesh.radius()));
        let is_usable = |link: &Link| !link.link_type.as_deref().is_some_and(|name| mesh.is_avoided(name));
        let drawn = source.links().map(|(index, link)| (Some(index), link));
        for (index, link) in drawn.chain(source.leaps().iter().map(|link| (None, link))).filter(|it| is_usable(it.1)) {
            let [start, end] = [link.from, link.to].map(|point| source.settings.projection.to_plane(point));
            let land = |point, level, height| {
                let (point, level) = source.site_of(point, level, height, within)?;
                mesh.snap(point, level, within, walls)
            };
            let from = land(start, link.from_level, link.from_height);
            let Some((from, to)) = from.and_then(|from| Some((from, land(end, link.to_level, link.to_height)?))) else {
                links.adrift.extend(index);
                continue;
            };
            if index.is_none() && mesh.is_short_walk(from, to, DETOUR * source.settings.units_per_meter) {
                continue;
            }
            // A baked link has no ends of its own, only those that suit the radius.
            let length = if index.is_some() { start.distance(end) } else { from.point.distance(to.point) };
            let cost = link.cost.unwrap_or(length);
            for (from, to) in [(from, to), (to, from)].into_iter().take(if link.one_way { 1 } else { 2 }) {
                let number = links.all.len() as u32;
                links.entrances.extend(mesh.touching(mesh.pin(from)).into_iter().map(|polygon| (polygon, number)));
                links.bridges.push((mesh.island(from.polygon), mesh.island(to.polygon)));
                links.all.push(MeshLink { from, to, cost, link: link.clone() });
            }
        }
        links.entrances.sort_unstable();
        links.bridges.sort_unstable();
        links.bridges.dedup();
        links
    }

    /// The islands that can be reached from one, itself included.
    pub fn islands_from(&self, start: u32) -> Islands {
        let last_reach = || self.last_reach.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, islands)) = last_reach().as_ref().filter(|(island, _)| *island == start) {
            return islands.clone();
        }
        let (mut reached, mut pending) = (FxHashSet::from_iter([start]), vec![start]);
        while let Some(island) = pending.pop() {
            let bridges = &self.bridges[self.bridges.partition_point(|bridge| bridge.0 < island)..];
            let beyond = bridges.iter().take_while(|bridge| bridge.0 == island).map(|bridge| bridge.1);
            pending.extend(beyond.filter(|&next| reached.insert(next)));
        }
        last_reach().insert((start, Arc::new(reached))).1.clone()
    }
}

impl Mesh {
    /// Whether a walk between two places need stray no further from their middle than their distance and `detour`.
    fn is_short_walk(&self, from: Place, to: Place, detour: f64) -> bool {
        let (middle, reach) = (from.point.midpoint(to.point), from.point.distance(to.point) + detour);
        let mut is_reached = false;
        if self.island(from.polygon) == self.island(to.polygon) {
            let is_near = |edge: &Edge| segment_distance(middle, edge.from, edge.to) <= reach;
            self.walk(from.polygon, is_near, |polygon| is_reached |= polygon == to.polygon);
        }
        is_reached
    }

    /// The links that can be used, one for each direction.
    pub fn links(&self) -> &[MeshLink] {
        &self.links.all
    }

    /// The indices in [`links`](Self::links) of those that are entered from a polygon.
    #[inline]
    pub fn links_from(&self, polygon: PolygonId) -> impl Iterator<Item = u32> + '_ {
        let entrances = &self.entrances()[self.entrances().partition_point(|entrance| entrance.0 < polygon)..];
        let touching = entrances.iter().take_while(move |entrance| entrance.0 == polygon).map(|entrance| entrance.1);
        touching.filter(move |&link| self.links()[link as usize].from.polygon == polygon)
    }

    /// Each link's index, under every polygon that its entrance touches, sorted.
    #[inline]
    pub(crate) fn entrances(&self) -> &[(PolygonId, u32)] {
        &self.links.entrances
    }

    /// The document's indices of links with an end too far from free space.
    pub(crate) fn links_adrift(&self) -> &[usize] {
        &self.links.adrift
    }
}
