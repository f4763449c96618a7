//! Says which sheets stay: not those inside a solid, nor those that cannot be reached from the points to keep.

use glam::DVec2;

use super::Floors;
use super::boxes::Cuboid;
use super::lists::Lists;
use super::sets::Sets;
use super::tile::Vote;
use crate::geometry::Bounds;

/// A spot is on a floor that is this many metres from it in plan.
const SPOT_REACH: f64 = 0.5;

/// A user's point in the plane, with its height if it has one.
pub(crate) type Spot = (DVec2, Option<f64>);

/// Which floor is wanted: all of it, unless there are points to keep.
#[derive(Default)]
pub(crate) struct Wanted {
    pub keep: Vec<Spot>,
    /// The ways that the map's own links lead.
    pub links: Vec<[Spot; 2]>,
}

impl Floors {
    /// Whether each sheet stays, and the indices of the points to keep that are on no floor.
    pub(super) fn kept_sheets(&self, wanted: &Wanted) -> (Vec<bool>, Vec<usize>) {
        let sheets = || self.cells.iter().flat_map(|cell| &cell.tile().sheets);
        let mut islands = Sets::new(sheets().count());
        for cell in &self.cells {
            let own = cell.tile().joins.iter().map(|join| join.sheets.map(|sheet| cell.first_sheet + sheet));
            let near = cell.seams.joins.iter().map(|join| join.sheets.map(|sheet| cell.sheet(sheet)));
            own.chain(near).for_each(|[a, b]| islands.unite(a, b));
        }
        let (island_of, count) = islands.numbered();
        let mut votes = vec![Vote::default(); count];
        sheets().zip(&island_of).for_each(|(sheet, &island)| votes[island as usize] += sheet.vote);
        let is_floor: Vec<bool> = votes.iter().map(|vote| !vote.is_inside()).collect();

        let islands_at = |spot: &Spot| {
            let islands = self.sheets_at(*spot).into_iter().map(|sheet| island_of[sheet as usize]);
            islands.filter(|&island| is_floor[island as usize]).collect::<Vec<u32>>()
        };
        let starts: Vec<Option<u32>> = wanted.keep.iter().map(|spot| islands_at(spot).first().copied()).collect();
        let mut pending: Vec<u32> = starts.iter().flatten().copied().collect();
        let mut is_wanted = vec![pending.is_empty(); count];
        if !pending.is_empty() {
            let mut ways = Vec::new();
            for (cell, leap) in self.cells.iter().flat_map(|cell| cell.seams.leaps.iter().map(move |it| (cell, it))) {
                let [from, to] = leap.sheets.map(|sheet| island_of[cell.sheet(sheet) as usize]);
                ways.extend([[from, to], [to, from]].into_iter().take(if leap.is_drop { 1 } else { 2 }));
            }
            for link in &wanted.links {
                // Levels are not numbered yet, so an end with no height may be on any floor there.
                let [from, to] =
                    link.each_ref().map(|end| islands_at(end).into_iter().take(end.1.map_or(usize::MAX, |_| 1)));
                ways.extend(from.flat_map(|from| to.clone().map(move |to| [from, to])));
            }
            let ways = Lists::new(count, ways.iter().copied());
            while let Some(island) = pending.pop() {
                if !std::mem::replace(&mut is_wanted[island as usize], true) {
                    pending.extend(ways.of(island));
                }
            }
        }
        let is_kept = island_of.iter().map(|&island| is_floor[island as usize] && is_wanted[island as usize]);
        (is_kept.collect(), (0..starts.len()).filter(|&index| starts[index].is_none()).collect())
    }

    /// The sheets that a spot may be on, the likeliest first.
    fn sheets_at(&self, (point, height): Spot) -> Vec<u32> {
        let (rules, mut found) = (&self.rules, Vec::new());
        let (point, height) = ((point - rules.origin) / rules.unit, height.map(|height| height / rules.unit));
        let feet = height.map_or(f64::NEG_INFINITY..=f64::INFINITY, |it| it - rules.height..=it + rules.step);
        let window = Cuboid::column(Bounds::around(point, SPOT_REACH * rules.meter));
        self.index.near(window, |cell| {
            self.cells[cell].tile().relief.near(window, |sheet, tread| {
                let (foot, sheet) = (tread.nearest(point), self.cells[cell].first_sheet + sheet);
                let (gap, floor) = (foot.distance(point), tread.plane.at(foot));
                if gap <= SPOT_REACH * rules.meter && feet.contains(&floor) {
                    found.push((gap.floor(), height.map_or(floor, |height| (height - floor).abs()), sheet));
                }
            });
        });
        found.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        found.into_iter().map(|(.., sheet)| sheet).collect()
    }
}
