//! The stencil-routed A-buffer (Myers and Bavoil, 2007), which keeps a pixel's layers in the samples
//! of a multisampled texture.
//!
//! 1. The samples' stencils start at 2, 3, 4 and 5.
//! 2. A fragment is written where the stencil is 2, and lowers all four. So the first fragment goes
//!    to sample 0, the second to sample 1, and the fifth nowhere.
//! 3. Each pixel sorts its four samples and blends them.

use wgpu::{CommandEncoder, CompareFunction, LoadOp, StencilOperation, TextureFormat};

use super::blending::{CLEAR, over_opaque};
use super::census::{Census, MOST_COUNTED};
use super::peeling::DEPTH_KEY;
use super::{Counting, Counts, Frame, Transparency};
use crate::geometry::{DepthUse, Sink};
use crate::gpu::{self, Fill, Raster, Texture, Timer};
use crate::oit;

const MARK: &str = include_str!("../../shaders/methods/stencil_mark.wgsl");
const SINK: &str = include_str!("../../shaders/methods/stencil_sink.wgsl");
const RESOLVE: &str = include_str!("../../shaders/methods/stencil_resolve.wgsl");
const NOTE: &str = "WebGPU has at most 4 samples, so this keeps the first 4 layers drawn, with no \
    antialiasing. It cannot turn multisampling off either, so layers go astray at the edges of triangles.";

const LAYERS: u32 = 4;
const OPEN: u32 = 2;
const KEY_FORMAT: TextureFormat = TextureFormat::R32Float;

pub struct StencilRouted(Census);

impl StencilRouted {
    pub fn new(device: &wgpu::Device) -> Self {
        Self(Census::new(device))
    }
}

impl Transparency for StencilRouted {
    fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
    ) -> Counting {
        let stencil = frame.texture("stencil", LAYERS, TextureFormat::Stencil8);
        let colors = frame.texture("layer", LAYERS, gpu::LINEAR_FORMAT);
        let keys = frame.texture("nearest", LAYERS, KEY_FORMAT);
        mark_samples(encoder, timer, frame, &stencil);

        let inputs = frame.gpu.inputs(&[frame.opaque_depth.input()]);
        let targets = [&colors, &keys].map(|target| gpu::attachment(target, CLEAR));
        let marked = stencil_attachment(&stencil, LoadOp::Load);
        let mut pass = timer.render_pass(encoder, "capture", targets, Some(marked));
        pass.set_stencil_reference(OPEN);
        pass.set_bind_group(oit::BIND_GROUP, &inputs.group, &[]);
        frame.geometry.draw_glass(&mut pass, "stencil routing", &|| Sink {
            wgsl: frame.visibility_wgsl() + DEPTH_KEY + SINK,
            layout: Some(inputs.layout.clone()),
            colors: vec![gpu::LINEAR_FORMAT.into(), KEY_FORMAT.into()],
            depth: DepthUse::Apart {
                samples: LAYERS,
                state: Some(stencil_state(
                    CompareFunction::Equal,
                    StencilOperation::DecrementClamp,
                )),
                is_per_sample: false,
            },
        });
        drop(pass);

        let mut pass = timer.render_pass(encoder, "resolve", Some(frame.blend_attachment()), None);
        let (raster, inputs) = (Raster::color(1, over_opaque()), &[colors.input(), keys.input()]);
        let wgsl = &|| RESOLVE.to_owned();
        frame.gpu.fill(&mut pass, Fill { name: "stencil resolve", wgsl, raster, inputs });
        drop(pass);

        let found = self.0.take((encoder, timer), frame, LAYERS, false);
        Box::pin(async move {
            let found = found.await?;
            Ok(Some(
                Counts {
                    max_layers: Some(found.deepest),
                    lost_fragments: found.lost,
                    note: Some(NOTE.to_owned()),
                    ..Counts::of_passes(1)
                }
                .counted_up_to(MOST_COUNTED),
            ))
        })
    }
}

fn mark_samples(encoder: &mut CommandEncoder, timer: &mut Timer, frame: &Frame, stencil: &Texture) {
    let cleared = stencil_attachment(stencil, LoadOp::Clear(OPEN));
    let mut pass = timer.render_pass(encoder, "capture", None, Some(cleared));
    for sample in 1..LAYERS {
        pass.set_stencil_reference(OPEN + sample);
        let replace = stencil_state(CompareFunction::Always, StencilOperation::Replace);
        let mark = Fill {
            name: &format!("stencil of sample {sample}"),
            wgsl: &|| format!("const SAMPLE = {sample}u;{MARK}"),
            raster: Raster::depth_only(LAYERS, replace),
            inputs: &[],
        };
        frame.gpu.fill(&mut pass, mark);
    }
}

/// `operation` applies whether the test passes or not.
fn stencil_state(compare: CompareFunction, operation: StencilOperation) -> wgpu::DepthStencilState {
    let face = wgpu::StencilFaceState {
        compare,
        pass_op: operation,
        fail_op: operation,
        ..Default::default()
    };
    wgpu::DepthStencilState {
        format: TextureFormat::Stencil8,
        depth_write_enabled: None,
        depth_compare: None,
        stencil: wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask: 0xff },
        bias: Default::default(),
    }
}

fn stencil_attachment(
    view: &Texture,
    load: LoadOp<u32>,
) -> wgpu::RenderPassDepthStencilAttachment<'_> {
    let stencil_ops = Some(wgpu::Operations { load, store: wgpu::StoreOp::Store });
    wgpu::RenderPassDepthStencilAttachment { view, depth_ops: None, stencil_ops }
}
