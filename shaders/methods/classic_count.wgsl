// Walks the lists to their ends, to tell how much the resolve left out. One pixel may hold the
// whole pool, and to walk that could hang the GPU.

@group(0) @binding(3) var<storage, read_write> tally: Tally;

@compute @workgroup_size(TILE, TILE)
fn count(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= size) {
        return;
    }
    var link = heads[id.y * size.x + id.x];
    var length = 0u;
    while link != 0u && length < MOST_COUNTED {
        link = nodes[link - 1u].next;
        length++;
    }
    if length > atomicLoad(&tally.deepest) {
        atomicMax(&tally.deepest, length);
    }
    if length > CAP {
        atomicAdd(&tally.past_cap, length - CAP);
    }
}
