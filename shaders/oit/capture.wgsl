// Adds a fragment to its pixel's list, in two steps with the shading between them. No branch
// lies between the steps, so the GPU shades while it waits for the atomics.

@group(OIT_GROUP) @binding(1) var<uniform> oit_part: OitPart;
@group(OIT_GROUP) @binding(2) var<storage, read_write> oit_heads: array<atomic<u32>>;
@group(OIT_GROUP) @binding(3) var<storage, read_write> oit_nodes: array<OitNode>;
@group(OIT_GROUP) @binding(4) var<storage, read_write> oit_demand: atomic<u32>;

// `depth` is the surface's at the centre of the pixel. Call this in uniform control flow.
fn oit_fragment(position: vec4f, depth: f32, sample_mask: u32) -> OitFragment {
    return oit_visible(position, depth, sample_mask, oit_part.depth_parameters);
}

struct OitSlot {
    fragment: OitFragment,
    demand: u32,
    index: u32,
    next: u32,
}

// The slot is in its list from here on, so `oit_capture` must follow.
fn oit_reserve(fragment: OitFragment) -> OitSlot {
    // The count runs on past the pool, so that the next frame knows what this one needed.
    // Such fragments get no node.
    let demand = atomicAdd(&oit_demand, 1u) + 1u;
    let index = select(demand, OIT_END, demand > oit_part.capacity);
    let next = atomicExchange(&oit_heads[oit_head_index(oit_part, fragment.pixel)], index);
    return OitSlot(fragment, demand, index, next);
}

// `color` is linear, from 0 to 1, and not premultiplied.
fn oit_capture(slot: OitSlot, color: vec4f) {
    var node = oit_pack(slot.fragment.depth, slot.fragment.slope, slot.fragment.coverage, color);
    node.y |= slot.next;
    if slot.index != OIT_END {
        oit_nodes[slot.index] = node;
    } else if slot.demand > 0x80000000u {
        // The count must not wrap round to nodes that are in use.
        atomicSub(&oit_demand, 1u);
    }
}
