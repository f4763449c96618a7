//! The path index: hub labels over the corners that a shortest path can bend at.
//!
//! Each corner keeps its distances to a few others, its hubs, so that any two corners share a hub on the shortest path
//! between them. A query finds the corners in sight of each end and joins their labels. It searches nothing.

mod adapted;
mod beams;
mod cost_model;
mod graph;
mod hubs;
mod labels;
mod links;
mod obstructions;
mod openings;
mod order;
mod query;
mod signposts;
mod table;
mod tree;

use std::sync::Arc;

use rustc_hash::FxHashSet;

pub(crate) use self::adapted::Adapted;
use self::beams::Beams;
use self::cost_model::CostModel;
use self::graph::CornerGraph;
use self::labels::{BYTES_PER_NODE, Labels, Step};
pub(crate) use self::links::LinkTable;
pub(crate) use self::signposts::Signposts;
pub(crate) use self::table::Table;
use crate::mesh::{EdgeId, Mesh, Place};
use crate::{Cancel, Result};

/// Reading this many words of labels takes about as long as crossing a polygon.
const WORDS_PER_STEP: usize = 24;
/// Beams may take this many bytes more than the labels do.
const LEAST_FOR_BEAMS: usize = 4 << 20;

/// The index of one mesh.
pub(crate) struct Index {
    mesh: Arc<Mesh>,
    labels: Labels,
    beams: Beams,
}

impl Index {
    /// `None` where it would not beat the search that needs no index, or would take more than `budget` bytes. It beats
    /// that more easily where it is `for_signposts`.
    pub fn build(mesh: Arc<Mesh>, for_signposts: bool, budget: usize, cancel: &Cancel) -> Result<Option<Self>> {
        let budget = budget.min(u32::MAX as usize);
        let model = CostModel::new(&mesh, for_signposts, cancel)?;
        let Some(for_labels) = budget.checked_sub(mesh.edge_slots() * 8).filter(|_| model.looks_promising(&mesh))
        else {
            return Ok(None);
        };
        let Some(graph) = CornerGraph::new(&mesh, budget, cancel)? else { return Ok(None) };
        let Some(trees) = hubs::trees(&graph, for_labels / BYTES_PER_NODE, cancel)? else { return Ok(None) };
        let labels = Labels::new(&mesh, &graph, trees);
        let for_beams = (budget.saturating_sub(labels.memory()) / 2).min(labels.memory() + LEAST_FOR_BEAMS);
        let index = Self { beams: Beams::new(&mesh, &graph, &labels, for_beams, cancel)?, labels, mesh };
        Ok((index.memory() <= budget && model.is_won_by(&index)).then_some(index))
    }

    /// A place of a mesh that was edited from the index's own, on that.
    #[inline]
    fn place_of(&self, mesh: &Mesh, place: Place) -> Option<Place> {
        if std::ptr::eq(&*self.mesh, mesh) {
            Some(place)
        } else {
            self.mesh.locate(place.point, mesh.level(place.polygon))
        }
    }

    /// Whether it was built on this very mesh, and that has no links.
    #[inline]
    pub fn is_all_of(&self, mesh: &Mesh) -> bool {
        std::ptr::eq(&*self.mesh, mesh) && mesh.links().is_empty()
    }

    /// The nodes of the hubs' trees.
    pub fn steps(&self) -> &[Step] {
        &self.labels.steps
    }

    /// The legs of those trees, each both ways, sorted.
    pub fn legs(&self) -> Vec<[EdgeId; 2]> {
        let (ids, steps): (Vec<EdgeId>, _) = (self.mesh.corner_edges().collect(), self.steps());
        let legs = steps.iter().filter_map(|step| Some([step, steps.get(step.next as usize)?]));
        let legs: FxHashSet<[EdgeId; 2]> = legs.map(|leg| leg.map(|step| ids[step.corner as usize])).collect();
        let mut legs: Vec<_> = legs.into_iter().flat_map(|[from, to]| [[from, to], [to, from]]).collect();
        legs.sort_unstable();
        legs
    }

    pub fn radius(&self) -> f64 {
        self.mesh.radius()
    }

    pub fn memory(&self) -> usize {
        self.labels.memory() + self.beams.memory()
    }
}
