//! The navigation mesh: convex polygons that cover the free space for one radius.
//!
//! Points here are in the plane (see [`World::to_plane`](crate::World::to_plane)). Ids are valid only for the mesh that
//! gave them.

mod adjacency;
mod assemble;
mod difference;
mod islands;
mod joins;
mod line;
mod links;
mod locate;
mod ray;
mod stats;

use std::ops::Range;
use std::sync::Arc;

use glam::DVec2;

pub(crate) use self::adjacency::Adjacency;
use self::adjacency::ZoneStates;
pub(crate) use self::difference::Difference;
use self::joins::Newels;
pub(crate) use self::line::Passage;
use self::links::Links;
pub use self::links::MeshLink;
pub use self::ray::Ray;
use crate::bake::{Bake, Face, NONE, Side, Tile};
pub use crate::geometry::Bounds;
use crate::source::{Frame, HAIRLINE};

/// Names a polygon of a mesh.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PolygonId(pub(crate) u32);

/// Names an edge of a polygon. The polygon on its other side has an edge of its own, the twin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeId(pub(crate) u32);

/// A point in free space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// The point. It may be outside its polygon by up to [`Mesh::tolerance`].
    pub point: DVec2,
    /// The polygon that holds it.
    pub polygon: PolygonId,
}

/// An edge, with its polygon on the left.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Its id.
    pub id: EdgeId,
    /// Where it starts.
    pub from: DVec2,
    /// Where it ends.
    pub to: DVec2,
    /// The same edge in the polygon beyond; `None` for a wall.
    pub twin: Option<EdgeId>,
    /// True only where the polygon beyond has no other way out.
    pub leads_to_dead_end: bool,
}

impl Edge {
    /// The share of its length at which the shortest way from `from` to `aim` touches it.
    #[inline]
    pub fn crossing(&self, from: DVec2, aim: DVec2) -> f64 {
        /// Keeps the share defined where both points are in line with the edge.
        const LEAST_HEIGHT: f64 = 1e-100;
        let (along, from, aim) = (self.to - self.from, from - self.from, aim - self.from);
        // Unsigned heights mirror an aim on the near side to the far one.
        let [before, after] = [from, aim].map(|point| along.perp_dot(point).abs() + LEAST_HEIGHT);
        let share = (along.dot(from) * after + along.dot(aim) * before) / ((before + after) * along.length_squared());
        share.clamp(0.0, 1.0)
    }
}

/// A vertex that juts into free space, so that a shortest path can bend at it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// Where it is.
    pub place: Place,
    /// The far ends of the wall that arrives at it and of the wall that leaves it.
    pub walls: [DVec2; 2],
}

/// Convex polygons that cover the free space of every level, for one radius and one state of the doors.
pub struct Mesh {
    pub(crate) bake: Arc<Bake>,
    /// The area and link types that it leaves out, sorted.
    avoid: Vec<String>,
    /// An id is a tile's slot shifted left by this, with a number within the tile.
    shift: u32,
    views: Vec<View>,
    /// The island of each zone.
    islands: Vec<u32>,
    island_count: usize,
    polygon_slots: usize,
    edge_slots: usize,
    links: Links,
    newels: Newels,
}

/// A tile as one mesh sees it.
#[derive(Clone)]
pub(crate) struct View {
    /// The tile's, kept here to save searches a hop.
    pub sides: Arc<[Side]>,
    /// One for each side.
    pub adjacency: Arc<[Adjacency]>,
    pub tile: Arc<Tile>,
    states: Arc<ZoneStates>,
    first_polygon: u32,
    first_side: u32,
    first_zone: u32,
    level: i32,
    surface: i32,
}

impl View {
    #[inline]
    fn is_zone_open(&self, zone: usize) -> bool {
        self.states.zones[zone]
    }

    #[inline]
    fn is_open(&self, polygon: usize) -> bool {
        self.is_zone_open(self.tile.polygons[polygon].zone as usize)
    }
}

