alias Count = atomic<u32>;

@group(1) @binding(1) var<storage, read_write> backlog: Backlog;

@compute @workgroup_size(TILE, TILE)
fn resolve_quick(@builtin(global_invocation_id) id: vec3u) {
    let pixel = part.origin + id.xy;
    if !in_part(pixel) {
        return;
    }
    open_list(pixel);
    let walk = fill_queue(Walk(0u, list.head));
    let is_short = walk.rest == OIT_END;
    let glass = blend_front_to_back(select(0u, walk.node_count, is_short), OIT_ALL_SAMPLES);
    if is_short && glass.disordered == 0u {
        note_length(walk.node_count);
        textureStore(picture, pixel, over_opaque(pixel, glass.light, glass.transmittance));
    } else {
        put_off(pixel);
    }
}

fn put_off(pixel: vec2u) {
    let place = atomicAdd(&backlog.count, 1u);
    backlog.pixels[place] = pixel.x | (pixel.y << 16u);
    if place % GROUP_SIZE == 0u {
        let group = place / GROUP_SIZE;
        atomicMax(&backlog.workgroups[0], min(group + 1u, GROUPS_IN_ROW));
        atomicMax(&backlog.workgroups[1], group / GROUPS_IN_ROW + 1u);
        atomicStore(&backlog.workgroups[2], 1u);
    }
}
