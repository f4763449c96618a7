//! Detour: A* over polygons and the funnel. Its paths are not always the shortest.

use std::collections::HashMap;
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use navd_api::{Link, Point};
use navgen::mesh::{Mesh, PolygonId};
use recastnavigation_sys::*;

use super::owned::Owned;
use super::{Polygons, Walls};

pub(super) const MAX_SIDES: usize = DT_VERTS_PER_POLYGON as usize;
/// A tile numbers its polygons in 15 bits and its vertices in 16. Larger meshes take several layers of one tile.
const LAYER_POLYGONS: usize = 24_000;
const MAX_NODES: usize = u16::MAX as usize;
/// How far from the end of an off-mesh connection its polygon is looked for.
const CONNECTION_RADIUS: f32 = 0.05;

/// A Detour mesh with a query object that is large enough to search all of it.
#[derive(Debug)]
pub struct Detour {
    query: Owned<dtNavMeshQuery>,
    pub(super) mesh: Owned<dtNavMesh>,
    filter: dtQueryFilter,
    polygons: usize,
    /// How far from a point to look for its polygon.
    reach: f32,
    corridor: Vec<dtPolyRef>,
    corners: Vec<[f32; 3]>,
}

/// The polygons that join two points.
pub(super) struct Corridor<'a> {
    pub from: [f32; 3],
    pub to: [f32; 3],
    pub polygons: &'a [dtPolyRef],
}

impl Detour {
    /// The exact space inside the walls, as merged polygons with no seams.
    pub fn new(walls: &Walls) -> Result<Self> {
        Self::with_links(walls, &[])
    }

    /// The same, with an off-mesh connection for each link.
    pub fn with_links(walls: &Walls, links: &[Link]) -> Result<Self> {
        Self::of(&Polygons::new(walls, MAX_SIDES)?, links)
    }

    /// The space of a mesh, in areas that are numbered below 64.
    pub fn with_areas(mesh: &Mesh, area: impl Fn(PolygonId) -> u8) -> Result<Self> {
        Self::of(&Polygons::labelled(mesh, area, MAX_SIDES)?, &[])
    }

    /// Sets the cost of each area from 0 on. Detour's estimate needs them to be 1 or more, so they are scaled to that.
    pub fn set_costs(&mut self, costs: &[f64]) {
        let least = costs.iter().copied().fold(f64::INFINITY, f64::min);
        self.filter.m_areaCost.iter_mut().zip(costs).for_each(|(own, cost)| *own = (cost / least) as f32);
    }

    /// Clears the flags of an area's polygons, which is how Detour shuts a door.
    pub fn shut(&mut self, area: u8) {
        // SAFETY: each tile has as many polygons as its header says.
        unsafe {
            for tile in (0..self.mesh.getMaxTiles()).map(|number| &*self.mesh.getTile(number)) {
                let polygons = std::slice::from_raw_parts_mut(tile.polys, (*tile.header).polyCount as usize);
                polygons.iter_mut().filter(|it| it.areaAndtype & 0x3f == area).for_each(|it| it.flags = 0);
            }
        }
    }

    fn of(source: &Polygons, links: &[Link]) -> Result<Self> {
        let (min, max) = source.bounds();
        let step = (max - min).max_element() / 65_000.0;
        let size = (max - min).as_vec2() + 1.0;
        let layout = dtNavMeshParams {
            orig: on_ground(min),
            tileWidth: size.x,
            tileHeight: size.y,
            maxTiles: source.polygons.len().div_ceil(LAYER_POLYGONS) as i32,
            maxPolys: (source.polygons.len() + links.len()) as i32,
        };
        let mut detour = Self::empty(&layout, source.polygons.len() + links.len(), 2.0 * step as f32)?;
        let layers = (0..layout.maxTiles as usize)
            .map(|layer| detour.add_layer(source, links, layer, step))
            .collect::<Result<Vec<_>>>()?;
        detour.join_layers(source, &layers);
        Ok(detour)
    }

    /// The number of polygons.
    pub fn polygons(&self) -> usize {
        self.polygons
    }

    /// The length of Detour's path, where it reaches the goal.
    pub fn path(&mut self, from: DVec2, to: DVec2) -> Option<f64> {
        self.path_in_space([from, to].map(|end| DVec3::new(end.x, 0.0, end.y)))
    }

    /// The same between points with y up. The length is in plan.
    pub fn path_in_space(&mut self, ends: [DVec3; 2]) -> Option<f64> {
        let legs = self.corners(ends)?.windows(2);
        Some(legs.map(|leg| f64::from((Vec3::from(leg[0]) - Vec3::from(leg[1])).xz().length())).sum())
    }

