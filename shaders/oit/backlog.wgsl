// In compute, the resolve takes two steps. Most lists are short and in order, and the first step has
// only the code for those. It leaves the other pixels in a backlog, where they lie side by side for
// the second, and hold up no neighbour. In a crowded frame, the second does it all.

// The backlog is dispatched in rows of this many workgroups, since one dimension has at most 65,535.
const GROUPS_IN_ROW = 4096u;
const GROUP_SIZE = u32(TILE * TILE);

// `Count` is atomic in the first step.
struct Backlog {
    workgroups: array<Count, 3>,
    count: Count,
    // With x in the low half.
    pixels: array<u32>,
}

@group(1) @binding(0) var picture: texture_storage_2d<rgba16float, write>;
