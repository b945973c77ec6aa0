//! The memory of one picture's lists, and the commands that fill and resolve them.

use std::cell::RefCell;
use std::rc::Rc;

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, CommandEncoder, Device, RenderPass};

use super::backlog::Backlog;
use super::faults::{self, OVERFLOWED};
use super::heads::{self, HEAD_BYTES};
use super::inspector::Inspector;
use super::parts::Part;
use super::passes::Step;
use super::sizing::{MAX_PARTS, Sizing};
use super::{BIND_GROUP, Frame, ResolveStage, Tally};
use crate::gpu::{self, Buffer, Claim, Groups, Lease, Pool, Readback, Timer};

const NODE_BYTES: u64 = 16;
/// A link has 27 bits.
const MOST_NODES: u64 = (1 << 27) - 1;
/// The words of the WGSL `Tally` that come before each part's demand.
const TALLY_HEADER: usize = 2;
/// The largest alignment that a device may ask of a dynamic offset.
const PART_STRIDE: usize = 256;

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct PartUniform {
    origin: UVec2,
    size: UVec2,
    frame_width: u32,
    capacity: u32,
    index: u32,
    peeled: u32,
    depth_parameters: [f32; 4],
}

/// The heads and the pool of nodes for one picture. It sizes them by what its frames measure.
pub struct Lists {
    device: Device,
    queue: wgpu::Queue,
    heads: Buffer,
    nodes: Claim,
    backlog: Backlog,
    demand: Buffer,
    tally: Buffer,
    parts: Buffer,
    groups: Groups,
    readback: Readback,
    inspector: Option<Inspector>,
    sizing: Rc<RefCell<Sizing>>,
}

impl Lists {
    /// The heads and the pool are allocated by the first frame.
    pub fn new(device: &Device, queue: &wgpu::Queue) -> Self {
        Self::sharing(device, queue, &Pool::new(device))
    }

