//! The most that a model may have. Each is checked before the memory for it is taken.

use depthglass_model::units::grouped;

use crate::Result;

pub struct Limit {
    pub most: u64,
    unit: &'static str,
}

/// Of all its files together, and apart from that of all that they unpack to.
pub const BYTES: Limit = Limit { most: 1_000_000_000, unit: "bytes" };
/// Counting a mesh once for each place where it is drawn.
pub const TRIANGLES: Limit = Limit { most: 100_000_000, unit: "triangles after instancing" };
/// Counting it once.
pub const STORED_TRIANGLES: Limit = Limit { most: 50_000_000, unit: "triangles" };
pub const VERTICES: Limit = Limit { most: 40_000_000, unit: "vertices" };
pub const PARTS: Limit = Limit { most: 1_000_000, unit: "parts" };
pub const NODE_DEPTH: Limit = Limit { most: 1_000, unit: "levels of nodes" };
pub const TEXTURE_SIDE: Limit = Limit { most: 16_384, unit: "pixels along a texture" };
pub const TEXELS: Limit = Limit { most: 1_000_000_000, unit: "pixels in its textures" };

impl Limit {
    pub fn check(&self, count: u64) -> Result<()> {
        if count <= self.most {
            return Ok(());
        }
        let Self { most, unit } = self;
        Err(format!(
            "is too large: it has {} {unit}, and the limit is {}.",
            grouped(count),
            grouped(*most)
        ))
    }
}

/// The width and height in an image's header, or `None` if a browser would not know its format.
/// `texels` is the sum over the model's images so far.
pub fn image_size(bytes: &[u8], texels: &mut u64) -> Result<Option<[u32; 2]>> {
    let Ok(size) = imagesize::blob_size(bytes) else { return Ok(None) };
    let [width, height] = [size.width as u64, size.height as u64];
    TEXTURE_SIDE.check(width.max(height))?;
    *texels += width * height;
    TEXELS.check(*texels)?;
    Ok(Some([width as u32, height as u32]))
}
