//! Reads one pixel's list back from the GPU: as it was captured, and as each sample blends it.

use std::mem::offset_of;

use glam::{UVec2, Vec4};
use wgpu::{BindGroup, CommandEncoder, Device};

use super::Passes;
use crate::gpu::{self, Buffer, Readback, Timer};

pub(super) const INSPECT: &str = include_str!("../../shaders/oit/inspect.wgsl");
/// A longer list is counted and blended to its end, but not written down.
pub(super) const MOST_ENTRIES: usize = 256;
/// The column of the record that comes after those of the samples.
const CAPTURED: usize = 4;

/// A node, unpacked. Colours are linear.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Entry {
    /// Its place in the pool.
    pub index: u32,
    /// The link, which means something only in the list as captured.
    pub next: u32,
    /// A bit for each sample that it covers.
    pub coverage: u32,
    /// At the sample; in the list as captured, at the first one that is covered.
    pub depth: f32,
    /// Not premultiplied.
    pub color: Vec4,
    /// The light of the sample's layers up to this one, and in `w` what they let through.
    pub blended: Vec4,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Record {
    pixel: UVec2,
    head: u32,
    sorted_head: u32,
    result: Vec4,
    opaque: [Vec4; 4],
    blended: [Vec4; 4],
    lengths: [u32; 8],
    entries: [[Entry; MOST_ENTRIES]; CAPTURED + 1],
}

/// One pixel's list. Of each order, only the first 256 nodes are written down.
#[derive(Clone, Debug)]
pub struct List {
    /// From the top left.
    pub pixel: UVec2,
    /// The index of its first node, or 0 if it is empty.
    pub head: u32,
    /// How many nodes it has.
    pub length: u32,
    /// From the head on, so the last fragment comes first.
    pub captured: Vec<Entry>,
    /// One for each sample that is used.
    pub samples: Vec<SampleBlend>,
    /// What the resolve makes of it, premultiplied.
    pub result: Vec4,
}

/// A list as one sample blends it.
#[derive(Clone, Debug)]
pub struct SampleBlend {
    /// Its index in the textures.
    pub sample: u32,
    /// How many nodes cover the sample.
    pub length: u32,
    /// Near to far.
    pub layers: Vec<Entry>,
    /// What lies behind the glass, premultiplied.
    pub opaque: Vec4,
    /// The layers over that, premultiplied.
    pub result: Vec4,
}

pub(super) struct Inspector {
    record: Buffer,
    readback: Readback,
}

impl Inspector {
    pub fn new(device: &Device) -> Self {
        let record = Buffer::storage(device, "oit record", size_of::<Record>() as u64);
        Self { record, readback: Readback::default() }
    }

    /// Clears the record, before the frame is submitted.
    pub fn aim(&self, queue: &wgpu::Queue, pixel: UVec2) {
        let mut header = [0; offset_of!(Record, entries) / 4];
        pixel.write_to_slice(&mut header);
        queue.write_buffer(&self.record, 0, bytemuck::cast_slice(&header));
    }

    /// `lists` is the resolve's bind group, and `head` is where the pixel's head lies.
    pub fn encode(
        &self,
        (encoder, timer): (&mut CommandEncoder, &mut Timer),
        (device, passes): (&Device, &Passes),
        (lists, offset): (&BindGroup, &[u32]),
        (heads, head): (&Buffer, u64),
    ) {
        let (pipeline, layout) = passes.inspect();
        let record = gpu::bind(device, "oit record", layout, &[self.record.as_entire_binding()]);
        let mut pass = timer.compute_pass(encoder, "inspect");
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, lists, offset);
        pass.set_bind_group(1, &record, &[]);
        pass.dispatch_workgroups(1, 1, 1);
        drop(pass);
        let sorted_head = offset_of!(Record, sorted_head) as u64;
        encoder.copy_buffer_to_buffer(&self.record, sorted_head, heads, head, 4);
    }

    pub fn read(
        &self,
        device: &Device,
        encoder: &mut CommandEncoder,
        samples: u32,
    ) -> impl Future<Output = Result<List, String>> + use<> {
        let records = self.readback.read::<Record>(device, encoder, &self.record, 1);
        async move {
            let Record { pixel, head, result, opaque, blended, lengths, entries, .. } =
                &records.await?[0];
            let column = |i: usize| entries[i].iter().take(lengths[i] as usize).copied().collect();
            let used = (0..CAPTURED).filter(|sample| gpu::sample_mask(samples) >> sample & 1 == 1);
            let blend = |sample| SampleBlend {
                sample: sample as u32,
                length: lengths[sample],
                layers: column(sample),
                opaque: opaque[sample],
                result: blended[sample],
            };
            Ok(List {
                pixel: *pixel,
                head: *head,
                length: lengths[CAPTURED],
                captured: column(CAPTURED),
                samples: used.map(blend).collect(),
                result: *result,
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gpu::twin::assert_twin;
    use crate::oit::{Config, passes::resolve_wgsl};

    #[test]
    fn the_structs_have_the_layout_of_their_wgsl_twins() {
        let wgsl = resolve_wgsl(&Config::default()) + INSPECT;
        assert_twin!(&wgsl, "Entry", Entry { index, next, coverage, depth, color, blended });
        assert_twin!(
            &wgsl,
            "Record",
            Record { pixel, head, sorted_head, result, opaque, blended, lengths, entries }
        );
    }
}
