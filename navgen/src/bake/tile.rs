//! One tile's convex polygons, in flat arrays. It says nothing of which doors are shut, so worlds can share it.

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

use super::drawing::runs_along;
use super::half_edges::{HalfEdges, twin};
use super::locator::Locator;
use super::{Face, merge, pockets};
use crate::geometry::{Bounds, segment_distance, signed_area};
use crate::source::{JoinLine, Layout};

/// Stands for no polygon, side or corner.
pub(crate) const NONE: u32 = u32::MAX;

/// A side of a polygon. Those of one polygon are together, counter-clockwise.
#[derive(Clone, Copy)]
pub(crate) struct Side {
    /// Where it starts, in the plane.
    pub from: DVec2,
    pub polygon: u32,
    /// Where the side is the way into a pocket, the pocket's first polygon.
    pub pocket_first: u32,
    /// The number of polygons in that pocket, or 0.
    pub pocket_size: u32,
    /// Its place among the polygon's sides.
    pub position: u8,
    /// The number of the polygon's sides.
    pub count: u8,
}

/// A convex polygon.
#[derive(Clone, Copy)]
pub(crate) struct Polygon {
    first_side: u32,
    side_count: u32,
    pub zone: u32,
}

impl Polygon {
    #[inline]
    pub fn sides(self) -> Range<usize> {
        self.first_side as usize..(self.first_side + self.side_count) as usize
    }
}

/// Polygons that are joined and have the same things on them, so that they open and shut together.
#[derive(Clone, Copy)]
pub(crate) struct Zone {
    /// An index in the tile's faces.
    pub face: u32,
    pub polygons: u32,
    pub area: f64,
    pub bounds: Bounds,
}

/// The polygons of one tile on one level.
#[derive(Default)]
pub(crate) struct Tile {
    pub sides: Arc<[Side]>,
    /// For each side, the same side of the polygon beyond it in this tile.
    pub twins: Vec<u32>,
    pub polygons: Vec<Polygon>,
    pub zones: Vec<Zone>,
    pub faces: Vec<Face>,
    /// The pairs of zones that share a side.
    pub zone_pairs: Vec<(u32, u32)>,
    /// The sides on the tile's border, sorted by their two ends.
    pub seam: Vec<(SeamKey, u32)>,
    /// The sides that run along a join and have nothing beyond them here, sorted likewise, with the level that it leads to.
    joined: Vec<(SeamKey, u32, i32)>,
    pub locator: Locator,
}

/// The two ends of a side, in a form that can be sorted.
pub(crate) type SeamKey = [[u64; 2]; 2];

impl Tile {
    /// `square` is the tile's, on the lattice like the triangles.
    pub(super) fn new(
        (mut edges, faces): (HalfEdges, Vec<Face>),
        square: Bounds,
        joins: &[JoinLine],
        layout: &Layout,
    ) -> Self {
        let frame = &layout.frame;
        let polygons = merge::merge(&mut edges);
        if polygons.len() == 0 {
            return Self::default();
        }
        let origin = |edge: u32| frame.to_plane(edges.start(edge));
        let square = frame.bounds_to_plane(square);
        let beyond = |edge: u32| polygons.of(twin(edge));
        let is_on_border = |point: DVec2| (point.cmpeq(square.min) | point.cmpeq(square.max)).any();
        let is_on = |point: DVec2, join: &JoinLine| {
            segment_distance(frame.to_lattice(point), join.ends[0], join.ends[1]) <= layout.joins.reach + 1.0
        };
        let may_lead_out = |point: DVec2| is_on_border(point) || joins.iter().any(|join| is_on(point, join));
        let is_on_seam = |polygon| polygons.outline(polygon).iter().any(|&edge| may_lead_out(origin(edge)));
        let on_seam: Vec<bool> = (0..polygons.len()).map(is_on_seam).collect();
        let pockets = pockets::find(&on_seam, |polygon| polygons.outline(polygon).iter().filter_map(|&it| beyond(it)));

        let mut order = vec![0; polygons.len()];
        pockets.numbers.iter().enumerate().for_each(|(polygon, &number)| order[number as usize] = polygon);
        let (mut tile, mut sides, mut side_of) = (Self::default(), Vec::new(), vec![NONE; edges.halves.len()]);
        sides.reserve_exact(polygons.side_count());
        tile.twins.reserve_exact(polygons.side_count());
        tile.polygons.reserve_exact(polygons.len());
        for &polygon in &order {
            let edges = polygons.outline(polygon);
            tile.polygons.push(Polygon { first_side: sides.len() as u32, side_count: edges.len() as u32, zone: NONE });
            for (position, &edge) in (0..).zip(edges) {
                let mouth = beyond(edge).filter(|&mouth| pockets.outside[mouth] == polygon as u32);
                side_of[edge as usize] = sides.len() as u32;
                tile.twins.push(twin(edge));
                sides.push(Side {
                    from: origin(edge),
                    polygon: pockets.numbers[polygon],
                    pocket_first: mouth.map_or(0, |mouth| pockets.numbers[mouth]),
                    pocket_size: mouth.map_or(0, |mouth| pockets.sizes[mouth]),
                    position,
                    count: edges.len() as u8,
                });
            }
        }
        tile.twins.iter_mut().for_each(|twin| *twin = side_of[*twin as usize]);
        tile.sides = sides.into();

        let corners: Vec<DVec2> = tile.sides.iter().map(|side| side.from).collect();
        let outlines: Vec<&[DVec2]> = tile.polygons.iter().map(|polygon| &corners[polygon.sides()]).collect();
        tile.locator = Locator::new(Bounds::of(corners.iter().copied()), &outlines);
        let face_of = |polygon: usize| edges[polygons.outline(order[polygon])[0]].face;
        tile.find_zones(&outlines, face_of);
        tile.find_seam(square);
        tile.find_joined(joins, is_on);
        tile.faces = faces;
        tile
    }

