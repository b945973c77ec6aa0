struct Room {
    layers: u32,
    must_suffice: u32,
}

// Words of the tally.
const HOLD = 0u;
const DEEPEST = 1u;
const LOST = 2u;
const TOTAL = 4u;

@group(0) @binding(1) var counts: Samples;
@group(0) @binding(2) var<uniform> room: Room;

fn picture_size() -> vec2u {
    return textureDimensions(counts);
}

fn sum_up(pixel: vec2u) {
    var deepest = 0u;
    var total = 0u;
    for (var sample = 0u; sample < STORED_SAMPLES; sample++) {
        let layers = layers_at(counts, pixel, sample);
        deepest = max(deepest, layers);
        total += layers;
    }
    let lost = deepest - min(deepest, room.layers);
    tally_max(HOLD, min(lost, room.must_suffice));
    tally_max(DEEPEST, deepest);
    tally_add(LOST, lost);
    tally_add(TOTAL, total);
}
