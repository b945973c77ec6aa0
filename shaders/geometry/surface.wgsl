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
    @location(0) from_eye: vec3f,
    // Zero on an unlit surface.
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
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
    return Varyings(clip, from_eye, normal, vec4f(instance.color.rgb, alpha));
}

// The depth at the centre of the pixel. `position.z` will not do: some rasterisers take it at a
// sample, or clamp it. `position.w` is 1 / distance.
fn centre_depth(in: Varyings) -> f32 {
    return view.depth_mapping.x + view.depth_mapping.y * in.position.w;
}

struct Surface {
    from_eye: vec3f,
    normal: vec3f,
    color: vec4f,
    // The square of the angle by which the normal turns from one pixel to the next.
    curvature: f32,
}

fn surface_at(in: Varyings, front_facing: bool) -> Surface {
    let turn = fwidth(in.normal);
    return Surface(in.from_eye, select(-in.normal, in.normal, front_facing), in.color, dot(turn, turn));
}

const BLINN_EXPONENT = 30.0;

fn highlight(normal: vec3f, to_eye: vec3f, to_light: vec3f) -> f32 {
    return pow(max(dot(normal, normalize(to_eye + to_light)), 1e-4), BLINN_EXPONENT);
}

// Returns linear colour from 0 to 1, not premultiplied.
fn shade(surface: Surface) -> vec4f {
    if all(surface.normal == vec3f()) {
        return surface.color;
    }
    let to_eye = -normalize(surface.from_eye);
    let normal = normalize(surface.normal);
    let glancing = 1.0 - saturate(dot(normal, to_eye));

    // A reflection turns twice as fast as the normal, and a texel spans 2 / size radians.
    let level = 0.5 * log2(surface.curvature + 1e-12) + log2(f32(textureDimensions(sky).x)) - 1.0;
    let mirrored = textureSampleLevel(sky, sky_sampler, reflect(-to_eye, normal), level).rgb;
    let shine = SUN_COLOR * highlight(normal, to_eye, SUN) + FILL_COLOR * highlight(normal, to_eye, FILL);
    let reflected = mirrored * (0.05 + 0.5 * pow(glancing + 1e-4, 5.0)) + 0.07 * shine;
    let sun = dot(normal, SUN);
    let fill = dot(normal, FILL);

    if surface.color.a >= 1.0 {
        let ambient = mix(vec3f(0.03, 0.05, 0.09), vec3f(0.15, 0.16, 0.24), normal.y * 0.5 + 0.5);
        let light = ambient + 1.3 * SUN_COLOR * max(sun, 0.0) + 0.5 * FILL_COLOR * max(fill, 0.0);
        return vec4f(tone_map(surface.color.rgb * light + 2.0 * reflected), 1.0);
    }

    // Glass scatters little. It takes its colour from the sky that it mirrors, from light that
    // comes through it, and from its rim, where it is thicker.
    let glow = 0.1 + 0.5 * max(-sun, 0.0) + 0.15 * abs(fill) + 1.1 * glancing * glancing;
    let body = surface.color.rgb * (glow + 1.3 * mirrored + shine);
    // A glint is too bright to show at a low alpha, so it hides what is behind it.
    let thickness = max(max(glancing, surface.color.a), min(reflected.g, 1.0));
    let alpha = select(surface.color.a, thickness, view.opacity < 0.0);
    // What is reflected does not fade with the glass, so it is divided by the alpha it will get.
    return vec4f(tone_map(body + reflected / max(alpha, 0.2)), alpha);
}