    fn find_zones(&mut self, outlines: &[&[DVec2]], face_of: impl Fn(usize) -> u32) {
        for first in 0..self.polygons.len() {
            if self.polygons[first].zone != NONE {
                continue;
            }
            let number = self.zones.len() as u32;
            let mut zone = Zone { face: face_of(first), polygons: 0, area: 0.0, bounds: Bounds::EMPTY };
            let mut pending = vec![first];
            self.polygons[first].zone = number;
            while let Some(polygon) = pending.pop() {
                zone.polygons += 1;
                zone.area += signed_area(outlines[polygon]);
                zone.bounds = zone.bounds.union(Bounds::of(outlines[polygon].iter().copied()));
                for &twin in self.twins[self.polygons[polygon].sides()].iter().filter(|&&twin| twin != NONE) {
                    let neighbor = self.sides[twin as usize].polygon as usize;
                    match self.polygons[neighbor].zone {
                        NONE if face_of(neighbor) == zone.face => {
                            self.polygons[neighbor].zone = number;
                            pending.push(neighbor);
                        }
                        other if other < number => self.zone_pairs.push((other, number)),
                        _ => {}
                    }
                }
            }
            self.zones.push(zone);
        }
        self.zone_pairs.sort_unstable();
        self.zone_pairs.dedup();
    }

    fn find_seam(&mut self, square: Bounds) {
        let is_seam = |&side: &usize| self.twins[side] == NONE && runs_along(square, Bounds::of(self.ends(side)));
        let seam = (0..self.sides.len()).filter(is_seam).map(|side| (seam_key(self.ends(side)), side as u32));
        self.seam = seam.collect();
        self.seam.sort_unstable();
    }

    fn find_joined(&mut self, joins: &[JoinLine], is_on: impl Fn(DVec2, &JoinLine) -> bool) {
        for side in (0..self.sides.len()).filter(|&side| self.twins[side] == NONE) {
            let ends = self.ends(side);
            let along = joins.iter().filter(|join| is_on(ends[0], join) && is_on(ends[1], join));
            self.joined.extend(along.map(|join| (seam_key(ends), side as u32, join.beyond)));
        }
        self.joined.sort_by_key(|entry| entry.0);
    }

    #[inline]
    pub fn next(&self, side: usize) -> usize {
        let Side { position, count, .. } = self.sides[side];
        if position + 1 == count { side - position as usize } else { side + 1 }
    }

    #[inline]
    pub fn ends(&self, side: usize) -> [DVec2; 2] {
        [self.sides[side].from, self.sides[self.next(side)].from]
    }

    /// The sides that run along a join, some more than once.
    pub fn on_joins(&self) -> impl Iterator<Item = usize> + '_ {
        self.joined.iter().map(|entry| entry.1 as usize)
    }

    /// The side along a join that runs between these points in this direction, with each level that it may lead to.
    pub fn join_sides(&self, ends: [DVec2; 2]) -> impl Iterator<Item = (u32, i32)> + '_ {
        let (key, first) = (seam_key(ends), self.joined.partition_point(|entry| entry.0 < seam_key(ends)));
        self.joined[first..].iter().take_while(move |entry| entry.0 == key).map(|&(_, side, level)| (side, level))
    }

    /// The side on this tile's border that runs between these points, in this direction.
    pub fn seam_side(&self, ends: [DVec2; 2]) -> Option<u32> {
        self.seam.binary_search_by_key(&seam_key(ends), |entry| entry.0).ok().map(|at| self.seam[at].1)
    }

    #[inline]
    pub fn zone_of_side(&self, side: usize) -> usize {
        self.polygons[self.sides[side].polygon as usize].zone as usize
    }

    pub fn memory(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&self.sides[..])
            + size_of_val(&self.twins[..])
            + size_of_val(&self.polygons[..])
            + size_of_val(&self.zones[..])
            + size_of_val(&self.seam[..])
            + size_of_val(&self.joined[..])
            + size_of_val(&self.faces[..])
            + self.faces.first().map_or(0, |face| face.doors.shared_memory())
            + self.locator.memory()
    }
}

fn seam_key(ends: [DVec2; 2]) -> SeamKey {
    ends.map(|end| end.to_array().map(f64::to_bits))
}
