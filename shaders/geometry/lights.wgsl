// The two lights, which the sky and the surfaces agree on.

const SUN = normalize(vec3f(0.8, 0.42, -0.3));
const SUN_COLOR = vec3f(1.0, 0.78, 0.55);
const FILL = normalize(vec3f(-0.65, 0.6, 0.45));
const FILL_COLOR = vec3f(0.38, 0.5, 0.75);

// Brings light into 0 to 1. It comes before blending, so that every method blends the same values.
fn tone_map(light: vec3f) -> vec3f {
    return light * inverseSqrt(1.0 + light * light);
}
