//! Recast: bakes a Detour mesh by way of voxels.

use anyhow::{Result, ensure};
use glam::{DVec2, IVec2};
use recastnavigation_sys::*;

use super::detour::{MAX_SIDES, on_ground};
use super::owned::Owned;
use super::{Detour, Polygons, Walls};

/// How far an outline may stray, in cells. This and the next two are the settings of Recast's own demo.
pub(super) const MAX_ERROR: f32 = 1.3;
/// Smaller regions are merged into their neighbours.
pub(super) const MERGED_REGION_CELLS: i32 = 400;
/// The cells that a tile sees of its neighbours, at radius 0.
pub(super) const TILE_BORDER: i32 = 3;

/// How Recast divides the ground into regions.
#[derive(Clone, Copy, Debug)]
pub enum Partition {
    /// Its default, which gives the best polygons.
    Watershed,
    /// Its fastest, which gives long thin polygons that are slower to search.
    Monotone,
}

/// The input of a bake: flat ground, already cut into triangles and sorted into tiles.
#[derive(Debug)]
pub struct Recast {
    vertices: Vec<[f32; 3]>,
    /// The triangles that touch each tile or its border, row by row.
    tiles: Vec<Vec<[i32; 3]>>,
    columns: i32,
    origin: DVec2,
    cell_size: f64,
    tile_cells: IVec2,
    border: i32,
}

impl Recast {
    /// The ground inside the walls, to be baked in tiles, which is quickest.
    pub fn tiled(walls: &Walls) -> Result<Self> {
        // In fine cells, tiles of 32 cut the ground so small that searches take eight times as long.
        Self::new(walls, Some(if walls.follow_a_grid() { 32 } else { 64 }))
    }

    /// The same, to be baked as one tile, which leaves the fewest polygons.
    pub fn whole(walls: &Walls) -> Result<Self> {
        Self::new(walls, None)
    }

    fn new(walls: &Walls, tile_side: Option<i32>) -> Result<Self> {
        let ground = Polygons::new(walls, 3)?;
        let (origin, max) = ground.bounds();
        let cell_size = if walls.follow_a_grid() { 1.0 } else { 0.125 };
        let cells = ((max - origin) / cell_size).ceil().as_ivec2();
        let (tile_cells, border) = tile_side.map_or((cells, 0), |side| (IVec2::splat(side), TILE_BORDER));
        let counts = (cells + tile_cells - 1) / tile_cells;
        let tile_of = |point: DVec2, margin: i32| {
            ((((point - origin) / cell_size).as_ivec2() + margin) / tile_cells).clamp(IVec2::ZERO, counts - 1)
        };
        let mut tiles = vec![Vec::new(); counts.element_product() as usize];
        for sides in &ground.polygons {
            let triangle = [0, 1, 2].map(|side| sides[side].from);
            let [a, b, c] = triangle.map(|vertex| ground.vertices[vertex]);
            let (first, last) = (tile_of(a.min(b).min(c), -border), tile_of(a.max(b).max(c), border));
            for row in first.y..=last.y {
                for column in first.x..=last.x {
                    tiles[(row * counts.x + column) as usize].push(triangle.map(|vertex| vertex as i32));
                }
            }
        }
        let vertices = ground.vertices.iter().copied().map(on_ground).collect();
        Ok(Self { vertices, tiles, columns: counts.x, origin, cell_size, tile_cells, border })
    }

    /// Bakes every tile for radius 0.
    pub fn bake(&self, partition: Partition) -> Result<Detour> {
        let mut meshes = Vec::new();
        for (number, triangles) in (0..).zip(&self.tiles).filter(|(_, triangles)| !triangles.is_empty()) {
            let tile = IVec2::new(number % self.columns, number / self.columns);
            let mesh = self.bake_tile(tile, triangles, partition)?;
            meshes.extend((mesh.npolys > 0).then_some((tile, mesh)));
        }
        let (cell, size) = (self.cell_size as f32, self.tile_cells.as_vec2() * self.cell_size as f32);
        let polygons = || meshes.iter().map(|(_, mesh)| mesh.npolys);
        let layout = dtNavMeshParams {
            orig: on_ground(self.origin),
            tileWidth: size.x,
            tileHeight: size.y,
            maxTiles: meshes.len() as i32,
            maxPolys: polygons().max().unwrap_or(0),
        };
        let mut detour = Detour::empty(&layout, polygons().sum::<i32>() as usize, 2.0 * cell)?;
        for (tile, mesh) in &meshes {
            // SAFETY: the arrays and their counts are Recast's own, and zero means "none" in every other field.
            unsafe {
                detour.add_tile(dtNavMeshCreateParams {
                    verts: mesh.verts,
                    vertCount: mesh.nverts,
                    polys: mesh.polys,
                    polyCount: mesh.npolys,
                    nvp: mesh.nvp,
                    tileX: tile.x,
                    tileY: tile.y,
                    bmin: mesh.bmin,
                    bmax: mesh.bmax,
                    walkableClimb: cell,
                    cs: cell,
                    ch: cell,
                    ..std::mem::zeroed()
                })?;
            }
        }
        Ok(detour)
    }

    /// Flat ground needs no ledge filters and no detail mesh, so it skips them.
    fn bake_tile(&self, tile: IVec2, triangles: &[[i32; 3]], partition: Partition) -> Result<Owned<rcPolyMesh>> {
        let (first, size) = (tile * self.tile_cells - self.border, self.tile_cells + 2 * self.border);
        let corner = |cells: IVec2| on_ground(self.origin + cells.as_dvec2() * self.cell_size);
        let (min, mut max) = (corner(first), corner(first + size));
        max[1] = 1.0;
        let (cell, border) = (self.cell_size as f32, self.border);
        let areas = vec![RC_WALKABLE_AREA; triangles.len()];
        // SAFETY: each object is paired with its own freeing function, and each array is passed with its length.
        unsafe {
            let context = Owned::new(CreateContext(false), DeleteContext);
            let context = context.as_ptr();
            let voxels = Owned::new(rcAllocHeightfield(), rcFreeHeightField);
            let ground = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
            let contours = Owned::new(rcAllocContourSet(), rcFreeContourSet);
            let mesh = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh);
            let baked =
                rcCreateHeightfield(context, voxels.as_ptr(), size.x, size.y, min.as_ptr(), max.as_ptr(), cell, cell)
                    && rcRasterizeTriangles(
                        context,
                        self.vertices.as_ptr().cast(),
                        self.vertices.len() as i32,
                        triangles.as_ptr().cast(),
                        areas.as_ptr(),
                        areas.len() as i32,
                        voxels.as_ptr(),
                        1,
                    )
                    && rcBuildCompactHeightfield(context, 3, 1, voxels.as_ptr(), ground.as_ptr())
                    && match partition {
                        Partition::Watershed => {
                            rcBuildDistanceField(context, ground.as_ptr())
                                && rcBuildRegions(context, ground.as_ptr(), border, 0, MERGED_REGION_CELLS)
                        }
                        Partition::Monotone => {
                            rcBuildRegionsMonotone(context, ground.as_ptr(), border, 0, MERGED_REGION_CELLS)
                        }
                    }
                    && rcBuildContours(context, ground.as_ptr(), MAX_ERROR, 0, contours.as_ptr(), 0)
                    && rcBuildPolyMesh(context, contours.as_ptr(), MAX_SIDES as i32, mesh.as_ptr());
            ensure!(baked, "Recast could not bake tile {tile}");
            Ok(mesh)
        }
    }
}
