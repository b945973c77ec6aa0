alias Count = u32;

@group(1) @binding(1) var<storage, read> backlog: Backlog;

@compute @workgroup_size(TILE, TILE)
fn resolve_backlog(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let place = (group.y * GROUPS_IN_ROW + group.x) * GROUP_SIZE + lane;
    var pixel = part.origin + id.xy;
    if place < backlog.count {
        pixel = vec2u(backlog.pixels[place] & 0xffffu, backlog.pixels[place] >> 16u);
    }
    // With no backlog, this is the only step, and was dispatched over the whole part.
    if select(place < backlog.count, in_part(pixel), backlog.count == 0u) {
        textureStore(picture, pixel, resolve(pixel));
    }
}
