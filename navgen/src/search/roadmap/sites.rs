//! The points at which a cheap path can bend: corners, the ends of links, and points on the borders between terrains.

use glam::DVec2;
use smallvec::{SmallVec, smallvec};

use crate::lattice::{key, round};
use crate::mesh::{Edge, EdgeId, Mesh, Place, PolygonId};
use crate::search::WeightedMesh;
use crate::search::polyline::center;
use crate::search::tangency::Heading;

/// A point on a border is seldom on the lattice, so each side has an eye for it this many steps off.
const EYE_STEPS: f64 = 2.0;

/// Names a site alike in every mesh that has it: its point, its lowest level, and a tag for what else may be there.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Key((i32, i32), i32, u32);

/// Below these, a tag tells the fans apart where obstacles touch.
const ONLY_FAN: u32 = 256;
const ON_BORDER: u32 = 257;
const LINK_END: u32 = 258;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    /// A path bends round it, and is taut.
    Corner(EdgeId),
    /// A lattice point that a path may leave in any direction.
    Open,
    /// A path crosses this edge here, or thereabouts.
    Border(EdgeId),
}

#[derive(Clone, Copy)]
pub(super) struct Site {
    pub point: DVec2,
    pub polygon: PolygonId,
    pub kind: Kind,
    pub key: Key,
}

/// A site that is not only a corner, as one polygon shows it.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub eye: DVec2,
    pub node: u32,
}

/// Where a site's legs are looked for from.
pub(super) enum Lookout {
    Corner(EdgeId),
    Eyes(SmallVec<[Place; 2]>),
}

/// Gives the sites of a mesh their nodes.
pub(super) trait Names {
    fn corner(&self, corner: EdgeId) -> u32;

    /// Without the ends of links.
    fn marks(&self, polygon: PolygonId, each: impl FnMut(&Mark));

    fn ends(&self) -> &LinkEnds;
}

impl Key {
    /// That of a corner on plain ground with no joins.
    #[inline]
    pub fn of_corner(mesh: &Mesh, point: DVec2, level: i32) -> Self {
        let point = mesh.frame().lattice_point(point);
        Self((point.x, point.y), level, ONLY_FAN)
    }
}

impl Site {
    fn new(mesh: &Mesh, Place { point, polygon }: Place, kind: Kind, level: i32, tag: u32) -> Self {
        Self { point, polygon, kind, key: Key(key(round(mesh.frame().to_lattice(point))), level, tag) }
    }

    #[inline]
    pub fn at_corner(terrain: &WeightedMesh, corner: EdgeId) -> Self {
        let mesh = terrain.mesh();
        if mesh.has_joins() || !terrain.is_uniform() {
            return Self::at_vertex(terrain, corner);
        }
        let (point, polygon) = (mesh.origin(corner.0), mesh.polygon_of(corner));
        Self { point, polygon, kind: Kind::Corner(corner), key: Key::of_corner(mesh, point, mesh.level(polygon)) }
    }

    /// The vertex that an edge starts at.
    fn at_vertex(terrain: &WeightedMesh, edge: EdgeId) -> Self {
        let (mesh, fan) = (terrain.mesh(), fan(terrain.mesh(), edge));
        let (first, corner) = (mesh.edge(fan[0]), mesh.corner_at(edge));
        let tag = match first.twin.is_none() && corner.is_none() {
            true => Heading::of(first.to - first.from).0.wrapping_add(1 << 23) >> 24,
            false => ONLY_FAN,
        };
        let level = fan.iter().map(|&side| mesh.level(mesh.polygon_of(side))).fold(i32::MAX, i32::min);
        let kind = corner.filter(|_| !is_open(terrain, &fan)).map_or(Kind::Open, Kind::Corner);
        Self::new(mesh, Place { point: first.from, polygon: mesh.polygon_of(first.id) }, kind, level, tag)
    }

    pub fn at_link_end(mesh: &Mesh, end: Place) -> Self {
        let end = mesh.pin(end);
        Self::new(mesh, end, Kind::Open, mesh.level(end.polygon), LINK_END)
    }

    pub fn place(&self) -> Place {
        Place { point: self.point, polygon: self.polygon }
    }

    pub fn lookout(&self, mesh: &Mesh) -> Lookout {
        match self.kind {
            Kind::Corner(corner) => Lookout::Corner(corner),
            Kind::Open => Lookout::Eyes(smallvec![self.place()]),
            Kind::Border(edge) => {
                let sides = [edge].into_iter().chain(mesh.edge(edge).twin);
                Lookout::Eyes(sides.map(|side| eye(mesh, &mesh.edge(side), self.point)).collect())
            }
        }
    }
}

impl Lookout {
    /// The same in another mesh, which is alike around it but for rounding.
    pub fn carried(self, from: &Mesh, to: &Mesh) -> Self {
        match self {
            Self::Eyes(eyes) => Self::Eyes(eyes.into_iter().filter_map(|eye| carry(eye, from, to)).collect()),
            Self::Corner(corner) => {
                let place = Place { point: from.origin(corner.0), polygon: from.polygon_of(corner) };
                let Some(eye) = carry(place, from, to) else { return Self::Eyes(SmallVec::new()) };
                let leaving = to.edges(eye.polygon).find(|edge| edge.from == place.point);
                leaving.and_then(|edge| to.corner_at(edge.id)).map_or(Self::Eyes(smallvec![eye]), Self::Corner)
            }
        }
    }
}

