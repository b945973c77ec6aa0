// A fragment of glass, with the samples at which it shows. Call this in uniform control flow.
fn shown_part(in: Varyings, depth: f32, sample_mask: u32) -> OitFragment {
    if CAN_BE_HIDDEN {
        return oit_visible(in.position, depth, sample_mask, view.planes);
    }
    return oit_untested(in.position, depth, sample_mask);
}
