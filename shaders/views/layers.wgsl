@group(0) @binding(2) var counts: Samples;
@group(0) @binding(3) var opaque_color: Samples;

fn paint(pixel: vec2u) {
    var length = 0u;
    for (var sample = 0u; sample < STORED_SAMPLES; sample++) {
        length += layers_at(counts, pixel, sample);
    }
    paint_heat(pixel, length, textureLoad(opaque_color, pixel, 0).rgb);
}
