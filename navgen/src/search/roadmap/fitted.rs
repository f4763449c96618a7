//! Fits a roadmap to a mesh that has more obstacles than its own.
//!
//! A node that has none of them in sight keeps its legs. Any other looks again when a search first comes to it, and may
//! then find new sites. What is found is remembered, which saves time and changes no answer.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Roadmap;
use super::cells::{CellBox, CellSet};
use super::landmarks::Bearings;
use super::legs::{Fan, Leg, Sight};
use super::sites::{self, Key, LinkEnds, Mark, Names, Site};
use super::slots::Slots;
use super::survey::Survey;
use crate::geometry::Bounds;
use crate::mesh::{EdgeId, Mesh, MeshLink, PolygonId};
use crate::search::WeightedMesh;

/// A roadmap says too little of a mesh that has more times as many polygons as its own.
const MOST_GROWTH: usize = 2;

/// A roadmap, for one state of a map's named obstacles and links.
pub(crate) struct Fitted {
    pub(super) roadmap: Arc<Roadmap>,
    pub(super) terrain: WeightedMesh,
    /// Where the mesh may differ from the roadmap's. `None` where the two are equal, and so have the same ids.
    changed: Option<CellSet>,
    ends: LinkEnds,
    /// What the links that the roadmap lacks may take off a bound by landmarks.
    pub(super) rebate: f64,
    /// The least cost of getting a unit of length further, on foot or by link.
    pub(super) least_rate: f64,
    memo: Memo,
    pub(super) survey: Survey,
}

#[derive(Default)]
struct Memo {
    /// The sites that the roadmap lacks, numbered on from its own in the order in which they were met.
    numbers: Mutex<FxHashMap<Key, u32>>,
    sites: Slots<Box<(Site, Option<Bearings>)>>,
    /// By the slot of a corner's edge, and of a polygon.
    corners: Slots<u32>,
    marks: Slots<Box<[Mark]>>,
    /// By node, each with the horizons of its legs.
    fans: Slots<(Fan, Box<[CellBox]>)>,
}

impl Fitted {
    /// `obstacles` are those that the mesh of `terrain` has and the roadmap's lacks, each with whether it is enabled.
    pub fn new(
        roadmap: Arc<Roadmap>,
        terrain: WeightedMesh,
        obstacles: impl Iterator<Item = (Bounds, bool)>,
    ) -> Option<Self> {
        let (mesh, own) = (terrain.mesh().clone(), roadmap.atlas.terrain.mesh());
        if !mesh.bake.layout.matches(&own.bake.layout) || mesh.polygon_slots() > MOST_GROWTH * own.polygon_slots() {
            return None;
        }
        let ends_of = |link: &MeshLink, mesh: &Mesh| [link.from, link.to].map(|it| Site::at_link_end(mesh, it).key);
        let known: FxHashSet<_> = own.links().iter().map(|link| (ends_of(link, own), link.cost.to_bits())).collect();
        // An obstacle may push a link's end aside.
        let is_moved = |link: &u32| {
            let link = &mesh.links()[*link as usize];
            !known.contains(&(ends_of(link, &mesh), link.cost.to_bits()))
        };
        let moved: Vec<u32> = (0..mesh.links().len() as u32).filter(is_moved).collect();
        let moved_ends = moved.iter().map(|&link| &mesh.links()[link as usize]).flat_map(|link| [link.from, link.to]);
        // One that is disabled still cuts the polygons, and so moves the points on borders.
        let mut obstacles = obstacles.peekable();
        let changed = obstacles.peek().is_some().then(|| {
            let standing = obstacles.filter(|&(_, is_enabled)| is_enabled || !terrain.is_uniform()).map(|it| it.0);
            let boxes = standing.chain(moved_ends.map(|end| Bounds::around(end.point, 0.0)));
            CellSet::new(boxes.map(|bounds| roadmap.cells.of(bounds.grown(2.0 * mesh.tolerance()))))
        });
        let rates = mesh.links().iter().map(|link| link.cost / link.from.point.distance(link.to.point));
        let least_rate = rates.fold(terrain.least_multiplier(), f64::min);
        let (ends, memo, survey) = Default::default();
        let mut fitted = Self { roadmap, terrain, changed, ends, rebate: 0.0, least_rate, memo, survey };
        fitted.ends = LinkEnds::new(&mesh, |site| fitted.number(site));
        let mut rebates = vec![0.0; moved.len()];
        for crossing in &fitted.ends.crossings {
            let Ok(index) = moved.binary_search(&crossing.link) else { continue };
            let gap = fitted.roadmap.landmarks.gap(fitted.node(crossing.from)?.1, fitted.node(crossing.to)?.1);
            rebates[index] = (gap - mesh.links()[crossing.link as usize].cost).max(0.0);
        }
        Some(Self { rebate: rebates.into_iter().sum(), ..fitted })
    }

