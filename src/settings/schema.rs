//! The list of settings. To add one, add a row here and use its field of [`Plan`].

use glam::DVec3;

use super::domain::{Backdrop, Background, Choice, Count, Length, Number, OrAuto, Point, Text};
use super::setting::{Field, Group, Setting, schema};
use crate::depth::{Convention, Mapping};
use crate::oit::ResolveStage;
use crate::scene::{BuiltIn, Camera};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    Exact,
    Classic,
    Unsorted,
}

const ON_OFF: Choice<bool> = Choice(&[("on", "On", true), ("off", "Off", false)]);

schema! {
    scene;

    Scene "scene" "Scene" "What is drawn. Each scene brings its own camera."
    scene: BuiltIn = scene, Choice(&[
        ("teapots", "Teapots", BuiltIn::Teapots),
        ("teapots-close", "Teapots, close up", BuiltIn::TeapotsClose),
        ("spheres", "Spheres", BuiltIn::Spheres),
        ("layers", "Layers", BuiltIn::Layers),
        ("crossing", "Crossing", BuiltIn::Crossing),
        ("plates", "Plates", BuiltIn::Plates),
    ]);

    Scene "sheet-count" "Sheets" "How many sheets the layers scene has."
    sheet_count: u32 = 64, Count(1, 2048), when |plan| plan.scene == BuiltIn::Layers;

    Scene "opacity" "Opacity" "Turns every surface into glass of this alpha."
    opacity: Option<f64> = None, OrAuto(Number { min: 0.0, max: 1.0, unit: "" });

    Scene "lighting" "Lighting" "Without it, every surface shows its plain colour and alpha."
    lighting: bool = true, ON_OFF;

    Scene "background" "Background" "What is behind the scene. Surfaces reflect the sky regardless."
    background: Background = Background::Sky, Backdrop;

    Transparency "method" "Method" "How glass is blended."
    method: Method = Method::Exact, Choice(&[
        ("exact", "Exact", Method::Exact),
        ("classic", "Classic", Method::Classic),
        ("unsorted", "Unsorted", Method::Unsorted),
    ]);

    Transparency "samples" "Samples" "Samples per pixel, for antialiasing."
    samples: u32 = 4, Choice(&[("1", "1", 1), ("4", "4", 4)]);

    Transparency "resolve" "Resolve" "The shader stage in which exact sorts and blends. The picture is the same."
    resolve: ResolveStage = ResolveStage::Compute, Choice(&[
        ("compute", "Compute", ResolveStage::Compute),
        ("fragment", "Fragment", ResolveStage::Fragment),
    ]), when |plan| plan.method == Method::Exact;

    Transparency "pool-limit" "Pool limit" "The most memory that exact takes for nodes. A frame that needs more is drawn in parts."
    pool_limit: f64 = 512.0, Number { min: 1.0, max: 2000.0, unit: "MB" },
    when |plan| plan.method == Method::Exact;

    Transparency "max-fragments" "Cap" "How many nodes classic sorts in a pixel. The others are lost."
    max_fragments: u32 = 16, Count(1, 256), when |plan| plan.method == Method::Classic;

    Transparency "pool" "Pool" "How many nodes classic allocates per pixel. Fragments past that are lost."
    pool: f64 = 8.0, Number { min: 0.1, max: 64.0, unit: "" },
    when |plan| plan.method == Method::Classic;

    Depth "depth" "Depth" "Reversed stores 1 at the near plane and 0 at the far plane; standard does the opposite. Both are float32."
    depth: Mapping = Mapping::Reversed, Choice(&[
        ("reversed", "Reversed", Mapping::Reversed),
        ("standard", "Standard", Mapping::Standard),
    ]);

    Depth "near" "Near plane" "Nothing closer is drawn."
    near: f64 = 0.1, Length { slider: [1e-3, 1e2], infinite: false };

    Depth "far" "Far plane" "Nothing farther is drawn."
    far: f64 = f64::INFINITY, Length { slider: [1.0, 1e6], infinite: true };

    Camera "eye" "Eye" "Where the camera is."
    eye: DVec3 = scene.camera().eye, Point;

    Camera "target" "Target" "The point that the camera looks at and orbits."
    target: DVec3 = scene.camera().target, Point;

    Camera "fov" "Field of view" "The vertical angle of the view."
    fov: f64 = scene.camera().fov, Number { min: 1.0, max: 150.0, unit: "°" };

    Camera "animate" "Turntable" "Orbits slowly, by changing the eye."
    animate: bool = false, ON_OFF;

    Element "split" "Divider" "Where the right half of a split picture starts, as a share of the width."
    split: f64 = 0.5, Number { min: 0.0, max: 1.0, unit: "" };

    Element "gestures" "Gestures" "With shared, the wheel and a vertical swipe scroll the page, and Ctrl with the wheel zooms. With all, the figure takes them."
    takes_all_gestures: bool = false, Choice(&[("shared", "Shared", false), ("all", "All", true)]);

    Element "alt" "Description" "Describes the picture to those who cannot see it."
    alt: String = String::new(), Text;
}

impl Plan {
    pub fn camera(&self) -> Camera {
        Camera { eye: self.eye, target: self.target, fov: self.fov }
    }

    pub fn convention(&self) -> Convention {
        Convention { mapping: self.depth, near: self.near, far: self.far }
    }

    /// Whether the two are the same but for where the camera is.
    pub fn differs_only_in_viewpoint(&self, other: &Self) -> bool {
        Self { eye: other.eye, target: other.target, fov: other.fov, ..self.clone() } == *other
    }

    /// The rules that take more than one setting.
    pub(super) fn check(&self) -> Result<(), String> {
        if self.far <= self.near {
            let Self { near, far, .. } = self;
            return Err(format!("far ({far} m) must be greater than near ({near} m)."));
        }
        if self.camera().distance() < 1e-9 {
            return Err("eye and target must be different points.".to_owned());
        }
        Ok(())
    }
}
