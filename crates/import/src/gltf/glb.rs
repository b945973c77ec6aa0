//! The container of a GLB, which is read while it arrives: a header, the JSON, and the binary chunk.

use std::ops::Range;

use crate::{Flow, Result, limits};

/// The file's own header, and that of the JSON.
const JSON_START: usize = 20;
const CHUNK_HEADER: usize = 8;

pub struct Glb {
    /// As many as have arrived.
    bytes: Vec<u8>,
    length: usize,
    json_end: usize,
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// Whether these bytes start a GLB, and reach past its JSON.
pub fn has_json(bytes: &[u8]) -> bool {
    let needed = word(bytes, 12).map(|json| json.saturating_add(JSON_START + CHUNK_HEADER));
    bytes.starts_with(b"glTF") && needed.is_some_and(|needed| bytes.len() >= needed)
}

impl Glb {
    /// `bytes` are the whole file, or enough for [`has_json`].
    pub fn new(bytes: Vec<u8>) -> Result<Self> {
        let (Some(version), Some(length), Some(json_length)) =
            (word(&bytes, 4), word(&bytes, 8), word(&bytes, 12))
        else {
            return Err("is truncated within its header.".into());
        };
        let glb = Self { bytes, length, json_end: json_length.saturating_add(JSON_START) };
        if version == 1 {
            return Err(super::OLD_VERSION.into());
        } else if !has_json(&glb.bytes) && glb.is_short() {
            return Err(glb.truncated());
        } else if version != 2 {
            return Err(format!("is not a valid GLB: its version is {version}."));
        } else if glb.json_end > length || glb.bytes[16..JSON_START] != *b"JSON" {
            return Err("is not a valid GLB: it does not start with a chunk of JSON.".into());
        }
        limits::BYTES.check(length as u64)?;
        Ok(glb)
    }

    pub fn json(&self) -> &[u8] {
        &self.bytes[JSON_START..self.json_end]
    }

    /// The binary chunk's length, and as much of it as has arrived.
    pub fn binary(&self) -> Option<(usize, &[u8])> {
        let Range { start, end } = self.binary_range()?;
        Some((end - start, &self.bytes[start..end.min(self.bytes.len())]))
    }

    /// Waits until the binary chunk has this many bytes, or all that it will have.
    pub async fn receive(&mut self, wanted: usize, flow: &mut impl Flow) -> Result<()> {
        let end = wanted.saturating_add(self.json_end + CHUNK_HEADER).min(self.length);
        while self.bytes.len() < end {
            if !flow.receive(&mut self.bytes).await? {
                return Err(self.truncated());
            }
        }
        Ok(())
    }

    /// A chunk of any other type is to be ignored.
    fn binary_range(&self) -> Option<Range<usize>> {
        let start = self.json_end + CHUNK_HEADER;
        let end = start.saturating_add(word(&self.bytes, self.json_end)?).min(self.length);
        (start <= end && self.bytes.get(start - 4..start)? == b"BIN\0").then_some(start..end)
    }

    fn is_short(&self) -> bool {
        self.bytes.len() < self.length
    }

    fn truncated(&self) -> String {
        format!("is truncated: it has {} of its {} bytes.", self.bytes.len(), self.length)
    }
}
