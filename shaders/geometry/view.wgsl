struct View {
    // A rotation only: the eye is subtracted first.
    view_from_world: mat3x3f,
    eye: vec3f,
    // The alpha of every surface, or negative to leave it to the materials.
    opacity: f32,
    // Clip-space x and y for one metre of view-space x and y.
    focal: vec2f,
    // depth = x + y / distance
    depth_mapping: vec2f,
    // In pixels.
    size: vec2f,
    // 1 or 0.
    lighting: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var sky: texture_cube<f32>;
@group(0) @binding(2) var sky_sampler: sampler;
