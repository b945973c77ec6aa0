// Adds 1 to the samples at which a fragment shows, or with COUNTS_ONCE to the first of them.

struct Counted {
    @location(0) count: f32,
    @builtin(sample_mask) samples: u32,
}

@fragment
fn count(in: Varyings, @builtin(sample_mask) sample_mask: u32) -> Counted {
    cut_holes(in);
    let shown = shown_part(in, planar_depth(in), sample_mask).coverage;
    return Counted(f32(shown != 0u), select(shown, shown & (0u - shown), COUNTS_ONCE));
}
