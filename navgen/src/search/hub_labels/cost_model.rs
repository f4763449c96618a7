//! Judges whether an index pays, by counting the steps of sample queries. In an open field of small obstacles it does
//! not: each end sees hundreds of corners, while a search walks almost straight to its goal.

use rand::SeedableRng;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand_pcg::Pcg32;

use super::Index;
use crate::geometry::signed_area;
use crate::mesh::{Mesh, Place, PolygonId};
use crate::search::polyanya;
use crate::visibility::visible_corners::{Everything, VisibleCorners};
use crate::{Cancel, Result};

const QUERIES: usize = 48;
/// A step of the search, with its queue, takes about this many times as long as one of looking round.
const SEARCH_STEP: u64 = 2;
/// A query, which passes most pockets by, looks round up to this many times more cheaply than a full sweep.
const POCKET_SAVING: u64 = 2;
/// Signposts spare a query its looking round and most of its labels, so an index that gets them may be this much slower.
const SIGNPOST_SAVING: u64 = 4;
/// An index that takes fewer steps than this is quick whatever a search would take.
const QUICK: u64 = 200;

/// Sample queries, and the steps that they take with no index.
pub(super) struct CostModel {
    queries: Vec<(Place, Place)>,
    to_beat: u64,
}

impl CostModel {
    pub fn new(mesh: &Mesh, for_signposts: bool, cancel: &Cancel) -> Result<Self> {
        let outline = |polygon| mesh.edges(polygon).map(|edge| edge.from).collect::<Vec<_>>();
        let middle = |polygon| {
            let outline = outline(polygon);
            mesh.pin(Place { point: outline.iter().sum::<glam::DVec2>() / outline.len() as f64, polygon })
        };
        let polygons: Vec<PolygonId> = mesh.polygons().collect();
        let by_area = WeightedIndex::new(polygons.iter().map(|&polygon| signed_area(&outline(polygon))));
        let mut drawn =
            by_area.into_iter().flat_map(|it| it.sample_iter(Pcg32::seed_from_u64(0))).map(|it| polygons[it]);
        let pairs = std::iter::from_fn(|| drawn.next().zip(drawn.next())).take(64 * QUERIES);
        let joined = pairs.filter(|&(from, to)| mesh.island(from) == mesh.island(to)).take(QUERIES);
        let queries: Vec<_> = joined.map(|(from, to)| (middle(from), middle(to))).collect();

        let mut searched = 0;
        for &(from, to) in &queries {
            searched += polyanya::find(mesh, from, &[to], cancel).map_or(0, |route| route.work);
            cancel.check()?;
        }
        let saving = if for_signposts { SIGNPOST_SAVING } else { 1 };
        Ok(Self { to_beat: (saving * SEARCH_STEP * searched).max(QUICK * queries.len() as u64), queries })
    }

    /// Whether looking round from both ends leaves time to join their labels.
    pub fn looks_promising(&self, mesh: &Mesh) -> bool {
        let mut visible = VisibleCorners::stoppable();
        for &(from, to) in &self.queries {
            visible.look_around(mesh, from, &mut Everything);
            visible.look_around(mesh, to, &mut Everything);
        }
        visible.work <= POCKET_SAVING * self.to_beat
    }

    pub fn is_won_by(&self, index: &Index) -> bool {
        let routes = self.queries.iter().filter_map(|&(from, to)| index.shortest(from, to, None));
        routes.map(|route| route.work).sum::<u64>() <= self.to_beat
    }
}
