//! All the tiles' heights again, by level and in grids. It is a part of the path index: it gives the tiles' very
//! answers, several times as fast, and an edit leaves it behind.

use glam::DVec2;
use smallvec::SmallVec;

use super::Floors;
use super::buckets::{Buckets, MOST_FILINGS};
use super::rules::TOUCH;
use super::scene::Plane;
use super::tile::{Bend, Crease, Facet, GRAZE, Tread};
use crate::{Cancel, Result, budget, parallel};

/// It finds the triangles that are this near to a point.
pub(super) const REACH: f64 = TOUCH;
/// A question about any level tries them all, so a map with more has no atlas.
const MOST_LEVELS: usize = 64;
/// Where a square or a row's squares hold more than this, as a village's do in a wide plain, the tiles are quicker.
const CROWDED: usize = 256;
const SQUARES_PER_FACET: usize = 4;
/// The most that a triangle or a crease takes, with its share of the planes and the grids.
const BYTES_PER_ITEM: usize = size_of::<Facet>() + size_of::<Plane>() + 4 * (MOST_FILINGS + 3 * SQUARES_PER_FACET);

pub(super) struct Atlas {
    /// By level.
    pages: Vec<Page>,
}

struct Page {
    /// The least and the greatest, in lattice steps.
    heights: [f64; 2],
    planes: Vec<Plane>,
    facets: Vec<Facet>,
    facet_buckets: Buckets,
    creases: Vec<Crease>,
    crease_buckets: Buckets,
}

impl Floors {
    /// Makes questions about heights quicker, if that takes no more than `budget` bytes. Gives the bytes that it takes.
    pub fn build_atlas(&self, budget: usize, cancel: &Cancel) -> Result<usize> {
        let bytes = BYTES_PER_ITEM * self.cells.iter().map(|cell| cell.tile().relief.size()).sum::<usize>();
        let top = self.cells.iter().flat_map(|cell| &cell.levels).flatten().max();
        let levels: Vec<i32> = (0..top.map_or(0, |top| top + 1)).collect();
        if self.atlas.get().is_none() && levels.len() <= MOST_LEVELS && bytes <= budget {
            budget::reserve(bytes)?;
            let pages = parallel::map(&levels, |&level| cancel.check().map(|()| Page::new(self, level)))?;
            self.atlas.get_or_init(|| Atlas { pages });
        }
        Ok(self.atlas.get().map_or(0, Atlas::memory))
    }
}

impl Page {
    fn new(floors: &Floors, level: i32) -> Self {
        let (mut planes, mut facets, mut creases) = (Vec::new(), Vec::new(), Vec::new());
        let mut heights = [f64::INFINITY, f64::NEG_INFINITY];
        for cell in floors.cells.iter().filter(|cell| cell.levels.contains(&Some(level))) {
            let (tile, is_wanted) = (cell.tile(), |sheet: u32| cell.levels[sheet as usize] == Some(level));
            tile.relief.copy_sheets(is_wanted, &mut planes, &mut facets, &mut creases);
            for (_, sheet) in (0..).zip(&tile.sheets).filter(|&(number, _)| is_wanted(number)) {
                heights = [heights[0].min(sheet.heights[0] - TOUCH), heights[1].max(sheet.heights[1] + TOUCH)];
            }
        }
        planes.shrink_to_fit();
        facets.shrink_to_fit();
        creases.shrink_to_fit();
        let facet_buckets = Buckets::new(facets.iter().map(Facet::plan), REACH, SQUARES_PER_FACET * facets.len());
        let crease_buckets = Buckets::new(creases.iter().map(Crease::plan), GRAZE, 2 * creases.len());
        Self { heights, planes, facets, facet_buckets, creases, crease_buckets }
    }

    #[inline]
    fn treads<'a>(&'a self, point: DVec2, mut visit: impl FnMut(Tread<'a>)) -> bool {
        let near = self.facet_buckets.at(point);
        if near.len() <= CROWDED {
            let facets = near.iter().map(|&number| &self.facets[number as usize]);
            facets.for_each(|facet| visit(Tread { plan: facet.plan(), plane: &self.planes[facet.plot as usize] }));
        }
        near.len() <= CROWDED
    }
}

impl Atlas {
    /// Visits at least a level's triangles within [`REACH`] of a point. False where it gives up.
    #[inline]
    pub fn treads_on<'a>(&'a self, level: i32, point: DVec2, visit: impl FnMut(Tread<'a>)) -> bool {
        self.pages.get(level as usize).is_some_and(|page| page.treads(point, visit))
    }

    /// The same for every level that has floor between two heights.
    #[inline]
    pub fn treads<'a>(&'a self, point: DVec2, [low, high]: [f64; 2], mut visit: impl FnMut(i32, Tread<'a>)) -> bool {
        let mut pages = (0..).zip(&self.pages).filter(|(_, page)| page.heights[0] <= high && page.heights[1] >= low);
        pages.all(|(level, page)| page.treads(point, |tread| visit(level, tread)))
    }

    /// Tells `add` where a segment crosses a level's creases. False where it gives up.
    #[inline]
    pub fn bends(&self, level: i32, a: DVec2, b: DVec2, mut add: impl FnMut(Bend)) -> bool {
        let Some(page) = self.pages.get(level as usize) else { return false };
        let mut crossed = SmallVec::<[u32; 16]>::new();
        for (row, near) in page.crease_buckets.along(a, b) {
            if near.len() > CROWDED {
                return false;
            }
            crossed.clear();
            for number in near {
                let crease = &page.creases[*number as usize];
                // A crease is filed in several squares, and counts once, in the row where it is crossed.
                if let Some((share, bend)) = crease.bend(a, b, |plot| page.planes.get(plot as usize))
                    && page.crease_buckets.row_at(a.lerp(b, share)) == row
                    && !crossed.contains(number)
                {
                    crossed.push(*number);
                    add(bend);
                }
            }
        }
        true
    }

    pub fn memory(&self) -> usize {
        let lists =
            |it: &Page| size_of_val(&it.planes[..]) + size_of_val(&it.facets[..]) + size_of_val(&it.creases[..]);
        self.pages.iter().map(|it| lists(it) + it.facet_buckets.memory() + it.crease_buckets.memory()).sum()
    }
}
