// One sample of a fragment that is to be peeled. Each sample has its own layers, so the shader
// runs for each.

struct Peelable {
    pixel: vec2u,
    is_shown: bool,
    // As at the pixel's centre, where every other method shades.
    surface: Surface,
}

// Call this in uniform control flow.
fn peelable(in: Varyings, sample: u32) -> Peelable {
    let offset = vec2f(oit_lane(OIT_SAMPLE_X, sample), oit_lane(OIT_SAMPLE_Y, sample));
    var surface = surface_at(in);
    surface.pixel = floor(surface.pixel) + 0.5;
    // SwiftShader, which is known by its displaced depths, takes even this varying at the sample.
    if OIT_IS_DISPLACED {
        surface.normal -= mat2x3f(dpdxFine(in.normal), dpdyFine(in.normal)) * offset;
    }
    let planar = planar_depth(in);
    let at_centre = planar - dot(vec2f(dpdxFine(planar), dpdyFine(planar)), offset);
    let fragment = shown_part(in, at_centre, 1u << sample);
    return Peelable(fragment.pixel, fragment.coverage != 0u, surface);
}
