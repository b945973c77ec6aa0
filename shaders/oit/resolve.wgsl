// Blends a pixel's list over its opaque samples, and averages the samples.
//
// The list is sorted once, by the depth that each node stores, and blended for all samples
// together. Where two surfaces cross within the pixel, some sample meets its depths out of order.
// Only then is the list sorted again, by the depths at that sample.

struct Tally {
    // The bits OVERFLOWED, TOO_LONG and CUT_SHORT. If any is set, the picture must not be shown.
    faults: atomic<u32>,
    deepest: atomic<u32>,
    part_demand: array<u32>,
}

@group(0) @binding(0) var opaque_color: OitColorTexture;
@group(0) @binding(1) var<storage, read_write> tally: Tally;
@group(0) @binding(2) var<uniform> part: OitPart;
@group(0) @binding(3) var<storage, read> heads: array<u32>;
@group(0) @binding(4) var<storage, read_write> nodes: array<OitNode>;
@group(0) @binding(5) var<storage, read> demand: u32;

// The glass in front of each sample.
struct Glass {
    red: vec4f,
    green: vec4f,
    blue: vec4f,
    transmittance: vec4f,
    // The samples for which the order was wrong.
    disordered: u32,
}

fn blend_front_to_back(node_count: u32) -> Glass {
    var glass = Glass(vec4f(), vec4f(), vec4f(), vec4f(1.0), 0u);
    var last_depth = vec4u();
    var last_color = vec4u();
    var disordered = vec4(false);
    var layer = vec4u();
    for (var i = 0u; i < node_count; i++) {
        let node = take_nearest().node;
        let covered = oit_lanes(oit_coverage(node));
        if OIT_SAMPLES > 1u {
            let depth = depth_keys(oit_sample_depths(node));
            disordered |= covered & precedes(depth, vec4u(node.z), last_depth, last_color);
            last_depth = select(last_depth, depth, covered);
            last_color = select(last_color, vec4u(node.z), covered);
        }
        var shown = covered;
        if OIT_CAN_PEEL {
            layer += vec4u(covered);
            shown &= layer > vec4u(part.peeled);
        }
        let color = oit_color(node);
        let weight = select(vec4f(), glass.transmittance * color.a, shown);
        glass.red += weight * color.r;
        glass.green += weight * color.g;
        glass.blue += weight * color.b;
        glass.transmittance -= weight;
    }
    glass.disordered = oit_mask(disordered);
    return glass;
}

// The opaque colours of the samples, summed with these weights.
fn weighted_opaque(pixel: vec2u, weights: vec4f) -> vec4f {
    var sum = vec4f();
    for (var sample = 0u; sample < OIT_SAMPLES; sample++) {
        sum += weights[sample] * textureLoad(opaque_color, pixel, sample);
    }
    return sum;
}

// Returns premultiplied linear colour.
fn resolve(pixel: vec2u) -> vec4f {
    let overflowed = demand > part.capacity;
    if all(pixel == part.origin) {
        tally.part_demand[part.index] = demand;
        atomicOr(&tally.faults, select(0u, OVERFLOWED, overflowed));
    }
    list.head = heads[oit_head_index(part, pixel)];

    var sum = vec4f();
    var transmittance = vec4f(oit_lanes(OIT_ALL_SAMPLES));
    // A frame that overflowed is never shown, so its lists are not worth sorting.
    var pending = select(OIT_ALL_SAMPLES, 0u, list.head == OIT_END || overflowed);
    var sort_by = BY_NODE;
    while pending != 0u {
        let node_count = sort_list(sort_by);
        if node_count == 0u {
            break;
        }
        // Nearly every pixel loses this comparison, and is spared the atomic write.
        if node_count > atomicLoad(&tally.deepest) {
            atomicMax(&tally.deepest, node_count);
        }
        let glass = blend_front_to_back(node_count);
        let done = pending & (~glass.disordered | (1u << sort_by));
        let share = select(vec4f(), vec4f(1.0), oit_lanes(done));
        sum += share * mat4x4f(glass.red, glass.green, glass.blue, 1.0 - glass.transmittance);
        transmittance = select(transmittance, glass.transmittance, oit_lanes(done));
        pending &= ~done;
        sort_by = firstTrailingBit(pending);
    }
    // A driver that ends long loops early leaves work undone too. lavapipe does, at 65,535 rounds.
    if pending != 0u || queue.index.front.x != VACANT {
        atomicOr(&tally.faults, CUT_SHORT);
    }
    return (sum + weighted_opaque(pixel, transmittance)) / f32(countOneBits(OIT_ALL_SAMPLES));
}

fn in_part(pixel: vec2u) -> bool {
    return all(pixel - part.origin < part.size);
}
