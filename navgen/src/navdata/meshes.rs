//! Gives a world's mesh for any radius, baking as little as it can.

use std::sync::{Arc, PoisonError};

use super::{Footprint, NavData};
use crate::bake::{Bake, BakeConfig};
use crate::mesh::Mesh;
use crate::source::{Source, validate};
use crate::{Cancel, Result};

/// A radius that passed through an `f32` is off by less than this part of itself.
const F32_NOISE: f64 = 2e-7;

impl Footprint for Mesh {
    fn bytes(&self) -> usize {
        self.memory()
    }
}

/// The mesh of a config with nothing avoided, sharing what it can with `earlier`.
pub(super) fn bake(
    source: &Source,
    config: BakeConfig,
    earlier: Option<&Mesh>,
    walls: Option<&Mesh>,
    cancel: &Cancel,
) -> Result<Arc<Mesh>> {
    let bake =
        Bake::new(source, config, earlier.map(|earlier| &*earlier.bake), walls.map(|walls| &walls.bake), cancel)?;
    Ok(Arc::new(Mesh::assemble(source, Arc::new(bake), Vec::new(), earlier, walls)?))
}

impl NavData {
    /// The radius that is baked for a wanted one: one of the map's `radii`, or else rounded up to two digits.
    #[inline]
    pub fn baked_radius(&self, radius: f64) -> Result<f64> {
        if radius == 0.0 {
            return Ok(0.0);
        }
        validate::amount(radius, "/radius", self.limits())?;
        let mut listed = self.state.source.settings.header.radii.iter();
        if let Some(&listed) = listed.find(|&listed| (listed - radius).abs() <= F32_NOISE * listed) {
            return Ok(listed);
        }
        let radius = radius.max(self.state.source.layout.frame.step);
        let decimals = 1.0 - libm::log10(radius).floor();
        let power = libm::exp10(decimals.abs());
        let round_up = |digits: f64| (digits * (1.0 - F32_NOISE)).ceil();
        Ok(if decimals >= 0.0 { round_up(radius * power) / power } else { round_up(radius / power) * power })
    }

    /// The mesh of all that can be seen across: radius 0, without the obstacles that do not block sight.
    pub fn sight(&self) -> Result<Arc<Mesh>> {
        if self.state.source.census.see_through == 0 {
            return Ok(self.state.base.clone());
        }
        self.plain_mesh(BakeConfig { radius: 0.0, for_sight: true })
    }

    /// The mesh for a baked radius, without the area and link types in `avoid`.
    pub(crate) fn mesh(&self, radius: f64, avoid: &[String]) -> Result<Arc<Mesh>> {
        let plain = self.plain_mesh(BakeConfig { radius, for_sight: false })?;
        let source = &self.state.source;
        let is_on_map = |name: &&String| {
            source.census.area_types.contains_key(*name)
                || plain.links().iter().any(|link| link.link.link_type.as_ref() == Some(name))
        };
        let mut avoid: Vec<String> = avoid.iter().filter(is_on_map).cloned().collect();
        if avoid.is_empty() {
            return Ok(plain);
        }
        avoid.sort_unstable();
        avoid.dedup();
        self.cached((radius.to_bits(), &avoid), || {
            Mesh::assemble(source, plain.bake.clone(), avoid.clone(), Some(&plain), Some(&self.state.base))
        })
    }

    /// The mesh of a config, if asking for it would bake nothing.
    pub(super) fn ready_mesh(&self, config: BakeConfig) -> Option<Arc<Mesh>> {
        if config == BakeConfig::BASE { Some(self.state.base.clone()) } else { self.state.cache.get(config) }
    }

    fn plain_mesh(&self, config: BakeConfig) -> Result<Arc<Mesh>> {
        let state = &self.state;
        if let Some(mesh) = self.ready_mesh(config) {
            return Ok(mesh);
        }
        // Whoever else wants this mesh waits for it rather than baking it too.
        let _baking = state.baking.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mesh) = self.ready_mesh(config) {
            return Ok(mesh);
        }
        let inherited = state.inherited.iter().find(|mesh| mesh.bake.config == config).cloned();
        let earlier = inherited.clone().or_else(|| state.family.meshes.get(config));
        let mesh = bake(&state.source, config, earlier.as_deref(), Some(&state.base), &self.cancel)?;
        state.cache.insert(config, mesh.clone());
        if inherited.is_none() {
            state.family.meshes.insert(config, mesh.clone());
        }
        Ok(mesh)
    }

    /// The meshes that an edited world should start from: the latest of each config.
    pub(super) fn inherit(&self) -> Vec<Arc<Mesh>> {
        let mut meshes: Vec<Arc<Mesh>> = Vec::new();
        for mesh in self.state.cache.all::<Mesh>().iter().chain(&self.state.inherited) {
            let is_new = meshes.iter().all(|other| other.bake.config != mesh.bake.config);
            if is_new && mesh.avoids().is_empty() && meshes.len() <= self.limits().radii {
                meshes.push(mesh.clone());
            }
        }
        meshes
    }
}
