// The depth test of glass against the opaque surfaces. It is done by hand, because a fragment
// shader that writes storage runs even where the hardware's test fails.

@group(OIT_GROUP) @binding(0) var oit_opaque_depth: OitDepthTexture;
@group(OIT_GROUP) @binding(1) var<uniform> oit_rasterizer: OitRasterizer;

struct OitFragment {
    pixel: vec2u,
    // The samples that the triangle covers and nothing opaque hides. If 0, skip the shading.
    coverage: u32,
    // At the pixel's centre, and its change per pixel.
    depth: f32,
    slope: vec2f,
}

// Four steps of a float32, relative to its value.
const OIT_ROUNDING = 4.0 / 8388608.0;

// `depth` is the surface's depth at the centre of the pixel. Call this in uniform control flow.
fn oit_fragment(position: vec4f, depth: f32, sample_mask: u32) -> OitFragment {
    let slope = vec2f(dpdxFine(depth), dpdyFine(depth));
    let pixel = vec2u(position.xy);
    let glass = depth + slope.x * oit_rasterizer.depth_x + slope.y * oit_rasterizer.depth_y;
    let opaque = oit_load_depths(oit_opaque_depth, pixel);
    let behind = select(glass - opaque, opaque - glass, OIT_REVERSED_Z);

    let rounding = OIT_ROUNDING * abs(depth);
    var coverage = oit_mask(behind <= vec4f(rounding)) & sample_mask;

    // Snapping moves a decal and its wall apart by up to this much, either way.
    let steepness = abs(slope.x) + abs(slope.y);
    let slack = rounding + steepness * oit_rasterizer.snap;
    let doubtful = oit_mask(behind <= vec4f(slack)) & sample_mask & ~coverage;
    if doubtful != 0u && oit_opaque_has_slope(pixel, firstTrailingBit(doubtful), slope, 0.25 * steepness + rounding) {
        coverage |= doubtful;
    }
    return OitFragment(pixel, coverage, depth, slope);
}

// Tells a decal from glass that runs into the wall, where slack would move the line of contact.
// Of the two neighbours on an axis, one may belong to another object.
fn oit_opaque_has_slope(pixel: vec2u, sample: u32, slope: vec2f, tolerance: f32) -> bool {
    let low = max(pixel, vec2u(1u)) - 1u;
    let high = min(pixel + 1u, textureDimensions(oit_opaque_depth) - 1u);
    let here = textureLoad(oit_opaque_depth, pixel, sample);
    let before = here - vec2f(
        textureLoad(oit_opaque_depth, vec2u(low.x, pixel.y), sample),
        textureLoad(oit_opaque_depth, vec2u(pixel.x, low.y), sample),
    );
    let after = vec2f(
        textureLoad(oit_opaque_depth, vec2u(high.x, pixel.y), sample),
        textureLoad(oit_opaque_depth, vec2u(pixel.x, high.y), sample),
    ) - here;
    return all(min(abs(before - slope), abs(after - slope)) <= vec2f(tolerance));
}
