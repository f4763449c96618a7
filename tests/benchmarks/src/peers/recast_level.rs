//! Recast on a 3D level, as its demo bakes one: with all three filters, erosion and the detail mesh.

use anyhow::{Result, ensure};
use glam::{IVec2, Vec3, Vec3Swizzles};
use recastnavigation_sys::*;

use super::Detour;
use super::detour::MAX_SIDES;
use super::owned::Owned;
use super::recast::{MAX_ERROR, MERGED_REGION_CELLS, TILE_BORDER};

/// Smaller islands are dropped. This and the next three are the demo's.
const LEAST_REGION_CELLS: i32 = 64;
const LONGEST_EDGE_CELLS: i32 = 40;
const DETAIL_SPACING_CELLS: f32 = 6.0;
const DETAIL_ERROR_CELLS: f32 = 1.0;

/// The agent that a level is baked for.
#[derive(Clone, Copy, Debug)]
pub struct Walker {
    /// Its radius.
    pub radius: f64,
    /// The room that it needs above a floor.
    pub height: f64,
    /// Its highest step.
    pub step: f64,
    /// Its steepest floor, in degrees.
    pub slope: f64,
}

/// A level's triangles with y up, and how to bake them.
#[derive(Clone, Copy, Debug)]
pub struct RecastLevel<'a> {
    /// The vertices.
    pub vertices: &'a [[f32; 3]],
    /// Indices into them, counter-clockwise.
    pub triangles: &'a [[i32; 3]],
    /// The agent.
    pub walker: Walker,
    /// How many cells the radius spans. Cells are half as high as they are wide, as Recast advises.
    pub cells_per_radius: i32,
    /// The side of a tile in cells, or `None` for one tile.
    pub tile_cells: Option<i32>,
}

type Baked = (Owned<rcPolyMesh>, Owned<rcPolyMeshDetail>);

