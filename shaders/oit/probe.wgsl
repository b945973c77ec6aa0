// Measures the rasteriser by drawing three depth ramps, side by side, and loading one pixel of each.
// Ramps 0 and 1 rise along x and y, so a stored depth tells where it was taken: SwiftShader takes
// them at the standard positions mirrored in x. Ramp 2 is ramp 0 moved by a third of a pixel.
// That is 0.010101… in binary, so snapping to any grid misses it by a third of the grid.

const CELL = 8.0;
const SHIFT = 1.0 / 3.0;

@vertex
fn ramp(@builtin(vertex_index) corner: u32, @builtin(instance_index) cell: u32) -> @builtin(position) vec4f {
    let local = vec2f(vec2u(corner & 1u, corner >> 1u)) * (CELL - 1.0);
    let pixel = local + vec2f(f32(cell) * CELL + select(0.0, SHIFT, cell == 2u), 0.0);
    let ndc = pixel / vec2f(4.0 * CELL, CELL) * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    return vec4f(ndc, select(local.x, local.y, cell == 1u) / CELL, 1.0);
}

@fragment
fn depth_only() {}

@group(0) @binding(0) var ramps: OitDepthTexture;
@group(0) @binding(1) var<storage, read_write> rasterizer: OitRasterizer;

fn offsets(cell: u32) -> vec4f {
    return oit_load_depths(ramps, vec2u(cell * u32(CELL) + 1u, 1u)) * CELL - 1.5;
}

@compute @workgroup_size(1)
fn measure() {
    let snapped_shift = offsets(0u).x - offsets(2u).x;
    // The floor leaves room for rounding in the vertex transform.
    let snap = max(3.0 * abs(snapped_shift - SHIFT), 1.0 / 256.0);
    let off = abs(offsets(0u) - OIT_SAMPLE_X) + abs(offsets(1u) - OIT_SAMPLE_Y);
    rasterizer = OitRasterizer(offsets(0u), offsets(1u), max(max(off.x, off.y), max(off.z, off.w)), snap);
}