/// A place of one mesh, pinned in another. Where obstacles touch, it stays on its side of them.
pub(super) fn carry(place: Place, from: &Mesh, to: &Mesh) -> Option<Place> {
    let inside = place.point.move_towards(center(from, place.polygon), 4.0 * from.tolerance());
    let ray = to.raycast(to.locate(inside, from.level(place.polygon))?, place.point);
    Some(to.pin(if ray.end.point.distance(place.point) <= to.tolerance() {
        Place { point: place.point, ..ray.end }
    } else {
        ray.end
    }))
}

/// The sides that leave the vertex which an edge starts at: from a wall if it has one, and else from the least.
fn fan(mesh: &Mesh, edge: EdgeId) -> SmallVec<[EdgeId; 8]> {
    let fan = || mesh.fan_clockwise(edge.0);
    let first = fan().last().filter(|&wall| mesh.twin(wall).is_none()).or_else(|| fan().min()).unwrap_or(edge.0);
    mesh.fan_counter_clockwise(first).map(EdgeId).collect()
}

/// Whether a path may bend either way at a fan's vertex: where terrains meet, or at a newel.
fn is_open(terrain: &WeightedMesh, fan: &[EdgeId]) -> bool {
    let rate = |&side: &EdgeId| terrain.multiplier(terrain.mesh().polygon_of(side));
    terrain.mesh().is_newel(fan[0]) || fan.iter().any(|side| rate(side) != rate(&fan[0]))
}

/// The lattice point just inside an edge's polygon that stands for a point of the edge.
fn eye(mesh: &Mesh, edge: &Edge, point: DVec2) -> Place {
    let inwards = (edge.to - edge.from).perp().normalize() * (EYE_STEPS * mesh.frame().step);
    mesh.pin(Place { point: point + inwards, polygon: mesh.polygon_of(edge.id) })
}

pub(super) fn may_have_marks(terrain: &WeightedMesh) -> bool {
    !terrain.is_uniform() || terrain.mesh().has_newels()
}

/// Tells `found` of each site on a polygon's outline that is not only a corner, with its eye.
pub(super) fn marks_in(terrain: &WeightedMesh, polygon: PolygonId, spacing: f64, mut found: impl FnMut(DVec2, Site)) {
    let mesh = terrain.mesh();
    for edge in mesh.edges(polygon) {
        if is_open(terrain, &fan(mesh, edge.id)) {
            found(edge.from, Site::at_vertex(terrain, edge.id));
        }
        let beyond = edge.twin.map(|twin| mesh.polygon_of(twin));
        let Some(beyond) = beyond.filter(|&it| terrain.multiplier(it) != terrain.multiplier(polygon)) else { continue };
        // Both sides must come to the very same sites, or a result would depend on which was seen first.
        let side = edge.twin.map_or(edge.id, |twin| twin.min(edge.id));
        let [a, b] =
            if edge.from.to_array() < edge.to.to_array() { [edge.from, edge.to] } else { [edge.to, edge.from] };
        let (pieces, level) = ((a.distance(b) / spacing).ceil(), mesh.level(polygon).min(mesh.level(beyond)));
        for piece in 1..pieces as u32 {
            let point = a.lerp(b, f64::from(piece) / pieces);
            let site =
                Site::new(mesh, Place { point, polygon: mesh.polygon_of(side) }, Kind::Border(side), level, ON_BORDER);
            found(eye(mesh, &edge, point).point, site);
        }
    }
}

/// One direction of a link, between two nodes.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: u32,
    pub to: u32,
    /// Its index in the mesh's links.
    pub link: u32,
}

/// The links of a mesh.
#[derive(Default)]
pub(super) struct LinkEnds {
    /// Each end under every polygon that it touches, sorted.
    marks: Vec<(PolygonId, Mark)>,
    /// Sorted by where they start.
    pub crossings: Vec<Crossing>,
}

impl LinkEnds {
    pub fn new(mesh: &Mesh, mut number: impl FnMut(Site) -> u32) -> Self {
        let mut ends = Self::default();
        for (index, link) in (0..).zip(mesh.links()) {
            let [from, to] = [link.from, link.to].map(|end| {
                let site = Site::at_link_end(mesh, end);
                let mark = Mark { eye: site.point, node: number(site) };
                ends.marks.extend(mesh.touching(site.place()).into_iter().map(|polygon| (polygon, mark)));
                mark.node
            });
            ends.crossings.push(Crossing { from, to, link: index });
        }
        ends.marks.sort_by_key(|&(polygon, mark)| (polygon, mark.eye.to_array().map(f64::to_bits)));
        ends.marks.dedup_by_key(|&mut (polygon, mark)| (polygon, mark.node));
        ends.crossings.sort_by_key(|crossing| crossing.from);
        ends
    }

    /// Those in the `count` polygons from `first` on.
    #[inline]
    pub fn among(&self, first: u32, count: u32) -> impl Iterator<Item = &Mark> {
        let later = &self.marks[self.marks.partition_point(|entry| entry.0.0 < first)..];
        later.iter().take_while(move |entry| entry.0.0 - first < count).map(|entry| &entry.1)
    }

    #[inline]
    pub fn from(&self, node: u32) -> impl Iterator<Item = &Crossing> {
        let later = &self.crossings[self.crossings.partition_point(|crossing| crossing.from < node)..];
        later.iter().take_while(move |crossing| crossing.from == node)
    }
}
