//! A heat map of the length of each pixel's list. It takes the place of a method, after the opaque pass.

use std::rc::Rc;

use super::heat_map::{Histogram, Scale};
use super::painter::paint;
use crate::gpu::{Sweep, Tally, Texture, Timer};
use crate::methods::{
    Counted, Counting, Counts, Frame, Key, MOST_COUNTED, Transparency, count_layers, counts_wgsl,
};

const PAINT: &str = include_str!("../../shaders/views/layers.wgsl");
/// The usual caps, 4, 8, 16 and 32, each end a bin.
const SCALE: Scale = Scale(&[1, 2, 3, 5, 7, 9, 13, 17, 33, 65, 129]);

pub struct LayersView {
    tally: Tally,
    counts: Option<Rc<Texture>>,
}

impl LayersView {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { tally: Tally::new(device), counts: None }
    }
}

impl Transparency for LayersView {
    fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut Timer,
        frame: &Frame,
    ) -> Counting {
        let counts = self.counts.insert(count_layers(encoder, timer, frame, Counted::Fragments));
        let samples = frame.plan.samples;
        let sweep = Sweep {
            label: &format!("list lengths, {samples} samples"),
            wgsl: &|| SCALE.wgsl() + &counts_wgsl(samples) + PAINT,
            steps: &["paint"],
            inputs: &[counts.input(), frame.opaque_color.input()],
        };
        let tally = paint(frame.gpu, (encoder, timer), (&self.tally, frame.picture), sweep);
        Box::pin(async move {
            let Histogram { bins, largest, sum } = SCALE.read(&tally.await?);
            let covered: u32 = bins.iter().map(|bin| bin.pixels).sum();
            let text = match covered {
                0 => "No glass is in view".to_owned(),
                _ => format!(
                    "Nodes in a list: mean {:.1}, most {largest}",
                    sum as f64 / f64::from(covered)
                ),
            };
            Ok(Some(
                Counts {
                    fragments: Some(sum),
                    max_layers: Some(largest),
                    legend: vec![Key::plain(text)],
                    histogram: bins,
                    ..Counts::of_passes(0)
                }
                .counted_up_to(MOST_COUNTED),
            ))
        })
    }

    fn blends_in_place(&self) -> bool {
        false
    }
}
