//! GPU time per pass, from timestamp queries.
//!
//! A pass is timed from the end of the one before it, so the clears, copies and barriers between
//! passes are charged to the pass that needs them, and the times add up to the whole frame.

use std::pin::Pin;

use wgpu::{BufferUsages, CommandEncoder};

use super::{Buffer, Readback};

#[derive(Clone, Copy, Debug)]
pub struct PassTime {
    pub name: &'static str,
    pub ms: f64,
}

/// Begins passes, and times them if the device can. The default one times nothing.
#[derive(Default)]
pub struct Timer {
    queries: Option<(wgpu::QuerySet, Buffer)>,
    readback: Readback,
    passes: Vec<&'static str>,
    /// Tells whether there was no memory for the queries, in which case its passes are invalid.
    pub shortage: Option<Pin<Box<dyn Future<Output = Option<wgpu::Error>>>>>,
}

impl Drop for Timer {
    fn drop(&mut self) {
        // A browser would leave it to the garbage collector, and some GPUs allow only a few.
        if let Some((set, _)) = &self.queries {
            set.destroy();
        }
    }
}

impl Timer {
    const QUERIES: u32 = wgpu::QUERY_SET_MAX_QUERIES;

    pub fn new(device: &wgpu::Device) -> Self {
        let memory = device.push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let queries = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let set = device.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: Self::QUERIES,
            });
            let bytes = u64::from(Self::QUERIES * wgpu::QUERY_SIZE);
            let usage = BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC;
            (set, Buffer::new(device, "timestamps", bytes, usage))
        });
        let (readback, passes) = Default::default();
        Self { queries, readback, passes, shortage: Some(Box::pin(memory.pop())) }
    }

    pub fn render_pass<'a, 'b>(
        &mut self,
        encoder: &'a mut CommandEncoder,
        name: &'static str,
        colors: impl IntoIterator<Item = wgpu::RenderPassColorAttachment<'b>>,
        depth: Option<wgpu::RenderPassDepthStencilAttachment>,
    ) -> wgpu::RenderPass<'a> {
        let timestamp_writes =
            self.next(name).map(|(query_set, begin, end)| wgpu::RenderPassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: begin,
                end_of_pass_write_index: Some(end),
            });
        let colors: Vec<_> = colors.into_iter().map(Some).collect();
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some(name),
            color_attachments: &colors,
            depth_stencil_attachment: depth,
            timestamp_writes,
            ..Default::default()
        })
    }

    pub fn compute_pass<'a>(
        &mut self,
        encoder: &'a mut CommandEncoder,
        name: &'static str,
    ) -> wgpu::ComputePass<'a> {
        let timestamp_writes =
            self.next(name).map(|(query_set, begin, end)| wgpu::ComputePassTimestampWrites {
                query_set,
                beginning_of_pass_write_index: begin,
                end_of_pass_write_index: Some(end),
            });
        let label = Some(name);
        encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label, timestamp_writes })
    }

    /// How many passes this frame has so far.
    pub fn pass_count(&self) -> usize {
        self.passes.len()
    }

    /// Gives one name to the passes from `first` on.
    pub fn rename_since(&mut self, first: usize, name: &'static str) {
        self.passes[first..].fill(name);
    }

    /// Ends the frame. Yields every pass in order, or `None` if there were no queries for them.
    pub fn finish(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        encoder: &mut CommandEncoder,
    ) -> impl Future<Output = Option<Vec<PassTime>>> + use<> {
        let has_room = self.has_room();
        let passes = std::mem::take(&mut self.passes);
        let ms_per_tick = f64::from(queue.get_timestamp_period()) * 1e-6;
        let ticks = self.queries.as_ref().filter(|_| has_room).map(|(set, resolved)| {
            encoder.resolve_query_set(set, 0..passes.len() as u32 + 1, resolved, 0);
            self.readback.read::<u64>(device, encoder, resolved, passes.len() + 1)
        });
        async move {
            let ticks = ticks?.await.ok()?;
            // WebGPU lets a timestamp run backwards.
            let spans = ticks.windows(2).map(|pair| pair[1].saturating_sub(pair[0]) as f64);
            let times = passes.into_iter().zip(spans);
            Some(times.map(|(name, ticks)| PassTime { name, ms: ticks * ms_per_tick }).collect())
        }
    }

    fn next(&mut self, name: &'static str) -> Option<(&wgpu::QuerySet, Option<u32>, u32)> {
        let begin = self.passes.is_empty().then_some(0);
        self.passes.push(name);
        let (set, _) = self.queries.as_ref().filter(|_| self.has_room())?;
        Some((set, begin, self.passes.len() as u32))
    }

    fn has_room(&self) -> bool {
        self.passes.len() < Self::QUERIES as usize
    }
}
