//! One picture, from its plans to its statistics.
//!
//! [`Figure::draw`] submits a frame and returns at once. When the GPU is done, its future yields
//! a [`Report`] for [`Figure::finish`], which says whether the frame was shown.

use std::rc::Rc;

use glam::UVec2;
use wgpu::ErrorFilter;

use super::exposure::Task;
use super::half::Half;
use super::screen::Screen;
use super::stats::total_by_name;
use super::{Renderer, SceneBuffers, Stats, Subject};
use crate::gpu::{Context, Timer};
use crate::settings::Plan;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The frame is the picture now, and [`Figure::stats`] describes it.
    Shown,
    /// The frame needed more room. The picture is as it was; draw again.
    Held,
}

pub struct Report {
    plans: Vec<Plan>,
    allocation: u32,
    /// `None` for a frame that was held back.
    result: Result<Option<Vec<Stats>>, Failure>,
}

impl Report {
    pub fn is_failure(&self) -> bool {
        self.result.is_err()
    }
}

enum Failure {
    OutOfMemory,
    Other(String),
}

pub struct Figure {
    renderer: Rc<Renderer>,
    halves: Vec<Half>,
    screen: Screen,
    timer: Timer,
    /// Counts the times that memory ran out. Frames from before then used the failed buffers.
    allocation: u32,
    shown_plans: Vec<Plan>,
    stats: Vec<Stats>,
}

impl Figure {
    pub fn new(renderer: &Rc<Renderer>) -> Self {
        Self {
            renderer: renderer.clone(),
            halves: Vec::new(),
            screen: Screen::new(renderer),
            timer: Timer::new(&renderer.gpu.device),
            allocation: 0,
            shown_plans: Vec::new(),
            stats: Vec::new(),
        }
    }

    /// Draws one or two plans. `given` takes the place of their built-in scenes.
    pub fn draw(
        &mut self,
        plans: Vec<Plan>,
        given: Option<&Rc<SceneBuffers>>,
        size: UVec2,
    ) -> impl Future<Output = Report> + use<> {
        let renderer = &*self.renderer;
        let Context { device, queue, .. } = &renderer.gpu;
        let validation = device.push_error_scope(ErrorFilter::Validation);
        let memory = device.push_error_scope(ErrorFilter::OutOfMemory);

        self.screen.resize(renderer, size);
        self.halves.resize_with(plans.len(), Half::default);

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pictures = Vec::new();
        let mut pending = Vec::new();
        let inspected = plans[0].inspect.map(|point| plans[0].locate(point, size));
        for ((half, plan), name) in self.halves.iter_mut().zip(&plans).zip(["left", "right"]) {
            let first_pass = self.timer.pass_count();
            let scene = &given.cloned().unwrap_or_else(|| renderer.scene(plan));
            let is_here =
                |&(_, is_left): &(_, bool)| plans.len() == 1 || is_left == (name == "left");
            let task = Task {
                subject: Subject { gpu: &renderer.gpu, plan, scene, size },
                rasterizer: renderer.rasterizer,
                name,
                inspected: inspected.filter(is_here).map(|(pixel, _)| pixel),
            };
            let (picture, counts) = half.encode((&mut encoder, &mut self.timer), task, scene);
            let own_passes = first_pass..self.timer.pass_count();
            pending.push((counts, Stats::before_drawing(plan, half.list_bytes()), own_passes));
            pictures.push(picture);
        }
        let methods = self.halves.iter_mut().flat_map(Half::methods);
        let flags: Vec<_> = methods.filter_map(|method| method.hold_flag()).collect();
        let commands = (&mut encoder, &mut self.timer);
        self.screen.compose(&renderer.gpu, commands, (&pictures, &flags), plans[0].split);
        let times = self.timer.finish(device, queue, &mut encoder);
        queue.submit([encoder.finish()]);

        let (memory, validation) = (memory.pop(), validation.pop());
        let result = async move {
            if memory.await.is_some() {
                return Err(Failure::OutOfMemory);
            }
            if let Some(error) = validation.await {
                return Err(Failure::Other(format!("The GPU refused the frame: {error}")));
            }
            let times = times.await;
            let mut stats = Vec::new();
            for (counts, known, own_passes) in pending {
                // The last pass, which composes the halves, counts for both.
                let passes = times.as_ref().map(|times| {
                    total_by_name(&[&times[own_passes], &times[times.len() - 1..]].concat())
                });
                let counts = counts.await.map_err(Failure::Other)?;
                stats.push(counts.map(|counts| Stats { counts, passes, ..known }));
            }
            Ok(stats.into_iter().collect())
        };
        let allocation = self.allocation;
        async move { Report { plans, allocation, result: result.await } }
    }

    /// Fails if drawing these plans again would not help.
    pub fn finish(&mut self, report: Report) -> Result<Outcome, String> {
        match report.result {
            Ok(Some(stats)) => {
                let is_moving = Plan::differ_only_in_viewpoint(&self.shown_plans, &report.plans);
                self.stats = stats;
                self.shown_plans = report.plans;
                // A moving camera may want the room again in a moment.
                if !is_moving {
                    self.trim();
                }
                Ok(Outcome::Shown)
            }
            Ok(None) => Ok(Outcome::Held),
            Err(_) if report.allocation != self.allocation => Ok(Outcome::Held),
            Err(Failure::OutOfMemory) => self.back_off(),
            Err(Failure::Other(message)) => Err(message),
        }
    }

    /// Frees the list memory that the picture does not need. Call it when the camera rests.
    pub fn trim(&mut self) {
        for (half, stats) in self.halves.iter_mut().zip(&mut self.stats) {
            half.methods().for_each(|method| method.trim());
            stats.list_bytes = half.list_bytes();
        }
    }

    /// For each half of the picture. Empty until one has been shown.
    pub fn stats(&self) -> &[Stats] {
        &self.stats
    }

    /// The last complete picture, in [`super::SCREEN_FORMAT`].
    pub fn picture(&self) -> &wgpu::Texture {
        self.screen.texture()
    }

    /// Draws the last complete picture into a texture of its format.
    pub fn copy_to(&self, target: &wgpu::TextureView) {
        self.screen.copy_to(&self.renderer, target);
    }

    fn back_off(&mut self) -> Result<Outcome, String> {
        self.allocation += 1;
        let mut will_ask_less = false;
        for method in self.halves.iter_mut().flat_map(Half::methods) {
            will_ask_less |= method.back_off();
        }
        if will_ask_less {
            return Ok(Outcome::Held);
        }
        self.halves.clear();
        Err("The GPU has no memory for this picture. Try a smaller one, or one sample.".to_owned())
    }
}
