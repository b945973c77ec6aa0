// Adds a shaded fragment to its pixel's list.

@group(OIT_GROUP) @binding(1) var<uniform> oit_part: OitPart;
@group(OIT_GROUP) @binding(2) var<storage, read_write> oit_heads: array<atomic<u32>>;
@group(OIT_GROUP) @binding(3) var<storage, read_write> oit_nodes: array<OitNode>;
@group(OIT_GROUP) @binding(4) var<storage, read_write> oit_demand: atomic<u32>;

// `color` is linear, from 0 to 1, and not premultiplied.
fn oit_capture(fragment: OitFragment, color: vec4f) {
    // With four samples, lavapipe's scissor lets through some of the row beyond it.
    if !oit_in_part(oit_part, fragment.pixel) {
        return;
    }
    // The count runs on past the pool, so that the next frame knows what this one needed.
    let index = atomicAdd(&oit_demand, 1u) + 1u;
    if index > oit_part.capacity {
        // But it must not wrap round to nodes that are in use.
        if index > 0x80000000u {
            atomicSub(&oit_demand, 1u);
        }
        return;
    }
    let next = atomicExchange(&oit_heads[fragment.pixel.y * oit_part.frame_width + fragment.pixel.x], index);
    var node = oit_pack(fragment.depth, fragment.slope, fragment.coverage, color);
    node.y |= next;
    oit_nodes[index] = node;
}
