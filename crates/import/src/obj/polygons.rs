//! Cuts the faces of an OBJ into triangles.

use glam::DVec3;

/// tobj's own fans would be wrong for a concave polygon.
pub fn triangulated(mesh: &tobj::Mesh, origin: DVec3) -> Vec<u32> {
    if mesh.face_arities.is_empty() {
        return mesh.indices.clone();
    }
    let point = |index: u32| DVec3::from_slice(&mesh.positions[3 * index as usize..]) - origin;
    let (mut indices, mut rest) = (Vec::new(), &mesh.indices[..]);
    let (mut earcut, mut cut) = (earcut::Earcut::new(), Vec::<u32>::new());
    for face in mesh.face_arities.iter().filter_map(|&corners| rest.split_off(..corners as usize)) {
        let corner = |i: usize| point(face[i % face.len()]) - point(face[0]);
        let normal: DVec3 = (0..face.len()).map(|i| corner(i).cross(corner(i + 1))).sum();
        let turn = |i| (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i + 1)).dot(normal);
        match normal.try_normalize().filter(|_| (0..face.len()).any(|i| turn(i) < 0.0)) {
            Some(normal) => {
                let (across, up) = normal.any_orthonormal_pair();
                earcut.earcut(
                    (0..face.len()).map(|i| [corner(i).dot(across), corner(i).dot(up)]),
                    &[],
                    &mut cut,
                );
                indices.extend(cut.iter().map(|&i| face[i as usize]));
            }
            None => {
                indices.extend(face[1..].windows(2).flat_map(|edge| [face[0], edge[0], edge[1]]))
            }
        }
    }
    indices
}
