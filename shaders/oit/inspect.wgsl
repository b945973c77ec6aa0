// Writes down one pixel's list, between the capture and the resolve, with the resolve's own sort.

struct Entry {
    index: u32,
    next: u32,
    coverage: u32,
    depth: f32,
    color: vec4f,
    // The light of the layers up to this one, and what they let through.
    blended: vec4f,
}

struct Record {
    pixel: vec2u,
    head: u32,
    // Sorting relinks the list, so Rust copies this into the heads.
    sorted_head: u32,
    result: vec4f,
    // For each sample: what lies behind its glass, and the two blended.
    opaque: array<vec4f, 4>,
    blended: array<vec4f, 4>,
    // For each sample, and last for the list as it was captured.
    lengths: array<u32, 8>,
    entries: array<array<Entry, MOST_ENTRIES>, 5>,
}

const CAPTURED = 4u;

@group(1) @binding(0) var<storage, read_write> record: Record;

fn write_down(column: u32, index: u32, node: OitNode, depth: f32, blended: vec4f) {
    let row = record.lengths[column];
    if row < MOST_ENTRIES {
        record.entries[column][row] = Entry(index, oit_next(node), oit_coverage(node), depth, oit_color(node), blended);
    }
    record.lengths[column] = row + 1u;
}

// Returns whether the driver let it finish.
fn write_down_sample(sample: u32) -> bool {
    record.opaque[sample] = textureLoad(opaque_color, record.pixel, sample);
    var blended = vec4f(0.0, 0.0, 0.0, 1.0);
    let node_count = sort_list(sample);
    for (var i = 0u; i < node_count; i++) {
        let taken = take_nearest();
        if (oit_coverage(taken.node) & (1u << sample)) != 0u {
            let color = oit_color(taken.node);
            let is_shown = record.lengths[sample] >= part.peeled;
            blended += select(0.0, blended.a * color.a, is_shown) * vec4f(color.rgb, -1.0);
            write_down(sample, taken.index, taken.node, oit_lane(oit_sample_depths(taken.node), sample), blended);
        }
    }
    record.blended[sample] = vec4f(blended.rgb, 1.0 - blended.a) + blended.a * record.opaque[sample];
    return node_count == record.lengths[CAPTURED] && queue.index.front.x == VACANT;
}

@compute @workgroup_size(1)
fn inspect() {
    record.head = heads[oit_head_index(part, record.pixel)];
    record.sorted_head = record.head;
    if demand > part.capacity {
        return;
    }
    for (var index = record.head; index != OIT_END && record.lengths[CAPTURED] < MOST_WALKED; index = oit_next(nodes[index])) {
        write_down(CAPTURED, index, nodes[index], bitcast<f32>(nodes[index].x), vec4f());
    }
    // The resolve will refuse the frame.
    if record.lengths[CAPTURED] > LONGEST_LIST {
        return;
    }
    record.result = resolve(record.pixel);
    var pending = OIT_ALL_SAMPLES;
    while pending != 0u && write_down_sample(firstTrailingBit(pending)) {
        pending &= pending - 1u;
    }
    // A sort that was cut short leaves the links in pieces.
    atomicOr(&tally.faults, select(0u, CUT_SHORT, pending != 0u));
    record.sorted_head = select(list.head, OIT_END, pending != 0u);
}
