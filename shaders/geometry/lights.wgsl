// The two lights, SUN and FILL, which the sky and the surfaces agree on.

const SUN_COLOR = vec3f(1.0, 0.78, 0.55);
const FILL_COLOR = vec3f(0.38, 0.5, 0.75);

// Brings light into 0 to 1. It comes before blending, so that every method blends the same values.
fn tone_map(light: vec3f) -> vec3f {
    return light * inverseSqrt(1.0 + light * light);
}
