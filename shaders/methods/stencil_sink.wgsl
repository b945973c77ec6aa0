// The stencil test chooses the sample. A fragment that is discarded leaves the stencil as it is.

struct Routed {
    @location(0) color: vec4f,
    @location(1) key: f32,
}

@fragment
fn route(in: Varyings) -> Routed {
    let surface = surface_at(in);
    if shown_part(in, planar_depth(in), 1u).coverage != 0u {
        return Routed(premultiplied(shade_glass(surface)), depth_key(planar_depth(in)));
    }
    discard;
    return Routed();
}
