//! Detour's navmesh tiles, in the set that Recast's demo saves or singly.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::DVec3;
use navd_api::{Link, Point};

use super::kit::{Amount, Job};
use super::scene::{self, Kind, Patch, Scene};
use crate::{Error, ErrorKind, Result, budget};

/// `MSET` and `DNAV`, as little-endian numbers.
const SET: &[u8] = b"TESM";
const TILE: &[u8] = b"VAND";
const SET_HEADER: usize = 40;
const TILE_HEADER: usize = 100;
/// The demo's ground, and Recast's own default.
const PLAIN_AREAS: [u8; 2] = [0, 63];

pub(super) fn is_one(bytes: &[u8]) -> bool {
    bytes.starts_with(SET) || (bytes.starts_with(TILE) && bytes.get(7) == Some(&0))
}

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let in_tile = |index: usize| move |detail: String| unreadable(format!("tile {index} {detail}"));
    let tiles = split(bytes)?.into_iter().enumerate().map(|(index, bytes)| Tile::new(bytes).map_err(in_tile(index)));
    let tiles: Vec<Tile> = tiles.collect::<Result<_>>()?;
    // No filter lets a polygon without flags through, unless the game has no use for flags at all.
    let has_flags = tiles.iter().flat_map(|tile| tile.polygons).any(|polygon| flags(polygon) != 0);
    let (mut vertices, mut areas, mut shut) = (Vec::new(), BTreeMap::<u8, Vec<[u32; 3]>>::new(), 0);
    for (index, tile) in tiles.iter().enumerate() {
        for (number, polygon) in tile.polygons.iter().enumerate().filter(|(_, polygon)| polygon[31] >> 6 == 0) {
            if has_flags && flags(polygon) == 0 {
                shut += 1;
                continue;
            }
            let missing = || in_tile(index)(format!("has a polygon, number {number}, with a vertex that is missing"));
            for corners in tile.triangles(number).ok_or_else(missing)? {
                let triangles = areas.entry(polygon[31]).or_default();
                budget::grow(triangles, 1).and(budget::grow(&mut vertices, 3))?;
                triangles.push([0, 1, 2].map(|corner| vertices.len() as u32 + corner));
                vertices.extend(corners);
            }
            scene::limit_triangles(vertices.len() / 3, job.limits)?;
        }
        for connection in tile.connections {
            job.files.spend(2 * scene::PART_BYTES)?;
            let link = tile.link(connection, has_flags);
            job.draft.map.links.push(link.ok_or_else(|| in_tile(index)("has a damaged off-mesh connection".into()))?);
        }
    }
    let Some(first) = tiles.first().filter(|_| !vertices.is_empty()) else {
        return Err(Error::invalid("", "the Detour navmesh has no polygons"));
    };
    if shut > 0 {
        job.draft.warn("disabled_polygons", format!("left out {} with no flags", Amount(shut, "polygon")));
    }
    (job.draft.map.inset, job.draft.map.bake.max_step) = (first.radius, first.climb);
    let vertices = Rc::new(vertices);
    let patch = |(area, triangles)| Patch { names: vec![area_name(area)], vertices: vertices.clone(), triangles };
    let mut scene = Scene::of(areas.into_iter().map(patch).collect(), job)?;
    scene.types = (0..64).filter(|area| !PLAIN_AREAS.contains(area)).map(area_name).collect();
    scene::add(&scene, Kind::Navmesh, job)
}

fn area_name(area: u8) -> String {
    format!("area_{area}")
}

/// The bytes of each tile.
fn split(bytes: &[u8]) -> Result<Vec<&[u8]>> {
    if bytes.starts_with(TILE) {
        return Ok(vec![bytes]);
    }
    if !bytes.starts_with(SET) || bytes.len() < SET_HEADER {
        return Err(unreadable("it does not begin with the header of a tile set, `MSET`"));
    }
    let (version, count, mut rest) = (word(bytes, 4), word(bytes, 8), &bytes[SET_HEADER..]);
    if version != 1 {
        return Err(unreadable(format!("its version is {version:#x}, and not the C++ library's 1: save it as that")));
    }
    // Nothing says how wide references are, but the first tile's mark comes right after one and a size.
    let reference = if rest.get(8..12) == Some(TILE) { 4 } else { 8 };
    let mut tiles = Vec::new();
    for index in 0..count {
        let cut_short = || unreadable(format!("it ends in tile {index} of {count}"));
        let (header, after) = rest.split_at_checked(2 * reference).ok_or_else(cut_short)?;
        let tile;
        (tile, rest) = after.split_at_checked(word(header, reference) as usize).ok_or_else(cut_short)?;
        tiles.push(tile);
    }
    Ok(tiles)
}

/// A tile's arrays, as `dtCreateNavMeshData` lays them out.
struct Tile<'a> {
    radius: Option<f64>,
    climb: Option<f64>,
    vertices: &'a [[u8; 12]],
    polygons: &'a [[u8; 32]],
    details: &'a [[u8; 12]],
    detail_vertices: &'a [[u8; 12]],
    detail_triangles: &'a [[u8; 4]],
    connections: &'a [[u8; 36]],
}