    fn numbers(&self) -> MutexGuard<'_, FxHashMap<Key, u32>> {
        self.memo.numbers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The node of a site that the roadmap has, or that has been met since.
    #[inline]
    pub(super) fn known_number(&self, point: DVec2, key: Key) -> Option<u32> {
        let own = self.is_kept(point).then(|| self.roadmap.atlas.numbers.get(&key).copied()).flatten();
        own.or_else(|| self.numbers().get(&key).copied())
    }

    fn number(&self, site: Site) -> u32 {
        if let Some(node) = self.known_number(site.point, site.key) {
            return node;
        }
        let Roadmap { atlas, landmarks, .. } = &*self.roadmap;
        let place = sites::carry(site.place(), self.terrain.mesh(), atlas.terrain.mesh());
        let bearings = place.map(|place| landmarks.at(atlas, place, &mut Sight::default()));
        let mut numbers = self.numbers();
        let index = numbers.len();
        *numbers.entry(site.key).or_insert_with(|| {
            let bytes = size_of::<(Site, Option<Bearings>)>() + 2 * size_of::<(Key, u32)>();
            self.memo.sites.get_or_make(index, || (Box::new((site, bearings)), bytes));
            (atlas.sites.len() + index) as u32
        })
    }

    /// A node's point and bearings. `None` for a new site that rounding has put outside the roadmap's mesh.
    #[inline(always)]
    pub(super) fn node(&self, node: u32) -> Option<(DVec2, &Bearings)> {
        let Roadmap { nodes, landmarks, .. } = &*self.roadmap;
        match nodes.get(node as usize) {
            Some(known) => Some((known.point, &landmarks.of_nodes[node as usize])),
            None => {
                let (site, bearings) = self.new_site(node);
                Some((site.point, bearings.as_ref()?))
            }
        }
    }

    #[cold]
    fn new_site(&self, node: u32) -> &(Site, Option<Bearings>) {
        self.memo.sites.get(node as usize - self.roadmap.nodes.len()).expect("a site is kept before it has a number")
    }

    /// Whether a node is one that rounding has made of a straight wall. Those that keep their legs have none to it.
    #[inline]
    pub(super) fn is_stray(&self, node: u32, point: DVec2) -> bool {
        node as usize >= self.roadmap.nodes.len() && self.is_kept(point)
    }

    /// Whether a search may come to a node. `None` for a number that has not been given out.
    pub(super) fn is_in_use(&self, node: u32) -> Option<bool> {
        match self.roadmap.nodes.get(node as usize) {
            Some(known) => Some(self.is_kept(known.point)),
            None => self.memo.sites.get(node as usize - self.roadmap.nodes.len()).map(|_| true),
        }
    }

    /// Whether the roadmap's own node serves for a site at a point.
    #[inline]
    fn is_kept(&self, point: DVec2) -> bool {
        !self.is_changed(self.roadmap.cells.of(Bounds::around(point, 0.0)))
    }

