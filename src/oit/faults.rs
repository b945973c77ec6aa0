//! What can go wrong in a frame. The resolve reports it as bits of one word.

/// The most nodes in one pixel's list. A frame with more is refused.
///
/// Each node covers at least one of four samples, so 2,048 surfaces always fit, however finely they
/// are cut into triangles.
pub const LONGEST_LIST: u32 = 4 * 2048;

/// The pool was too small. The next frame will have more room.
pub(super) const OVERFLOWED: u32 = 1;
/// A list has more than [`LONGEST_LIST`] nodes.
pub(super) const TOO_LONG: u32 = 2;
/// The sort did not finish.
pub(super) const CUT_SHORT: u32 = 4;

/// Fails if drawing the frame again would not help.
pub(super) fn check(faults: u32) -> Result<(), String> {
    if faults & TOO_LONG != 0 {
        Err(format!(
            "A pixel of this view has more than {LONGEST_LIST} fragments of glass, which is the \
             limit. Try fewer layers, or a closer view."
        ))
    } else if faults & CUT_SHORT != 0 {
        Err("This graphics driver gave up on a very long list. Try fewer layers, or one sample."
            .to_owned())
    } else {
        Ok(())
    }
}

/// [`TOO_LONG`] if these counts alone prove it. A frame that overflows is not sorted, so the resolve
/// would find out only after the pool had grown to hold it.
pub(super) fn of_demand(fragments: u32, pixels: u32) -> u32 {
    if fragments.div_ceil(pixels) > LONGEST_LIST { TOO_LONG } else { 0 }
}
