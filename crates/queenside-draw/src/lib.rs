//! Pictures of boards, heat maps, charts of studies and pages that replay a search.

pub mod chart;
pub mod heat;
pub mod picture;
mod raster;
mod svg;
pub mod trace;

#[doc(hidden)]
pub use raster::svg_to_png;
