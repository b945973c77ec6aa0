//! A scene on the GPU: all meshes in one pair of buffers, and one instance for each object.

use std::ops::Range;

use glam::{Mat3, Vec3};
use wgpu::{BufferUsages, RenderPass, VertexBufferLayout, VertexStepMode, vertex_attr_array};

use crate::gpu::Buffer;
use crate::scene::{Mesh, Object, Scene, Vertex};

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Instance {
    /// Rotation and scale. The scale is uniform, so this turns normals too.
    axes: Mat3,
    position: Vec3,
    lit: f32,
    color: Vec3,
    alpha: f32,
}

impl From<&Object> for Instance {
    fn from(object: &Object) -> Self {
        Self {
            axes: Mat3::from_quat(object.rotation) * object.scale,
            position: object.position,
            lit: f32::from(object.material.lit),
            color: object.material.color,
            alpha: object.material.alpha.unwrap_or(1.0),
        }
    }
}

/// Consecutive objects with one mesh.
struct Batch {
    indices: Range<u32>,
    instances: Range<u32>,
}

pub struct SceneBuffers {
    vertices: Buffer,
    indices: Buffer,
    instances: Buffer,
    opaque: Vec<Batch>,
    glass: Vec<Batch>,
}

impl SceneBuffers {
    pub(super) const LAYOUTS: [Option<VertexBufferLayout<'static>>; 2] = [
        Some(VertexBufferLayout {
            array_stride: size_of::<Vertex>() as u64,
            step_mode: VertexStepMode::Vertex,
            attributes: &vertex_attr_array![0 => Float32x3, 1 => Float32x3],
        }),
        Some(VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: VertexStepMode::Instance,
            attributes: &vertex_attr_array![
                2 => Float32x3, 3 => Float32x3, 4 => Float32x3, 5 => Float32x4, 6 => Float32x4
            ],
        }),
    ];

    pub fn new(device: &wgpu::Device, scene: &Scene) -> Self {
        let mut all = Mesh::default();
        let mut mesh_indices = Vec::new();
        for mesh in &scene.meshes {
            let first = all.indices.len() as u32;
            all.append(mesh.clone());
            mesh_indices.push(first..all.indices.len() as u32);
        }

        let mut instances: Vec<Instance> = Vec::new();
        let [opaque, glass] = [false, true].map(|is_glass| {
            let wanted = |object: &&Object| object.material.alpha.is_some() == is_glass;
            let objects: Vec<_> = scene.objects.iter().filter(wanted).collect();
            let batch = |run: &[&Object]| {
                let first = instances.len() as u32;
                instances.extend(run.iter().map(|&object| Instance::from(object)));
                let indices = mesh_indices[run[0].mesh].clone();
                Batch { indices, instances: first..instances.len() as u32 }
            };
            objects.chunk_by(|a, b| a.mesh == b.mesh).map(batch).collect()
        });

        let buffer = |label, bytes, usage| Buffer::with(device, label, bytes, usage);
        Self {
            vertices: buffer("vertices", bytemuck::cast_slice(&all.vertices), BufferUsages::VERTEX),
            indices: buffer("indices", bytemuck::cast_slice(&all.indices), BufferUsages::INDEX),
            instances: buffer("instances", bytemuck::cast_slice(&instances), BufferUsages::VERTEX),
            opaque,
            glass,
        }
    }

    pub(super) fn draw_opaque(&self, pass: &mut RenderPass) {
        self.draw(pass, &self.opaque);
    }

    pub(super) fn draw_glass(&self, pass: &mut RenderPass) {
        self.draw(pass, &self.glass);
    }

    fn draw(&self, pass: &mut RenderPass, batches: &[Batch]) {
        // wgpu cannot bind the empty buffers of an empty scene.
        if batches.is_empty() {
            return;
        }
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        for batch in batches {
            pass.draw_indexed(batch.indices.clone(), 0, batch.instances.clone());
        }
    }
}
