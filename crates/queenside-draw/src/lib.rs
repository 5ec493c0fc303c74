//! Pictures of boards, heat maps, charts of studies and pages that replay a search.
//!
//! Every picture is SVG. The default features `charts` and `png` add charts, and PNG files of any.

#[cfg(feature = "charts")]
pub mod chart;
pub mod heat;
pub mod picture;
#[cfg(feature = "png")]
mod raster;
pub mod sheet;
mod svg;
pub mod trace;

#[cfg(feature = "png")]
pub use raster::png;
