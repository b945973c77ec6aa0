//! The shaders and layouts of the lists. One `Passes` serves any number of [`super::Lists`].

use std::cell::OnceCell;

use wgpu::{BindGroupLayout, Device, ShaderStages};

use super::faults::{CUT_SHORT, LONGEST_LIST, OVERFLOWED, TOO_LONG};
use super::inspector::{INSPECT, MOST_ENTRIES};
use super::{Config, Rasterizer};
use crate::gpu::{self, Program, Raster};

const NODE: &str = include_str!("../../shaders/oit/node.wgsl");
const CAPTURE: &str = include_str!("../../shaders/oit/capture.wgsl");
const RESOLVE: &str = concat!(
    include_str!("../../shaders/oit/queue.wgsl"),
    include_str!("../../shaders/oit/sort.wgsl"),
    include_str!("../../shaders/oit/blend.wgsl"),
    include_str!("../../shaders/oit/resolve.wgsl"),
);
const BACKLOG: &str = include_str!("../../shaders/oit/backlog.wgsl");
const RESOLVE_QUICK: &str = include_str!("../../shaders/oit/resolve_quick.wgsl");
const RESOLVE_BACKLOG: &str = include_str!("../../shaders/oit/resolve_backlog.wgsl");
const RESOLVE_FRAGMENT: &str = include_str!("../../shaders/oit/resolve_fragment.wgsl");

/// The side of a workgroup of the compute resolve, in pixels.
pub(super) const TILE: u32 = 8;

/// Of the resolve: see `backlog.wgsl`.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    Quick,
    Full,
}

/// For the glass's pipeline, given the format of the opaque depth. It neither tests nor writes.
pub fn capture_depth_state(format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    gpu::depth_state(format, wgpu::CompareFunction::Always, false)
}

/// The shaders for one [`Config`]. They are slow to build, so keep them.
pub struct Passes {
    device: Device,
    pub(super) config: Config,
    rasterizer: Rasterizer,
    capture_layout: BindGroupLayout,
    pub(super) resolve_layout: BindGroupLayout,
    compute_resolve: [OnceCell<(wgpu::ComputePipeline, BindGroupLayout)>; 2],
    fragment_resolve: OnceCell<wgpu::RenderPipeline>,
    inspect: OnceCell<(wgpu::ComputePipeline, BindGroupLayout)>,
}

impl Passes {
    /// How many storage buffers the fragment stage must allow.
    pub const FRAGMENT_STORAGE_BUFFERS: u32 = 4;

    /// Each pipeline is built when a frame first needs it.
    pub fn new(device: &Device, rasterizer: Rasterizer, config: Config) -> Self {
        use gpu::{READ_ONLY, STORAGE};
        let part = gpu::uniform(true);
        let capture = [gpu::depth_texture(config.samples), part, STORAGE, STORAGE, STORAGE];
        let color = gpu::color_texture(config.samples);
        let resolve = [color, STORAGE, part, READ_ONLY, STORAGE, READ_ONLY];
        let (fragment, compute) = (ShaderStages::FRAGMENT, ShaderStages::COMPUTE);
        Self {
            device: device.clone(),
            config,
            rasterizer,
            capture_layout: gpu::bind_layout(device, "oit capture", fragment, &capture),
            resolve_layout: gpu::bind_layout(device, "oit resolve", fragment | compute, &resolve),
            compute_resolve: Default::default(),
            fragment_resolve: OnceCell::new(),
            inspect: OnceCell::new(),
        }
    }

    /// WGSL to put before the caller's own. Its fragment shader then has this shape:
    ///
    /// ```wgsl
    /// let fragment = oit_fragment(position, depth, sample_mask);
    /// if fragment.coverage != 0u {
    ///     let slot = oit_reserve(fragment);
    ///     oit_capture(slot, shade());
    /// }
    /// ```
    ///
    /// `position` and `sample_mask` are the built-ins, and `depth` is the surface's at the centre of
    /// the pixel. `shade` gives linear colour and alpha from 0 to 1, not premultiplied. The shader
    /// must not run for each sample, nor discard after `oit_reserve`.
    ///
    /// The pipeline has no colour target, the samples of the opaque depth, [`capture_depth_state`],
    /// and [`Self::capture_layout`].
    pub fn capture_wgsl(&self) -> String {
        self.config.visibility_wgsl(&self.rasterizer) + NODE + CAPTURE
    }

    /// Goes at index [`super::BIND_GROUP`] of the caller's pipeline layout.
    pub fn capture_layout(&self) -> &BindGroupLayout {
        &self.capture_layout
    }

    /// Builds the pipeline that only later frames need. Call it once the first has been shown.
    pub fn finish_building(&self) {
        self.compute_resolve(Step::Quick);
    }

    /// With the layout of the picture and the backlog.
    pub(super) fn compute_resolve(&self, step: Step) -> &(wgpu::ComputePipeline, BindGroupLayout) {
        self.compute_resolve[step as usize].get_or_init(|| {
            let (device, label) = (&self.device, "oit resolve");
            let (entry_point, backlog) = match step {
                Step::Quick => (RESOLVE_QUICK, gpu::STORAGE),
                Step::Full => (RESOLVE_BACKLOG, gpu::READ_ONLY),
            };
            let types = [gpu::storage_texture(wgpu::TextureViewDimension::D2), backlog];
            let own = gpu::bind_layout(device, label, ShaderStages::COMPUTE, &types);
            let sources = &[&step_wgsl(&self.config, step), BACKLOG, entry_point];
            let layouts = &[&self.resolve_layout, &own];
            (Program { label, sources, layouts }.compute(device), own)
        })
    }

    pub(super) fn fragment_resolve(&self) -> &wgpu::RenderPipeline {
        self.fragment_resolve.get_or_init(|| {
            let raster = Raster::color(1, gpu::LINEAR_FORMAT);
            Program {
                label: "oit resolve",
                sources: &[&resolve_wgsl(&self.config), RESOLVE_FRAGMENT],
                layouts: &[&self.resolve_layout],
            }
            .full_screen(&self.device, raster)
        })
    }

    /// With the layout of its record.
    pub(super) fn inspect(&self) -> &(wgpu::ComputePipeline, BindGroupLayout) {
        self.inspect.get_or_init(|| {
            let (device, label) = (&self.device, "oit inspect");
            let record = gpu::bind_layout(device, label, ShaderStages::COMPUTE, &[gpu::STORAGE]);
            let sources = &[&resolve_wgsl(&self.config), INSPECT];
            let layouts = &[&self.resolve_layout, &record];
            (Program { label, sources, layouts }.compute(device), record)
        })
    }
}

pub(super) fn resolve_wgsl(config: &Config) -> String {
    step_wgsl(config, Step::Full)
}

fn step_wgsl(config: &Config, step: Step) -> String {
    let is_quick = step == Step::Quick;
    let constants = format!(
        "const IS_QUICK = {is_quick}; const TILE = {TILE}; const MOST_ENTRIES = {MOST_ENTRIES}u;
         const LONGEST_LIST = {LONGEST_LIST}u; const OVERFLOWED = {OVERFLOWED}u;
         const TOO_LONG = {TOO_LONG}u; const CUT_SHORT = {CUT_SHORT}u;"
    );
    let helpers = config.stored_depth.as_ref().map_or("", |stored| &stored.helpers);
    config.wgsl() + helpers + &constants + NODE + RESOLVE
}
