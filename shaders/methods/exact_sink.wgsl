@fragment
fn capture(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) {
    let surface = surface_at(in, front_facing);
    let slot = oit_reserve(in.position, centre_depth(in), sample_mask);
    if slot.is_wanted {
        oit_capture(slot, shade(surface));
    }
}