impl<'a> Tile<'a> {
    fn new(bytes: &'a [u8]) -> Result<Self, String> {
        if !bytes.starts_with(TILE) || bytes.len() < TILE_HEADER {
            return Err("does not begin with a tile's header, `DNAV`".into());
        }
        if word(bytes, 4) != 7 {
            return Err(format!("has the version {:#x}, and not 7", word(bytes, 4)));
        }
        let [polygons, vertices, links, details, detail_vertices, detail_triangles, nodes, connections] =
            std::array::from_fn(|index| u64::from(word(bytes, 24 + 4 * index)));
        let sizes = |link: u64| {
            let detail = [12 * details, 12 * detail_vertices, 4 * detail_triangles];
            [12 * vertices, 32 * polygons, link * links, detail[0], detail[1], detail[2], 16 * nodes, 36 * connections]
        };
        // A link holds a reference, of 4 bytes or 8.
        let fits = |sizes: &[u64; 8]| sizes.iter().sum::<u64>() == (bytes.len() - TILE_HEADER) as u64;
        let sizes = [sizes(12), sizes(16)].into_iter().find(fits);
        let sizes =
            sizes.ok_or_else(|| format!("has {} bytes, which its header's counts do not add up to", bytes.len()))?;
        let mut rest = &bytes[TILE_HEADER..];
        let [vertices, polygons, _, details, detail_vertices, detail_triangles, _, connections] =
            sizes.map(|size| rest.split_off(..size as usize).unwrap_or_default());
        let length = |at: usize| Some(float(bytes, at)).filter(|length| length.is_finite() && *length > 0.0);
        Ok(Self {
            radius: length(64),
            climb: length(68),
            vertices: vertices.as_chunks().0,
            polygons: polygons.as_chunks().0,
            details: details.as_chunks().0,
            detail_vertices: detail_vertices.as_chunks().0,
            detail_triangles: detail_triangles.as_chunks().0,
            connections: connections.as_chunks().0,
        })
    }

    /// A polygon's detail, which has the true heights, or its own fan where that does not cover it just once.
    fn triangles(&self, number: usize) -> Option<Vec<[DVec3; 3]>> {
        let polygon = &self.polygons[number];
        let indices = polygon[4..16].as_chunks().0.get(..polygon[30].into())?;
        let corner = |index: &[u8; 2]| point(self.vertices.get(usize::from(u16::from_le_bytes(*index)))?);
        let corners: Vec<DVec3> = indices.iter().map(corner).collect::<Option<_>>()?;
        let fan: Vec<_> = scene::fan(&corners).collect();
        let area = |triangles: &[[DVec3; 3]]| triangles.iter().map(|&it| scene::normal(it).y.abs()).sum::<f64>();
        let covers = |detail: &Vec<_>| (area(detail) - area(&fan)).abs() <= 1e-3 * area(&fan);
        Some(self.detail(number, &corners).filter(covers).unwrap_or(fan))
    }

    fn detail(&self, number: usize, corners: &[DVec3]) -> Option<Vec<[DVec3; 3]>> {
        let detail = self.details.get(number)?;
        let own = self.detail_vertices.get(word(detail, 0) as usize..)?;
        let triangles = self.detail_triangles.get(word(detail, 4) as usize..)?.get(..detail[9].into())?;
        let corner = |index: u8| match usize::from(index).checked_sub(corners.len()) {
            Some(index) => point(own.get(index)?),
            None => Some(corners[usize::from(index)]),
        };
        triangles.iter().map(|&[a, b, c, _]| Some([corner(a)?, corner(b)?, corner(c)?])).collect()
    }

    fn link(&self, connection: &[u8; 36], has_flags: bool) -> Option<Link> {
        let (from, to) = (point(connection)?, point(&connection[12..])?);
        let polygon = self.polygons.get(usize::from(u16::from_le_bytes([connection[28], connection[29]])))?;
        let area = polygon[31] & 63;
        Some(Link {
            link_type: (!PLAIN_AREAS.contains(&area)).then(|| area_name(area)),
            from_height: Some(from.y),
            to_height: Some(to.y),
            one_way: connection[30] & 1 == 0,
            enabled: !has_flags || flags(polygon) != 0,
            properties: Some(serde_json::json!({"user_id": word(connection, 32)})),
            from: Point::new(from.x, from.z),
            to: Point::new(to.x, to.z),
            ..Link::default()
        })
    }
}

fn flags(polygon: &[u8; 32]) -> u16 {
    u16::from_le_bytes([polygon[28], polygon[29]])
}

fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(std::array::from_fn(|index| bytes[at + index]))
}

fn float(bytes: &[u8], at: usize) -> f64 {
    scene::widen(f32::from_bits(word(bytes, at)))
}

fn point(bytes: &(impl AsRef<[u8]> + ?Sized)) -> Option<DVec3> {
    Some(DVec3::from([0, 4, 8].map(|at| float(bytes.as_ref(), at)))).filter(|point| point.is_finite())
}

fn unreadable(detail: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Unreadable, "", format!("the Detour navmesh cannot be read: {detail}"))
}
