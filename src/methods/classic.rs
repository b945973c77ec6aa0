//! Per-pixel linked lists as AMD presented them in 2010, following Roman Kuznetsov's demo of 2014.
//!
//! 1. Capture every visible fragment in a 12-byte node, from a pool of a fixed size.
//! 2. For each sample, walk at most `max-fragments` nodes, sort those that cover it, and blend.
//!
//! Layers past the cap and fragments past the pool are lost, as in the original. A third pass,
//! which the original lacks and the benchmark leaves out, counts them.

use wgpu::{CommandEncoder, ShaderStages};

use super::blending::over_opaque;
use super::{Counting, Counts, Frame, ListBytes, Transparency};
use crate::geometry::{DepthUse, Sink};
use crate::gpu::{self, Buffer, Claim, Context, Lease, Program, Raster, Readback, Timer};
use crate::oit;

const NODE: &str = include_str!("../../shaders/methods/classic_node.wgsl");
const SINK: &str = include_str!("../../shaders/methods/classic_sink.wgsl");
const RESOLVE: &str = include_str!("../../shaders/methods/classic_resolve.wgsl");
const COUNT: &str = include_str!("../../shaders/methods/classic_count.wgsl");

const NODE_BYTES: u64 = 12;
const COUNT_TILE: u32 = 8;
const MOST_COUNTED: u32 = oit::LONGEST_LIST;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Tally {
    demand: u32,
    deepest: u32,
    past_cap: u32,
}

pub struct Classic {
    size: Buffer,
    heads: Buffer,
    nodes: Claim,
    tally: Buffer,
    readback: Readback,
}

impl Classic {
    pub fn new(Context { device, pool, .. }: &Context) -> Self {
        Self {
            size: Buffer::uniform(device, "classic size", size_of::<glam::UVec2>()),
            heads: Buffer::storage(device, "classic heads", 4),
            nodes: pool.claim(),
            tally: Buffer::storage(device, "classic tally", size_of::<Tally>() as u64),
            readback: Readback::default(),
        }
    }

    /// Returns the pool's capacity, and a note if the device would not grant it in full.
    fn allocate(&mut self, frame: &Frame) -> (u64, Option<String>) {
        let pixels = u64::from(frame.size.element_product());
        let wanted = (pixels as f64 * frame.plan.pool).ceil() as u64;
        let capacity = wanted.min(gpu::largest_storage_buffer(&frame.gpu.device) / NODE_BYTES);
        self.heads.resize_storage(&frame.gpu.device, "classic heads", pixels * 4);
        frame.gpu.queue.write_buffer(&self.size, 0, bytemuck::bytes_of(&frame.size));
        let granted = (capacity * 10 / pixels) as f64 / 10.0;
        let note = format!("This device limits the pool to {granted} nodes per pixel.");
        (capacity, (capacity < wanted).then_some(note))
    }

    fn bindings<'a>(&'a self, nodes: &'a Lease) -> [wgpu::BindingResource<'a>; 4] {
        let [size, heads, tally] =
            [&self.size, &self.heads, &self.tally].map(|it| it.as_entire_binding());
        [size, heads, nodes.binding(), tally]
    }

    fn capture(
        &self,
        encoder: &mut CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
        nodes: &Lease,
    ) {
        let (device, samples) = (&frame.gpu.device, frame.plan.samples);
        let layout = frame.gpu.cache.keep(&format!("classic capture layout, {samples}"), |label| {
            use gpu::{STORAGE, UNIFORM};
            let types = [gpu::depth_texture(samples), UNIFORM, STORAGE, STORAGE, STORAGE];
            gpu::bind_layout(device, label, ShaderStages::FRAGMENT, &types)
        });
        let depth = [wgpu::BindingResource::TextureView(frame.opaque_depth)];
        let resources = [&depth[..], &self.bindings(nodes)].concat();

        encoder.clear_buffer(&self.heads, 0, None);
        encoder.clear_buffer(&self.tally, 0, None);
        let depth = gpu::depth_attachment(frame.opaque_depth, None);
        let mut pass = timer.render_pass(encoder, "capture", None, Some(depth));
        let lists = gpu::bind(device, "classic capture", &layout, &resources);
        pass.set_bind_group(oit::BIND_GROUP, &lists, &[]);
        frame.geometry.draw_glass(&mut pass, "classic capture", &|| Sink {
            wgsl: frame.visibility_wgsl() + NODE + SINK,
            layout: Some((*layout).clone()),
            colors: Vec::new(),
            depth: DepthUse::Ignore,
        });
    }

    fn resolve_and_count(
        &self,
        encoder: &mut CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
        nodes: &Lease,
    ) {
        let (device, samples, cap) =
            (&frame.gpu.device, frame.plan.samples, frame.plan.max_fragments);
        let layout = frame.gpu.cache.keep("classic lists", |label| {
            let types = [gpu::UNIFORM, gpu::READ_ONLY, gpu::READ_ONLY, gpu::STORAGE];
            gpu::bind_layout(device, label, ShaderStages::FRAGMENT | ShaderStages::COMPUTE, &types)
        });
        let pipelines =
            frame.gpu.cache.keep(&format!("classic, {samples} samples, cap {cap}"), |label| {
                let constants = format!("const CAP = {cap}u; const TILE = {COUNT_TILE}; const MOST_COUNTED = {MOST_COUNTED}u;");
                let program = Program {
                    label,
                    sources: &[&constants, NODE, RESOLVE, COUNT],
                    layouts: &[&layout],
                };
                let raster = Raster::color(samples, over_opaque());
                (program.full_screen(device, raster), program.compute(device))
            });
        let (resolve, count) = &*pipelines;
        let lists = gpu::bind(device, "classic lists", &layout, &self.bindings(nodes));

        let mut pass = timer.render_pass(encoder, "resolve", Some(frame.blend_attachment()), None);
        pass.set_pipeline(resolve);
        pass.set_bind_group(0, &lists, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);

        let mut pass = timer.compute_pass(encoder, "count");
        pass.set_pipeline(count);
        pass.set_bind_group(0, &lists, &[]);
        let tiles = frame.size.map(|side| side.div_ceil(COUNT_TILE));
        pass.dispatch_workgroups(tiles.x, tiles.y, 1);
    }
}

impl Transparency for Classic {
    fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
    ) -> Counting {
        let (capacity, note) = self.allocate(frame);
        let nodes = self.nodes.lease(capacity * NODE_BYTES);
        self.capture(encoder, timer, frame, &nodes);
        self.resolve_and_count(encoder, timer, frame, &nodes);
        let tally = self.readback.read::<Tally>(&frame.gpu.device, encoder, &self.tally, 1);
        Box::pin(async move {
            let tally = tally.await?[0];
            drop(nodes);
            let demand = u64::from(tally.demand);
            Ok(Some(
                Counts {
                    fragments: Some(demand),
                    max_layers: Some(tally.deepest),
                    lost_fragments: demand.saturating_sub(capacity) + u64::from(tally.past_cap),
                    note,
                    ..Counts::of_passes(1)
                }
                .counted_up_to(MOST_COUNTED),
            ))
        })
    }

    fn list_bytes(&self) -> ListBytes {
        ListBytes { heads: self.heads.size(), nodes: self.nodes.bytes() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::twin::{assert_twin, reflect};

    #[test]
    fn the_structs_have_the_layout_of_their_wgsl_twins() {
        assert_twin!(NODE, "Tally", Tally { demand, deepest, past_cap });
        assert_eq!(reflect(NODE, "Node").0 as u64, NODE_BYTES);
    }
}
