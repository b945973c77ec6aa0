//! What there is to draw: meshes, materials, the camera and the built-in scenes.
//! Lengths are metres, Y is up, and the frame is right-handed.

mod built_in;
mod camera;
mod color;
mod crossing;
mod detail;
mod layers;
mod lettering;
mod mesh;
mod plates;
mod spheres;
mod teapots;

use glam::{Quat, Vec3};

pub use built_in::BuiltIn;
pub use camera::Camera;
pub use color::Srgb;
pub use detail::{Coarser, Detail, Outline};
pub use mesh::{Mesh, Vertex};

#[derive(Clone, Default)]
pub struct Scene {
    pub meshes: Vec<Mesh>,
    /// In the order in which they are drawn, the opaque ones before the others.
    pub objects: Vec<Object>,
}

impl Scene {
    /// Returns the index that objects use.
    pub fn add_mesh(&mut self, mesh: Mesh) -> usize {
        self.meshes.push(mesh);
        self.meshes.len() - 1
    }
}

#[derive(Clone, Copy)]
pub struct Object {
    pub mesh: usize,
    pub position: Vec3,
    pub rotation: Quat,
    pub scale: f32,
    pub material: Material,
}

impl Object {
    pub fn new(mesh: usize, material: Material) -> Self {
        Self { mesh, position: Vec3::ZERO, rotation: Quat::IDENTITY, scale: 1.0, material }
    }
}

#[derive(Clone, Copy)]
pub struct Material {
    /// Linear, from 0 to 1.
    pub color: Vec3,
    /// How much a surface that faces the eye covers. `None` is opaque.
    pub alpha: Option<f32>,
    /// A lit surface reflects the sky and two lights. If transparent, it thickens at its rim.
    pub lit: bool,
}

impl Material {
    pub fn glazed(color: Vec3) -> Self {
        Self { color, alpha: None, lit: true }
    }

    pub fn glass(color: Vec3, alpha: f32) -> Self {
        Self { color, alpha: Some(alpha), lit: true }
    }

    pub fn unlit(color: Vec3, alpha: Option<f32>) -> Self {
        Self { color, alpha, lit: false }
    }
}
