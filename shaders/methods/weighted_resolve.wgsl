@group(0) @binding(0) var sums: Samples;
@group(0) @binding(1) var transmittance: Samples;

@fragment
fn resolve(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    let alpha = 1.0 - textureLoad(transmittance, pixel, sample).x;
    if alpha == 0.0 {
        discard;
    }
    // Thousands of layers can take a float16 to infinity.
    let sum = min(textureLoad(sums, pixel, sample), vec4f(65504.0));
    return vec4f(sum.rgb / max(sum.a, 1e-8), 1.0) * alpha;
}
