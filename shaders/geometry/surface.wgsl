// Places and shades a surface. A sink's fragment shader calls `surface_at` in uniform control
// flow, and then `shade` if it wants the colour.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

struct Instance {
    @location(2) axis_x: vec3f,
    @location(3) axis_y: vec3f,
    @location(4) axis_z: vec3f,
    @location(5) position_and_lit: vec4f,
    @location(6) color: vec4f,
}

struct Varyings {
    @builtin(position) @invariant position: vec4f,
    // Zero on an unlit surface.
    @location(0) normal: vec3f,
    @location(1) @interpolate(flat) color: vec4f,
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Varyings {
    let axes = mat3x3f(instance.axis_x, instance.axis_y, instance.axis_z);
    let from_eye = axes * vertex.position + (instance.position_and_lit.xyz - view.eye);
    let in_view = view.view_from_world * from_eye;
    let distance = -in_view.z;
    let clip = vec4f(in_view.xy * view.focal, view.depth_mapping.x * distance + view.depth_mapping.y, distance);
    let normal = normalize(axes * vertex.normal) * instance.position_and_lit.w * view.lighting;
    let alpha = select(view.opacity, instance.color.a, view.opacity < 0.0);
    return Varyings(clip, normal, vec4f(instance.color.rgb, alpha));
}

// The depth at the centre of the pixel. `position.z` will not do: some rasterisers take it at a
// sample, or clamp it. `position.w` is 1 / distance.
fn centre_depth(in: Varyings) -> f32 {
    return view.depth_mapping.x + view.depth_mapping.y * in.position.w;
}

struct Surface {
    pixel: vec2f,
    normal: vec3f,
    color: vec4f,
    // The square of the angle by which the normal turns from one pixel to the next.
    curvature: f32,
}

fn surface_at(in: Varyings, front_facing: bool) -> Surface {
    let turn = fwidth(in.normal);
    return Surface(in.position.xy, select(-in.normal, in.normal, front_facing), in.color, dot(turn, turn));
}

// Blinn's (N·H)^30, from N·(L + V) and L·V.
fn highlight(normal_dot_sum: f32, light_dot_eye: f32) -> f32 {
    let along = max(normal_dot_sum, 0.0);
    let p2 = along * along / (2.0001 + 2.0 * light_dot_eye);
    let p6 = p2 * p2 * p2;
    let p12 = p6 * p6;
    return p12 * p12 * p6;
}

// Returns linear colour from 0 to 1, not premultiplied.
fn shade(surface: Surface) -> vec4f {
    if all(surface.normal == vec3f()) {
        return surface.color;
    }
    let to_eye = -normalize(ray_through(surface.pixel));
    let normal = normalize(surface.normal);
    let facing = dot(normal, to_eye);
    let glancing = 1.0 - saturate(facing);
    let rim = glancing * glancing;

    // A reflection turns twice as fast as the normal, and `fwidth` overstates that about twice.
    let level = 0.5 * log2(surface.curvature + 1e-12) + view.sky_level - 1.0;
    let mirrored = textureSampleLevel(sky, sky_sampler, reflect(-to_eye, normal), level).rgb;
    let sun = dot(normal, SUN);
    let fill = dot(normal, FILL);
    let shine = SUN_COLOR * highlight(sun + facing, dot(to_eye, SUN)) + FILL_COLOR * highlight(fill + facing, dot(to_eye, FILL));
    let reflected = mirrored * (0.05 + 0.5 * rim * rim * glancing) + 0.07 * shine;

    if surface.color.a >= 1.0 {
        let ambient = mix(vec3f(0.03, 0.05, 0.09), vec3f(0.15, 0.16, 0.24), normal.y * 0.5 + 0.5);
        let light = ambient + 1.3 * SUN_COLOR * max(sun, 0.0) + 0.5 * FILL_COLOR * max(fill, 0.0);
        return vec4f(tone_map(surface.color.rgb * light + 2.0 * reflected), 1.0);
    }

    // Glass scatters little. It takes its colour from the sky that it mirrors, from light that
    // comes through it, and from its rim, where it is thicker.
    let glow = 0.1 + 0.5 * max(-sun, 0.0) + 0.15 * abs(fill) + 1.1 * rim;
    let body = surface.color.rgb * (glow + 1.3 * mirrored + shine);
    // A glint is too bright to show at a low alpha, so it hides what is behind it.
    let thickness = max(max(glancing, surface.color.a), min(reflected.g, 1.0));
    let alpha = select(surface.color.a, thickness, view.opacity < 0.0);
    // What is reflected does not fade with the glass, so it is divided by the alpha it will get.
    return vec4f(tone_map(body + reflected / max(alpha, 0.2)), alpha);
}
