//! Cuts a level into tiles of about equal numbers of faces. The cut follows from the faces alone, and an edit shares
//! every tile that it leaves alone.

use std::sync::{Arc, OnceLock};

use glam::DVec2;

use super::part::Part;
use super::rules::Rules;
use super::scene::{Face, Scene};
use super::tile::Tile;
use crate::geometry::Bounds;
use crate::{Cancel, Error, ErrorKind, Result, budget};

/// A tile is quartered where more faces than this start in it.
const CROWDED: usize = 768;
/// Covers the lattice, and is set off so that seams miss those of the navmesh's tiles.
const ROOT: Bounds = Bounds { min: DVec2::splat(-700_001.0), max: DVec2::splat((1 << 26) as f64 - 700_001.0) };
/// Faces may be filed under this many tiles each on average, and this often besides.
const FILINGS_PER_FACE: usize = 64;
const SPARE_FILINGS: usize = 20_000_000;
/// About what a tile takes for each face while it is baked.
const BYTES_PER_FACE: usize = 600;

/// Those of a part's faces that come near a square.
#[derive(Clone)]
struct Member {
    part: Arc<Part>,
    faces: Arc<[u32]>,
}

/// A tile and the faces that it is baked from.
pub(super) struct Leaf {
    pub square: Bounds,
    /// In the document's order.
    members: Vec<Member>,
    /// The number of faces that start in the square.
    own: usize,
    tile: OnceLock<Tile>,
}

impl Leaf {
    pub fn faces(&self) -> impl Iterator<Item = Face<'_>> {
        self.members.iter().flat_map(|member| member.faces.iter().map(|&face| Face::new(&member.part, face)))
    }

    pub fn is_baked(&self) -> bool {
        self.tile.get().is_some()
    }

    pub fn bake(&self, rules: &Rules, cancel: &Cancel) -> Result<()> {
        let count: usize = self.members.iter().map(|member| member.faces.len()).sum();
        budget::reserve(count * BYTES_PER_FACE)?;
        let mut faces = Vec::with_capacity(count);
        faces.extend(self.faces());
        let tile = Tile::bake(Scene::new(faces), self.square, rules, cancel)?;
        self.tile.get_or_init(|| tile);
        Ok(())
    }

    /// Empty until it is baked.
    #[inline]
    pub fn tile(&self) -> &Tile {
        self.tile.get_or_init(Tile::default)
    }

    /// Squares of all sizes have different centres.
    pub fn id(&self) -> u64 {
        let center = ((self.square.min + self.square.max - 2.0 * ROOT.min) / 2048.0).as_u64vec2();
        center.x << 18 | center.y
    }

    pub fn memory(&self) -> usize {
        self.members.iter().map(|member| size_of::<Member>() + size_of_val(&member.faces[..])).sum::<usize>()
            + self.tile().memory()
    }
}

#[derive(Clone)]
pub(super) enum Node {
    Leaf(Arc<Leaf>),
    Quartered(Arc<[Node; 4]>),
}

struct Filing<'a> {
    rules: &'a Rules,
    removed: &'a [Arc<Part>],
    filings_left: usize,
}

impl Node {
    pub fn empty() -> Self {
        Self::Leaf(Arc::new(Leaf { square: ROOT, members: Vec::new(), own: 0, tile: OnceLock::new() }))
    }

    pub fn edited(&self, removed: &[Arc<Part>], added: &[Arc<Part>], rules: &Rules) -> Result<Self> {
        let whole = |part: &Arc<Part>| Member { part: part.clone(), faces: (0..part.polygons.len() as u32).collect() };
        let filings_left = SPARE_FILINGS + FILINGS_PER_FACE * added.iter().map(|it| it.polygons.len()).sum::<usize>();
        Filing { rules, removed, filings_left }.edit(self, ROOT, added.iter().map(whole).collect())
    }

    /// Adds the leaves that have faces, in a fixed order.
    pub fn leaves(&self, leaves: &mut Vec<Arc<Leaf>>) {
        match self {
            Self::Leaf(leaf) => leaves.extend((!leaf.members.is_empty()).then(|| leaf.clone())),
            Self::Quartered(quarters) => quarters.iter().for_each(|quarter| quarter.leaves(leaves)),
        }
    }
}

