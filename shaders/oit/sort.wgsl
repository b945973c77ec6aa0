// Sorts a list, near to far: an eight-way merge sort, in place, in n·log8(n) steps.
//
// At first every node is a sorted run of its own. A pass merges each eight runs into one by
// relinking their nodes. Once no more than eight runs are left, their first nodes stay in the
// queue, and `take_nearest` merges them as the blend asks for them. So a list of up to 8 nodes,
// the usual case, is sorted in registers and never written; 64 take one pass, and 512 two.

// Sort by each node's own depth, rather than by that at one of the samples 0 to 3.
const BY_NODE = 4u;
// Every walk stops one node past the limit, so that neither a crowd nor a damaged list can hang the GPU.
const MOST_WALKED = LONGEST_LIST + 1u;
const MAX_PASSES = (firstLeadingBit(LONGEST_LIST) + 3u) / 3u;

struct List {
    head: u32,
    sort_by: u32,
    // Until the first pass, the run flags belong to an earlier sort.
    passes: u32,
}

var<private> list: List;

// Integers that order the stored depths near to far. The bits of a positive float rise with its value.
fn depth_keys(depths: vec4f) -> vec4u {
    let bits = bitcast<vec4u>(max(bitcast<vec4i>(oit_stored(depths, part.depth_parameters)), vec4i()));
    return select(bits, bits ^ vec4u(0x7fffffffu), OIT_REVERSED_Z);
}

fn enqueue(index: u32, node: OitNode) {
    var depth = bitcast<f32>(node.x);
    if OIT_SAMPLES > 1u && list.sort_by != BY_NODE {
        depth = oit_lane(oit_sample_depths(node), list.sort_by);
    }
    queue_push(depth_keys(vec4f(depth)).x, node.z, index);
}

fn run_goes_on(node: OitNode) -> bool {
    return list.passes > 0u && (node.y & OIT_RUN_GOES_ON) != 0u;
}

struct Taken {
    index: u32,
    node: OitNode,
}

fn take_nearest() -> Taken {
    let index = queue_pop();
    let node = nodes[index];
    if run_goes_on(node) {
        enqueue(oit_next(node), nodes[oit_next(node)]);
    }
    return Taken(index, node);
}

struct Runs {
    node_count: u32,
    // The first node after them.
    rest: u32,
}

// Queues the first nodes of up to eight runs.
fn enqueue_runs(start: u32, most_nodes: u32) -> Runs {
    var runs = Runs(0u, start);
    var run_count = 0u;
    var inside_run = false;
    while runs.rest != OIT_END && (inside_run || run_count < QUEUE_LENGTH) {
        let node = nodes[runs.rest];
        if !inside_run {
            enqueue(runs.rest, node);
            run_count++;
        }
        inside_run = run_goes_on(node);
        runs.node_count++;
        runs.rest = select(OIT_END, oit_next(node), runs.node_count < most_nodes);
    }
    return runs;
}

// The same for runs whose first nodes are known, which saves a walk of the list.
fn enqueue_firsts(firsts: Column, run_count: u32) {
    var rest = firsts;
    for (var i = 0u; i < run_count; i++) {
        enqueue(rest.front.x, nodes[rest.front.x]);
        rest = column_advance(rest);
    }
}

fn relink(taken: Taken, link: u32) {
    nodes[taken.index].y = (oit_coverage(taken.node) << OIT_COVERAGE_SHIFT) | link;
}

// Returns the length of the list, or 0 if it gave up. That many calls of `take_nearest` then give
// it in order.
fn sort_list(sort_by: u32) -> u32 {
    list.sort_by = sort_by;
    list.passes = 0u;
    var start = list.head;
    var merged = 0u;
    var tail: Taken;
    // The first nodes of the runs that this pass has made, the latest in front.
    var firsts = VACANT_COLUMN;
    var run_count = 0u;
    while list.passes < MAX_PASSES {
        let runs = enqueue_runs(start, MOST_WALKED - merged);
        if merged == 0u && runs.rest == OIT_END {
            return runs.node_count;
        }
        firsts = column_insert(firsts, queue.index.front.x, vec4(true), vec4(true));
        run_count++;
        for (var i = 0u; i < runs.node_count; i++) {
            let taken = take_nearest();
            if merged + i == 0u {
                list.head = taken.index;
            } else {
                relink(tail, taken.index | select(0u, OIT_RUN_GOES_ON, i > 0u));
            }
            tail = taken;
        }
        merged += runs.node_count;
        start = runs.rest;
        if start == OIT_END {
            relink(tail, OIT_END);
            if merged > LONGEST_LIST {
                atomicOr(&tally.faults, TOO_LONG);
                break;
            }
            list.passes++;
            if run_count <= QUEUE_LENGTH {
                enqueue_firsts(firsts, run_count);
                return merged;
            }
            run_count = 0u;
            start = list.head;
            merged = 0u;
        }
    }
    return 0u;
}
