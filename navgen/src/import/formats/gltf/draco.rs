//! Primitives that Draco compressed.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};
use serde::Deserialize;

use super::super::kit::Job;
use crate::{Error, ErrorKind, Result, budget};

pub(super) const NAME: &str = "KHR_draco_mesh_compression";

/// About what the decoder takes for a triangle at its peak, with its usual attributes.
const BYTES_PER_TRIANGLE: usize = 250;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Compression {
    pub buffer_view: usize,
    attributes: BTreeMap<String, u32>,
}

impl Compression {
    /// Three numbers for each vertex, and three indices for each triangle.
    ///
    /// A few bytes can stand for any amount, and the decoder cannot be stopped. So it is held to about the `triangles`
    /// that the glTF declares, which the encoder may have rounded.
    pub fn decode(&self, bytes: &[u8], triangles: usize, job: &mut Job) -> Result<(Vec<f32>, Vec<u32>)> {
        let unreadable =
            |detail: String| Error::new(ErrorKind::Unreadable, "", format!("the glTF's Draco data {detail}"));
        let most = triangles + triangles / 4 + 1_000;
        budget::reserve(most * BYTES_PER_TRIANGLE)?;
        let limits = DecodeLimits::default().with_max_faces(most as u64);
        let limits = limits.with_max_decoded_bytes(job.files.room().min(most * BYTES_PER_TRIANGLE) as u64);
        let mut mesh = Mesh::new();
        let decoded = MeshDecoder::new().decode(&mut DecoderBuffer::new(bytes).with_limits(limits), &mut mesh);
        decoded.map_err(|error| unreadable(format!("for {triangles} triangles cannot be decoded: {error}")))?;
        job.files.spend(mesh.num_points().saturating_add(mesh.num_faces()).saturating_mul(12))?;
        let positions = self.attributes.get("POSITION").and_then(|&id| mesh.attribute_by_unique_id(id));
        let positions = positions.filter(|it| it.num_components() == 3);
        let positions = positions.ok_or_else(|| unreadable("has no positions".into()))?;
        let indices = mesh.faces().iter().flatten().map(|corner| corner.0).collect();
        Ok((positions.read_f32s(mesh.num_points(), 3), indices))
    }
}
