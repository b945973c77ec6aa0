//! Counts the layers of glass that nothing opaque hides, for those who keep no lists.
//!
//! It is a measurement and no part of any method, so its passes are named `count` and its texture
//! is not among the method's.

use std::rc::Rc;

use wgpu::BlendFactor::One;
use wgpu::{CommandEncoder, TextureFormat};

use super::Frame;
use super::blending::{blended, sum};
use crate::geometry::{DepthUse, Sink};
use crate::gpu::{self, Buffer, Sweep, Tally, Texture, Timer};
use crate::oit;

const SINK: &str = include_str!("../../shaders/methods/census_sink.wgsl");
const LAYERS_AT: &str = include_str!("../../shaders/methods/census_texel.wgsl");
const SUM_UP: &str = include_str!("../../shaders/methods/census.wgsl");
const FORMAT: TextureFormat = TextureFormat::R16Float;
/// A float16 counts in ones from -2,048 to 2,048, and stays there.
const NONE_COUNTED: wgpu::Color = wgpu::Color { r: -2048.0, ..wgpu::Color::TRANSPARENT };
pub const MOST_COUNTED: u32 = 4096;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Counted {
    /// Each sample counts the surfaces that cover it.
    Layers,
    /// Each fragment is counted by one of its samples, so that their sum is the length of a list.
    Fragments,
}

pub fn count_layers(
    encoder: &mut CommandEncoder,
    timer: &mut Timer,
    frame: &Frame,
    counted: Counted,
) -> Rc<Texture> {
    let samples = frame.plan.samples;
    let counts = frame.gpu.scratch("census", frame.size, samples, FORMAT);
    let inputs = frame.gpu.inputs(&[frame.opaque_depth.input()]);
    let target = gpu::attachment(&counts, wgpu::LoadOp::Clear(NONE_COUNTED));
    let mut pass = timer.render_pass(encoder, "count", Some(target), None);
    pass.set_bind_group(oit::BIND_GROUP, &inputs.group, &[]);
    let is_once = counted == Counted::Fragments;
    frame.geometry.draw_glass(&mut pass, &format!("census of {counted:?}"), &|| Sink {
        wgsl: format!("const COUNTS_ONCE = {is_once};{}{SINK}", frame.visibility_wgsl()),
        layout: Some(inputs.layout.clone()),
        colors: vec![blended(FORMAT, sum(One, One))],
        depth: DepthUse::Apart { samples, state: None, is_per_sample: false },
    });
    drop(pass);
    counts
}

/// Declares `layers_at`, which reads the texture of [`count_layers`], and [`gpu::samples_wgsl`].
pub fn counts_wgsl(samples: u32) -> String {
    format!(
        "const NONE_COUNTED = {};{}{LAYERS_AT}",
        NONE_COUNTED.r as i32,
        gpu::samples_wgsl(samples)
    )
}

/// The twin of `Room` in `census.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Room {
    layers: u32,
    must_suffice: u32,
}

#[derive(Clone, Copy)]
pub struct Found {
    /// The most layers on any sample.
    pub deepest: u32,
    /// The layers that there was no room for, at the deepest sample of each pixel.
    pub lost: u64,
    /// The layers of all samples.
    pub total: u64,
}

pub struct Census {
    room: Buffer,
    tally: Tally,
    counts: Option<Rc<Texture>>,
}

impl Census {
    pub fn new(device: &wgpu::Device) -> Self {
        let room = Buffer::uniform(device, "census room", size_of::<Room>());
        Self { room, tally: Tally::new(device), counts: None }
    }

    /// For a method that has room for `layers`. If they `must_suffice` and do not, the flag is set.
    pub fn take(
        &mut self,
        (encoder, timer): (&mut CommandEncoder, &mut Timer),
        frame: &Frame,
        layers: u32,
        must_suffice: bool,
    ) -> impl Future<Output = Result<Found, String>> + use<> {
        let room = Room { layers, must_suffice: must_suffice.into() };
        frame.gpu.queue.write_buffer(&self.room, 0, bytemuck::bytes_of(&room));
        let counts = self.counts.insert(count_layers(encoder, timer, frame, Counted::Layers));
        let samples = frame.plan.samples;
        let sweep = Sweep {
            label: &format!("census, {samples} samples"),
            wgsl: &|| counts_wgsl(samples) + SUM_UP,
            steps: &["sum_up"],
            inputs: &[counts.input(), (gpu::UNIFORM, self.room.as_entire_binding())],
        };
        let words = self.tally.sweep(frame.gpu, (encoder, timer), ("count", frame.size), sweep);
        async move {
            let words = words.await?;
            let [lost, total] = [2, 4].map(|word| gpu::wide_sum(&words[word..]));
            Ok(Found { deepest: words[1], lost, total })
        }
    }

    pub fn hold_flag(&self) -> &wgpu::Buffer {
        self.tally.buffer()
    }
}
