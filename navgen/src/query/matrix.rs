//! Costs between many points.

use navd_api::{MatrixQuery, MatrixReply};
use rayon::prelude::*;

use super::{Asker, check};
use crate::mesh::Place;
use crate::{Navigator, Result, World};

/// Past this many sources it pays to search from the targets, if those are fewer. On terrain that also costs some accuracy.
const MANY_SOURCES: usize = 16;
const MANY_SOURCES_ON_TERRAIN: usize = 128;

impl World {
    /// The cost from each source to each target: at most one search for each source, on the current rayon pool.
    pub fn matrix(&self, query: &MatrixQuery) -> Result<MatrixReply> {
        let cells = query.sources.len().max(1).saturating_mul(query.targets.len().max(1));
        check::cells(self, cells, "", "matrix cells")?;
        let asker = Asker::new(self, query.radius, &query.costs, &query.avoid, query.snap)?;
        let sources = asker.places(&query.sources, &query.source_levels, "source")?;
        let targets = asker.places(&query.targets, &query.target_levels, "target")?;
        let navigator = &asker.navigator;
        let many = if navigator.is_uniform() { MANY_SOURCES } else { MANY_SOURCES_ON_TERRAIN };
        if sources.len() > many.max(targets.len()) && navigator.is_two_way() {
            let columns = self.rows(navigator, &targets, &sources)?;
            let row = |source: usize| columns.iter().map(|column| column[source]).collect();
            return Ok(MatrixReply { costs: (0..sources.len()).map(row).collect() });
        }
        Ok(MatrixReply { costs: self.rows(navigator, &sources, &targets)? })
    }

    fn rows(
        &self,
        navigator: &Navigator,
        starts: &[Option<Place>],
        ends: &[Option<Place>],
    ) -> Result<Vec<Vec<Option<f64>>>> {
        let free: Vec<Place> = ends.iter().flatten().copied().collect();
        let row = |start: &Option<Place>| {
            let Some(start) = *start else { return Ok(vec![None; ends.len()]) };
            let mut costs = navigator.costs_from(start, &free).into_iter();
            self.check_cancelled()?;
            Ok(ends.iter().map(|end| end.and_then(|_| costs.next().flatten())).collect())
        };
        starts.par_iter().map(row).collect()
    }
}
