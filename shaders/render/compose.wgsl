// Joins the halves and encodes them for the canvas, unless one of them lost a fragment.

struct Composition {
    // Not 0 for a half that is incomplete.
    hold: vec2u,
    // In pixels from the left.
    divider: f32,
}

@group(0) @binding(0) var<uniform> composition: Composition;
@group(0) @binding(1) var left: texture_2d<f32>;
@group(0) @binding(2) var right: texture_2d<f32>;

fn srgb_from_linear(light: vec3f) -> vec3f {
    return select(1.055 * pow(light, vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light <= vec3f(0.0031308));
}

@fragment
fn compose(@builtin(position) position: vec4f) -> @location(0) vec4f {
    if any(composition.hold != vec2u()) {
        discard;
    }
    var color: vec4f;
    if position.x < composition.divider {
        color = textureLoad(left, vec2u(position.xy), 0);
    } else {
        color = textureLoad(right, vec2u(position.xy), 0);
    }
    // A canvas is premultiplied after encoding, not before.
    let straight = saturate(color.rgb / max(color.a, 1e-6));
    return vec4f(srgb_from_linear(straight) * color.a, color.a);
}
