//! SVG to PNG.

use queenside::{Error, Result};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Tree};

const SCALE: f32 = 2.0;
const LONGEST_SIDE: f32 = 4096.0;

/// One of our pictures as a PNG file, at twice its size or 4,096 pixels a side, whichever is less.
pub fn png(svg: &str) -> Result<Vec<u8>> {
    let failed =
        |cause: &dyn std::fmt::Display| Error::Unavailable(format!("cannot draw: {cause}"));
    // None of the machine's fonts is loaded, so that a picture is the same everywhere.
    let mut options = Options::default();
    options.fontdb_mut().load_font_data(dejavu::sans::regular().to_vec());
    let tree = Tree::from_str(svg, &options).map_err(|e| failed(&e))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(LONGEST_SIDE / width.max(height));
    let mut pixels = Pixmap::new((width * scale).round() as u32, (height * scale).round() as u32)
        .ok_or_else(|| failed(&"the picture has no area"))?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}