    /// The same, with the nodes in a pool that other lists use too.
    pub fn sharing(device: &Device, queue: &wgpu::Queue, pool: &Pool) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            heads: Buffer::storage(device, "oit heads", HEAD_BYTES),
            nodes: pool.claim(),
            backlog: Backlog::new(device, UVec2::ONE),
            demand: Buffer::storage(device, "oit demand", 4),
            tally: Buffer::storage(device, "oit tally", 4 * (TALLY_HEADER + MAX_PARTS) as u64),
            parts: Buffer::uniform(device, "oit parts", PART_STRIDE),
            groups: Groups::default(),
            readback: Readback::default(),
            inspector: None,
            sizing: Rc::new(RefCell::new(Sizing::new())),
        }
    }

    /// Draws the glass over opaque surfaces that have been submitted, again if the pool was too
    /// small, and ends when the picture is complete. Natively it blocks, so any executor will do.
    ///
    /// `draw_glass` sets a pipeline built on [`super::Passes::capture_wgsl`], and draws. It is called
    /// once for each part, and must leave the scissor and [`BIND_GROUP`] as they are.
    ///
    /// Fails for a list longer than [`super::LONGEST_LIST`], or a view too crowded for the budget.
    pub async fn draw(
        &mut self,
        frame: &Frame<'_>,
        draw_glass: &dyn Fn(&mut RenderPass),
    ) -> Result<Tally, String> {
        loop {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let tally = self.encode(&mut encoder, None, frame, draw_glass);
            gpu::submit_for_reading(&self.device, &self.queue, encoder)?;
            let tally = tally.await?;
            if !tally.overflowed {
                return Ok(tally);
            }
        }
    }

    /// Records one try of [`Self::draw`], for a renderer that must not wait for the GPU. The picture
    /// may be incomplete: see [`Self::fault_flag`].
    ///
    /// Submit `encoder` before the next call, and await the result: that sizes later frames.
    /// Natively it is ready once the device has been polled after the frame's end.
    pub fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        timer: Option<&mut Timer>,
        frame: &Frame,
        draw_glass: &dyn Fn(&mut RenderPass),
    ) -> impl Future<Output = Result<Tally, String>> + use<> {
        let timer = match timer {
            Some(timer) => timer,
            None => &mut Timer::default(),
        };
        let texture = frame.picture.texture();
        let size = UVec2::new(texture.width(), texture.height());
        let (nodes, parts) = self.prepare(size, frame);
        let [capture, resolve] = self.bind(frame, &nodes);
        let inspected = frame.inspected.filter(|&pixel| Part::whole(size).contains(pixel));
        self.inspector = inspected.map(|pixel| {
            let inspector = self.inspector.take().unwrap_or_else(|| Inspector::new(&self.device));
            inspector.aim(&self.queue, pixel);
            inspector
        });

        encoder.clear_buffer(&self.tally, 0, None);
        for (index, part) in parts.iter().enumerate() {
            let offset = [(index * PART_STRIDE) as u32];
            encoder.clear_buffer(&self.demand, 0, None);
            // A stale head could close a list into a cycle. It need not be from an earlier frame:
            // at four samples, lavapipe's scissor lets through some of the next row.
            let heads = heads::stretch(part, size.x);
            encoder.clear_buffer(&self.heads, heads.start, Some(heads.end - heads.start));

            // The attachment only gives the pass its size and its samples.
            let depth = gpu::depth_attachment(frame.opaque_depth, None);
            let mut pass = timer.render_pass(encoder, "capture", None, Some(depth));
            scissor(&mut pass, part);
            pass.set_bind_group(BIND_GROUP, &capture, &offset);
            draw_glass(&mut pass);
            drop(pass);

            if let Some((inspector, pixel)) = self.inspector.as_ref().zip(inspected)
                && part.contains(pixel)
            {
                let (shared, head) = ((&self.device, frame.passes), heads::offset(pixel, size.x));
                inspector.encode(
                    (encoder, timer),
                    shared,
                    (&resolve, &offset),
                    (&self.heads, head),
                );
            }
            self.encode_resolve(encoder, timer, frame, part, (&resolve, &offset));
        }

        let word_count = TALLY_HEADER + parts.len();
        let words = self.readback.read::<u32>(&self.device, encoder, &self.tally, word_count);
        let samples = frame.passes.config.samples;
        let list = self.inspector.as_ref().map(|it| it.read(&self.device, encoder, samples));
        let sizing = self.sizing.clone();
        async move {
            let words = words.await?;
            drop(nodes);
            let (faults, deepest_list) = (words[0], words[1]);
            let demands = words[TALLY_HEADER..].iter().copied();
            let measured: Vec<_> = parts.into_iter().zip(demands.clone()).collect();
            let proven = measured
                .iter()
                .map(|(part, nodes)| faults::of_demand(*nodes, part.size.element_product()));
            faults::check(proven.fold(faults, |all, own| all | own))?;
            sizing.borrow_mut().learn(size, &measured)?;
            Ok(Tally {
                fragments: demands.map(u64::from).sum(),
                deepest_list,
                parts: measured.len() as u32,
                overflowed: faults & OVERFLOWED != 0,
                list: match list {
                    Some(list) => Some(list.await?),
                    None => None,
                },
            })
        }
    }

    /// A storage buffer whose first `u32` is not 0 if the frame just recorded is incomplete. The CPU
    /// hears of that too late, so the pass that shows the picture should read it.
    pub fn fault_flag(&self) -> &wgpu::Buffer {
        &self.tally
    }

    /// The memory that the heads and the resolve's backlog take now.
    pub fn head_bytes(&self) -> u64 {
        self.heads.size() + self.backlog.bytes()
    }

    /// What the nodes take of the pool.
    pub fn node_bytes(&self) -> u64 {
        self.nodes.bytes()
    }

    /// Shrinks the pool to fit the last frame. It grows by itself, but only the caller knows when
    /// the camera has come to rest.
    pub fn trim(&mut self) {
        let trimmed = self.sizing.borrow_mut().trim();
        if let Some(capacity) =
            trimmed.filter(|&capacity| pool_bytes(capacity) < self.nodes.bytes())
        {
            self.nodes.lease(pool_bytes(capacity));
        }
    }

    fn prepare(&mut self, size: UVec2, frame: &Frame) -> (Lease, Vec<Part>) {
        let bytes = frame.budget_bytes.min(gpu::largest_storage_buffer(&self.device));
        let allowed = (bytes / NODE_BYTES).saturating_sub(1).clamp(1, MOST_NODES) as u32;
        let (capacity, parts) = self.sizing.borrow_mut().plan(size, allowed);
        let uniforms = parts.len().next_power_of_two() * PART_STRIDE;
        if uniforms as u64 > self.parts.size() {
            self.parts = Buffer::uniform(&self.device, "oit parts", uniforms);
        }
        let heads = heads::stretch(&Part::whole(size), size.x);
        self.heads.resize_storage(&self.device, "oit heads", heads.end);
        self.backlog.resize(size);

        for (index, part) in (0..).zip(&parts) {
            let uniform = PartUniform {
                origin: part.origin,
                size: part.size,
                frame_width: size.x,
                capacity,
                index,
                peeled: frame.peeled,
                depth_parameters: frame.depth_parameters,
            };
            let offset = u64::from(index) * PART_STRIDE as u64;
            self.queue.write_buffer(&self.parts, offset, bytemuck::bytes_of(&uniform));
        }
        (self.nodes.lease(pool_bytes(capacity)), parts)
    }

    /// The bind groups of the capture and of the resolve, which end in the same four bindings.
    fn bind(&self, frame: &Frame, nodes: &Lease) -> [BindGroup; 2] {
        let size = wgpu::BufferSize::new(size_of::<PartUniform>() as u64);
        let lists = [
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.parts, offset: 0, size }),
            self.heads.as_entire_binding(),
            nodes.binding(),
            self.demand.as_entire_binding(),
        ];
        let bind = |layout, own: &[BindingResource]| {
            self.groups.bind(&self.device, "oit lists", layout, &[own, &lists].concat())
        };
        let [depth, color] =
            [frame.opaque_depth, frame.opaque_color].map(BindingResource::TextureView);
        [
            bind(frame.passes.capture_layout(), &[depth]),
            bind(&frame.passes.resolve_layout, &[color, self.tally.as_entire_binding()]),
        ]
    }

    fn encode_resolve(
        &self,
        encoder: &mut CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
        part: &Part,
        (lists, offset): (&BindGroup, &[u32]),
    ) {
        match frame.resolve_stage {
            ResolveStage::Compute => {
                let first =
                    if self.sizing.borrow().is_crowded() { Step::Full } else { Step::Quick };
                self.backlog.resolve((encoder, timer), frame, (lists, offset), (part.size, first));
            }
            ResolveStage::Fragment => {
                let picture = gpu::attachment(frame.picture, wgpu::LoadOp::Load);
                let mut pass = timer.render_pass(encoder, "resolve", Some(picture), None);
                scissor(&mut pass, part);
                pass.set_pipeline(frame.passes.fragment_resolve());
                pass.set_bind_group(0, lists, offset);
                pass.draw(0..3, 0..1);
            }
        }
    }
}

/// Node 0 comes on top.
fn pool_bytes(capacity: u32) -> u64 {
    (u64::from(capacity) + 1) * NODE_BYTES
}

fn scissor(pass: &mut RenderPass, part: &Part) {
    pass.set_scissor_rect(part.origin.x, part.origin.y, part.size.x, part.size.y);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::twin::assert_twin;
    use crate::oit::{Config, passes::resolve_wgsl};

    #[test]
    fn the_part_has_the_layout_of_its_wgsl_twin() {
        assert_twin!(
            &resolve_wgsl(&Config::default()),
            "OitPart",
            PartUniform { origin, size, frame_width, capacity, index, peeled, depth_parameters }
        );
    }
}
