//! The roadmap: every point at which a cheap path can bend, joined by straight legs, with landmarks to steer A*.
//!
//! It is far quicker to build than [hub labels](super::hub_labels), and it holds where they do not: across links and
//! terrain, and whichever doors are shut. It is built on a map with no named obstacles, and [`Fitted`] to each state of
//! them. On plain ground its paths are the shortest.

mod cells;
mod fitted;
mod horizons;
mod landmarks;
mod legs;
mod query;
mod relax;
mod search;
mod sites;
mod slots;
mod survey;

use std::sync::atomic::{AtomicU64, Ordering};

use glam::DVec2;
use rustc_hash::FxHashMap;

use self::cells::{CellBox, Cells};
pub(crate) use self::fitted::Fitted;
use self::landmarks::Landmarks;
use self::legs::{Fan, Leg, Sight};
use self::sites::{Key, LinkEnds, Mark, Names, Site};
use crate::bake::NONE;
use crate::geometry::Bounds;
use crate::mesh::{EdgeId, Mesh, PolygonId};
use crate::prefetch::prefetch_lines;
use crate::search::WeightedMesh;
use crate::{Cancel, Result, budget, parallel};

/// On a mesh of fewer polygons, any search is quick.
const FEWEST_POLYGONS: usize = 400;
const MOST_NODES: usize = 300_000;
/// The most polygons that all nodes together may see, and on plain ground each on average. In an open field of small
/// obstacles each sees thousands, while a search walks almost straight to its goal.
const MOST_SEEN: u64 = 60_000_000;
const MOST_SEEN_BY_EACH: u64 = 800;
const MOST_LEGS: u64 = 8_000_000;
/// Where one terrain is more times as dear as another, fixed points on their border are too coarse.
const MOST_CONTRAST: f64 = 50.0;
/// Points on borders are this share of the side of a square apart that is as large as the free space.
const SPACING: f64 = 0.01;
/// The nodes that a thread takes at a time, and of which one is tried before any are.
const BATCH: usize = 64;

/// What a search reads of a node.
#[derive(Clone, Copy)]
struct Node {
    point: DVec2,
    /// Its legs, and how many of them are for the right hand; [`NONE`] where it may be left in any direction.
    first_leg: u32,
    legs: u32,
    split: u32,
    /// Holds all that those legs depend on.
    sight: CellBox,
}

/// The roadmap of one mesh at one set of costs.
pub(crate) struct Roadmap {
    atlas: Atlas,
    cells: Cells,
    nodes: Vec<Node>,
    legs: Vec<Leg>,
    /// One for each leg, on plain ground.
    horizons: Vec<CellBox>,
    landmarks: Landmarks,
    /// The least cost of a way whose price the fixed points on borders tell closely enough.
    shortest_trusted: f64,
}

/// The sites of a mesh, numbered.
struct Atlas {
    terrain: WeightedMesh,
    spacing: f64,
    sites: Vec<Site>,
    numbers: FxHashMap<Key, u32>,
    /// By the slot of a corner's edge.
    corners: Vec<u32>,
    /// For each polygon's slot, where its marks start. Empty where no polygon has any.
    first_marks: Vec<u32>,
    marks: Vec<Mark>,
    ends: LinkEnds,
}

impl Roadmap {
    /// Whether a mesh is large enough to gain from one.
    pub fn suits(mesh: &Mesh) -> bool {
        mesh.polygon_slots() >= FEWEST_POLYGONS
    }

    /// `None` where it would not beat the searches that need nothing built. That depends on the mesh and costs alone.
    pub fn build(terrain: WeightedMesh, cancel: &Cancel) -> Result<Option<Self>> {
        let (stats, dearest) = (terrain.mesh().stats(), terrain.greatest_multiplier());
        if stats.area == 0.0 || dearest > MOST_CONTRAST * terrain.least_multiplier() {
            return Ok(None);
        }
        let (cells, spacing) = (Cells::over(terrain.mesh().bounds()), SPACING * stats.area.sqrt());
        let Some(atlas) = Atlas::new(terrain, spacing, cancel)?.filter(Atlas::looks_promising) else { return Ok(None) };
        let Some((nodes, legs)) = atlas.join(&cells, cancel)? else { return Ok(None) };
        let (landmarks, shortest_trusted) = (Landmarks::default(), relax::shortest_trusted(spacing, dearest));
        budget::reserve(legs.len() * size_of::<Leg>())?;
        let horizons = if atlas.terrain.is_uniform() { horizons::horizons(&nodes, &legs) } else { Vec::new() };
        let roadmap = Self { atlas, cells, nodes, legs, horizons, landmarks, shortest_trusted };
        Ok(Some(Self { landmarks: Landmarks::new(&roadmap, cancel)?, ..roadmap }))
    }

    #[inline]
    fn legs_of(&self, node: &Node) -> &[Leg] {
        &self.legs[node.first_leg as usize..][..node.legs as usize]
    }

    /// Asks for the start of a node's legs, ahead of reading them.
    #[inline(always)]
    fn prefetch_legs(&self, node: usize) {
        if let Some(&Node { first_leg, .. }) = self.nodes.get(node) {
            prefetch_lines(self.legs.as_ptr().wrapping_add(first_leg as usize), 2);
            prefetch_lines(self.horizons.as_ptr().wrapping_add(first_leg as usize), 1);
        }
    }