impl RecastLevel<'_> {
    /// Sorts the triangles into tiles, and bakes each.
    pub fn bake(&self) -> Result<Detour> {
        let points = || self.vertices.iter().copied().map(Vec3::from);
        let (min, max) = (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
        let cell = self.cell();
        let cells = ((max - min).xz() / cell).ceil().as_ivec2();
        let (side, border) =
            self.tile_cells.map_or((cells, 0), |it| (IVec2::splat(it), self.cells_per_radius + TILE_BORDER));
        let counts = (cells + side - 1) / side;
        let tile_of = |point: Vec3, margin: i32| {
            ((((point - min).xz() / cell).as_ivec2() + margin) / side).clamp(IVec2::ZERO, counts - 1)
        };
        let mut tiles = vec![Vec::new(); counts.element_product() as usize];
        for &triangle in self.triangles {
            let [a, b, c] = triangle.map(|corner| Vec3::from(self.vertices[corner as usize]));
            let (first, last) = (tile_of(a.min(b).min(c), -border), tile_of(a.max(b).max(c), border));
            let places = (first.y..=last.y).flat_map(|row| (first.x..=last.x).map(move |it| row * counts.x + it));
            places.for_each(|place| tiles[place as usize].push(triangle));
        }
        let mut baked = Vec::new();
        for (number, triangles) in (0..).zip(&tiles).filter(|(_, triangles)| !triangles.is_empty()) {
            let tile = IVec2::new(number % counts.x, number / counts.x);
            let (first, size) = (tile * side - border, side + 2 * border);
            let corner = |cells: IVec2, y: f32| [min.x + cells.x as f32 * cell, y, min.z + cells.y as f32 * cell];
            let meshes =
                self.bake_tile([corner(first, min.y), corner(first + size, max.y)], size, border, triangles)?;
            baked.extend((meshes.0.npolys > 0).then_some((tile, meshes)));
        }
        self.assemble(min, side, &baked)
    }

    fn cell(&self) -> f32 {
        self.walker.radius as f32 / self.cells_per_radius as f32
    }

    fn bake_tile(&self, [min, max]: [[f32; 3]; 2], size: IVec2, border: i32, triangles: &[[i32; 3]]) -> Result<Baked> {
        let (cell, tall) = (self.cell(), self.cell() / 2.0);
        // A whole number of cells must not round the wrong way.
        let height = (self.walker.height as f32 / tall - 1e-3).ceil() as i32;
        let climb = (self.walker.step as f32 / tall + 1e-3).floor() as i32;
        let (vertices, vertex_count) = (self.vertices.as_ptr().cast(), self.vertices.len() as i32);
        let (corners, count, mut areas) = (triangles.as_ptr().cast(), triangles.len() as i32, vec![0; triangles.len()]);
        // SAFETY: each object is paired with its own freeing function, and each array is passed with its length.
        unsafe {
            let owned_context = Owned::new(CreateContext(false), DeleteContext);
            let owned_voxels = Owned::new(rcAllocHeightfield(), rcFreeHeightField);
            let owned_ground = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
            let (context, voxels, ground) = (owned_context.as_ptr(), owned_voxels.as_ptr(), owned_ground.as_ptr());
            let contours = Owned::new(rcAllocContourSet(), rcFreeContourSet);
            let mesh = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh);
            let detail = Owned::new(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
            let slope = self.walker.slope as f32;
            rcMarkWalkableTriangles(context, slope, vertices, vertex_count, corners, count, areas.as_mut_ptr());
            let filled = rcCreateHeightfield(context, voxels, size.x, size.y, min.as_ptr(), max.as_ptr(), cell, tall)
                && rcRasterizeTriangles(context, vertices, vertex_count, corners, areas.as_ptr(), count, voxels, climb);
            ensure!(filled, "Recast could not fill its voxels");
            rcFilterLowHangingWalkableObstacles(context, climb, voxels);
            rcFilterLedgeSpans(context, height, climb, voxels);
            rcFilterWalkableLowHeightSpans(context, height, voxels);
            let (spacing, error) = (DETAIL_SPACING_CELLS * cell, DETAIL_ERROR_CELLS * tall);
            let baked = rcBuildCompactHeightfield(context, height, climb, voxels, ground)
                && rcErodeWalkableArea(context, self.cells_per_radius, ground)
                && rcBuildDistanceField(context, ground)
                && rcBuildRegions(context, ground, border, LEAST_REGION_CELLS, MERGED_REGION_CELLS)
                && rcBuildContours(context, ground, MAX_ERROR, self.longest_edge(), contours.as_ptr(), 1)
                && rcBuildPolyMesh(context, contours.as_ptr(), MAX_SIDES as i32, mesh.as_ptr())
                && rcBuildPolyMeshDetail(context, mesh.as_ptr(), ground, spacing, error, detail.as_ptr());
            ensure!(baked, "Recast could not bake a tile");
            Ok((mesh, detail))
        }
    }

    /// The demo gives it as a length, for cells of half the radius.
    fn longest_edge(&self) -> i32 {
        LONGEST_EDGE_CELLS * self.cells_per_radius / 2
    }

    fn assemble(&self, origin: Vec3, side: IVec2, tiles: &[(IVec2, Baked)]) -> Result<Detour> {
        let (cell, Walker { radius, height, step, .. }) = (self.cell(), self.walker);
        let polygons = || tiles.iter().map(|(_, (mesh, _))| mesh.npolys);
        let layout = dtNavMeshParams {
            orig: origin.into(),
            tileWidth: side.x as f32 * cell,
            tileHeight: side.y as f32 * cell,
            maxTiles: tiles.len() as i32,
            maxPolys: polygons().max().unwrap_or(0),
        };
        let mut detour = Detour::empty(&layout, polygons().sum::<i32>() as usize, (2.0 * radius).max(step) as f32)?;
        for (tile, (mesh, detail)) in tiles {
            // SAFETY: the arrays and their counts are Recast's own, and zero means "none" in every other field.
            unsafe {
                detour.add_tile(dtNavMeshCreateParams {
                    verts: mesh.verts,
                    vertCount: mesh.nverts,
                    polys: mesh.polys,
                    polyCount: mesh.npolys,
                    nvp: mesh.nvp,
                    detailMeshes: detail.meshes,
                    detailVerts: detail.verts,
                    detailVertsCount: detail.nverts,
                    detailTris: detail.tris,
                    detailTriCount: detail.ntris,
                    tileX: tile.x,
                    tileY: tile.y,
                    bmin: mesh.bmin,
                    bmax: mesh.bmax,
                    walkableHeight: height as f32,
                    walkableRadius: radius as f32,
                    walkableClimb: step as f32,
                    cs: mesh.cs,
                    ch: mesh.ch,
                    ..std::mem::zeroed()
                })?;
            }
        }
        Ok(detour)
    }
}

impl Detour {
    /// The triangles of its detail mesh, which give its heights.
    pub fn surface(&self) -> Vec<[Vec3; 3]> {
        let mut surface = Vec::new();
        // SAFETY: the tiles are the mesh's own, and every index is within the count that its header gives.
        unsafe {
            let tiles = (0..self.mesh.getMaxTiles()).map(|tile| &*self.mesh.getTile(tile));
            for tile in tiles.filter(|tile| !tile.header.is_null()) {
                for number in 0..(*tile.header).polyCount as usize {
                    let (polygon, detail) = (&*tile.polys.add(number), &*tile.detailMeshes.add(number));
                    let corner = |index: u8| match index.checked_sub(polygon.vertCount) {
                        Some(own) => tile.detailVerts.add(3 * (detail.vertBase as usize + usize::from(own))),
                        None => tile.verts.add(3 * usize::from(polygon.verts[usize::from(index)])),
                    };
                    let first = tile.detailTris.cast::<[u8; 4]>().add(detail.triBase as usize);
                    for &[a, b, c, _] in std::slice::from_raw_parts(first, detail.triCount.into()) {
                        surface.push([a, b, c].map(|index| Vec3::from(corner(index).cast::<[f32; 3]>().read())));
                    }
                }
            }
        }
        surface
    }
}
