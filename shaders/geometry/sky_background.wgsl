@fragment
fn sky_background(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let ndc = (position.xy / view.size - 0.5) * vec2f(2.0, -2.0);
    let direction = vec3f(ndc / view.focal, -1.0) * view.view_from_world;
    return vec4f(tone_map(textureSample(sky, sky_sampler, direction).rgb), 1.0);
}
