//! The sky's cube map, painted once on the GPU. It is the background, and what surfaces reflect.

use std::rc::Rc;

use glam::Vec3;
use wgpu::{BindingResource, BindingType, TextureUsages, TextureViewDimension};

use crate::gpu::{self, Context, Program};

const PAINT: &str = include_str!("../../shaders/geometry/sky_paint.wgsl");
pub(super) const FACE_SIZE: u32 = 512;
/// The side of a workgroup, and of the smallest mip level.
const TILE: u32 = 8;

/// Towards the sun, and towards a fill light.
pub(super) const LIGHT_DIRECTIONS: [Vec3; 2] =
    [Vec3::new(0.8, 0.42, -0.3), Vec3::new(-0.65, 0.6, 0.45)];

/// `lights.wgsl`, with the directions that it needs.
pub(super) fn lights_wgsl() -> String {
    let [sun, fill] = LIGHT_DIRECTIONS.map(|light| {
        let [x, y, z] = light.normalize().as_dvec3().to_array();
        format!("vec3f({x}, {y}, {z})")
    });
    format!(
        "const SUN = {sun}; const FILL = {fill};{}",
        include_str!("../../shaders/geometry/lights.wgsl")
    )
}

pub struct Sky {
    cube: wgpu::TextureView,
    sampler: wgpu::Sampler,
}

impl Sky {
    pub(super) const BINDING_TYPES: [BindingType; 2] = [
        BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: TextureViewDimension::Cube,
            multisampled: false,
        },
        BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
    ];

    /// The first call has it painted.
    pub fn of(gpu: &Context) -> Rc<Self> {
        gpu.cache.keep("sky", |_| Self::new(&gpu.device, &gpu.queue))
    }

    fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let label = "sky";
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: FACE_SIZE, height: FACE_SIZE, depth_or_array_layers: 6 },
            mip_level_count: (FACE_SIZE / TILE).ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: gpu::LINEAR_FORMAT,
            usage: TextureUsages::STORAGE_BINDING | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });

        let types = [gpu::storage_texture(TextureViewDimension::D2Array)];
        let layout = gpu::bind_layout(device, label, wgpu::ShaderStages::COMPUTE, &types);
        let sources = &[&lights_wgsl(), PAINT, &format!("const TILE = {TILE};")];
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&Program { label, sources, layouts: &[&layout] }.compute(device));
        for level in 0..texture.mip_level_count() {
            let faces = texture.create_view(&wgpu::TextureViewDescriptor {
                base_mip_level: level,
                mip_level_count: Some(1),
                ..Default::default()
            });
            let faces = gpu::bind(device, label, &layout, &[BindingResource::TextureView(&faces)]);
            let tiles = (FACE_SIZE >> level) / TILE;
            pass.set_bind_group(0, &faces, &[]);
            pass.dispatch_workgroups(tiles, tiles, 6);
        }
        drop(pass);
        queue.submit([encoder.finish()]);

        Self {
            cube: texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(TextureViewDimension::Cube),
                usage: Some(TextureUsages::TEXTURE_BINDING),
                ..Default::default()
            }),
            sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                // Blending two levels would double the fetches of every fragment of glass.
                mipmap_filter: wgpu::MipmapFilterMode::Nearest,
                ..Default::default()
            }),
        }
    }

    pub(super) fn bindings(&self) -> [BindingResource<'_>; 2] {
        [BindingResource::TextureView(&self.cube), BindingResource::Sampler(&self.sampler)]
    }
}
