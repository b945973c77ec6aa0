//! The memory of one picture's lists, and the commands that fill and resolve them.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, CommandEncoder, Device, RenderPass, TextureView};

use super::faults::{self, OVERFLOWED};
use super::inspector::{Inspector, List};
use super::parts::Part;
use super::passes::TILE;
use super::sizing::{MAX_PARTS, Sizing};
use super::{BAND_ROWS, BIND_GROUP, Passes, ResolveStage};
use crate::gpu::{self, Buffer, Readback, Timer};

const NODE_BYTES: u64 = 16;
const HEAD_BYTES: u64 = 4;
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

/// One frame's inputs and output. The textures have one size.
pub struct Frame<'a> {
    pub passes: &'a Passes,
    pub opaque_depth: &'a TextureView,
    /// Premultiplied linear colour.
    pub opaque_color: &'a TextureView,
    /// Receives the blend: `rgba16float`, one sample, usable as storage and as an attachment.
    pub picture: &'a TextureView,
    pub resolve_stage: ResolveStage,
    /// For [`super::Config::stored_depth`].
    pub depth_parameters: [f32; 4],
    /// The most memory that the pool of nodes may take.
    pub budget_bytes: u64,
    /// How many of each sample's nearest layers to leave out: see [`super::Config::can_peel`].
    pub peeled: u32,
    /// A pixel whose list is to be read back.
    pub inspected: Option<UVec2>,
}

/// What a frame's lists held.
#[derive(Clone, Debug)]
pub struct Tally {
    pub fragments: u64,
    pub deepest_list: u32,
    pub parts: u32,
    /// If so, the picture must not be shown. The next frame will have more room.
    pub overflowed: bool,
    /// That of [`Frame::inspected`].
    pub list: Option<List>,
}

pub struct Lists {
    device: Device,
    queue: wgpu::Queue,
    heads: Buffer,
    nodes: Buffer,
    demand: Buffer,
    tally: Buffer,
    parts: Buffer,
    readback: Readback,
    inspector: Option<Inspector>,
    sizing: Rc<RefCell<Sizing>>,
}

impl Lists {
    pub fn new(device: &Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            heads: Buffer::storage(device, "oit heads", HEAD_BYTES),
            nodes: Buffer::storage(device, "oit nodes", NODE_BYTES),
            demand: Buffer::storage(device, "oit demand", 4),
            tally: Buffer::storage(device, "oit tally", 4 * (TALLY_HEADER + MAX_PARTS) as u64),
            parts: Buffer::uniform(device, "oit parts", PART_STRIDE * MAX_PARTS),
            readback: Readback::default(),
            inspector: None,
            sizing: Rc::new(RefCell::new(Sizing::new())),
        }
    }

    /// Records a frame. `draw_glass` sets a pipeline built on [`Passes::capture_wgsl`] and draws;
    /// it is called once for each part.
    ///
    /// Submit `encoder` before the next call, and await the result: that sizes later frames.
    pub fn encode(
        &mut self,
        encoder: &mut CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
        draw_glass: &dyn Fn(&mut RenderPass),
    ) -> impl Future<Output = Result<Tally, String>> + use<> {
        let texture = frame.picture.texture();
        let size = UVec2::new(texture.width(), texture.height());
        let parts = self.prepare(size, frame);
        let [capture, resolve] = self.bind(frame);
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
            let heads = head_bytes(part, size.x);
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
                let (shared, head) = ((&self.device, frame.passes), head_offset(pixel, size.x));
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

    /// A buffer whose first `u32` is not 0 if the frame just recorded is incomplete. The CPU
    /// hears of that too late, so the pass that shows the picture should read it.
    pub fn fault_flag(&self) -> &wgpu::Buffer {
        &self.tally
    }

    /// The memory that the heads and the pool take now.
    pub fn bytes(&self) -> u64 {
        self.heads.size() + self.nodes.size()
    }

    /// Shrinks the pool to fit the last frame. It grows by itself, but only the caller knows when
    /// the camera has come to rest.
    pub fn trim(&mut self) {
        let trimmed = self.sizing.borrow_mut().trim();
        if let Some(capacity) = trimmed.filter(|&capacity| capacity < self.capacity()) {
            self.resize_pool(capacity);
        }
    }

    /// Call this when a frame ran out of memory. Returns whether drawing it again may succeed.
    pub fn back_off(&mut self) -> bool {
        self.sizing.borrow_mut().back_off(self.capacity())
    }

    fn capacity(&self) -> u32 {
        (self.nodes.size() / NODE_BYTES - 1) as u32
    }

    fn resize_pool(&mut self, capacity: u32) {
        let bytes = (u64::from(capacity) + 1) * NODE_BYTES;
        self.nodes.resize_storage(&self.device, "oit nodes", bytes);
    }

    fn prepare(&mut self, size: UVec2, frame: &Frame) -> Vec<Part> {
        let bytes = frame.budget_bytes.min(gpu::largest_storage_buffer(&self.device));
        let allowed = (bytes / NODE_BYTES).saturating_sub(1).clamp(1, MOST_NODES) as u32;
        let (capacity, parts) = self.sizing.borrow_mut().plan(size, allowed);
        self.resize_pool(capacity);
        let heads = head_bytes(&Part::whole(size), size.x);
        self.heads.resize_storage(&self.device, "oit heads", heads.end);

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
        parts
    }

    /// The bind groups of the capture and of the resolve, which end in the same four bindings.
    fn bind(&self, frame: &Frame) -> [BindGroup; 2] {
        let size = wgpu::BufferSize::new(size_of::<PartUniform>() as u64);
        let lists = [
            BindingResource::Buffer(wgpu::BufferBinding { buffer: &self.parts, offset: 0, size }),
            self.heads.as_entire_binding(),
            self.nodes.as_entire_binding(),
            self.demand.as_entire_binding(),
        ];
        let bind = |layout, own: &[BindingResource]| {
            gpu::bind(&self.device, "oit lists", layout, &[own, &lists].concat())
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
                let picture = [BindingResource::TextureView(frame.picture)];
                let layout = &frame.passes.picture_layout;
                let mut pass = timer.compute_pass(encoder, "resolve");
                pass.set_pipeline(frame.passes.compute_resolve());
                pass.set_bind_group(0, lists, offset);
                pass.set_bind_group(
                    1,
                    &gpu::bind(&self.device, "oit picture", layout, &picture),
                    &[],
                );
                pass.dispatch_workgroups(part.size.x.div_ceil(TILE), part.size.y.div_ceil(TILE), 1);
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

/// In bytes: see `oit_head_index`.
fn head_offset(pixel: UVec2, frame_width: u32) -> u64 {
    let row = pixel.y % BAND_ROWS;
    u64::from((pixel.y - row) * frame_width + pixel.x * BAND_ROWS + row) * HEAD_BYTES
}

/// The stretch of the heads that holds those of `part`, in whole bands.
fn head_bytes(part: &Part, frame_width: u32) -> Range<u64> {
    let column =
        |pixel: UVec2| head_offset(pixel.with_y(pixel.y - pixel.y % BAND_ROWS), frame_width);
    column(part.origin)..column(part.origin + part.size - 1) + u64::from(BAND_ROWS) * HEAD_BYTES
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
        let config = Config { samples: 4, reversed_z: true, stored_depth: None, can_peel: false };
        assert_twin!(
            &resolve_wgsl(&config),
            "OitPart",
            PartUniform { origin, size, frame_width, capacity, index, peeled, depth_parameters }
        );
    }
}
