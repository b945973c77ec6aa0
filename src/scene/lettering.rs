//! Distances written in triangles, so that a scene carries its own labels.

use glam::{Vec2, Vec3};

use super::Mesh;

const STROKE_RADIUS: f32 = 0.45;
const SPACING: f32 = 2.0;

/// Lines through points on a grid 8 high, each point written as its x and y digits.
fn strokes(letter: char) -> &'static [&'static [u8]] {
    match letter {
        '0' => &[&[10, 30, 41, 47, 38, 18, 7, 1, 10]],
        '1' => &[&[6, 28, 20]],
        '3' => &[&[7, 18, 38, 47, 45, 34, 24], &[34, 43, 41, 30, 10, 1]],
        'k' => &[&[8, 0], &[45, 2], &[13, 40]],
        'm' => &[&[0, 5, 55, 64, 60], &[35, 30]],
        _ => &[],
    }
}

/// `text` in the xy plane, 1 high and centred on the origin. Only the letters of `10 km` and 3
/// have a shape.
pub fn text(text: &str) -> Mesh {
    let mut mesh = Mesh::default();
    let mut left = 0.0;
    for letter in text.chars() {
        let mut right = left + 1.0;
        for pair in strokes(letter).iter().flat_map(|stroke| stroke.windows(2)) {
            let [from, to] = [pair[0], pair[1]]
                .map(|xy| Vec2::new(left + f32::from(xy / 10), f32::from(xy % 10)));
            let along = (to - from).normalize() * STROKE_RADIUS;
            let half = ((to - from) / 2.0 + along / 2.0).extend(0.0);
            let centre = from.midpoint(to).extend(0.0);
            mesh.append(Mesh::rectangle(centre, half, along.perp().extend(0.0), 1));
            right = right.max(from.x).max(to.x);
        }
        left = right + SPACING;
    }
    let centre = Vec3::new((left - SPACING) / 2.0, 4.0, 0.0);
    for vertex in &mut mesh.vertices {
        vertex.position = (vertex.position - centre) / 8.0;
    }
    mesh
}
