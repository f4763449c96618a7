//! Pictures of terrain: each pixel is a vertex, as high as it is light.

use std::rc::Rc;

use glam::DVec3;

use super::image;
use super::kit::Job;
use super::scene::{self, Kind, Patch, Scene};
use crate::{Error, Result, budget};

pub(super) fn read(bytes: &[u8], job: &mut Job) -> Result<()> {
    let unscaled = || Error::invalid("", "a heightmap needs the option `height_scale`: the height of white, in pixels");
    let scale = job.options.height_scale.ok_or_else(unscaled)?;
    let picture = image::decode_whole(bytes, job)?;
    let (width, depth) = (picture.width(), picture.height());
    if width < 2 || depth < 2 {
        return Err(Error::invalid("", format!("a heightmap is 2 by 2 pixels or more, not {width} by {depth}")));
    }
    let count = 2 * (width as usize - 1) * (depth as usize - 1);
    if count > job.limits.triangles {
        let found = format!("a heightmap of {width} by {depth}, with {count} triangles,");
        return Err(Error::limit("", found, "triangles", job.limits.triangles));
    }
    if picture.color().bytes_per_pixel() == picture.color().channel_count() {
        let detail = format!("the picture has 8 bits, so heights go in steps of {:.4}; save it with 16", scale / 255.0);
        job.draft.warn("coarse_heights", detail);
    }
    // A vertex for every two triangles, and a list of those that may double.
    budget::reserve(count * (14 + 24))?;
    let picture = picture.into_luma_alpha16();
    let flip = if job.options.negate == Some(true) { u16::MAX } else { 0 };
    let height = |light: u16| f64::from(light ^ flip) / f64::from(u16::MAX) * scale;
    let vertices = picture.enumerate_pixels().map(|(x, z, pixel)| DVec3::new(x.into(), height(pixel[0]), z.into()));

    let is_opaque = |corner: &u32| picture.as_raw()[2 * *corner as usize + 1] > u16::MAX / 2;
    let cells = (0..depth - 1).flat_map(|z| (0..width - 1).map(move |x| z * width + x));
    let triangles = cells.flat_map(|at| [[at, at + width, at + 1], [at + 1, at + width, at + width + 1]]);
    let triangles: Vec<_> = triangles.filter(|triangle| triangle.iter().all(is_opaque)).collect();
    if triangles.is_empty() {
        return Err(Error::invalid("", "the heightmap is all holes: clear pixels have no ground"));
    }
    let ground = Patch { names: vec!["ground".into()], vertices: Rc::new(vertices.collect()), triangles };
    scene::add(&Scene::of(vec![ground], job)?, Kind::Terrain, job)
}