    pub fn memory(&self) -> usize {
        let Atlas { sites, numbers, corners, first_marks, marks, .. } = &self.atlas;
        size_of_val(&sites[..])
            + numbers.capacity() * size_of::<(Key, u32)>()
            + size_of_val(&corners[..])
            + size_of_val(&first_marks[..])
            + size_of_val(&marks[..])
            + size_of_val(&self.nodes[..])
            + size_of_val(&self.legs[..])
            + size_of_val(&self.horizons[..])
            + self.landmarks.memory()
    }
}

impl Atlas {
    fn new(terrain: WeightedMesh, spacing: f64, cancel: &Cancel) -> Result<Option<Self>> {
        let (mesh, mut sites, mut numbers) = (terrain.mesh(), Vec::new(), FxHashMap::default());
        let mut number = |site: Site| {
            *numbers.entry(site.key).or_insert_with(|| {
                sites.push(site);
                sites.len() as u32 - 1
            })
        };
        let mut corners = vec![NONE; mesh.edge_slots()];
        mesh.corner_edges().for_each(|id| corners[mesh.edge_slot(id)] = number(Site::at_corner(&terrain, id)));
        let (mut first_marks, mut marks) = (Vec::new(), Vec::new());
        if sites::may_have_marks(&terrain) {
            for polygon in mesh.polygons() {
                first_marks.resize(mesh.polygon_slot(polygon) + 1, marks.len() as u32);
                sites::marks_in(&terrain, polygon, spacing, |eye, site| marks.push(Mark { eye, node: number(site) }));
                cancel.check()?;
                if marks.len() > 4 * MOST_NODES {
                    return Ok(None);
                }
            }
            first_marks.resize(mesh.polygon_slots() + 1, marks.len() as u32);
        }
        let ends = LinkEnds::new(mesh, number);
        let atlas = Self { terrain, spacing, sites, numbers, corners, first_marks, marks, ends };
        Ok(Some(atlas).filter(|atlas| (1..=MOST_NODES).contains(&atlas.sites.len())))
    }

    /// Whether a sample of the sites sees little enough.
    fn looks_promising(&self) -> bool {
        let (mut sight, sample) = (Sight::default(), self.sites.iter().step_by(BATCH));
        let count = sample.len() as u64;
        let each = if self.terrain.is_uniform() { MOST_SEEN_BY_EACH } else { u64::MAX };
        let most = count * each.min(MOST_SEEN / self.sites.len() as u64);
        sample.into_iter().all(|site| {
            sight.look_from(&self.terrain, self, site.place());
            sight.work <= most
        })
    }

    /// Every site's legs. `None` where they are too many.
    fn join(&self, cells: &Cells, cancel: &Cancel) -> Result<Option<(Vec<Node>, Vec<Leg>)>> {
        let (mesh, totals) = (self.terrain.mesh(), [const { AtomicU64::new(0) }; 2]);
        let is_too_much = || totals.iter().zip([MOST_SEEN, MOST_LEGS]).any(|it| it.0.load(Ordering::Relaxed) > it.1);
        let mut boxes = vec![CellBox::EMPTY; mesh.polygon_slots()];
        for polygon in mesh.polygons() {
            boxes[mesh.polygon_slot(polygon)] = cells.of(Bounds::of(mesh.edges(polygon).map(|edge| edge.from)));
        }
        let batches: Vec<_> = self.sites.chunks(BATCH).collect();
        let found = parallel::map_with(&batches, &mut parallel::states(Sight::default), |sight, sites| {
            let (mut nodes, mut all_legs) = (Vec::new(), Vec::new());
            for site in sites.iter().take_while(|_| !is_too_much()) {
                cancel.check()?;
                let Fan { legs, split } = sight.fan(&self.terrain, self, &site.lookout(mesh));
                let seen = sight.polygons.iter().map(|&polygon| boxes[mesh.polygon_slot(polygon)]);
                let seen = seen.fold(CellBox::EMPTY, CellBox::union);
                nodes.push(Node { point: site.point, first_leg: 0, legs: legs.len() as u32, split, sight: seen });
                totals[0].fetch_add(std::mem::take(&mut sight.work), Ordering::Relaxed);
                totals[1].fetch_add(legs.len() as u64, Ordering::Relaxed);
                all_legs.extend(legs);
            }
            Ok((nodes, all_legs))
        })?;
        if is_too_much() {
            return Ok(None);
        }
        let (mut nodes, mut legs) = (Vec::with_capacity(self.sites.len()), Vec::new());
        budget::grow(&mut legs, totals[1].load(Ordering::Relaxed) as usize)?;
        for (batch, batch_legs) in found {
            let mut first_leg = legs.len() as u32;
            for node in batch {
                nodes.push(Node { first_leg, ..node });
                first_leg += node.legs;
            }
            legs.extend(batch_legs);
        }
        Ok(Some((nodes, legs)))
    }
}

impl Names for Atlas {
    #[inline]
    fn corner(&self, corner: EdgeId) -> u32 {
        self.corners[self.terrain.mesh().edge_slot(corner)]
    }

    #[inline]
    fn marks(&self, polygon: PolygonId, each: impl FnMut(&Mark)) {
        if !self.first_marks.is_empty() {
            let slot = self.terrain.mesh().polygon_slot(polygon);
            self.marks[self.first_marks[slot] as usize..self.first_marks[slot + 1] as usize].iter().for_each(each);
        }
    }

    #[inline]
    fn ends(&self) -> &LinkEnds {
        &self.ends
    }
}
