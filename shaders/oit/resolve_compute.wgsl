@group(1) @binding(0) var picture: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(TILE, TILE)
fn resolve_in_compute(@builtin(global_invocation_id) id: vec3u) {
    let pixel = part.origin + id.xy;
    if in_part(pixel) {
        textureStore(picture, pixel, resolve(pixel));
    }
}