    /// The points of that path.
    pub fn corners(&mut self, ends: [DVec3; 2]) -> Option<&[[f32; 3]]> {
        let Corridor { from, to, polygons } = self.corridor_in_space(ends.map(|end| end.as_vec3().into()))?;
        let (polygons, mut count) = (polygons.len() as i32, 0);
        // SAFETY: both buffers are as long as the call is told.
        unsafe {
            self.query.findStraightPath(
                from.as_ptr(),
                to.as_ptr(),
                self.corridor.as_ptr(),
                polygons,
                self.corners.as_mut_ptr().cast(),
                null_mut(),
                null_mut(),
                &mut count,
                self.corners.len() as i32,
                0,
            );
        }
        Some(&self.corners[..count as usize])
    }

    pub(super) fn corridor(&mut self, from: DVec2, to: DVec2) -> Option<Corridor<'_>> {
        self.corridor_in_space([from, to].map(on_ground))
    }

    fn corridor_in_space(&mut self, [from, to]: [[f32; 3]; 2]) -> Option<Corridor<'_>> {
        let ((first, from), (last, to)) = (self.nearest(from)?, self.nearest(to)?);
        let (buffer, capacity, mut count) = (self.corridor.as_mut_ptr(), self.corridor.len() as i32, 0);
        // SAFETY: the buffer is as long as the call is told.
        unsafe {
            self.query.findPath(first, last, from.as_ptr(), to.as_ptr(), &self.filter, buffer, &mut count, capacity)
        };
        let polygons = &self.corridor[..count as usize];
        (polygons.last() == Some(&last)).then_some(Corridor { from, to, polygons })
    }

    fn nearest(&self, center: [f32; 3]) -> Option<(dtPolyRef, [f32; 3])> {
        let reach = [self.reach; 3];
        let (mut polygon, mut nearest) = (0, [0.0; 3]);
        // SAFETY: each pointer is to three floats.
        unsafe {
            self.query.findNearestPoly(
                center.as_ptr(),
                reach.as_ptr(),
                &self.filter,
                &mut polygon,
                nearest.as_mut_ptr(),
            )
        };
        (polygon != 0).then_some((polygon, nearest))
    }

    /// A mesh that has room for so many polygons, and no tiles yet.
    pub(super) fn empty(layout: &dtNavMeshParams, polygons: usize, reach: f32) -> Result<Self> {
        // SAFETY: each object is paired with its own freeing function, and the mesh is dropped after the query.
        unsafe {
            let mut mesh = Owned::new(dtAllocNavMesh(), dtFreeNavMesh);
            ensure!(mesh.init(layout) == DT_SUCCESS, "Detour cannot hold {polygons} polygons");
            let mut query = Owned::new(dtAllocNavMeshQuery(), dtFreeNavMeshQuery);
            // Every search clears the node table, so it is no larger than the mesh needs.
            let nodes = (polygons + 4).min(MAX_NODES);
            ensure!(query.init(mesh.as_ptr(), nodes as i32) == DT_SUCCESS, "Detour cannot search {nodes} nodes");
            let filter = dtQueryFilter { m_areaCost: [1.0; 64], m_includeFlags: u16::MAX, m_excludeFlags: 0 };
            Ok(Self { query, mesh, filter, polygons, reach, corridor: vec![0; nodes], corners: vec![[0.0; 3]; nodes] })
        }
    }

    /// Adds walkable polygons as a tile. Unless it names their areas, all are 0.
    ///
    /// # Safety
    /// The vertices and polygons of `tile` are valid for its counts.
    pub(super) unsafe fn add_tile(&mut self, tile: dtNavMeshCreateParams) -> Result<*mut dtMeshTile> {
        let (flags, areas) = (vec![1; tile.polyCount as usize], vec![0; tile.polyCount as usize]);
        let areas = if tile.polyAreas.is_null() { areas.as_ptr() } else { tile.polyAreas };
        let mut tile = dtNavMeshCreateParams { polyFlags: flags.as_ptr(), polyAreas: areas, buildBvTree: true, ..tile };
        let (mut data, mut size, mut reference) = (null_mut(), 0, 0);
        // SAFETY: the mesh takes over the data that Detour allocates.
        unsafe {
            ensure!(dtCreateNavMeshData(&mut tile, &mut data, &mut size), "the mesh is too large for a Detour tile");
            let status = self.mesh.addTile(data, size, dtTileFlags_DT_TILE_FREE_DATA as i32, 0, &mut reference);
            ensure!(status == DT_SUCCESS, "Detour refused a tile");
            Ok(self.mesh.getTileByRef(reference).cast_mut())
        }
    }

    fn add_layer(&mut self, source: &Polygons, links: &[Link], layer: usize, step: f64) -> Result<*mut dtMeshTile> {
        let (mut vertices, mut vertex_numbers, mut polygons) = (Vec::new(), HashMap::new(), Vec::new());
        for polygon in (layer * LAYER_POLYGONS..source.polygons.len()).take(LAYER_POLYGONS) {
            let mut row = [RC_MESH_NULL_IDX; 2 * MAX_SIDES];
            for (side, (vertex, neighbor)) in clockwise(source, polygon).enumerate() {
                row[side] = *vertex_numbers.entry(vertex).or_insert_with(|| {
                    vertices.push(source.vertices[vertex]);
                    (vertices.len() - 1) as u16
                });
                if let Some(neighbor) = neighbor.filter(|neighbor| neighbor / LAYER_POLYGONS == layer) {
                    row[MAX_SIDES + side] = (neighbor % LAYER_POLYGONS) as u16;
                }
            }
            polygons.push(row);
        }
        let (min, max) = source.bounds();
        let cells = vertices.iter().map(|&vertex| ((vertex - min) / step).round());
        let cells: Vec<_> = cells.map(|cell| [cell.x as u16, 0, cell.y as u16]).collect();
        let plane = |point: Point| DVec2::new(point.x, point.y);
        let starts_here =
            |link: &&Link| source.holding(plane(link.from)).is_some_and(|it| it / LAYER_POLYGONS == layer);
        let links: Vec<_> = links.iter().filter(starts_here).collect();
        let ends: Vec<_> = links.iter().map(|link| [link.from, link.to].map(plane).map(on_ground)).collect();
        let two_way: Vec<_> = links.iter().map(|link| u8::from(!link.one_way)).collect();
        let (radii, flags, areas) = (vec![CONNECTION_RADIUS; ends.len()], vec![1; ends.len()], vec![0; ends.len()]);
        // SAFETY: zero means "none" in every other field, and the tile has a slot for each vertex given.
        unsafe {
            let tile = self.add_tile(dtNavMeshCreateParams {
                verts: cells.as_ptr().cast(),
                vertCount: cells.len() as i32,
                polys: polygons.as_ptr().cast(),
                polyCount: polygons.len() as i32,
                nvp: MAX_SIDES as i32,
                polyAreas: source.labels[layer * LAYER_POLYGONS..].as_ptr(),
                offMeshConVerts: ends.as_ptr().cast(),
                offMeshConRad: radii.as_ptr(),
                offMeshConFlags: flags.as_ptr(),
                offMeshConAreas: areas.as_ptr(),
                offMeshConDir: two_way.as_ptr(),
                offMeshConCount: ends.len() as i32,
                tileLayer: layer as i32,
                bmin: on_ground(min),
                bmax: on_ground(max),
                cs: step as f32,
                ch: step as f32,
                ..std::mem::zeroed()
            })?;
            // Detour takes vertices as 16-bit cells, but searches on floats: give it the true ones.
            for (number, &vertex) in vertices.iter().enumerate() {
                (*tile).verts.cast::<[f32; 3]>().add(number).write(on_ground(vertex));
            }
            Ok(tile)
        }
    }

    /// Detour joins tiles only along straight seams, which would cost it polygons, so layers are linked here.
    fn join_layers(&mut self, source: &Polygons, layers: &[*mut dtMeshTile]) {
        let split = |polygon: usize| (layers[polygon / LAYER_POLYGONS], polygon % LAYER_POLYGONS);
        for polygon in 0..source.polygons.len() {
            let (tile, number) = split(polygon);
            for (side, (_, neighbor)) in clockwise(source, polygon).enumerate() {
                let Some((other_tile, other_number)) = neighbor.map(split).filter(|other| other.0 != tile) else {
                    continue;
                };
                // SAFETY: the tiles are the mesh's own, and each has a spare link for every side not yet linked.
                unsafe {
                    let reference = self.mesh.getPolyRefBase(other_tile) | other_number as dtPolyRef;
                    let (polygon, slot) = (&mut *(*tile).polys.add(number), (*tile).linksFreeList);
                    let link = &mut *(*tile).links.add(slot as usize);
                    (*tile).linksFreeList = link.next;
                    *link = dtLink {
                        ref_: reference,
                        next: polygon.firstLink,
                        edge: side as u8,
                        side: 0xff,
                        bmin: 0,
                        bmax: 0,
                    };
                    polygon.firstLink = slot;
                    polygon.neis[side] = DT_EXT_LINK;
                }
            }
        }
    }
}

/// A polygon wound as Detour wants it: each vertex, with the neighbour across the side that leaves it.
fn clockwise(source: &Polygons, polygon: usize) -> impl Iterator<Item = (usize, Option<usize>)> {
    let sides = &source.polygons[polygon];
    (0..sides.len()).rev().map(|side| (sides[(side + 1) % sides.len()].from, sides[side].neighbor))
}

/// A point in Detour's space, where y is up.
pub(super) fn on_ground(point: DVec2) -> [f32; 3] {
    [point.x as f32, 0.0, point.y as f32]
}
