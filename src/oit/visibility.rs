//! The depth test of glass against the opaque surfaces, for any shader that writes storage.

use glam::UVec2;
use wgpu::{BindingResource, BindingType, BufferUsages, Device, TextureView};

use super::Config;
use crate::gpu::{self, Buffer, Program, Raster, Texture};

const PROBE: &str = include_str!("../../shaders/oit/probe.wgsl");
const PROBE_SIZE: UVec2 = UVec2::new(32, 8);
const RASTERIZER_BYTES: u64 = 48;

/// Provides the WGSL function `oit_fragment`, and the first two bindings of [`super::BIND_GROUP`].
pub struct Visibility {
    config: Config,
    rasterizer: Buffer,
}

impl Visibility {
    pub fn new(device: &Device, queue: &wgpu::Queue, config: Config) -> Self {
        Self { config, rasterizer: probe_rasterizer(device, queue, config) }
    }

    pub fn wgsl(&self) -> String {
        self.config.wgsl() + include_str!("../../shaders/oit/visibility.wgsl")
    }

    pub fn binding_types(&self) -> [BindingType; 2] {
        [depth_texture(self.config), gpu::UNIFORM]
    }

    pub fn bindings<'a>(&'a self, opaque_depth: &'a TextureView) -> [BindingResource<'a>; 2] {
        [BindingResource::TextureView(opaque_depth), self.rasterizer.as_entire_binding()]
    }
}

fn depth_texture(config: Config) -> BindingType {
    BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Depth,
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: config.samples > 1,
    }
}

/// Fills an `OitRasterizer`. It stays on the GPU, so the first frame does not wait for it.
fn probe_rasterizer(device: &Device, queue: &wgpu::Queue, config: Config) -> Buffer {
    let label = "oit probe";
    let usage = BufferUsages::STORAGE | BufferUsages::UNIFORM;
    let rasterizer = Buffer::new(device, label, RASTERIZER_BYTES, usage);
    let usage = wgpu::TextureUsages::empty();
    let ramps = Texture::new(device, label, PROBE_SIZE, config.samples, gpu::DEPTH_FORMAT, usage);

    let types = [depth_texture(config), gpu::STORAGE];
    let layout = gpu::bind_layout(device, label, wgpu::ShaderStages::COMPUTE, &types);
    let resources = [BindingResource::TextureView(&ramps), rasterizer.as_entire_binding()];
    let sources = &[&config.wgsl(), PROBE];
    let depth = Some(gpu::depth_state(wgpu::CompareFunction::Always, true));
    let raster = Raster { samples: config.samples, color: None, depth };

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some(label),
        depth_stencil_attachment: Some(gpu::depth_attachment(&ramps, Some(0.0))),
        ..Default::default()
    });
    pass.set_pipeline(&Program { label, sources, layouts: &[] }.render(device, &[], raster));
    pass.draw(0..3, 0..3);
    drop(pass);

    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&Program { label, sources, layouts: &[&layout] }.compute(device));
    pass.set_bind_group(0, &gpu::bind(device, label, &layout, &resources), &[]);
    pass.dispatch_workgroups(1, 1, 1);
    drop(pass);
    queue.submit([encoder.finish()]);
    rasterizer
}
