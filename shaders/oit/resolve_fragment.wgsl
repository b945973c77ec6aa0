@fragment
fn resolve_in_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let pixel = vec2u(position.xy);
    // Helper invocations run outside the scissor, where the heads are another part's.
    if !in_part(pixel) {
        return vec4f();
    }
    return resolve(pixel);
}
