//! Turns an SVG into a PNG.

use crate::{Error, Result};

#[cfg(feature = "png")]
pub fn render(svg: &str) -> Result<Vec<u8>> {
    use resvg::{tiny_skia, usvg};

    use crate::budget;

    let failed = |cause: &dyn std::fmt::Display| Error::invalid("", format!("cannot draw the map as PNG: {cause}"));
    // The text is parsed into paths, and those are stroked into larger ones.
    budget::reserve(8 * svg.len())?;
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &usvg::Resolvers::default())
        .map_err(|error| failed(&error))?;
    let size = tree.size().to_int_size();
    // The pixels, and a copy for the encoder.
    budget::reserve(8 * svg.len() + 8 * size.width() as usize * size.height() as usize)?;
    let mut pixels = tiny_skia::Pixmap::new(size.width(), size.height()).ok_or_else(|| failed(&"it has no size"))?;
    resvg::render(&tree, tiny_skia::Transform::identity(), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}

#[cfg(not(feature = "png"))]
pub fn render(_: &str) -> Result<Vec<u8>> {
    Err(Error::invalid("", "PNG needs navgen's `png` feature"))
}
