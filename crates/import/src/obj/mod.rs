//! Wavefront OBJ. tobj reads it, after each line has been put in the form that tobj expects.

mod check;
mod polygons;
pub mod statements;

use std::cell::Cell;
use std::io::{self, BufRead, Read};

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::builder::{Builder, Material, Triangles, origin_for};
use crate::{Result, Supplies, mtl};
use check::{INDEXED, check, out_of_range};
use polygons::triangulated;
use statements::{keyword, numbers, statements, values};

pub fn libraries(text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    // Most of a large file comes after the last of them, and a search is far quicker than a parse.
    let last = memchr::memmem::find_iter(text.as_bytes(), "mtllib").last().unwrap_or(0);
    let count = text[..last].bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count() + 1;
    for (_, statement) in statements(text).take(count) {
        let ("mtllib", rest) = keyword(&statement) else { continue };
        // Spaces may be within a name, or between two.
        let mut path = String::new();
        let mut words = rest.split(' ').peekable();
        while let Some(word) = words.next() {
            path.extend([word, " "]);
            if words.peek().is_none()
                || word.trim_end_matches('"').to_ascii_lowercase().ends_with(".mtl")
            {
                paths.push(mtl::clean_path(&std::mem::take(&mut path)));
            }
        }
    }
    let mut seen = rustc_hash::FxHashSet::default();
    paths.retain(|path| !path.is_empty() && seen.insert(path.clone()));
    paths
}

pub fn import(text: &str, supplies: Supplies) -> Result<Builder> {
    check(text)?;
    let mut builder = Builder::default();
    let library = mtl::Library::read(&mut builder, libraries(text).into_iter().zip(supplies));
    let place = Cell::new(0);
    let tidy = statements(text).filter_map(|(number, statement)| {
        place.set(number);
        tidied(&statement, &library, &mut builder)
    });
    // First, since many files name their library after its first use.
    let mut reader = LineReader {
        lines: ["mtllib all\n".to_owned()].into_iter().chain(tidy),
        line: Default::default(),
    };
    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let (objects, _) = tobj::load_obj_buf(&mut reader, &options, |_| Ok(library.for_tobj()))
        .map_err(|error| explain(error, text, place.get()))?;
    drop(reader);

    let meshes = || objects.iter().map(|object| &object.mesh);
    let points = meshes().flat_map(|mesh| mesh.positions.chunks(3)).map(DVec3::from_slice);
    let corners = (DVec3::INFINITY, DVec3::NEG_INFINITY);
    let (low, high) = points.fold(corners, |(low, high), point| (low.min(point), high.max(point)));
    let origin = origin_for(low, high);
    let is_in_bytes = meshes().flat_map(|mesh| &mesh.vertex_color).any(|&value| value > 2.0);
    for tobj::Model { mesh, name } in objects {
        let mut material =
            mesh.material_id.map_or(Material::PLAIN, |id| library.material(id, &mut builder));
        let triangles = triangles_of(&mesh, origin, is_in_bytes, material);
        if !triangles.colors.is_empty() {
            material.color = Vec3::ONE.extend(material.color.w);
        }
        if let Some(shape) = builder.add(&format!("the object “{name}”"), triangles)? {
            builder.place(shape, material, DAffine3::from_translation(origin))?;
        }
    }
    if builder.model.vertices.is_empty() && builder.points + builder.lines == 0 {
        builder.points = statements(text).filter(|(_, it)| keyword(it).0 == "v").count() as u64;
    }
    Ok(builder)
}

/// The line for tobj, if it needs to see this statement.
fn tidied(statement: &str, library: &mtl::Library, builder: &mut Builder) -> Option<String> {
    let (keyword, rest) = keyword(statement);
    let values = values(rest);
    let count = || numbers(values).count();
    let line = |values: &str, end: &str| Some([keyword, " ", values, end].concat());
    match keyword {
        // Seven numbers end in an alpha.
        "v" if count() == 7 => line(values.trim_end().rsplit_once(char::is_whitespace)?.0, "\n"),
        // The second number is optional.
        "vt" => line(values, " 0\n"),
        "f" if values.split_whitespace().nth(2).is_none() => None,
        "v" | "vn" | "f" => line(values, "\n"),
        "o" | "g" => line(rest, "\n"),
        "usemtl" => {
            if library.is_complete && !library.has(rest) && !rest.is_empty() {
                builder.leave_out(format!("The material “{rest}” is not defined."));
            }
            line(if rest.is_empty() { "(none)" } else { rest }, "\n")
        }
        "p" | "l" => {
            builder.points += if keyword == "p" { count() as u64 } else { 0 };
            builder.lines += if keyword == "l" { count().saturating_sub(1) as u64 } else { 0 };
            None
        }
        "curv" | "surf" => {
            builder.leave_out("Free-form curves and surfaces are not drawn.".into());
            None
        }
        _ => None,
    }
}

fn explain(error: tobj::LoadError, text: &str, place: usize) -> String {
    use tobj::LoadError::{
        FaceColorOutOfBounds, FaceNormalOutOfBounds, FaceTexCoordOutOfBounds, FaceVertexOutOfBounds,
    };
    let kind = match error {
        FaceVertexOutOfBounds => 0,
        FaceTexCoordOutOfBounds => 1,
        FaceNormalOutOfBounds => 2,
        FaceColorOutOfBounds => return "has colours for only some of its vertices.".into(),
        _ => {
            let (_, statement) =
                statements(text).find(|(number, _)| *number == place).unwrap_or_default();
            let shown: String = statement.chars().take(60).collect();
            let hint =
                if shown.contains(',') { " Decimals need a point, not a comma." } else { "" };
            return format!("cannot be read at line {place}, “{shown}”: {error}.{hint}");
        }
    };
    out_of_range(INDEXED[kind])
}

fn triangles_of(
    mesh: &tobj::Mesh,
    origin: DVec3,
    is_in_bytes: bool,
    material: Material,
) -> Triangles {
    let count = mesh.positions.len() / 3;
    // Where only some faces have an attribute, tobj's list of it is out of step, and of no use.
    fn whole(values: &[f64], width: usize, count: usize) -> std::slice::Chunks<'_, f64> {
        if values.len() == width * count { values } else { &[] }.chunks(width)
    }
    let vector = |values: &[f64]| DVec3::from_slice(values);
    let scale = if is_in_bytes { 255.0 } else { 1.0 };
    let uvs = whole(&mesh.texcoords, 2, count).filter(|_| material.has_texture());
    Triangles {
        positions: mesh
            .positions
            .chunks(3)
            .map(|point| (vector(point) - origin).as_vec3())
            .collect(),
        normals: whole(&mesh.normals, 3, count).map(|normal| vector(normal).as_vec3()).collect(),
        uvs: uvs
            .map(|uv| material.uv_transform.transform_point2(Vec2::new(uv[0] as f32, uv[1] as f32)))
            .collect(),
        colors: whole(&mesh.vertex_color, 3, count)
            .map(|it| mtl::linear(vector(it) / scale).extend(1.0))
            .collect(),
        indices: triangulated(mesh, origin),
    }
}

/// Makes each line only when it is asked for, so that an error can be traced to it.
struct LineReader<Lines> {
    lines: Lines,
    line: io::Cursor<String>,
}

impl<Lines: Iterator<Item = String>> BufRead for LineReader<Lines> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.line.fill_buf()?.is_empty() {
            self.line = io::Cursor::new(self.lines.next().unwrap_or_default());
        }
        self.line.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.line.consume(amount);
    }
}

impl<Lines: Iterator<Item = String>> Read for LineReader<Lines> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.line.read(buffer)
    }
}
