//! Makes every corner a hub in turn, growing its tree (pruned landmark labelling).

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::graph::CornerGraph;
use super::order;
use super::tree::{Grower, Labelling, Tree};
use crate::bake::NONE;
use crate::{Cancel, Result, parallel};

/// A sample has this many nodes for each corner. More gives smaller labels and a slower build.
const SAMPLE_NODES: usize = 32;
/// A new sample is drawn when this part of the last one's paths is left uncovered.
const RESAMPLE_AT: f64 = 0.5;
/// Trees grown side by side cannot cut each other, so a batch is this small a part of the hubs before it.
const BATCH_SHARE: usize = 8;

/// Each hub's tree, by rank. `None` where they would have more than `most_nodes` in all.
pub(super) fn trees(graph: &CornerGraph, most_nodes: usize, cancel: &Cancel) -> Result<Option<Vec<Tree>>> {
    let labelling = Labelling { ranks: vec![NONE; graph.len()], distances: vec![Vec::new(); graph.len()] };
    let mut forest = Forest { labelling, growers: parallel::states(|| Grower::new(graph)), cancel };
    let (mut trees, mut nodes) = (Vec::new(), 0);
    let (mut waiting, mut rng): (Vec<u32>, _) = ((0..graph.len() as u32).collect(), Pcg32::seed_from_u64(0));
    while !waiting.is_empty() {
        waiting.shuffle(&mut rng);
        let sample = forest.sample(&waiting, SAMPLE_NODES * graph.len())?;
        let leave = if sample.len() == waiting.len() { 0.0 } else { RESAMPLE_AT };
        let picked = order::pick(&sample, graph.len(), leave);
        drop(sample);

        let mut rest = &picked[..];
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(2 + trees.len() / BATCH_SHARE));
            trees.extend(forest.plant(batch, trees.len() as u32)?.into_iter().inspect(|tree| nodes += tree.len()));
            if nodes > most_nodes {
                return Ok(None);
            }
        }
        waiting.retain(|&corner| forest.labelling.ranks[corner as usize] == NONE);
    }
    Ok(Some(trees))
}

struct Forest<'a> {
    labelling: Labelling,
    growers: Vec<Grower<'a>>,
    cancel: &'a Cancel,
}

impl Forest<'_> {
    fn grow(&mut self, roots: &[u32]) -> Result<Vec<Tree>> {
        parallel::map_with(roots, &mut self.growers, |grower, &root| {
            self.cancel.check().map(|()| grower.grow(root, &self.labelling))
        })
    }

    /// The trees of the first roots, until they have this many nodes.
    fn sample(&mut self, roots: &[u32], wanted_nodes: usize) -> Result<Vec<Tree>> {
        let (mut sample, mut nodes) = (Vec::new(), 0);
        while nodes < wanted_nodes && sample.len() < roots.len() {
            let batch = &roots[sample.len()..roots.len().min(sample.len() + 8 + sample.len() / 4)];
            sample.extend(self.grow(batch)?.into_iter().inspect(|tree| nodes += tree.len()));
        }
        Ok(sample)
    }

    /// Makes these corners the next hubs.
    fn plant(&mut self, hubs: &[u32], first_rank: u32) -> Result<Vec<Tree>> {
        (first_rank..).zip(hubs).for_each(|(rank, &hub)| self.labelling.ranks[hub as usize] = rank);
        let trees = self.grow(hubs)?;
        for (rank, tree) in (first_rank..).zip(&trees) {
            tree.iter().for_each(|node| self.labelling.distances[node.pass.corner()].push((rank, node.distance)));
        }
        Ok(trees)
    }
}
