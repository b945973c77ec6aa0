@fragment
fn capture(in: Varyings, @builtin(front_facing) front_facing: bool, @builtin(sample_mask) sample_mask: u32) {
    let surface = surface_at(in, front_facing);
    let fragment = oit_fragment(in.position, centre_depth(in), sample_mask);
    if fragment.coverage != 0u {
        oit_capture(fragment, shade(surface));
    }
}
