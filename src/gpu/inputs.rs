//! Bind groups whose layout follows from what is bound, and the full-screen passes that read them.

use std::cell::RefCell;

use wgpu::{BindGroupLayout, BindingResource, BindingType, ShaderStages, TextureSampleType};

use super::{Context, Program, Raster, Texture};

pub type Input<'a> = (BindingType, BindingResource<'a>);

impl Texture {
    /// To be read with `textureLoad`.
    pub fn input(&self) -> Input<'_> {
        let samples = self.texture().sample_count();
        let binding_type = match self.texture().format().sample_type(None, None) {
            Some(TextureSampleType::Depth) => super::depth_texture(samples),
            Some(TextureSampleType::Uint) => super::INTEGER_TEXTURE,
            _ => super::color_texture(samples),
        };
        (binding_type, BindingResource::TextureView(self))
    }
}

/// For fragment and compute shaders.
pub struct Inputs {
    pub layout: BindGroupLayout,
    pub group: wgpu::BindGroup,
}

/// A fragment shader that runs over the whole target, with its inputs in bind group 0.
pub struct Fill<'a> {
    /// With the number of samples, it names all that the pipeline depends on.
    pub name: &'a str,
    pub wgsl: &'a dyn Fn() -> String,
    pub raster: Raster,
    pub inputs: &'a [Input<'a>],
}

impl Context {
    pub fn inputs(&self, inputs: &[Input]) -> Inputs {
        let (types, resources): (Vec<_>, Vec<_>) = inputs.iter().cloned().unzip();
        let known = self.cache.keep("input layouts", |_| RefCell::new(Vec::<(Vec<_>, _)>::new()));
        let mut known = known.borrow_mut();
        let index = known.iter().position(|(other, _)| *other == types).unwrap_or_else(|| {
            let stages = ShaderStages::FRAGMENT | ShaderStages::COMPUTE;
            let layout = super::bind_layout(&self.device, "inputs", stages, &types);
            known.push((types, layout));
            known.len() - 1
        });
        let layout = known[index].1.clone();
        Inputs { group: self.groups.bind(&self.device, "inputs", &layout, &resources), layout }
    }

    pub fn fill(&self, pass: &mut wgpu::RenderPass, Fill { name, wgsl, raster, inputs }: Fill) {
        let inputs = self.inputs(inputs);
        let pipeline = self.cache.keep(&format!("{name}, {} samples", raster.samples), |label| {
            Program { label, sources: &[&wgsl()], layouts: &[&inputs.layout] }
                .full_screen(&self.device, raster)
        });
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &inputs.group, &[]);
        pass.draw(0..3, 0..1);
    }
}
