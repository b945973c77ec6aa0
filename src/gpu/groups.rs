//! Bind groups that are made again only when what they bind has changed, which few frames do.

use std::cell::RefCell;

use wgpu::{BindGroup, BindGroupLayout, BindingResource, Device};

/// Enough for several figures that move at once.
const MOST_KEPT: usize = 32;

#[derive(PartialEq)]
enum Bound {
    Buffer(wgpu::Buffer, u64, Option<wgpu::BufferSize>),
    View(wgpu::TextureView),
    Sampler(wgpu::Sampler),
}

impl From<&BindingResource<'_>> for Bound {
    fn from(resource: &BindingResource) -> Self {
        match *resource {
            BindingResource::Buffer(ref it) => Self::Buffer(it.buffer.clone(), it.offset, it.size),
            BindingResource::TextureView(view) => Self::View(view.clone()),
            BindingResource::Sampler(sampler) => Self::Sampler(sampler.clone()),
            _ => unreachable!("nothing here binds arrays"),
        }
    }
}

/// It keeps no memory alive, since buffers and textures here are destroyed when their owner lets go.
#[derive(Default)]
pub struct Groups(RefCell<Vec<(BindGroupLayout, Vec<Bound>, BindGroup)>>);

impl Groups {
    /// See [`super::bind`].
    pub fn bind(
        &self,
        device: &Device,
        label: &str,
        layout: &BindGroupLayout,
        resources: &[BindingResource],
    ) -> BindGroup {
        let bound: Vec<_> = resources.iter().map(Bound::from).collect();
        let mut known = self.0.borrow_mut();
        if let Some((.., group)) = known.iter().find(|it| it.0 == *layout && it.1 == bound) {
            return group.clone();
        }
        let group = super::bind(device, label, layout, resources);
        known.truncate(MOST_KEPT - 1);
        known.insert(0, (layout.clone(), bound, group.clone()));
        group
    }
}
