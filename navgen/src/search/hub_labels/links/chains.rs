//! The cheapest way from entering any link to leaving any other.

use super::walks::{Costs, Walks};
use crate::bake::NONE;
use crate::mesh::Mesh;
use crate::search::Stop;
use crate::search::hub_labels::Index;
use crate::search::hub_labels::query::Lookout;
use crate::visibility::visible_corners::VisibleCorners;
use crate::{Cancel, Result, parallel};

/// As many sums as are taken side by side.
const LANES: usize = 8;

pub(super) struct Chains {
    /// For each link, the numbers of its entrance and its exit among the ends.
    ends: Vec<[usize; 2]>,
    /// One for each first link.
    rows: Vec<Row>,
    /// From each end to each, the corner at which the walk first bends.
    bends: Vec<Vec<u32>>,
}

/// For each last link, the cost of the chain and the link before it. The costs are padded to whole lanes.
struct Row {
    costs: Vec<f32>,
    before: Vec<u32>,
}

impl Chains {
    /// `links` are each one's ends and its cost.
    pub fn new(index: &Index, walks: &Walks, links: &[([usize; 2], f64)], cancel: &Cancel) -> Result<Self> {
        let between =
            parallel::map_with(&walks.ends, &mut parallel::states(VisibleCorners::stoppable), |visible, &end| {
                let (from, mut seen) = (Lookout::new(&index.mesh, end), Vec::new());
                walks.look(index, &from, &from, visible, &mut seen);
                let bends: Vec<u32> =
                    (0..walks.ends.len()).map(|to| walks.first_bend(index, &from, &seen, to)).collect();
                cancel.check().map(|()| (walks.costs(index, &from, &seen), bends))
            })?;
        let (lengths, bends): (Vec<Costs>, _) = between.into_iter().unzip();
        let firsts: Vec<usize> = (0..links.len()).collect();
        let rows = parallel::map(&firsts, |&first| cancel.check().map(|()| Row::new(links, &lengths, first)))?;
        Ok(Self { ends: links.iter().map(|link| link.0).collect(), rows, bends })
    }

    pub fn entrance(&self, link: usize) -> usize {
        self.ends[link][0]
    }

    pub fn exit(&self, link: usize) -> usize {
        self.ends[link][1]
    }

    /// The least cost by links, with the first link and the last, given the walks to each end from the start and the goal.
    #[inline]
    pub fn cheapest(&self, outward: &[f32], inward: &[f32]) -> Option<(f64, [usize; 2])> {
        let mut from_exits: Costs = self.ends.iter().map(|&[_, exit]| inward[exit]).collect();
        from_exits.resize(self.ends.len().next_multiple_of(LANES), f32::INFINITY);
        let lesser = |a: f32, b: f32| if a < b { a } else { b };
        let (mut least, mut best, shortest_end) =
            (f32::INFINITY, None, from_exits.iter().copied().fold(f32::INFINITY, lesser));
        for (first, (&[entrance, _], row)) in self.ends.iter().zip(&self.rows).enumerate() {
            if outward[entrance] + shortest_end >= least {
                continue;
            }
            let mut lanes = [f32::INFINITY; LANES];
            for (chains, walks) in row.costs.as_chunks::<LANES>().0.iter().zip(from_exits.as_chunks::<LANES>().0) {
                lanes = std::array::from_fn(|lane| lesser(lanes[lane], chains[lane] + walks[lane]));
            }
            let cost = outward[entrance] + lanes.into_iter().fold(f32::INFINITY, lesser);
            if cost < least {
                (least, best) = (cost, Some(first));
            }
        }
        let row = &self.rows[best?].costs;
        let last = (0..self.ends.len()).min_by_key(|&last| (row[last] + from_exits[last]).to_bits())?;
        Some((f64::from(least), [best?, last]))
    }

    /// Adds the stops from the entrance of one link to the exit of another.
    pub fn add_stops(
        &self,
        index: &Index,
        walks: &Walks,
        mesh: &Mesh,
        [first, last]: [usize; 2],
        stops: &mut Vec<Stop>,
    ) {
        let before = self.rows[first].before[last];
        if before != NONE {
            self.add_stops(index, walks, mesh, [first, before as usize], stops);
            let entrance = self.entrance(last);
            stops.extend(walks.way(index, self.bends[self.exit(before as usize)][entrance], entrance));
        }
        let link = &mesh.links()[last];
        stops.extend([Stop { link: Some(last as u32), ..Stop::at(mesh, link.from) }, Stop::at(mesh, link.to)]);
    }

    pub fn memory(&self) -> usize {
        let rows = self.rows.iter().map(|row| size_of_val(&row.costs[..]) + size_of_val(&row.before[..]));
        rows.chain(self.bends.iter().map(|bends| size_of_val(&bends[..]))).sum()
    }
}

impl Row {
    /// Dijkstra's algorithm, over links. `walks` are the lengths from end to end.
    fn new(links: &[([usize; 2], f64)], walks: &[Costs], first: usize) -> Self {
        let (mut costs, mut before) =
            (vec![f64::INFINITY; links.len().next_multiple_of(LANES)], vec![NONE; links.len()]);
        let mut waiting: Vec<usize> = (0..links.len()).collect();
        costs[first] = links[first].1;
        while let Some(nearest) = (0..waiting.len()).min_by(|&a, &b| costs[waiting[a]].total_cmp(&costs[waiting[b]])) {
            let link = waiting.swap_remove(nearest);
            let ([_, exit], _) = links[link];
            for &next in &waiting {
                let ([entrance, _], toll) = links[next];
                let cost = costs[link] + f64::from(walks[exit][entrance]) + toll;
                if cost < costs[next] {
                    (costs[next], before[next]) = (cost, link as u32);
                }
            }
        }
        Self { costs: costs.into_iter().map(|cost| cost as f32).collect(), before }
    }
}
