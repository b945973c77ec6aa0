@fragment
fn opaque(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return vec4f(shade_opaque(surface_at(in), front_facing), 1.0);
}
