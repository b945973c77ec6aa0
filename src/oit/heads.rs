//! Where a pixel's head lies in their buffer: the twin of `oit_head_index`, in bytes.

use std::ops::Range;

use glam::UVec2;

use super::parts::Part;

/// How many rows of heads are interleaved. The last band of a frame is padded to this.
pub const BAND_ROWS: u32 = 8;
pub(super) const HEAD_BYTES: u64 = 4;

pub(super) fn offset(pixel: UVec2, frame_width: u32) -> u64 {
    let row = pixel.y % BAND_ROWS;
    u64::from((pixel.y - row) * frame_width + pixel.x * BAND_ROWS + row) * HEAD_BYTES
}

/// The stretch that holds those of `part`, in whole bands.
pub(super) fn stretch(part: &Part, frame_width: u32) -> Range<u64> {
    let column = |pixel: UVec2| offset(pixel.with_y(pixel.y - pixel.y % BAND_ROWS), frame_width);
    column(part.origin)..column(part.origin + part.size - 1) + u64::from(BAND_ROWS) * HEAD_BYTES
}
