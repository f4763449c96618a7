//! The points of the waypoint graph.

use glam::DVec2;
use navd_api::{Point, Waypoint};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Result;
use crate::mesh::{Mesh, Place};
use crate::navdata::{NavData, Navigator};

/// Points on the border of an area are at most this share of the map apart, so that a road can be joined midway.
const BORDER_SPACING: f64 = 1.0 / 32.0;

/// A point of the waypoint graph.
pub(crate) struct Site {
    pub place: Place,
    /// The same on the mesh's lattice.
    pub(super) pinned: DVec2,
    /// For a corner, the direction of one of its walls.
    pub(super) wall: DVec2,
    /// Paid on passing it.
    pub toll: f64,
    /// The map's own waypoint, if it is one.
    pub waypoint: Option<Box<Waypoint>>,
}

impl Site {
    /// Where it is, as the map gave it unless it had to be moved.
    pub fn position(&self, data: &NavData) -> Point {
        let given = self.waypoint.as_ref().map(|waypoint| waypoint.position);
        let is_unmoved = |&position: &Point| data.to_plane(position, "") == Ok(self.place.point);
        given.filter(is_unmoved).unwrap_or_else(|| data.to_point(self.place.point))
    }

    pub fn id(&self) -> Option<String> {
        self.waypoint.as_ref()?.id.clone()
    }

    pub fn tags(&self) -> &[String] {
        self.waypoint.as_ref().map_or(&[], |waypoint| &waypoint.tags)
    }
}

/// All the points of the graph: the map's own first, in its order.
pub(crate) struct Sites {
    pub all: Vec<Site>,
    /// For each of the mesh's links, the sites at its start and its end.
    pub link_ends: Vec<[u32; 2]>,
}

impl Sites {
    pub fn of(data: &NavData, navigator: &Navigator) -> Result<Self> {
        let mesh = navigator.mesh();
        let mut sites = Gathering { mesh, all: Vec::new(), by_point: FxHashMap::default() };
        sites.by_point.reserve(mesh.corner_edges().count());
        for waypoint in data.source().waypoints() {
            data.check_cancelled()?;
            // One that is too deep in a wall for this radius is left out.
            let point = data.to_plane(waypoint.position, "")?;
            let level = navigator.level_of(point, waypoint.level, waypoint.height, None);
            if let Some(place) = level.and_then(|level| navigator.snap(point, level, None)) {
                let index = sites.push(place) as usize;
                sites.all[index].toll = waypoint.cost;
                sites.all[index].waypoint = Some(Box::new(waypoint.clone()));
            }
        }
        let tidy = |point, polygon| Place { point: mesh.frame().tidy(point), polygon };
        for corner in mesh.corners() {
            let index = sites.find_or_push(tidy(corner.place.point, corner.place.polygon)) as usize;
            sites.all[index].wall = corner.walls[0] - corner.place.point;
        }
        let spacing = BORDER_SPACING * mesh.bounds().size().max_element();
        let has_areas = mesh.zone_faces().any(|face| face.area_type.is_some());
        for polygon in mesh.polygons().take_while(|_| has_areas) {
            data.check_cancelled()?;
            let is_border = |twin| mesh.area_type(mesh.polygon_of(twin)) > mesh.area_type(polygon);
            for edge in mesh.edges(polygon).filter(|edge| edge.twin.is_some_and(is_border)) {
                let pieces = (edge.from.distance(edge.to) / spacing).ceil() as u32;
                for piece in 0..=pieces {
                    sites.find_or_push(tidy(edge.from.lerp(edge.to, f64::from(piece) / f64::from(pieces)), polygon));
                }
            }
        }
        let link_ends =
            mesh.links().iter().map(|link| [link.from, link.to].map(|end| sites.find_or_push(end))).collect();
        Ok(Self { all: sites.all, link_ends })
    }
}

struct Gathering<'a> {
    mesh: &'a Mesh,
    all: Vec<Site>,
    by_point: FxHashMap<([u64; 2], i32), SmallVec<[u32; 1]>>,
}

impl Gathering<'_> {
    fn key(&self, place: Place) -> ([u64; 2], i32) {
        (place.point.to_array().map(f64::to_bits), self.mesh.level(place.polygon))
    }

    fn push(&mut self, place: Place) -> u32 {
        let index = self.all.len() as u32;
        self.all.push(Site { place, pinned: self.mesh.pin(place).point, wall: DVec2::X, toll: 0.0, waypoint: None });
        self.by_point.entry(self.key(place)).or_default().push(index);
        index
    }

    /// Where two obstacles touch, one point is two places.
    fn find_or_push(&mut self, place: Place) -> u32 {
        let mut here = self.by_point.get(&self.key(place)).into_iter().flatten().copied();
        here.find(|&index| self.mesh.sees(place, self.all[index as usize].place)).unwrap_or_else(|| self.push(place))
    }
}
