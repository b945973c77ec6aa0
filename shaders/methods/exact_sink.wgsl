@fragment
fn capture(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) {
    let surface = surface_at(in, front_facing);
    let fragment = oit_fragment(in.position, centre_depth(in), sample_mask);
    if oit_is_wanted(fragment) {
        let slot = oit_reserve(fragment);
        oit_capture(slot, shade(surface));
    }
}
