//! The scenes that have a name, and the camera that each brings.

use glam::DVec3;

use super::{Camera, Scene, crossing, layers, plates, spheres, teapots};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BuiltIn {
    Teapots,
    TeapotsClose,
    Spheres,
    Layers,
    Crossing,
    Plates,
}

impl BuiltIn {
    /// Only `Layers` uses the count.
    pub fn build(self, sheet_count: u32) -> Scene {
        match self {
            Self::Teapots | Self::TeapotsClose => teapots::build(),
            Self::Spheres => spheres::build(),
            Self::Layers => layers::build(sheet_count),
            Self::Crossing => crossing::build(),
            Self::Plates => plates::build(),
        }
    }

    pub fn camera(self) -> Camera {
        let (eye, target, fov) = match self {
            Self::Teapots => ([-30.0, 30.0, -90.0], [0.0; 3], 50.0),
            Self::TeapotsClose => ([-25.0, 1.0, -39.0], [-14.0, 0.0, -29.0], 20.0),
            Self::Spheres => ([0.0, 0.0, 12.0], [0.0; 3], 45.0),
            Self::Layers => ([1.6, 1.1, 5.2], [0.0; 3], 45.0),
            Self::Crossing => ([2.2, 1.6, 3.7], [0.05, -0.1, 0.0], 45.0),
            Self::Plates => ([0.0; 3], [0.0, 0.0, -1.0], 45.0),
        };
        Camera { eye: DVec3::from(eye), target: DVec3::from(target), fov }
    }
}
