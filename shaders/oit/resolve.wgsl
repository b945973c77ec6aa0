// Blends a pixel's list over its opaque samples, and averages the samples.
//
// The list is sorted once, by the depth that each node stores, and blended for all samples
// together. Where two surfaces cross within the pixel, some sample meets its depths out of order.
// The blend mends that for two neighbours. Failing that, the list is sorted again for that sample.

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

// The mean of the samples, premultiplied. `light` is their sum.
fn over_opaque(pixel: vec2u, light: vec3f, transmittance: vec4f) -> vec4f {
    let used = vec4f(oit_lanes(OIT_ALL_SAMPLES));
    var sum = vec4f(light, dot(used, 1.0 - transmittance));
    sum += transmittance.x * textureLoad(opaque_color, pixel, 0u);
    if OIT_SAMPLES > 1u {
        let others = mat3x4f(textureLoad(opaque_color, pixel, 1u), textureLoad(opaque_color, pixel, 2u), textureLoad(opaque_color, pixel, 3u));
        sum += others * (used * transmittance).yzw;
    }
    return sum / f32(countOneBits(OIT_ALL_SAMPLES));
}

// A frame that overflowed is never shown, so its lists are not worth sorting, and count as empty.
fn open_list(pixel: vec2u) {
    let overflowed = demand > part.capacity;
    if all(pixel == part.origin) {
        tally.part_demand[part.index] = demand;
        atomicOr(&tally.faults, select(0u, OVERFLOWED, overflowed));
    }
    list = List(select(heads[oit_head_index(part, pixel)], OIT_END, overflowed), BY_NODE, false);
}

fn note_length(node_count: u32) {
    // Nearly every pixel loses this comparison, and is spared the atomic write.
    if node_count > atomicLoad(&tally.deepest) {
        atomicMax(&tally.deepest, node_count);
    }
}

// Returns premultiplied linear colour.
fn resolve(pixel: vec2u) -> vec4f {
    open_list(pixel);
    var light = vec3f();
    var transmittance = vec4f(1.0);
    var pending = select(OIT_ALL_SAMPLES, 0u, list.head == OIT_END);
    // The samples of the next blend. Their light is summed, so a blend with one in disorder is void.
    var chosen = pending;
    var sort_by = BY_NODE;
    while pending != 0u {
        let node_count = sort_list(sort_by);
        if node_count == 0u {
            break;
        }
        note_length(node_count);
        let glass = blend_front_to_back(node_count, chosen);
        if sort_by == BY_NODE && glass.disordered != 0u {
            chosen &= ~glass.disordered;
        } else {
            light += glass.light;
            transmittance = select(transmittance, glass.transmittance, oit_lanes(chosen));
            pending &= ~chosen;
            chosen = 0u;
        }
        if OIT_SAMPLES == 1u {
            break;
        } else if chosen == 0u {
            sort_by = firstTrailingBit(pending);
            chosen = 1u << sort_by;
        }
    }
    // A driver that ends long loops early leaves work undone too. lavapipe does, at 65,535 rounds.
    if pending != 0u || queue.index.front.x != VACANT {
        atomicOr(&tally.faults, CUT_SHORT);
    }
    return over_opaque(pixel, light, transmittance);
}

fn in_part(pixel: vec2u) -> bool {
    return all(pixel - part.origin < part.size);
}