impl Mesh {
    /// The distance that it keeps from walls.
    pub fn radius(&self) -> f64 {
        self.bake.config.radius
    }

    /// How far outside the polygons a point may be and still count as inside: under a millionth of the map's extent.
    #[inline]
    pub fn tolerance(&self) -> f64 {
        HAIRLINE * self.frame().step
    }

    /// Encloses the free space of all levels.
    pub fn bounds(&self) -> Bounds {
        self.open_zones().fold(Bounds::EMPTY, |bounds, zone| bounds.union(zone.bounds))
    }

    /// The level that a polygon is on.
    #[inline]
    pub fn level(&self, polygon: PolygonId) -> i32 {
        self.view(polygon.0).0.level
    }

    /// The type of the area that covers a polygon.
    pub fn area_type(&self, polygon: PolygonId) -> Option<&str> {
        self.face(polygon).area_type.as_deref()
    }

    /// The ids of the obstacles that cover a polygon while they are enabled.
    pub fn obstacles_over(&self, polygon: PolygonId) -> impl Iterator<Item = &str> {
        self.face(polygon).doors.ids().map(|id| &**id)
    }

    /// The polygons of the free space.
    pub fn polygons(&self) -> impl Iterator<Item = PolygonId> + '_ {
        self.views.iter().enumerate().flat_map(move |(slot, view)| {
            let open = (0..view.tile.polygons.len()).filter(|&polygon| view.is_open(polygon));
            open.map(move |polygon| PolygonId(self.id(slot, polygon)))
        })
    }

    /// A number above every [`polygon_slot`](Self::polygon_slot).
    pub(crate) fn polygon_slots(&self) -> usize {
        self.polygon_slots
    }

    /// A small number for the polygon, for use as an index.
    #[inline]
    pub(crate) fn polygon_slot(&self, polygon: PolygonId) -> usize {
        let (view, number) = self.view(polygon.0);
        view.first_polygon as usize + number
    }

    /// A number above every [`edge_slot`](Self::edge_slot).
    pub(crate) fn edge_slots(&self) -> usize {
        self.edge_slots
    }

    /// A small number for the edge, for use as an index.
    #[inline]
    pub(crate) fn edge_slot(&self, edge: EdgeId) -> usize {
        let (view, number) = self.view(edge.0);
        view.first_side as usize + number
    }

    /// A polygon's edges, counter-clockwise.
    #[inline(always)]
    pub fn edges(&self, polygon: PolygonId) -> impl ExactSizeIterator<Item = Edge> + Clone + '_ {
        let (view, number) = self.view(polygon.0);
        let range = view.tile.polygons[number].sides();
        let first_id = polygon.0 - number as u32 + range.start as u32;
        let (sides, adjacency) = (&view.sides[range.clone()], &view.adjacency[range]);
        sides.iter().zip(adjacency).enumerate().map(move |(index, (side, adjacent))| {
            edge(first_id + index as u32, side, sides.get(index + 1).unwrap_or(&sides[0]).from, adjacent)
        })
    }

    /// The id of a polygon's first side, and all its sides.
    #[inline(always)]
    fn sides(&self, polygon: PolygonId) -> (u32, &[Side]) {
        let (view, number) = self.view(polygon.0);
        let range = view.tile.polygons[number].sides();
        (polygon.0 - number as u32 + range.start as u32, &view.sides[range])
    }

    /// An edge by its id.
    #[inline(always)]
    pub fn edge(&self, id: EdgeId) -> Edge {
        let (view, number) = self.view(id.0);
        edge(id.0, &view.sides[number], view.tile.ends(number)[1], &view.adjacency[number])
    }

    /// The polygon that an edge belongs to.
    #[inline]
    pub fn polygon_of(&self, edge: EdgeId) -> PolygonId {
        let (view, number) = self.view(edge.0);
        PolygonId(edge.0 - number as u32 + view.sides[number].polygon)
    }

    /// The slots of the polygons that can be walked to only across this edge. Empty where there is another way.
    #[inline]
    pub(crate) fn pocket(&self, edge: EdgeId) -> Range<usize> {
        let (view, number) = self.view(edge.0);
        let first = (view.first_polygon + view.sides[number].pocket_first) as usize;
        first..first + view.sides[number].pocket_size as usize
    }

    /// The vertices at which a shortest path can bend.
    pub fn corners(&self) -> impl Iterator<Item = Corner> + '_ {
        self.corner_edges().map(|leaving| self.corner(leaving))
    }

    /// Those of them at which one of a polygon's walls starts.
    pub fn corners_of(&self, polygon: PolygonId) -> impl Iterator<Item = Corner> + '_ {
        let is_corner = |edge: &Edge| self.corner_at(edge.id) == Some(edge.id);
        self.edges(polygon).filter(is_corner).map(|edge| self.corner(edge.id))
    }

    /// The id of the corner that an edge starts at, if that is one.
    #[inline]
    pub(crate) fn corner_at(&self, edge: EdgeId) -> Option<EdgeId> {
        let (view, number) = self.view(edge.0);
        Some(view.adjacency[number].corner).filter(|&corner| corner != NONE).map(EdgeId)
    }

    /// For each corner, the wall that leaves it, which serves as its id.
    pub(crate) fn corner_edges(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.views.iter().enumerate().flat_map(move |(slot, view)| {
            let ids = (self.id(slot, 0)..).zip(view.adjacency.iter());
            ids.filter(|(id, adjacent)| adjacent.corner == *id).map(|(id, _)| EdgeId(id))
        })
    }

    pub(crate) fn corner(&self, leaving: EdgeId) -> Corner {
        let Edge { from, to, .. } = self.edge(leaving);
        let last = self.fan_counter_clockwise(leaving.0).last().unwrap_or(leaving.0);
        let place = Place { point: from, polygon: self.polygon_of(leaving) };
        Corner { place, walls: [self.origin(self.previous(last)), to] }
    }

    #[inline]
    pub(crate) fn frame(&self) -> &Frame {
        &self.bake.layout.frame
    }

    pub(crate) fn avoids(&self) -> &[String] {
        &self.avoid
    }

    /// The tile of an id, and its number within the tile.
    #[inline(always)]
    pub(crate) fn view(&self, id: u32) -> (&View, usize) {
        (&self.views[(id >> self.shift) as usize], (id & !(u32::MAX << self.shift)) as usize)
    }

    #[inline]
    fn id(&self, slot: usize, number: usize) -> u32 {
        (slot as u32) << self.shift | number as u32
    }

    fn face(&self, polygon: PolygonId) -> &Face {
        let (view, number) = self.view(polygon.0);
        &view.tile.faces[view.tile.zones[view.tile.polygons[number].zone as usize].face as usize]
    }

    /// The bytes that it holds, with what it shares divided among the sharers.
    pub(crate) fn memory(&self) -> usize {
        let tiles = self.bake.tiles.iter().map(|baked| baked.tile.memory() / Arc::strong_count(baked));
        let adjacency =
            self.views.iter().map(|view| size_of_val(&view.adjacency[..]) / Arc::strong_count(&view.adjacency));
        tiles.sum::<usize>() / Arc::strong_count(&self.bake)
            + adjacency.sum::<usize>()
            + size_of_val(&self.views[..])
            + size_of_val(&self.islands[..])
            + size_of_val(self.links())
    }
}

#[inline(always)]
fn edge(id: u32, side: &Side, to: DVec2, adjacent: &Adjacency) -> Edge {
    let twin = (adjacent.twin != NONE).then_some(EdgeId(adjacent.twin));
    Edge { id: EdgeId(id), from: side.from, to, twin, leads_to_dead_end: side.pocket_size == 1 }
}
