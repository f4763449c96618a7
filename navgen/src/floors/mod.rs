//! From triangles in space to floors in plan: levels, joins, heights and links, with no voxels.
//!
//! 1. Each mesh becomes a [`part`], whose faces are filed in a [`quadtree`].
//! 2. Each [`tile`] is baked alone, into *sheets* of floor that never lie over themselves.
//! 3. [`seams`] says how the sheets of tiles side by side meet, and [`leaps`] which ledges can be left through the air.
//! 4. [`islands`] drops what is inside a solid or is not to be kept, and [`layers`] gives each sheet a level.
//!
//! An edit repeats 2 and 3 only where it touches. 4 is over the whole map, but sees only sheets.

mod atlas;
mod banks;
mod boxes;
mod buckets;
mod heights;
mod islands;
mod layers;
mod leaps;
mod lists;
mod neighborhood;
mod part;
mod quadtree;
mod rules;
mod scene;
mod seams;
mod sets;
mod slopes;
mod survey;
mod tile;

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use glam::DVec2;
use rustc_hash::FxHashMap;

use self::atlas::Atlas;
use self::boxes::{BoxTree, Cuboid};
pub(crate) use self::heights::BRIEF;
pub(crate) use self::islands::Wanted;
use self::layers::{Relations, layers};
pub(crate) use self::part::{Part, placed_corners};
use self::quadtree::{Leaf, Node};
pub(crate) use self::rules::{Body, Rules, upright};
use self::scene::range;
use self::seams::Seams;
pub(crate) use self::slopes::Slope;
pub(crate) use self::survey::Survey;
use self::tile::Tile;
use crate::geometry::{Bounds, Ring};
use crate::lattice::Segment;
use crate::{Cancel, Result, parallel};

/// The floors of a map's meshes. Its rings are on the lattice, and all else is in the plane.
pub(crate) struct Floors {
    rules: Rules,
    parts: BTreeMap<u64, Arc<Part>>,
    root: Node,
    cells: Vec<Cell>,
    /// The squares of the cells.
    index: BoxTree,
    atlas: OnceLock<Atlas>,
    pub storeys: BTreeMap<i32, Storey>,
    pub leaps: Vec<Leap>,
    /// The indices of the points to keep that are on no floor.
    pub adrift: Vec<usize>,
}

/// Where a level has floor.
#[derive(Clone, Copy)]
pub(crate) struct Storey {
    /// On the lattice.
    pub bounds: Bounds,
    pub heights: [f64; 2],
    pub vertices: usize,
}

/// A way through the air.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Leap {
    pub ends: [(DVec2, i32); 2],
    pub is_drop: bool,
}

/// A tile in its place on a map.
pub(crate) struct Cell {
    leaf: Arc<Leaf>,
    seams: Arc<Seams>,
    /// The number that its first sheet has on the whole map, and the same for each tile that its seams know.
    first_sheet: u32,
    firsts_near: Vec<u32>,
    /// For each sheet, unless it is dropped.
    levels: Vec<Option<i32>>,
    /// Those inside it and on its upper seams, with their two levels.
    pub joins: Vec<(Segment, [i32; 2])>,
}

impl Cell {
    fn tile(&self) -> &Tile {
        self.leaf.tile()
    }

    /// The map's number for a sheet that its seams name.
    fn sheet(&self, near: u32) -> u32 {
        let (tile, sheet) = self.seams.near.locate(near);
        self.firsts_near[tile] + sheet
    }

    /// Names its square, in fewer than 36 bits.
    pub fn id(&self) -> u64 {
        self.leaf.id()
    }

    /// On the lattice.
    pub fn square(&self) -> Bounds {
        self.leaf.square
    }

