//! The resolve in compute, and the pixels that its quick step leaves: see `backlog.wgsl`.

use glam::UVec2;
use wgpu::{BindGroup, BindingResource, BufferUsages, CommandEncoder, Device};

use super::Frame;
use super::passes::{Step, TILE};
use crate::gpu::{Buffer, Groups, Timer};

/// What comes before the pixels of the WGSL `Backlog`.
const HEADER_BYTES: u64 = 16;

pub(super) struct Backlog {
    device: Device,
    buffer: Buffer,
    groups: Groups,
}

fn bytes_for(size: UVec2) -> u64 {
    HEADER_BYTES + 4 * u64::from(size.element_product())
}

impl Backlog {
    pub fn new(device: &Device, size: UVec2) -> Self {
        let usage = BufferUsages::STORAGE | BufferUsages::INDIRECT | BufferUsages::COPY_DST;
        let buffer = Buffer::new(device, "oit backlog", bytes_for(size), usage);
        Self { device: device.clone(), buffer, groups: Groups::default() }
    }

    pub fn resize(&mut self, size: UVec2) {
        if self.bytes() != bytes_for(size) {
            *self = Self::new(&self.device, size);
        }
    }

    pub fn bytes(&self) -> u64 {
        self.buffer.size()
    }

    /// Resolves a part of `size`, from `first` on. `lists` is the resolve's bind group.
    pub fn resolve(
        &self,
        (encoder, timer): (&mut CommandEncoder, &mut Timer),
        frame: &Frame,
        (lists, offset): (&BindGroup, &[u32]),
        (size, first): (UVec2, Step),
    ) {
        let own = [BindingResource::TextureView(frame.picture), self.buffer.as_entire_binding()];
        let begin = |pass: &mut wgpu::ComputePass, step| {
            let (pipeline, layout) = frame.passes.compute_resolve(step);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(
                1,
                &self.groups.bind(&self.device, "oit picture", layout, &own),
                &[],
            );
        };
        encoder.clear_buffer(&self.buffer, 0, Some(HEADER_BYTES));
        let mut pass = timer.compute_pass(encoder, "resolve");
        pass.set_bind_group(0, lists, offset);
        begin(&mut pass, first);
        pass.dispatch_workgroups(size.x.div_ceil(TILE), size.y.div_ceil(TILE), 1);
        if first == Step::Quick {
            begin(&mut pass, Step::Full);
            pass.dispatch_workgroups_indirect(&self.buffer, 0);
        }
    }
}
