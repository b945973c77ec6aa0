// Blends a sorted list front to back, for several samples at once.

struct Glass {
    // Summed over the samples, which takes a quarter of the registers.
    light: vec3f,
    transmittance: vec4f,
    // The samples for which the order was wrong, and could not be mended.
    disordered: u32,
}

// Each sample's farthest layer so far.
struct Farthest {
    depth: vec4u,
    color: vec4u,
    weight: vec4f,
    // That of the layer before it.
    previous_depth: vec4u,
}

fn blend_front_to_back(node_count: u32, samples: u32) -> Glass {
    var glass = Glass(vec3f(), vec4f(1.0), 0u);
    var farthest: Farthest;
    var layer = vec4u();
    for (var i = 0u; i < node_count; i++) {
        let node = take_nearest().node;
        let covered = oit_lanes(oit_coverage(node) & samples);
        var shown = covered;
        if OIT_CAN_PEEL {
            layer += vec4u(covered);
            shown &= layer > vec4u(part.peeled);
        }
        let color = oit_color(node);
        let weight = select(vec4f(), glass.transmittance * color.a, shown);
        glass.light += dot(weight, vec4f(1.0)) * color.rgb;
        glass.transmittance -= weight;
        if OIT_SAMPLES > 1u {
            check_order(node, covered, weight, &farthest, &glass);
        }
    }
    return glass;
}

// `node` has just been blended with these weights. One that belongs just before the farthest is moved there.
fn check_order(node: OitNode, covered: vec4<bool>, weight: vec4f, farthest: ptr<function, Farthest>, glass: ptr<function, Glass>) {
    let last = *farthest;
    let depth = depth_keys(oit_sample_depths(node));
    var in_order = covered;
    if IS_QUICK {
        (*glass).disordered |= oit_mask(covered & precedes(depth, vec4u(node.z), last.depth, last.color));
    } else if any(covered & (depth <= last.depth)) {
        let early = covered & precedes(depth, vec4u(node.z), last.depth, last.color);
        (*glass).disordered |= oit_mask(early & ((depth <= last.previous_depth) | vec4(OIT_CAN_PEEL)));
        // Swapping two layers changes nothing behind them. The light that both would stop
        // takes the colour of the other one.
        let color = oit_color(node);
        let shared_weight = select(vec4f(), last.weight * color.a, early);
        (*glass).light += color.rgb * dot(shared_weight, vec4f(1.0)) - rgb_of(last.color) * shared_weight;
        (*farthest).weight -= shared_weight;
        (*farthest).previous_depth = select(last.previous_depth, depth, early);
        in_order &= !early;
    }
    *farthest = Farthest(
        select(last.depth, depth, in_order),
        select(last.color, vec4u(node.z), in_order),
        select((*farthest).weight, weight, in_order),
        select((*farthest).previous_depth, last.depth, in_order),
    );
}

fn rgb_of(colors: vec4u) -> mat4x3f {
    return mat4x3f(oit_rgb(colors.x), oit_rgb(colors.y), oit_rgb(colors.z), oit_rgb(colors.w));
}
