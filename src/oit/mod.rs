//! Exact order-independent transparency, with a linked list of fragments for each pixel.
//!
//! 1. **Capture.** The caller draws its glass in any order. Its fragment shader finds the samples
//!    that the opaque surfaces leave visible, takes a node from a shared pool, swaps it into the
//!    pixel's head, and shades once.
//! 2. **Resolve.** Each pixel sorts its list and blends it front to back over the opaque colour.
//! 3. **Measure.** The pool's counter runs on past the end of the pool, so reading it back gives
//!    the true demand. That sizes the pool, and cuts the frame into parts if no pool would do.
//!
//! Four fragments, of which the first, third and fourth fall on one pixel:
//!
//! ```text
//! head = 4    node 4: depth 7, next 3      sorted: 3 (depth 2), 1 (depth 5), 4 (depth 7)
//!             node 3: depth 2, next 1
//!             node 1: depth 5, next 0      node 0 is never read: 0 ends a list
//! ```
//!
//! The lists are those that AMD presented in 2010. Here a node also holds the slope of its
//! surface, so each sample blends in its own order, and no layer is ever left out.
//!
//! # Using it
//!
//! Once, [measure the rasteriser](Rasterizer::measure), make [`Passes`] for a [`Config`], and build
//! the glass's pipeline on [`Passes::capture_wgsl`]. For each picture keep one [`Lists`]. In each
//! frame draw the opaque surfaces, and give a [`Frame`] to [`Lists::draw`] or [`Lists::encode`].
//! `examples/own_renderer.rs` does all of that.

#![warn(missing_docs)]

mod backlog;
mod config;
mod faults;
mod frame;
mod heads;
mod inspector;
mod lists;
mod parts;
mod passes;
mod rasterizer;
mod sizing;

pub use config::{BIND_GROUP, Config, StoredDepth};
pub use faults::LONGEST_LIST;
pub use frame::{Frame, OPAQUE_USAGE, PICTURE_FORMAT, PICTURE_USAGE, ResolveStage, Tally};
pub use heads::BAND_ROWS;
pub use inspector::{Entry, List, SampleBlend};
pub use lists::Lists;
pub use passes::{Passes, capture_depth_state};
pub use rasterizer::Rasterizer;

pub use crate::gpu::Pool;
