struct Node {
    // RGBA8. The colour is stored as its square root: nearly sRGB, and quick to undo.
    color: u32,
    // The distance from the eye as float16 in the high half, the coverage mask in the low half.
    distance_and_coverage: u32,
    // One more than an index into the pool, or 0 at the end of the list. So are the heads.
    next: u32,
}

struct Tally {
    demand: atomic<u32>,
    deepest: atomic<u32>,
    past_cap: atomic<u32>,
}
