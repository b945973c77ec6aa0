// A node is 16 bytes, in a vec4u so that it moves in one load or store.
//
//   x  depth at the first covered sample, as float32
//   y  coverage (4 bits), run flag (1), index of the next node (27)
//   z  red, green, blue (9 each), exponent of the slope (5)
//   w  alpha (14), slope in x and y (9 each, signed)
//
// Colour and alpha are stored as square roots, which puts the fine steps where they show: with
// 8 linear bits of alpha, 100 layers of 0.006 would be off by 16/255. The two parts of the slope
// share an exponent. Only its low bits are stored, since it lies near the depth's.
alias OitNode = vec4u;

const OIT_END = 0u;
const OIT_INDEX_MASK = (1u << 27u) - 1u;
// Set by the sort on a node whose successor belongs to the same sorted run.
const OIT_RUN_GOES_ON = 1u << 27u;
const OIT_COVERAGE_SHIFT = 28u;

const OIT_COLOR_MAX = vec4f(511.0, 511.0, 511.0, 16383.0);
const OIT_SLOPE_MAX = 255.0;
const OIT_EXPONENT_MASK = 0xffu << 23u;
// Adding this to a float rounds it into its own low bits, at several times the speed of u32().
const OIT_ROUNDER = 8388608.0;
const OIT_ROUNDER_BITS = 150u << 23u;

// The rectangle of the frame that is being drawn.
struct OitPart {
    origin: vec2u,
    size: vec2u,
    frame_width: u32,
    capacity: u32,
    index: u32,
    // How many of each sample's nearest layers are left out.
    peeled: u32,
    // For `oit_stored`.
    depth_parameters: vec4f,
}

// The heads lie in bands of rows, column by column, so that a block of pixels shares a cache line.
fn oit_head_index(part: OitPart, pixel: vec2u) -> u32 {
    let row = pixel.y % OIT_BAND_ROWS;
    return (pixel.y - row) * part.frame_width + pixel.x * OIT_BAND_ROWS + row;
}

// Below this, a slope no longer changes the depth. The stored exponents reach up to 2^7 times the depth.
// The floor keeps its inverse finite at a depth of 0.
fn oit_least_slope(depth: f32) -> f32 {
    return abs(depth) * 0x1p-24 + 0x1p-118;
}

// The centre may lie outside the triangle, far along its slope. A covered sample never does.
fn oit_at_first_sample(values: vec4f, coverage: u32) -> f32 {
    let covered = oit_lanes(coverage);
    return select(select(select(values.w, values.z, covered.z), values.y, covered.y), values.x, covered.x);
}

fn oit_pack(centre_depth: f32, slope: vec2f, coverage: u32, color: vec4f) -> OitNode {
    let depth = centre_depth + oit_at_first_sample(oit_rises(slope), coverage);
    let root = bitcast<vec4u>(sqrt(saturate(color)) * OIT_COLOR_MAX + OIT_ROUNDER);
    var scale = 0u;
    var steps = vec2u(OIT_ROUNDER_BITS);
    if OIT_SAMPLES > 1u {
        let largest = max(max(abs(slope.x), abs(slope.y)), oit_least_slope(depth));
        let exponent = bitcast<u32>(largest) & OIT_EXPONENT_MASK;
        // One over the next power of two above `largest`.
        let inverse = bitcast<f32>((253u << 23u) - exponent);
        steps = bitcast<vec2u>(slope * (inverse * OIT_SLOPE_MAX) + (OIT_SLOPE_MAX + OIT_ROUNDER));
        scale = (exponent >> 23u) & 31u;
    }
    let rgb = oit_join(root.rgb) * 32u + scale;
    return OitNode(bitcast<u32>(depth), coverage << OIT_COVERAGE_SHIFT, rgb, oit_join(vec3u(root.a, steps)));
}

// Three rounded floats as fields 9 bits apart, by multiply-add, which is quicker than shift-or.
// The rounder's bits overflow out of the first two.
fn oit_join(fields: vec3u) -> u32 {
    return (fields.x * 512u + fields.y) * 512u + fields.z - OIT_ROUNDER_BITS;
}

fn oit_next(node: OitNode) -> u32 {
    return node.y & OIT_INDEX_MASK;
}

fn oit_coverage(node: OitNode) -> u32 {
    return node.y >> OIT_COVERAGE_SHIFT;
}

// Linear, and not premultiplied.
fn oit_color(node: OitNode) -> vec4f {
    let root = f32(node.w >> 18u) / OIT_COLOR_MAX.a;
    return vec4f(oit_rgb(node.z), root * root);
}

// From a node's z.
fn oit_rgb(word: u32) -> vec3f {
    let root = vec3f(vec3u(word >> 23u, (word >> 14u) & 511u, (word >> 5u) & 511u)) / OIT_COLOR_MAX.rgb;
    return root * root;
}

fn oit_sample_depths(node: OitNode) -> vec4f {
    let depth = bitcast<f32>(node.x);
    let steps = vec2f(vec2u(node.w >> 9u, node.w) & vec2u(511u)) - OIT_SLOPE_MAX;
    let lowest = bitcast<u32>(oit_least_slope(depth)) >> 23u;
    let scale = bitcast<f32>((lowest + ((node.z - lowest) & 31u) + 1u) << 23u);
    let rises = oit_rises(steps * (scale / OIT_SLOPE_MAX));
    return depth + (rises - oit_at_first_sample(rises, oit_coverage(node)));
}
