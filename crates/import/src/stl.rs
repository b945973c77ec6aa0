//! STL, binary and text. Its own normals are often wrong or zero, so they are not read.

use std::io::Cursor;

use glam::{DAffine3, Vec3};
use rustc_hash::FxHashMap;

use crate::builder::{Builder, Material, Triangles};
use crate::{Result, limits};

/// In the one form of each kind that stl_io reads.
pub struct File(Vec<u8>);

impl File {
    pub fn binary(mut bytes: Vec<u8>) -> Self {
        bytes[..80].fill(0);
        Self(bytes)
    }

    /// As a single solid, in lower case.
    pub fn text(text: &str) -> Result<Self> {
        let mut plain = String::from("solid all\n");
        let mut is_open = false;
        for line in text.split(['\n', '\r']) {
            let line = line
                .trim_matches(|c: char| c.is_whitespace() || c.is_control())
                .to_ascii_lowercase();
            if line.starts_with("solid") || line.starts_with("end") && line.contains("solid") {
                is_open = line.starts_with("solid");
            } else if line.starts_with("facet") {
                plain += "facet normal 0 0 0\n";
            } else if !line.starts_with("color") {
                plain.extend([&line, "\n"]);
            }
        }
        if is_open {
            return Err("is truncated: it ends before its “endsolid”.".into());
        }
        Ok(Self((plain + "endsolid\n").into_bytes()))
    }

    pub fn import(self) -> Result<Builder> {
        let damaged = |error: std::io::Error| format!("is not a valid STL file: {error}.");
        let mut triangles = Triangles::default();
        // Each corner is repeated by about six triangles.
        let mut known = FxHashMap::default();
        for triangle in stl_io::create_stl_reader(&mut Cursor::new(&self.0)).map_err(damaged)? {
            for corner in triangle.map_err(damaged)?.vertices {
                let key = corner.0.map(f32::to_bits);
                triangles.indices.push(*known.entry(key).or_insert_with(|| {
                    triangles.positions.push(Vec3::from(corner.0));
                    triangles.positions.len() as u32 - 1
                }));
            }
            // Only welding tells how many there are. No file of a legal size has too many triangles.
            limits::VERTICES.check(known.len() as u64)?;
        }
        drop((self, known));

        let mut builder = Builder::default();
        builder.model.description.is_z_up = true;
        if let Some(shape) = builder.add("its solid", triangles)? {
            builder.place(shape, Material::PLAIN, DAffine3::IDENTITY)?;
        }
        Ok(builder)
    }
}
