//! The free space about one tile, with the doors and areas that lie on it.

use std::sync::Arc;

use super::BakeConfig;
use super::along_joins::bars_along;
use crate::geometry::{Bounds, Ring};
use crate::lattice::clean::is_clean;
use crate::lattice::clip::clip;
use crate::lattice::crossings::Tally;
use crate::lattice::weld::{Gaps, weld};
use crate::lattice::{boolean, offset, sides_of};
use crate::source::{Layout, Piece, Placed, Role};
use crate::{Result, budget};

/// About what uniting and cutting shapes takes at its peak.
const BYTES_PER_VERTEX: usize = 250;
/// Cutting a side at a tile's border moves it by less than this many lattice steps.
const LEAST_CLEAN_GAP: f64 = 2.0;

/// A door or an area: a region that is drawn on the floor rather than cut out of it.
pub(super) struct Overlay {
    pub role: Role,
    pub name: Arc<str>,
    pub region: Vec<Ring>,
}

/// What a tile is drawn from. It reaches somewhat past the tile, and is right only inside it.
#[derive(Default)]
pub(super) struct Regions {
    pub floor: Vec<Ring>,
    /// In the document's order.
    pub overlays: Vec<Overlay>,
    /// The crossings between shapes, which count against the limit on vertices.
    pub crossings: usize,
    /// Whether it is only floor, whose sides are some steps apart inside the tile.
    pub is_clean: bool,
}

/// A shape's rings near the tile.
struct NearShape<'a> {
    piece: &'a Piece,
    rings: Vec<Ring>,
}

pub(super) fn regions(layout: &Layout, config: BakeConfig, level: i32, tile: Bounds, tally: &Tally) -> Result<Regions> {
    let window = tile.grown(config.margin(layout)).intersection(layout.frame.window());
    let radius = config.shrinkage(layout);
    let shapes = shapes_near(layout, config, level, window);
    let floor_count = shapes.iter().take_while(|shape| shape.piece.role == Role::Floor).count();
    if floor_count == 0 || 2.0 * radius > layout.frame.window().size().min_element() {
        return Ok(Regions::default());
    }
    let (floors, others) = shapes.split_at(floor_count);
    let mut floor: Vec<Ring> = floors.iter().flat_map(|shape| shape.rings.clone()).collect();
    if radius == 0.0 && others.is_empty() && is_clean(&floor, layout.weld.max(LEAST_CLEAN_GAP), window)? {
        return Ok(Regions { floor, is_clean: true, ..Regions::default() });
    }
    let crossings = count_crossings(&shapes, tally)?;
    let vertices = crossings + shapes.iter().flat_map(|shape| &shape.rings).map(Vec::len).sum::<usize>();
    budget::reserve(vertices * BYTES_PER_VERTEX)?;
    let (loose, walls): (Vec<_>, Vec<_>) = others.iter().partition(|shape| shape.piece.name.is_some());

    weld(&mut floor, layout.weld, Gaps::Cracks)?;
    let floor = boolean::union(&floor);

    // Turned round, the floor's rings have the solid outside on their left, like every other ring here.
    let floor_rings = floor.len();
    let mut solids: Vec<Ring> = floor.into_iter().map(reversed).collect();
    solids.extend(walls.iter().flat_map(|shape| shape.rings.clone()));
    let first_loose = solids.len();
    solids.extend(loose.iter().flat_map(|shape| shape.rings.clone()));
    // A radius closes the slits beside doors by itself, and would blow a wall's slightest bend towards one up into a
    // corner that is there even while the door is open.
    let fixed = (radius >= layout.weld && !loose.is_empty()).then(|| solids[..first_loose].to_vec());
    let mut is_welded = weld(&mut solids, layout.weld, Gaps::Slits { first_loose })?;
    let mut loose_rings = solids.split_off(first_loose).into_iter();
    if let Some(fixed) = fixed.filter(|_| is_welded) {
        solids = fixed;
        is_welded = weld(&mut solids, layout.weld, Gaps::Slits { first_loose })?;
    }
    let wall_rings = solids.split_off(floor_rings);
    let mut floor: Vec<Ring> = solids.into_iter().map(reversed).collect();
    if is_welded {
        floor = boolean::positive(&floor);
    }
    if !wall_rings.is_empty() {
        floor = boolean::difference(&floor, &wall_rings);
    }

    let overlay = |shape: &&NearShape| {
        let mut region = boolean::union(&loose_rings.by_ref().take(shape.rings.len()).collect::<Vec<_>>());
        if shape.piece.is_door() {
            region = offset::grow(region, radius).into_iter().map(|ring| clip(ring, window)).collect();
        }
        Some(Overlay { role: shape.piece.role, name: shape.piece.name.clone()?, region })
    };
    let overlays = loose.iter().filter_map(overlay).collect();
    Ok(Regions { floor: offset::shrink(floor, radius), overlays, crossings, is_clean: false })
}

fn shapes_near(layout: &Layout, config: BakeConfig, level: i32, window: Bounds) -> Vec<NearShape<'_>> {
    let mut near = layout.near(level, window);
    near.retain(|placed| placed.piece.role != Role::Join);
    near.retain(|placed| config.uses(&placed.piece) && (placed.enabled || placed.piece.is_door()));
    let shapes = near.chunk_by(|a, b| a.order.0 == b.order.0).map(|pieces: &[&Placed]| {
        let rings = pieces.iter().map(|placed| placed.piece.within(window)).filter(|ring| ring.len() > 2);
        let (piece, mut rings): (&Piece, Vec<Ring>) = (&pieces[0].piece, rings.collect());
        let reach = layout.joins.reach;
        if piece.role == Role::Obstacle && piece.width <= 2.0 * reach {
            let joins = layout.joins.within(level, window.grown(2.0 * reach + 8.0));
            let bars = joins.flat_map(|join| bars_along(&rings, join.ends, reach));
            let bars: Vec<Ring> = bars.map(|bar| clip(bar, window)).collect();
            rings.extend(bars);
        }
        NearShape { piece, rings }
    });
    shapes.filter(|shape| !shape.rings.is_empty()).collect()
}

/// Counted before anything is united, as that takes memory for each crossing.
fn count_crossings(shapes: &[NearShape], tally: &Tally) -> Result<usize> {
    let mut crossings = 0;
    if shapes.len() > 1 {
        let rings = shapes.iter().flat_map(|shape| &shape.rings);
        tally.add_crossings(&sides_of(rings), |_, _| crossings += 1)?;
    }
    Ok(crossings)
}

fn reversed(mut ring: Ring) -> Ring {
    ring.reverse();
    ring
}
