// A pixel's samples, one in each lane of a vec4. At one sample only the first lane counts.

const OIT_ALL_SAMPLES = (1u << OIT_SAMPLES) - 1u;
const OIT_SAMPLE_BITS = vec4u(1u, 2u, 4u, 8u);

// WebGPU's standard patterns, in pixels from the centre.
const OIT_SAMPLE_X = vec4f(-0.125, 0.375, -0.375, 0.125) * f32(OIT_SAMPLES > 1u);
const OIT_SAMPLE_Y = vec4f(-0.375, -0.125, 0.125, 0.375) * f32(OIT_SAMPLES > 1u);

fn oit_lanes(mask: u32) -> vec4<bool> {
    return (vec4u(mask) & OIT_SAMPLE_BITS) != vec4u();
}

// `values[sample]`, which some compilers would do through memory.
fn oit_lane(values: vec4f, sample: u32) -> f32 {
    let pair = select(values.xy, values.zw, sample >= 2u);
    return select(pair.x, pair.y, (sample & 1u) == 1u);
}

fn oit_mask(lanes: vec4<bool>) -> u32 {
    let bits = select(vec4u(), OIT_SAMPLE_BITS, lanes);
    return (bits.x | bits.y | bits.z | bits.w) & OIT_ALL_SAMPLES;
}

// The mean position of the covered samples, in pixels from the centre.
fn oit_centroid(coverage: u32) -> vec2f {
    if OIT_SAMPLES == 1u {
        return vec2f();
    }
    let covered = select(vec4f(), vec4f(1.0), oit_lanes(coverage));
    return vec2f(dot(covered, OIT_SAMPLE_X), dot(covered, OIT_SAMPLE_Y)) / dot(covered, vec4f(1.0));
}

// The depth at every sample, as `textureLoad` gives it. At one sample the index is the mip level.
fn oit_load_depths(depths: OitDepthTexture, pixel: vec2u) -> vec4f {
    return vec4f(
        textureLoad(depths, pixel, 0u),
        textureLoad(depths, pixel, 1u % OIT_SAMPLES),
        textureLoad(depths, pixel, 2u % OIT_SAMPLES),
        textureLoad(depths, pixel, 3u % OIT_SAMPLES),
    );
}

// How this GPU rasterises, as measured by probe.wgsl.
struct OitRasterizer {
    // Where it takes the depth that it stores for each sample, in pixels from the centre.
    depth_x: vec4f,
    depth_y: vec4f,
    // The farthest that any of those is from its sample.
    displacement: f32,
    // The grid that it snaps vertices to, in pixels.
    snap: f32,
}
