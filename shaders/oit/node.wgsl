// A node is 16 bytes, in a vec4u so that it moves in one load or store.
//
//   x  depth at the centroid of the covered samples, as float32
//   y  coverage (4 bits), run flag (1), index of the next node (27)
//   z  red, green, blue (9 each), exponent of the slope (5)
//   w  alpha (14), slope in x and y (9 each, signed)
//
// Colour and alpha are stored as square roots, which puts the fine steps where they show: with
// 8 linear bits of alpha, 100 layers of 0.006 would be off by 16/255. The slope is relative to
// the depth, and its two parts share an exponent.
alias OitNode = vec4u;

const OIT_END = 0u;
const OIT_INDEX_MASK = (1u << 27u) - 1u;
// Set by the sort on a node whose successor belongs to the same sorted run.
const OIT_RUN_GOES_ON = 1u << 27u;
const OIT_COVERAGE_SHIFT = 28u;

const OIT_COLOR_MAX = vec4f(511.0, 511.0, 511.0, 16383.0);
const OIT_SLOPE_MAX = 255.0;
// The float32 exponent field that a stored 0 stands for: 2^-24, below which a slope changes nothing.
const OIT_SLOPE_EXPONENT = 103u;

// The rectangle of the frame that is being drawn.
struct OitPart {
    origin: vec2u,
    size: vec2u,
    frame_width: u32,
    capacity: u32,
    index: u32,
}

fn oit_in_part(part: OitPart, pixel: vec2u) -> bool {
    return all(pixel - part.origin < part.size);
}

fn oit_pack(depth: f32, slope: vec2f, coverage: u32, color: vec4f) -> OitNode {
    let root = vec4u(sqrt(saturate(color)) * OIT_COLOR_MAX + 0.5);
    var node = OitNode(
        bitcast<u32>(depth),
        coverage << OIT_COVERAGE_SHIFT,
        (root.r << 23u) | (root.g << 14u) | (root.b << 5u),
        root.a << 18u,
    );
    if OIT_SAMPLES > 1u {
        let relative = slope / depth;
        let above = (bitcast<u32>(max(abs(relative.x), abs(relative.y))) >> 23u) + 1u;
        let exponent = clamp(above, OIT_SLOPE_EXPONENT, OIT_SLOPE_EXPONENT + 31u);
        let unit = clamp(relative * bitcast<f32>((254u - exponent) << 23u), vec2f(-1.0), vec2f(1.0));
        let steps = vec2u(unit * OIT_SLOPE_MAX + (OIT_SLOPE_MAX + 0.5));
        node.z |= exponent - OIT_SLOPE_EXPONENT;
        node.w |= (steps.x << 9u) | steps.y;
    }
    return node;
}

fn oit_next(node: OitNode) -> u32 {
    return node.y & OIT_INDEX_MASK;
}

fn oit_coverage(node: OitNode) -> u32 {
    return node.y >> OIT_COVERAGE_SHIFT;
}

// Linear, and not premultiplied.
fn oit_color(node: OitNode) -> vec4f {
    let bits = vec4u(node.z >> 23u, (node.z >> 14u) & 511u, (node.z >> 5u) & 511u, node.w >> 18u);
    let root = vec4f(bits) / OIT_COLOR_MAX;
    return root * root;
}

fn oit_sample_depths(node: OitNode) -> vec4f {
    let depth = bitcast<f32>(node.x);
    let steps = vec2f(vec2u(node.w >> 9u, node.w) & vec2u(511u)) - OIT_SLOPE_MAX;
    let scale = bitcast<f32>(((node.z & 31u) + OIT_SLOPE_EXPONENT) << 23u);
    let slope = steps * (scale * depth / OIT_SLOPE_MAX);
    let centroid = oit_centroid(oit_coverage(node));
    return depth + (slope.x * (OIT_SAMPLE_X - centroid.x) + slope.y * (OIT_SAMPLE_Y - centroid.y));
}
