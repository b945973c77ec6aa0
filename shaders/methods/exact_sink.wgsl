@fragment
fn capture(in: Varyings, @builtin(sample_mask) sample_mask: u32) {
    let surface = surface_at(in);
    let fragment = shown_part(in, planar_depth(in), sample_mask);
    if fragment.coverage != 0u {
        let slot = oit_reserve(fragment);
        oit_capture(slot, shade_glass(surface));
    }
}
