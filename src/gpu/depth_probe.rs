//! Draws into a depth texture, and has a compute shader work out numbers from what was stored.

use wgpu::{CommandEncoder, Device};

use super::{Buffer, Program, Raster, Texture, Timer};

/// Its WGSL has the three entry points, and binds the texture and then the answer.
pub struct DepthProbe<'a> {
    pub label: &'static str,
    pub wgsl: &'a str,
    /// How many are drawn. Each has a workgroup too.
    pub triangles: u32,
}

impl DepthProbe<'_> {
    pub fn encode(
        &self,
        device: &Device,
        encoder: &mut CommandEncoder,
        texture: &Texture,
        answer: &Buffer,
    ) {
        let (label, sources, mut timer) = (self.label, &[self.wgsl], Timer::default());
        let (format, samples) = (texture.texture().format(), texture.texture().sample_count());
        let state = super::depth_state(format, wgpu::CompareFunction::Always, true);
        let drawing = Program { label, sources, layouts: &[] };
        let target = super::depth_attachment(texture, Some(1.0));
        let mut pass = timer.render_pass(encoder, label, None, Some(target));
        pass.set_pipeline(&drawing.render(device, &[], Raster::depth_only(samples, state), None));
        pass.draw(0..3, 0..self.triangles);
        drop(pass);

        let (types, resources): (Vec<_>, Vec<_>) =
            [texture.input(), (super::STORAGE, answer.as_entire_binding())].into_iter().unzip();
        let layout = super::bind_layout(device, label, wgpu::ShaderStages::COMPUTE, &types);
        let mut pass = timer.compute_pass(encoder, label);
        pass.set_pipeline(&Program { layouts: &[&layout], ..drawing }.compute(device));
        pass.set_bind_group(0, &super::bind(device, label, &layout, &resources), &[]);
        pass.dispatch_workgroups(self.triangles, 1, 1);
    }
}
