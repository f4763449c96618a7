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
mod openings;
mod order;
mod query;
mod table;
mod tree;

use std::sync::Arc;

pub(crate) use self::adapted::Adapted;
use self::beams::Beams;
use self::cost_model::CostModel;
use self::graph::CornerGraph;
use self::labels::{BYTES_PER_NODE, Labels};
pub(crate) use self::links::LinkTable;
pub(crate) use self::table::Table;
use crate::mesh::{Mesh, Place};
use crate::search::Route;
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
    /// `None` where it would not beat the search that needs no index, or would take more than `budget` bytes.
    pub fn build(mesh: Arc<Mesh>, budget: usize, cancel: &Cancel) -> Result<Option<Self>> {
        let budget = budget.min(u32::MAX as usize);
        let model = CostModel::new(&mesh, cancel)?;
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

    /// The shortest way between places that do not see each other, given pinned too. Only on its very own mesh, and
    /// where that has no links.
    #[inline]
    pub fn way_round(&self, mesh: &Mesh, places: [Place; 2], pinned: [Place; 2]) -> Option<Route> {
        let is_own = std::ptr::eq(&*self.mesh, mesh) && mesh.links().is_empty();
        (is_own && mesh.reaches(places[0].polygon, places[1].polygon)).then(|| self.bending(places, pinned, None))?
    }

    pub fn radius(&self) -> f64 {
        self.mesh.radius()
    }

    pub fn memory(&self) -> usize {
        self.labels.memory() + self.beams.memory()
    }
}
