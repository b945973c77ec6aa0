//! Whole frames, drawn back to back away from any canvas, for timing by the clock on the wall.

use std::rc::Rc;

use glam::{DVec2, UVec2};

use super::{Figure, Outcome, Renderer, SceneBuffers};
use crate::gpu;
use crate::settings::Plan;

/// How far the eye goes round the target in the course of a batch, in radians.
const SWING: f64 = 0.02;

pub struct Batch {
    renderer: Rc<Renderer>,
    figure: Figure,
    plans: Vec<Plan>,
    model: Option<Rc<SceneBuffers>>,
    size: UVec2,
}

impl Batch {
    pub fn new(
        renderer: &Rc<Renderer>,
        plans: Vec<Plan>,
        model: Option<Rc<SceneBuffers>>,
        size: UVec2,
    ) -> Self {
        Self { renderer: renderer.clone(), figure: Figure::new(renderer), plans, model, size }
    }

    /// Submits all the frames before it waits for any. Returns whether none was held back.
    pub async fn draw(&mut self, frames: u32) -> Result<bool, String> {
        let mut reports = Vec::new();
        for frame in 0..frames {
            let angle = SWING * (f64::from(frame) + 0.5) / f64::from(frames) - SWING / 2.0;
            let eye = self.plans[0].camera().orbit(DVec2::X * angle).eye;
            let plans = self.plans.iter().map(|plan| Plan { eye, ..plan.clone() }).collect();
            reports.push(self.figure.draw(plans, self.model.as_ref(), self.size));
        }
        gpu::wait_natively(&self.renderer.gpu.device)?;
        let mut are_shown = true;
        for report in reports {
            are_shown &= self.figure.finish(report.await)? == Outcome::Shown;
        }
        Ok(are_shown)
    }
}
