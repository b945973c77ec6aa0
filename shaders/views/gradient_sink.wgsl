// Paints how fast depth, or distance, changes on the screen. The hue goes round once as that speed
// grows eightfold, and turns with its direction. So one colour means one gradient.

// A smaller change over a pixel, as a share of the value, is rounding: the surface faces the eye.
const FLAT = 2e-6;
const TURN = radians(360.0);

fn sink(in: Varyings, front_facing: bool) -> vec4f {
    cut_holes(in);
    // Depth before it is rounded, and from the far plane, where a float32 can still tell its change.
    var value = view.depth_mapping.y * inverse_distance(in);
    if SHOWS_DISTANCE {
        value = 1.0 / inverse_distance(in);
    } else if IS_LOG || IS_LINEAR {
        value = unrounded_depth(vec4f(planar_depth(in)), view.planes).x;
    }
    let change = abs(vec2f(dpdxFine(value), dpdyFine(value)) / value);
    if max(change.x, change.y) < FLAT {
        return vec4f(vec3f(0.2), 1.0);
    }
    // Per radian and not per pixel, so that the colours are the same at any size.
    let speed = log2(length(change) / length(view.ray_from_pixel[0])) + log2(abs(value));
    // WGSL promises nothing of atan2 where an argument is 0, as one is on a level floor.
    let turns = speed / 3.0 + 2.0 * atan2(change.y + 1e-20, change.x + 1e-20) / TURN;
    // Nor of cos beyond half a turn from 0.
    let color = 0.62 - 0.3 * cos(TURN * (fract(turns + vec3f(0.0, 1.0, 2.0) / 3.0) - 0.5));
    return vec4f(color * color, 1.0);
}
