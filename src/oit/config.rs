//! What the shaders are specialised for, and the WGSL declarations that follow from it.

use super::{BAND_ROWS, Rasterizer};
use crate::gpu;

/// The index of the bind group that the capture's WGSL uses.
pub const BIND_GROUP: u32 = 1;

/// What the shaders are specialised for. The default is four samples of reversed Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Config {
    /// 1 or 4, or 2 for samples 0 and 3 of textures that have four.
    pub samples: u32,
    /// Whether a greater depth is nearer.
    pub reversed_z: bool,
    /// For a depth buffer that holds something other than the depth that the capture is given.
    pub stored_depth: Option<StoredDepth>,
    /// Whether [`super::Frame::peeled`] may be above 0.
    pub can_peel: bool,
}

impl Default for Config {
    fn default() -> Self {
        Self { samples: 4, reversed_z: true, stored_depth: None, can_peel: false }
    }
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
    pub(super) fn wgsl(&self) -> String {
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
