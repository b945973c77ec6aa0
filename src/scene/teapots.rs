//! The scene of Roman Kuznetsov's linked-list demo: 36 teapots, of which 27 are glass.

use glam::{Vec2, Vec3};

use super::color::{PORCELAIN, glass_tint};
use super::{Material, Mesh, Object, Scene, Vertex};

const CELLS_PER_PATCH: u32 = 10;
const SCALE: f32 = 1.8;
/// Half the height of Newell's teapot.
const MIDDLE: f32 = 1.575;

pub fn build() -> Scene {
    let mut scene = Scene::default();
    let mesh = scene.add_mesh(teapot());
    for row in 0..6u8 {
        for column in 0..6u8 {
            let material = if row % 2 == 0 && column % 2 == 0 {
                Material::glazed(PORCELAIN.linear())
            } else {
                Material::glass(glass_tint(f32::from(column + 2 * row) / 6.0 + 0.01), 0.3)
            };
            let place = |index: u8| f32::from(index) * 15.0 - 45.0;
            let position = Vec3::new(place(column), 0.0, place(row));
            scene.objects.push(Object { position, scale: SCALE, ..Object::new(mesh, material) });
        }
    }
    scene
}

fn teapot() -> Mesh {
    let points: Vec<_> = records::<f32>("v ")
        .map(|point| Vec3::new(point[0], point[2] - MIDDLE, -point[1]))
        .collect();
    let mut mesh = Mesh::default();
    for patch in records::<usize>("p ") {
        let controls = std::array::from_fn(|row| {
            std::array::from_fn(|column| points[patch[4 * row + column]])
        });
        mesh.append(Mesh::grid(CELLS_PER_PATCH, CELLS_PER_PATCH, |uv| patch_vertex(&controls, uv)));
    }
    mesh
}

fn records<T: std::str::FromStr>(prefix: &str) -> impl Iterator<Item = Vec<T>> {
    let lines =
        include_str!("teapot.txt").lines().filter_map(move |line| line.strip_prefix(prefix));
    lines.map(|line| line.split(' ').flat_map(str::parse).collect())
}

fn patch_vertex(controls: &[[Vec3; 4]; 4], uv: Vec2) -> Vertex {
    // At the knob and the base a whole edge is one point, so the tangents are taken just inside.
    let inside = uv.clamp(Vec2::splat(1e-3), Vec2::splat(1.0 - 1e-3));
    let along_u = bezier(controls.map(|row| bezier_tangent(row, inside.x)), inside.y);
    let along_v = bezier_tangent(controls.map(|row| bezier(row, inside.x)), inside.y);
    Vertex {
        position: bezier(controls.map(|row| bezier(row, uv.x)), uv.y),
        normal: along_u.cross(along_v).normalize(),
    }
}

fn bezier([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    let s = 1.0 - t;
    a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t)
}

fn bezier_tangent([a, b, c, d]: [Vec3; 4], t: f32) -> Vec3 {
    let s = 1.0 - t;
    (b - a) * (s * s) + (c - b) * (2.0 * s * t) + (d - c) * (t * t)
}
