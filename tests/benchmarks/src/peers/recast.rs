//! Recast: bakes a Detour mesh by way of voxels.

use anyhow::{Result, ensure};
use glam::DVec2;
use recastnavigation_sys::*;

use super::detour::{MAX_SIDES, on_ground};
use super::owned::Owned;
use super::{Detour, Polygons, Walls};

/// How Recast divides the ground into regions.
#[derive(Clone, Copy, Debug)]
pub enum Partition {
    /// Its default, which gives the best polygons.
    Watershed,
    /// Its fastest, which gives long thin polygons that are slower to search.
    Monotone,
}

/// The input of a bake: flat ground, already cut into triangles.
#[derive(Debug)]
pub struct Recast {
    vertices: Vec<[f32; 3]>,
    triangles: Vec<[i32; 3]>,
    min: DVec2,
    max: DVec2,
    cell_size: f32,
    max_error: f32,
}

impl Recast {
    /// The ground inside the walls, to be baked in cells of `cell_size` with outlines true to `max_error` cells.
    pub fn new(walls: &Walls, cell_size: f32, max_error: f32) -> Result<Self> {
        let ground = Polygons::new(walls, 3)?;
        let (min, max) = ground.bounds();
        Ok(Self {
            vertices: ground.vertices.iter().copied().map(on_ground).collect(),
            triangles: ground.polygons.iter().map(|sides| [0, 1, 2].map(|side| sides[side].from as i32)).collect(),
            min,
            max,
            cell_size,
            max_error,
        })
    }

    /// Bakes one tile for radius 0. Flat ground needs no ledge filters and no detail mesh, so it skips them.
    pub fn bake(&self, partition: Partition) -> Result<Detour> {
        let (min, mut max) = (on_ground(self.min), on_ground(self.max));
        max[1] = 1.0;
        let (cell, mut width, mut height) = (self.cell_size, 0, 0);
        let areas = vec![RC_WALKABLE_AREA; self.triangles.len()];
        // SAFETY: each object is paired with its own freeing function, and each array is passed with its length.
        unsafe {
            let context = Owned::new(CreateContext(false), DeleteContext);
            let context = context.as_ptr();
            rcCalcGridSize(min.as_ptr(), max.as_ptr(), cell, &mut width, &mut height);
            let voxels = Owned::new(rcAllocHeightfield(), rcFreeHeightField);
            let ground = Owned::new(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
            let contours = Owned::new(rcAllocContourSet(), rcFreeContourSet);
            let mesh = Owned::new(rcAllocPolyMesh(), rcFreePolyMesh);
            let baked =
                rcCreateHeightfield(context, voxels.as_ptr(), width, height, min.as_ptr(), max.as_ptr(), cell, cell)
                    && rcRasterizeTriangles(
                        context,
                        self.vertices.as_ptr().cast(),
                        self.vertices.len() as i32,
                        self.triangles.as_ptr().cast(),
                        areas.as_ptr(),
                        areas.len() as i32,
                        voxels.as_ptr(),
                        1,
                    )
                    && rcBuildCompactHeightfield(context, 3, 1, voxels.as_ptr(), ground.as_ptr())
                    && match partition {
                        Partition::Watershed => {
                            rcBuildDistanceField(context, ground.as_ptr())
                                && rcBuildRegions(context, ground.as_ptr(), 0, 0, MERGED_REGION_CELLS)
                        }
                        Partition::Monotone => {
                            rcBuildRegionsMonotone(context, ground.as_ptr(), 0, 0, MERGED_REGION_CELLS)
                        }
                    }
                    && rcBuildContours(context, ground.as_ptr(), self.max_error, 0, contours.as_ptr(), 0)
                    && rcBuildPolyMesh(context, contours.as_ptr(), MAX_SIDES as i32, mesh.as_ptr());
            ensure!(baked, "Recast could not bake the map as one tile");

            let mut detour = Detour::empty(self.min, self.max, mesh.npolys as usize, 2.0 * cell)?;
            detour.add_tile(dtNavMeshCreateParams {
                verts: mesh.verts,
                vertCount: mesh.nverts,
                polys: mesh.polys,
                polyCount: mesh.npolys,
                nvp: mesh.nvp,
                bmin: mesh.bmin,
                bmax: mesh.bmax,
                cs: cell,
                ch: cell,
                ..std::mem::zeroed()
            })?;
            Ok(detour)
        }
    }
}

/// Smaller regions are merged into their neighbours. This is the setting of Recast's own demo.
const MERGED_REGION_CELLS: i32 = 400;
