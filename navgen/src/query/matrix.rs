//! Costs between many points.

use navd_api::{MatrixQuery, MatrixReply};
use rayon::prelude::*;

use super::{Asker, check};
use crate::mesh::Place;
use crate::{Result, World};

impl World {
    /// The cost from each source to each target: one search for each source, on the current rayon pool.
    pub fn matrix(&self, query: &MatrixQuery) -> Result<MatrixReply> {
        let cells = query.sources.len().max(1).saturating_mul(query.targets.len().max(1));
        check::cells(self, cells, "", "matrix cells")?;
        let asker = Asker::new(self, query.radius, &query.costs, &query.avoid, query.snap)?;
        let sources = asker.places(&query.sources, &query.source_levels, "source")?;
        let targets = asker.places(&query.targets, &query.target_levels, "target")?;
        let free: Vec<Place> = targets.iter().flatten().copied().collect();
        let row = |source: &Option<Place>| {
            self.check_cancelled()?;
            let Some(source) = *source else { return Ok(vec![None; targets.len()]) };
            let mut costs = asker.navigator.costs_from(source, &free).into_iter();
            Ok(targets.iter().map(|target| target.and_then(|_| costs.next().flatten())).collect())
        };
        Ok(MatrixReply { costs: sources.par_iter().map(row).collect::<Result<_>>()? })
    }
}
