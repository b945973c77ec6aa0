//! The materials of an OBJ: `Kd`, `d`, `Tr` and `map_Kd`.

use std::collections::HashMap;

use depthglass_model::{Part, Texture};
use glam::{DVec3, Vec3};

use crate::builder::{Builder, Material};
use crate::obj::statements::{keyword, statements, values};
use crate::{Image, Result, format};

/// The options that may come before the name of a texture, and the most values that each takes.
const MAP_OPTIONS: [(&str, usize); 13] = [
    ("-blendu", 1),
    ("-blendv", 1),
    ("-bm", 1),
    ("-boost", 1),
    ("-cc", 1),
    ("-clamp", 1),
    ("-imfchan", 1),
    ("-mm", 2),
    ("-o", 3),
    ("-s", 3),
    ("-t", 3),
    ("-texres", 1),
    ("-type", 1),
];

#[derive(Default)]
pub struct Library {
    /// Each with the folder of its file.
    materials: Vec<(tobj::Material, String)>,
    names: HashMap<String, usize>,
    /// Whether all of its files were found.
    pub is_complete: bool,
}

pub fn clean_path(path: &str) -> String {
    path.trim().trim_matches('"').replace('\\', "/")
}

/// OBJ does not say, but most programs write colours as they show them.
pub fn linear(color: DVec3) -> Vec3 {
    depthglass_model::units::linear_from_srgb(color.as_vec3())
}

impl Library {
    pub fn read(
        builder: &mut Builder,
        files: impl Iterator<Item = (String, Result<Vec<u8>>)>,
    ) -> Self {
        let mut library = Self { is_complete: true, ..Self::default() };
        for (path, bytes) in files {
            let materials = bytes.and_then(|bytes| {
                let tidy: String =
                    statements(&format::text(&bytes)).filter_map(|(_, it)| tidied(&it)).collect();
                let (materials, _) = tobj::load_mtl_buf(&mut tidy.as_bytes())
                    .map_err(|_| "has a Kd or d that is not a number.".to_owned())?;
                Ok(materials)
            });
            if let Err(reason) = &materials {
                builder.leave_out(format!("The materials are missing: “{path}” {reason}"));
                library.is_complete = false;
            }
            for material in materials.unwrap_or_default() {
                library.names.insert(material.name.clone(), library.materials.len());
                library
                    .materials
                    .push((material, path[..path.rfind('/').map_or(0, |end| end + 1)].into()));
            }
        }
        library
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }

    pub fn for_tobj(&self) -> (Vec<tobj::Material>, HashMap<String, usize>) {
        (vec![Default::default(); self.materials.len()], self.names.clone())
    }

    pub fn material(&self, index: usize, builder: &mut Builder) -> Material {
        let (own, folder) = &self.materials[index];
        let see_through = own.unknown_param.get("Tr").and_then(|text| text.parse::<f64>().ok());
        let alpha = own.dissolve.or(see_through.map(|share| 1.0 - share)).unwrap_or(1.0) as f32;
        let color =
            own.diffuse.map_or(Material::PLAIN.color.truncate(), |color| linear(color.into()));
        let mut material = Material { color: color.extend(alpha), ..Material::PLAIN };
        let mut has_holes = false;
        if let Some(map) = own.diffuse_texture.as_deref().map(Map::parse) {
            let image = builder.add_image(Image::File(folder.clone() + &map.path));
            let wrap = [if map.is_clamped { Texture::CLAMP } else { Texture::REPEAT }; 2];
            material.texture = builder.add_texture(Texture { wrap, ..Texture::of(image) });
            material.uv_transform = map.transform;
            // Exporters write black or grey beside a texture, and mean the texture as it is.
            material.color = Vec3::ONE.extend(alpha);
            has_holes =
                own.dissolve_texture.as_deref().is_some_and(|it| Map::parse(it).path == map.path);
        }
        if own.dissolve_texture.is_some() && !has_holes {
            builder.leave_out(format!(
                "The map_d of “{}”: only the alpha of map_Kd can be used.",
                own.name
            ));
        }
        if alpha < 1.0 || has_holes {
            material.flags = Part::IS_BLENDED;
        }
        material
    }
}

/// The line for tobj, if it is one that is used here. tobj panics on a colour of one number.
fn tidied(statement: &str) -> Option<String> {
    let (keyword, rest) = keyword(statement);
    let mut numbers = values(rest).split_whitespace().filter(|word| *word != "-halo");
    Some(match &*keyword.to_ascii_lowercase() {
        _ if rest.is_empty() => return None,
        "newmtl" => format!("newmtl {rest}\n"),
        "map_kd" => format!("map_Kd {rest}\n"),
        "map_d" => format!("map_d {rest}\n"),
        "d" => format!("d {}\n", numbers.next()?),
        "tr" => format!("Tr {}\n", numbers.next()?),
        "kd" => {
            let red = numbers.next().filter(|word| !["spectral", "xyz"].contains(word))?;
            format!(
                "Kd {red} {} {}\n",
                numbers.next().unwrap_or(red),
                numbers.next().unwrap_or(red)
            )
        }
        _ => return None,
    })
}

struct Map {
    path: String,
    is_clamped: bool,
    /// From the file's coordinates, which count from the bottom, to the image's.
    transform: glam::Affine2,
}

impl Map {
    fn parse(mut text: &str) -> Self {
        let (mut is_clamped, mut offset, mut scale) = (false, [0.0; 3], [1.0; 3]);
        while let Some(&(option, most)) =
            MAP_OPTIONS.iter().find(|known| known.0 == keyword(text).0)
        {
            text = keyword(text).1;
            for place in 0..most {
                let (value, rest) = keyword(text);
                match (option, value.parse()) {
                    ("-o", Ok(number)) => offset[place] = number,
                    ("-s", Ok(number)) => scale[place] = number,
                    ("-clamp", _) => is_clamped = value == "on",
                    (_, Err(_)) if place > 0 => break,
                    _ => {}
                }
                text = rest;
            }
        }
        let transform = glam::Affine2::from_cols_array(&[
            scale[0],
            0.0,
            0.0,
            -scale[1],
            offset[0],
            1.0 - offset[1],
        ]);
        Self { path: clean_path(text), is_clamped, transform }
    }
}
