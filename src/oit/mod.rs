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

mod faults;
mod inspector;
mod lists;
mod parts;
mod passes;
mod rasterizer;
mod sizing;

pub use faults::LONGEST_LIST;
pub use inspector::{Entry, List, SampleBlend};
pub use lists::{Frame, Lists, Tally};
pub use passes::{Passes, ResolveStage};
pub use rasterizer::Rasterizer;

use crate::gpu;

/// The index of the bind group that the capture's WGSL uses.
pub const BIND_GROUP: u32 = 1;

/// How many rows of heads are interleaved. The last band of a frame is padded to this.
pub const BAND_ROWS: u32 = 8;

/// What the shaders are specialised for.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// 1 or 4, or 2 for samples 0 and 3 of textures that have four.
    pub samples: u32,
    /// Whether a greater depth is nearer.
    pub reversed_z: bool,
    /// For a depth buffer that holds something other than the depth that the capture is given.
    pub stored_depth: Option<StoredDepth>,
    /// Whether [`Frame::peeled`] may be above 0.
    pub can_peel: bool,
}

/// What glass is tested and sorted by.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredDepth {
    /// Defines `fn oit_stored(depths: vec4f, parameters: vec4f) -> vec4f`, which may make depths
    /// equal but never reverses their order.
    pub wgsl: String,
    /// WGSL that it calls. The resolve is given this; the caller's capture shader has its own copy.
    pub helpers: String,
}

impl Config {
    /// The WGSL function `oit_visible`, which tests a fragment against the opaque depth at
    /// binding 0 of [`BIND_GROUP`]. Any shader that writes storage can use it.
    pub fn visibility_wgsl(&self, rasterizer: &Rasterizer) -> String {
        self.wgsl()
            + &rasterizer.wgsl(self.samples)
            + include_str!("../../shaders/oit/visibility.wgsl")
            + include_str!("../../shaders/oit/coarse_contact.wgsl")
    }

    /// The declarations that every shader of this module starts with.
    fn wgsl(&self) -> String {
        const AS_IS: &str =
            "fn oit_stored(depths: vec4f, parameters: vec4f) -> vec4f { return depths; }";
        let &Self { samples, reversed_z, ref stored_depth, can_peel } = self;
        let (kind, mask) = (gpu::texture_kind(samples), gpu::sample_mask(samples));
        let samples = gpu::stored_samples(samples);
        format!(
            "const OIT_GROUP = {BIND_GROUP};
             const OIT_BAND_ROWS = {BAND_ROWS}u;
             const OIT_SAMPLES = {samples}u;
             const OIT_ALL_SAMPLES = {mask}u;
             const OIT_CAN_PEEL = {can_peel};
             const OIT_REVERSED_Z = {reversed_z};
             const OIT_STORES_DEPTH_AS_IS = {};
             alias OitDepthTexture = texture_depth_{kind};
             alias OitColorTexture = texture_{kind}<f32>;
             {}
             {}",
            stored_depth.is_none(),
            stored_depth.as_ref().map_or(AS_IS, |stored| &stored.wgsl),
            include_str!("../../shaders/oit/samples.wgsl")
        )
    }
}
