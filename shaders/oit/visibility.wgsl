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
    var fragment = OitFragment(pixel, oit_mask(behind < vec4f()) & sample_mask, depth, slope);

    // Where the two surfaces nearly touch, look closer. `misplaced` is 0 on most GPUs.
    let opaque_steepness = abs(opaque.x - opaque.w) + abs(opaque.y - opaque.z);
    let misplaced = 2.0 * oit_rasterizer.displacement * (oit_steepness(slope) + opaque_steepness);
    var doubtful = oit_mask(abs(behind) <= vec4f(oit_decal_slack(fragment) + misplaced)) & sample_mask;
    while doubtful != 0u {
        let sample = firstTrailingBit(doubtful);
        let bit = 1u << sample;
        let shows = oit_shows_at_contact(fragment, sample, oit_lane(behind, sample));
        fragment.coverage = select(fragment.coverage & ~bit, fragment.coverage | bit, shows);
        doubtful &= ~bit;
    }
    return fragment;
}

fn oit_steepness(slope: vec2f) -> f32 {
    return abs(slope.x) + abs(slope.y);
}

// Snapping their vertices moves a decal and its wall apart by up to this much, either way.
fn oit_decal_slack(fragment: OitFragment) -> f32 {
    return OIT_ROUNDING * abs(fragment.depth) + oit_steepness(fragment.slope) * oit_rasterizer.snap;
}

// `behind` is measured where the GPU took the opaque depth.
fn oit_shows_at_contact(fragment: OitFragment, sample: u32, behind: f32) -> bool {
    let divergence = oit_divergence(fragment, sample);
    let to_sample = vec2f(
        oit_lane(OIT_SAMPLE_X - oit_rasterizer.depth_x, sample),
        oit_lane(OIT_SAMPLE_Y - oit_rasterizer.depth_y, sample),
    );
    let behind_at_sample = behind + dot(divergence, to_sample) * select(1.0, -1.0, OIT_REVERSED_Z);

    // Only a decal gets slack. For glass that runs into the wall, it would move the line of contact.
    let rounding = OIT_ROUNDING * abs(fragment.depth);
    let is_decal = all(abs(divergence) <= vec2f(0.25 * oit_steepness(fragment.slope) + rounding));
    return behind_at_sample <= select(rounding, oit_decal_slack(fragment), is_decal);
}

// The fragment's slope less the opaque surface's. Of the two neighbours on an axis, one may
// belong to another object, so the one that agrees better is taken.
fn oit_divergence(fragment: OitFragment, sample: u32) -> vec2f {
    let pixel = fragment.pixel;
    let last = textureDimensions(oit_opaque_depth) - 1u;
    // At the border of the picture, the one neighbour serves twice.
    let low = select(pixel - 1u, min(pixel + 1u, last), pixel == vec2u());
    let high = select(pixel + 1u, low, pixel == last);
    let a = fragment.slope - oit_opaque_slope(pixel, low, sample);
    let b = fragment.slope - oit_opaque_slope(pixel, high, sample);
    return select(b, a, abs(a) < abs(b));
}

fn oit_opaque_slope(pixel: vec2u, neighbour: vec2u, sample: u32) -> vec2f {
    let there = vec2f(
        textureLoad(oit_opaque_depth, vec2u(neighbour.x, pixel.y), sample),
        textureLoad(oit_opaque_depth, vec2u(pixel.x, neighbour.y), sample),
    );
    return (there - textureLoad(oit_opaque_depth, pixel, sample)) * (vec2f(neighbour) - vec2f(pixel));
}
