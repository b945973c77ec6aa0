// Runs once for each sample. Its result is blended over the opaque colour by the hardware.

@group(0) @binding(0) var<uniform> size: vec2u;
@group(0) @binding(1) var<storage, read> heads: array<u32>;
@group(0) @binding(2) var<storage, read> nodes: array<Node>;

struct Layer {
    // The bits of a positive float16, which rise with its value.
    distance: u32,
    color: u32,
}

@fragment
fn resolve(@builtin(position) position: vec4f, @builtin(sample_index) sample: u32) -> @location(0) vec4f {
    var link = heads[u32(position.y) * size.x + u32(position.x)];
    if link == 0u {
        discard;
        return vec4f();
    }

    // An insertion sort, far to near.
    var layers: array<Layer, CAP>;
    var count = 0u;
    for (var walked = 0u; walked < CAP && link != 0u; walked++) {
        let node = nodes[link - 1u];
        link = node.next;
        if (node.distance_and_coverage & (1u << sample)) != 0u {
            let layer = Layer(node.distance_and_coverage >> 16u, node.color);
            var place = count;
            while place > 0u && layers[place - 1u].distance < layer.distance {
                layers[place] = layers[place - 1u];
                place--;
            }
            layers[place] = layer;
            count++;
        }
    }

    // Layers at one distance are averaged, and blended as one.
    var blended = vec4f();
    var sum = vec4f();
    var tied = 0.0;
    for (var i = 0u; i < count; i++) {
        let color = unpack4x8unorm(layers[i].color);
        sum += vec4f(color.rgb * color.rgb, color.a);
        tied += 1.0;
        if i + 1u == count || layers[i + 1u].distance != layers[i].distance {
            blended = mix(blended, vec4f(sum.rgb / tied, 1.0), sum.a / tied);
            sum = vec4f();
            tied = 0.0;
        }
    }
    return blended;
}
