@fragment
fn to_color_target(in: Varyings, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let color = shade(surface_at(in, front_facing));
    return vec4f(color.rgb * color.a, color.a);
}