    /// Whether the two have the very same floors and joins.
    pub fn is_same(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.leaf, &other.leaf) && self.levels == other.levels && self.joins == other.joins
    }

    /// Each ring with its level, and with its type where it is of an area.
    pub fn rings(&self) -> impl Iterator<Item = (i32, Option<&Arc<str>>, &Ring)> {
        let sheets = self.tile().sheets.iter().zip(&self.levels).filter_map(|(sheet, &level)| Some((sheet, level?)));
        sheets.flat_map(|(sheet, level)| {
            let areas = sheet.areas.iter().flat_map(|(name, rings)| rings.iter().map(move |ring| (Some(name), ring)));
            sheet.rings.iter().map(|ring| (None, ring)).chain(areas).map(move |(name, ring)| (level, name, ring))
        })
    }
}

impl Floors {
    pub fn empty(rules: Rules) -> Self {
        let (parts, cells, index, atlas, storeys, leaps, adrift) = Default::default();
        Self { rules, parts, root: Node::empty(), cells, index, atlas, storeys, leaps, adrift }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The floors without the parts of some orders, and with some new parts.
    pub fn edited(&self, removed: &[u64], added: Vec<Part>, wanted: &Wanted, cancel: &Cancel) -> Result<Self> {
        let (rules, mut parts) = (self.rules, self.parts.clone());
        let removed: Vec<Arc<Part>> = removed.iter().filter_map(|order| parts.remove(order)).collect();
        let added: Vec<Arc<Part>> = added.into_iter().map(Arc::new).collect();
        parts.extend(added.iter().map(|part| (part.order, part.clone())));
        let (root, mut leaves) = (self.root.edited(&removed, &added, &rules)?, Vec::new());
        root.leaves(&mut leaves);
        let unbaked: Vec<&Arc<Leaf>> = leaves.iter().filter(|leaf| !leaf.is_baked()).collect();
        cancel.expect(unbaked.len());
        parallel::map(&unbaked, |leaf| cancel.step().and_then(|()| leaf.bake(&rules, cancel)))?;

        let index = BoxTree::new(leaves.iter().map(|leaf| Cuboid::over(leaf.square, [0.0; 2])));
        let cells = self.placed(&leaves, &index, cancel)?;
        let mut floors = Self { parts, root, cells, index, ..Self::empty(rules) };
        floors.number_levels(wanted);
        Ok(floors)
    }

    /// A cell with no levels for each leaf. Seams are taken from these floors where their tiles are the same.
    fn placed(&self, leaves: &[Arc<Leaf>], index: &BoxTree, cancel: &Cancel) -> Result<Vec<Cell>> {
        let old: FxHashMap<u64, &Arc<Seams>> = self.cells.iter().map(|cell| (cell.id(), &cell.seams)).collect();
        let near = |leaf: &Arc<Leaf>| {
            let mut near = Vec::new();
            index.near(Cuboid::column(leaf.square.grown(leaps::reach(&self.rules) + 1.0)), |other| near.push(other));
            near.sort_unstable();
            near
        };
        let near: Vec<Vec<usize>> = leaves.iter().map(near).collect();
        let leaves_near = |at: usize| near[at].iter().map(|&other| &leaves[other]);
        let kept = |at: usize| old.get(&leaves[at].id()).filter(|seams| seams.near.is_of(leaves_near(at)));
        let stale: Vec<usize> = (0..leaves.len()).filter(|&at| kept(at).is_none()).collect();
        let fresh = parallel::map(&stale, |&at| {
            cancel.check().map(|()| Arc::new(Seams::new(&leaves[at], leaves_near(at).cloned().collect(), &self.rules)))
        })?;
        let (mut fresh, mut firsts) = (fresh.into_iter(), vec![0]);
        leaves.iter().for_each(|leaf| firsts.push(firsts[firsts.len() - 1] + leaf.tile().sheets.len() as u32));
        let cell = |at: usize| {
            Some(Cell {
                leaf: leaves[at].clone(),
                seams: kept(at).map(|&seams| seams.clone()).or_else(|| fresh.next())?,
                first_sheet: firsts[at],
                firsts_near: near[at].iter().map(|&other| firsts[other]).collect(),
                levels: Vec::new(),
                joins: Vec::new(),
            })
        };
        Ok((0..leaves.len()).filter_map(cell).collect())
    }

    fn number_levels(&mut self, wanted: &Wanted) {
        let (is_kept, adrift) = self.kept_sheets(wanted);
        let mut relations = Relations::default();
        for cell in &self.cells {
            let are_kept = |pair: &[u32; 2]| pair.iter().all(|&sheet| is_kept[sheet as usize]);
            let (own, near) =
                (|it: &[u32; 2]| it.map(|it| cell.first_sheet + it), |it: [u32; 2]| it.map(|it| cell.sheet(it)));
            relations.stacked.extend(cell.tile().relations.stacked.iter().map(own).filter(are_kept));
            relations.apart.extend(cell.tile().relations.apart.iter().map(own).filter(are_kept));
            relations.apart.extend(cell.seams.cliffs.iter().copied().map(near).filter(are_kept));
            relations.joined.extend(cell.seams.joins.iter().map(|join| near(join.sheets)).filter(are_kept));
        }
        let lows: Vec<f64> = self.cells.iter().flat_map(|it| &it.tile().sheets).map(|sheet| sheet.heights[0]).collect();
        let layers = layers(&lows, &relations);
        let level = |sheet: u32| {
            is_kept[sheet as usize].then(|| layers.levels[layers.of_floor[sheet as usize] as usize] as i32)
        };
        let levels = |sheets: [u32; 2]| Some([level(sheets[0])?, level(sheets[1])?]);
        for cell in &mut self.cells {
            let (tile, first) = (cell.leaf.tile(), cell.first_sheet);
            let own = tile.joins.iter().map(|join| (join.ends, join.sheets.map(|sheet| first + sheet)));
            let joins =
                own.chain(cell.seams.joins.iter().map(|join| (join.ends, join.sheets.map(|it| cell.sheet(it)))));
            cell.joins =
                joins.filter_map(|(ends, sheets)| Some((ends, levels(sheets).filter(|[a, b]| a != b)?))).collect();
            cell.levels = (first..first + tile.sheets.len() as u32).map(level).collect();
            for (sheet, &level) in tile.sheets.iter().zip(&cell.levels) {
                let Some(level) = level.filter(|_| !sheet.rings.is_empty()) else { continue };
                let heights = sheet.heights.map(|height| height * self.rules.unit);
                let storey = self.storeys.entry(level).or_insert(Storey { bounds: sheet.bounds, heights, vertices: 0 });
                storey.bounds = storey.bounds.union(sheet.bounds);
                storey.heights = range(storey.heights.into_iter().chain(heights));
                storey.vertices += sheet.rings.iter().map(Vec::len).sum::<usize>();
            }
            self.leaps.extend(cell.seams.leaps.iter().filter_map(|leap| {
                let levels = levels(leap.sheets.map(|sheet| cell.sheet(sheet)))?;
                Some(Leap {
                    ends: [0, 1].map(|end| (self.rules.to_plane(leap.ends[end]), levels[end])),
                    is_drop: leap.is_drop,
                })
            }));
        }
        self.adrift = adrift;
    }

    /// The bytes that it holds. What it shares with other floors is divided among them.
    pub fn memory(&self) -> usize {
        // A leaf is held by its node and its cell, and by the seams about it.
        let shared = |cell: &Cell| (cell.leaf.memory() + cell.seams.memory()) / Arc::strong_count(&cell.seams);
        let own = |cell: &Cell| size_of::<Cell>() + size_of_val(&cell.levels[..]) + size_of_val(&cell.joins[..]);
        let sharers = self.cells.iter().map(|cell| Arc::strong_count(&cell.seams)).max().unwrap_or(1);
        self.cells.iter().map(|cell| shared(cell) + own(cell)).sum::<usize>()
            + self.parts.values().map(|part| part.memory()).sum::<usize>() / sharers
            + size_of_val(&self.leaps[..])
            + self.atlas.get().map_or(0, Atlas::memory)
    }
}
