//! What the geometry shaders need to know of a plan.

use glam::{DVec2, UVec2, Vec2, Vec3};

use crate::settings::Plan;

/// The twin of `View` in `view.wgsl`, which describes the fields.
#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
pub struct ViewUniform {
    view_from_world: [[f32; 4]; 3],
    eye: Vec3,
    opacity: f32,
    focal: Vec2,
    depth_mapping: Vec2,
    size: Vec2,
    lighting: f32,
    padding: f32,
}

impl ViewUniform {
    pub fn new(plan: &Plan, size: UVec2) -> Self {
        let camera = plan.camera();
        let rotation = camera.world_from_view().transpose().as_mat3();
        let aspect = f64::from(size.x) / f64::from(size.y);
        Self {
            view_from_world: rotation.to_cols_array_2d().map(|[x, y, z]| [x, y, z, 0.0]),
            eye: camera.eye.as_vec3(),
            opacity: plan.opacity.unwrap_or(-1.0) as f32,
            focal: (DVec2::new(1.0 / aspect, 1.0) / camera.half_height()).as_vec2(),
            depth_mapping: DVec2::from(plan.convention().coefficients()).as_vec2(),
            size: size.as_vec2(),
            lighting: f32::from(plan.lighting),
            padding: 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::VIEW;
    use crate::gpu::twin::assert_twin;

    #[test]
    fn the_view_has_the_layout_of_its_wgsl_twin() {
        assert_twin!(
            VIEW,
            "View",
            ViewUniform { view_from_world, eye, opacity, focal, depth_mapping, size, lighting }
        );
    }
}
