// Adds a fragment to its pixel's list, in two steps with the shading between them. The GPU then
// shades while it waits for the atomics.

@group(OIT_GROUP) @binding(1) var<uniform> oit_part: OitPart;
@group(OIT_GROUP) @binding(2) var<storage, read_write> oit_heads: array<atomic<u32>>;
@group(OIT_GROUP) @binding(3) var<storage, read_write> oit_nodes: array<OitNode>;
@group(OIT_GROUP) @binding(4) var<storage, read_write> oit_demand: atomic<u32>;

struct OitSlot {
    // If not, skip the shading.
    is_wanted: bool,
    index: u32,
    next: u32,
    fragment: OitFragment,
}

// `depth` is the surface's depth at the centre of the pixel. Call this in uniform control flow.
// A slot that is wanted is in its list already, so `oit_capture` must fill it.
fn oit_reserve(position: vec4f, depth: f32, sample_mask: u32) -> OitSlot {
    var slot = OitSlot(false, OIT_END, OIT_END, oit_fragment(position, depth, sample_mask));
    let pixel = slot.fragment.pixel;
    // With four samples, lavapipe's scissor lets through some of the row beyond it.
    if slot.fragment.coverage != 0u && oit_in_part(oit_part, pixel) {
        // The count runs on past the pool, so that the next frame knows what this one needed.
        slot.index = atomicAdd(&oit_demand, 1u) + 1u;
        if slot.index <= oit_part.capacity {
            slot.is_wanted = true;
            slot.next = atomicExchange(&oit_heads[pixel.y * oit_part.frame_width + pixel.x], slot.index);
        } else if slot.index > 0x80000000u {
            // But it must not wrap round to nodes that are in use.
            atomicSub(&oit_demand, 1u);
        }
    }
    return slot;
}

// `color` is linear, from 0 to 1, and not premultiplied.
fn oit_capture(slot: OitSlot, color: vec4f) {
    var node = oit_pack(slot.fragment.depth, slot.fragment.slope, slot.fragment.coverage, color);
    node.y |= slot.next;
    oit_nodes[slot.index] = node;
}
