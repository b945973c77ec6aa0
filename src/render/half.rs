//! Draws one plan into a linear picture. It knows nothing of the other half of a split.

use std::rc::Rc;

use glam::UVec2;
use wgpu::TextureUsages;

use super::Renderer;
use crate::geometry::{Geometry, SceneBuffers, ViewUniform};
use crate::gpu::{self, Buffer, Texture, Timer};
use crate::methods::{self, Counting, Transparency};
use crate::settings::{Background, Method, Plan};

pub struct Half {
    pub method: Box<dyn Transparency>,
    method_name: Method,
    /// Keeps its picture apart from the other half's, since the two are needed at once.
    side: &'static str,
    view: Buffer,
    /// What the last frame used, held so that the renderer's cache keeps it.
    scratch: Vec<Rc<Texture>>,
    scene: Option<Rc<SceneBuffers>>,
}

impl Half {
    pub fn new(renderer: &Renderer, method: Method, side: &'static str) -> Self {
        Self {
            method: methods::create(method, &renderer.device, &renderer.queue),
            method_name: method,
            side,
            view: Buffer::uniform(&renderer.device, "view", size_of::<ViewUniform>()),
            scratch: Vec::new(),
            scene: None,
        }
    }

    pub fn encode(
        &mut self,
        renderer: &Renderer,
        encoder: &mut wgpu::CommandEncoder,
        timer: &mut Timer,
        (plan, scene): (&Plan, &Rc<SceneBuffers>),
        size: UVec2,
    ) -> (Rc<Texture>, Counting) {
        if plan.method != self.method_name {
            self.method = methods::create(plan.method, &renderer.device, &renderer.queue);
            self.method_name = plan.method;
        }
        let Renderer { device, queue, cache, rasterizer, sky } = renderer;
        let in_place = self.method.blends_in_place();
        let format = if in_place { gpu::TARGET_FORMAT } else { gpu::LINEAR_FORMAT };
        let picture = scratch(renderer, self.side, size, 1, format);
        let target = |name, format| scratch(renderer, name, size, plan.samples, format);
        let depth = target("opaque depth", gpu::DEPTH_FORMAT);
        let color = if plan.samples == 1 && in_place {
            picture.clone()
        } else {
            target("opaque colour", gpu::TARGET_FORMAT)
        };
        self.scratch = vec![depth.clone(), color.clone(), picture.clone()];
        self.scene = Some(scene.clone());

        queue.write_buffer(&self.view, 0, bytemuck::bytes_of(&ViewUniform::new(plan, size)));
        let geometry = Geometry::new(device, cache, plan, scene, size, sky, &self.view);
        let mut pass = timer.render_pass(
            encoder,
            "opaque",
            Some(gpu::attachment(&color, wgpu::LoadOp::Clear(clear_color(plan.background)))),
            Some(gpu::depth_attachment(&depth, Some(plan.convention().clear_value()))),
        );
        // First, and not where the depth is still clear: a far surface can round to that depth.
        if plan.background == Background::Sky {
            geometry.draw_sky(&mut pass);
        }
        geometry.draw_opaque(&mut pass);
        drop(pass);

        let frame = methods::Frame {
            device,
            queue,
            cache,
            rasterizer: *rasterizer,
            plan,
            size,
            geometry: &geometry,
            opaque_depth: &depth,
            opaque_color: &color,
            picture: &picture,
        };
        let counts = self.method.encode(encoder, timer, &frame);
        (picture, counts)
    }
}

/// A texture whose contents last for one frame, shared by all that ask for its name and shape.
fn scratch(
    renderer: &Renderer,
    name: &str,
    size: UVec2,
    samples: u32,
    format: wgpu::TextureFormat,
) -> Rc<Texture> {
    renderer.cache.share(&format!("{name}, {size}, {samples} samples, {format:?}"), |label| {
        let is_storage = format == gpu::LINEAR_FORMAT;
        let usage =
            if is_storage { TextureUsages::STORAGE_BINDING } else { TextureUsages::empty() };
        Texture::new(&renderer.device, label, size, samples, format, usage)
    })
}

fn clear_color(background: Background) -> wgpu::Color {
    let Background::Color(color) = background else {
        return wgpu::Color::TRANSPARENT;
    };
    let [r, g, b] = color.linear().as_dvec3().to_array();
    wgpu::Color { r, g, b, a: 1.0 }
}
