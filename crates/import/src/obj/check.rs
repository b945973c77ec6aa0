//! What must be refused before tobj sees it. tobj takes many times the memory of the text, and its
//! sums on an index can overflow.

use super::statements::{keyword, numbers, statements, values};
use crate::{Result, limits};

/// What the three indices of a corner name.
pub const INDEXED: [&str; 3] = ["a vertex", "texture coordinates", "a normal"];

pub fn check(text: &str) -> Result<()> {
    let (mut triangles, mut parts, mut is_new_part) = (0, 0, true);
    let (mut counts, mut has_wild_index) = ([0; 3], [false; 3]);
    for (_, statement) in statements(text) {
        match keyword(&statement) {
            ("v", _) => counts[0] += 1,
            ("vt", _) => counts[1] += 1,
            ("vn", _) => counts[2] += 1,
            ("o" | "g", _) => is_new_part = true,
            ("f", rest) => {
                parts += u64::from(std::mem::take(&mut is_new_part));
                for (place, corner) in numbers(values(rest)).enumerate() {
                    triangles += u64::from(place >= 2);
                    for (kind, index) in corner.split(|&byte| byte == b'/').take(3).enumerate() {
                        has_wild_index[kind] |= is_wild(index, counts[kind]);
                    }
                }
            }
            _ => {}
        }
    }
    limits::VERTICES.check(counts[0] as u64)?;
    limits::STORED_TRIANGLES.check(triangles)?;
    limits::PARTS.check(parts)?;
    // Indices of a kind that the file has none of are never used.
    let wild = (0..3).find(|&kind| has_wild_index[kind] && counts[kind] > 0);
    wild.map_or(Ok(()), |kind| Err(out_of_range(INDEXED[kind])))
}

/// A negative index counts back from the last so far. A positive one may look ahead.
fn is_wild(index: &[u8], so_far: i64) -> bool {
    let is_plainly_tame = index.len() < 10 && index.first() != Some(&b'-');
    let parsed = || str::from_utf8(index).ok()?.parse::<i64>().ok();
    !is_plainly_tame
        && parsed().is_some_and(|it| !(-so_far..=limits::BYTES.most as i64).contains(&it))
}

pub fn out_of_range(kind: &str) -> String {
    format!("has a face with an index out of range: it names {kind} that the file does not have.")
}