impl Filing<'_> {
    fn edit(&mut self, node: &Node, square: Bounds, added: Vec<Member>) -> Result<Node> {
        let window = square.grown(self.rules.margin);
        if added.is_empty() && !self.removed.iter().any(|part| part.bounds.overlaps(window)) {
            return Ok(node.clone());
        }
        match node {
            Node::Leaf(leaf) => {
                let is_kept = |member: &&Member| !self.removed.iter().any(|part| Arc::ptr_eq(part, &member.part));
                let mut members: Vec<Member> = leaf.members.iter().filter(is_kept).cloned().collect();
                if added.is_empty() && members.len() == leaf.members.len() {
                    return Ok(node.clone());
                }
                members.extend(added);
                members.sort_by_key(|member| member.part.order);
                self.build(square, members)
            }
            Node::Quartered(old) => {
                let quarters =
                    self.quartered(square, &added, |it, at, square, added| it.edit(&old[at], square, added))?;
                Ok(merged(square, &quarters).unwrap_or_else(|| Node::Quartered(Arc::new(quarters))))
            }
        }
    }

    fn build(&mut self, square: Bounds, members: Vec<Member>) -> Result<Node> {
        let starts_here = |member: &Member| {
            let starts = member.faces.iter().map(|&face| member.part.polygons[face as usize].min.as_dvec2());
            starts.filter(|start| (start.cmpge(square.min) & start.cmplt(square.max)).all()).count()
        };
        let own = members.iter().map(starts_here).sum();
        budget::reserve(members.iter().map(|member| size_of::<Member>() + 2 * size_of_val(&member.faces[..])).sum())?;
        if own <= CROWDED || square.size().x < 2.0 * self.rules.least_tile {
            return Ok(Node::Leaf(Arc::new(Leaf { square, members, own, tile: OnceLock::new() })));
        }
        let quarters = self.quartered(square, &members, |it, _, square, members| it.build(square, members))?;
        Ok(Node::Quartered(Arc::new(quarters)))
    }

    /// Makes a node of each quarter of a square, from the members that come near it.
    fn quartered(
        &mut self,
        square: Bounds,
        members: &[Member],
        mut make: impl FnMut(&mut Self, usize, Bounds, Vec<Member>) -> Result<Node>,
    ) -> Result<[Node; 4]> {
        let half = square.size() / 2.0;
        let mut quarter = |at: usize| {
            let min = square.min + half * DVec2::new((at % 2) as f64, (at / 2) as f64);
            let quarter = Bounds { min, max: min + half };
            let near: Vec<Member> = members.iter().filter_map(|it| it.near(quarter.grown(self.rules.margin))).collect();
            let filings = near.iter().map(|member| member.faces.len()).sum();
            self.filings_left = self.filings_left.checked_sub(filings).ok_or_else(|| {
                let detail = "too many long triangles cross the whole level, which is past the limit `triangles` with \
                              their crossings counted";
                Error::new(ErrorKind::Limit, "/meshes", detail)
            })?;
            make(self, at, quarter, near)
        };
        Ok([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])
    }
}

impl Member {
    fn near(&self, window: Bounds) -> Option<Self> {
        let part = &self.part;
        if window.contains(part.bounds.min) && window.contains(part.bounds.max) {
            return Some(self.clone()).filter(|it| !it.faces.is_empty());
        }
        let faces = self.faces.iter().copied().take(if part.bounds.overlaps(window) { usize::MAX } else { 0 });
        let faces: Vec<u32> = faces.filter(|&face| part.polygons[face as usize].bounds().overlaps(window)).collect();
        (!faces.is_empty()).then(|| Self { part: part.clone(), faces: faces.into() })
    }
}

/// One leaf in place of four, if they are not crowded.
fn merged(square: Bounds, quarters: &[Node; 4]) -> Option<Node> {
    let leaves = quarters.iter().map(|node| if let Node::Leaf(leaf) = node { Some(leaf) } else { None });
    let leaves: Vec<&Arc<Leaf>> = leaves.collect::<Option<_>>()?;
    let own = Some(leaves.iter().map(|leaf| leaf.own).sum()).filter(|&own: &usize| own <= CROWDED)?;
    let mut members: Vec<&Member> = leaves.iter().flat_map(|leaf| &leaf.members).collect();
    members.sort_by_key(|member| member.part.order);
    let members = members.chunk_by(|a, b| Arc::ptr_eq(&a.part, &b.part)).map(|same| {
        let mut faces: Vec<u32> = same.iter().flat_map(|member| member.faces.iter().copied()).collect();
        faces.sort_unstable();
        faces.dedup();
        Member { part: same[0].part.clone(), faces: faces.into() }
    });
    Some(Node::Leaf(Arc::new(Leaf { square, members: members.collect(), own, tile: OnceLock::new() })))
}
