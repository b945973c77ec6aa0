fn layers_at(counts: Samples, pixel: vec2u, sample: u32) -> u32 {
    return u32(textureLoad(counts, pixel, sample).x - NONE_COUNTED);
}
