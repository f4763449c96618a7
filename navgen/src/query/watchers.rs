//! Eyes to stay out of.

use std::sync::Arc;

use glam::{DVec2, DVec3};

use super::visibility::eye;
use crate::Result;
use crate::mesh::{Mesh, Place};
use crate::navdata::NavData;
use crate::sight::{EYE_HEIGHT, Solids};

/// Some who look all round them, without limit.
pub(super) enum Watchers<'a> {
    OnSurface { sight: Arc<Mesh>, eyes: Vec<Place> },
    InSpace { data: &'a NavData, solids: &'a Solids, eyes: Vec<DVec3> },
}

impl<'a> Watchers<'a> {
    /// One that has no site, or is deep in a wall, sees nothing.
    pub fn new(data: &'a NavData, sites: &[Option<(DVec2, i32)>], snap: Option<f64>) -> Result<Self> {
        if let Some(solids) = data.solids()? {
            let eyes = sites.iter().flatten().map(|&(point, level)| raised(data, point, level)).collect();
            return Ok(Self::InSpace { data, solids, eyes });
        }
        let mut eyes = Vec::new();
        for &site in sites {
            data.check_cancelled()?;
            eyes.extend(eye(data, site, snap)?.1);
        }
        Ok(Self::OnSurface { sight: data.sight()?, eyes })
    }

    /// How many of them can see.
    pub fn count(&self) -> usize {
        match self {
            Self::OnSurface { eyes, .. } => eyes.len(),
            Self::InSpace { eyes, .. } => eyes.len(),
        }
    }

    /// Whether any of them sees someone who stands at a point.
    pub fn see(&self, point: DVec2, level: i32) -> bool {
        match self {
            Self::InSpace { data, solids, eyes } => {
                let target = raised(data, point, level);
                eyes.iter().any(|&eye| solids.is_clear(eye, target))
            }
            Self::OnSurface { sight, eyes } => {
                let mut near =
                    eyes.iter().filter(|eye| sight.surface(eye.polygon) == sight.surface_of(level)).peekable();
                let target = near.peek().and_then(|_| sight.locate(point, level));
                target.is_some_and(|target| near.any(|&eye| sight.sees(eye, target)))
            }
        }
    }
}

fn raised(data: &NavData, point: DVec2, level: i32) -> DVec3 {
    point.extend(data.source().height_at(point, level).unwrap_or(0.0) + EYE_HEIGHT * data.settings().units_per_meter)
}
