//! What goes into a frame, and what is known of it afterwards.

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages, TextureView};

use super::{List, Passes};
use crate::gpu;

/// What [`Frame::opaque_depth`] and [`Frame::opaque_color`] need.
pub const OPAQUE_USAGE: TextureUsages =
    TextureUsages::RENDER_ATTACHMENT.union(TextureUsages::TEXTURE_BINDING);
/// That of [`Frame::picture`].
pub const PICTURE_FORMAT: TextureFormat = gpu::LINEAR_FORMAT;
/// What [`Frame::picture`] needs to be written by either [`ResolveStage`], and then to be read.
pub const PICTURE_USAGE: TextureUsages = OPAQUE_USAGE.union(TextureUsages::STORAGE_BINDING);

/// One frame's inputs and output. The textures have one size.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// Those that the glass's pipeline was built on.
    pub passes: &'a Passes,
    /// Of the opaque surfaces, with [`super::Config::samples`] and no stencil.
    pub opaque_depth: &'a TextureView,
    /// Theirs too, with as many samples. A shader must read it as premultiplied linear colour.
    pub opaque_color: &'a TextureView,
    /// Receives the glass over the opaque colour, premultiplied and linear, at one sample.
    pub picture: &'a TextureView,
    /// Compute, unless it is set.
    pub resolve_stage: ResolveStage,
    /// For [`super::Config::stored_depth`].
    pub depth_parameters: [f32; 4],
    /// The most memory that the pool of nodes may take. A frame that needs more is drawn in parts.
    pub budget_bytes: u64,
    /// How many of each sample's nearest layers to leave out: see [`super::Config::can_peel`].
    pub peeled: u32,
    /// A pixel whose list is to be read back.
    pub inspected: Option<UVec2>,
}

impl<'a> Frame<'a> {
    /// With all its layers, and as large a pool as the device allows.
    pub fn new(
        passes: &'a Passes,
        opaque_depth: &'a TextureView,
        opaque_color: &'a TextureView,
        picture: &'a TextureView,
    ) -> Self {
        Self {
            passes,
            opaque_depth,
            opaque_color,
            picture,
            resolve_stage: ResolveStage::Compute,
            depth_parameters: [0.0; 4],
            budget_bytes: u64::MAX,
            peeled: 0,
            inspected: None,
        }
    }
}

/// The shader stage that runs the resolve. Both run the same code and give the same picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ResolveStage {
    /// Writes the picture as a storage texture.
    Compute,
    /// Writes it as an attachment.
    Fragment,
}

/// What a frame's lists held.
#[derive(Clone, Debug)]
pub struct Tally {
    /// Those that nothing opaque hides, whether the pool had room for them or not.
    pub fragments: u64,
    /// The most nodes in one pixel.
    pub deepest_list: u32,
    /// How many times the glass was drawn, each time into another part of the picture.
    pub parts: u32,
    /// If so, the picture must not be shown. The next frame will have more room.
    pub overflowed: bool,
    /// That of [`Frame::inspected`].
    pub list: Option<List>,
}