    /// A node's site, and the mesh whose ids that has.
    #[inline]
    pub(super) fn site(&self, node: u32) -> (Site, &Mesh) {
        let atlas = &self.roadmap.atlas;
        match atlas.sites.get(node as usize) {
            Some(&site) => (site, if self.changed.is_some() { atlas.terrain.mesh() } else { self.terrain.mesh() }),
            None => (self.new_site(node).0, self.terrain.mesh()),
        }
    }

    /// Whether the mesh may differ from the roadmap's in some cells.
    #[inline]
    pub(super) fn is_changed(&self, cells: CellBox) -> bool {
        self.changed.as_ref().is_some_and(|changed| changed.meets(cells))
    }

    /// A node's legs, their [split](Fan::split), and their horizons if those are known.
    #[inline(always)]
    pub(super) fn legs(&self, node: u32, sight: &mut Sight) -> (&[Leg], u32, &[CellBox]) {
        match self.roadmap.nodes.get(node as usize).filter(|it| !self.is_changed(it.sight)) {
            Some(known) => {
                let horizons = self.roadmap.horizons.get(known.first_leg as usize..).unwrap_or_default();
                (self.roadmap.legs_of(known), known.split, horizons)
            }
            None => {
                let (fan, horizons) = self.memo.fans.get_or_make(node as usize, || self.fan(node, sight));
                (&fan.legs, fan.split, horizons)
            }
        }
    }

    fn fan(&self, node: u32, sight: &mut Sight) -> ((Fan, Box<[CellBox]>), usize) {
        let ((site, its_mesh), mesh) = (self.site(node), &**self.terrain.mesh());
        let lookout = site.lookout(its_mesh);
        let lookout = if std::ptr::eq(its_mesh, mesh) { lookout } else { lookout.carried(its_mesh, mesh) };
        let fan = sight.fan(&self.terrain, self, &lookout);
        let legs = fan.legs.iter().take_while(|_| self.terrain.is_uniform());
        let horizons: Box<[_]> = legs.map(|leg| self.roadmap.horizon(leg)).collect();
        let bytes = fan.legs.capacity() * size_of::<Leg>() + size_of_val(&*horizons);
        ((fan, horizons), bytes)
    }

    fn marks_in(&self, polygon: PolygonId) -> &[Mark] {
        self.memo.marks.get_or_make(self.terrain.mesh().polygon_slot(polygon), || {
            let mut marks = Vec::new();
            sites::marks_in(&self.terrain, polygon, self.roadmap.atlas.spacing, |eye, site| {
                marks.push(Mark { eye, node: self.number(site) });
            });
            let bytes = size_of_val(&marks[..]);
            (marks.into(), bytes)
        })
    }

    /// The bytes that it holds by now, without the roadmap.
    pub fn memory(&self) -> usize {
        let Memo { sites, corners, marks, fans, .. } = &self.memo;
        let memo =
            sites.memory() + corners.memory() + marks.memory() + fans.memory() + size_of_val(self.survey.bearings());
        self.changed.as_ref().map_or(0, CellSet::memory) + 4 * size_of_val(&self.ends.crossings[..]) + memo
    }
}

impl Names for Fitted {
    #[inline]
    fn corner(&self, corner: EdgeId) -> u32 {
        match self.changed {
            None => self.roadmap.atlas.corner(corner),
            Some(_) => {
                let number = || (self.number(Site::at_corner(&self.terrain, corner)), 0);
                *self.memo.corners.get_or_make(self.terrain.mesh().edge_slot(corner), number)
            }
        }
    }

    #[inline]
    fn marks(&self, polygon: PolygonId, each: impl FnMut(&Mark)) {
        match self.changed {
            None => self.roadmap.atlas.marks(polygon, each),
            Some(_) if sites::may_have_marks(&self.terrain) => self.marks_in(polygon).iter().for_each(each),
            Some(_) => {}
        }
    }

    #[inline]
    fn ends(&self) -> &LinkEnds {
        &self.ends
    }
}
