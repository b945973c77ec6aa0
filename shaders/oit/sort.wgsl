// Sorts a list, near to far: an eight-way merge sort, in place, in n·log8(n) steps.
//
// A list of up to 8 nodes, the usual case, is sorted in the queue and never written. A longer one is
// relinked into sorted runs of 8, on a stack. Whenever its top eight runs have one length they are
// merged, while their nodes are still in the cache. The first nodes of the last eight runs stay in the
// queue, and `take_nearest` merges them as the blend asks for them.

// Sort by each node's own depth, rather than by that at one of the samples 0 to 3.
const BY_NODE = 4u;
// Every walk stops one node past the limit, so that neither a crowd nor a damaged list can hang the GPU.
const MOST_WALKED = LONGEST_LIST + 1u;
// For each length that a run can have, there are at most this many.
const MOST_RUNS = QUEUE_LENGTH * (firstLeadingBit(LONGEST_LIST) / 3u);

struct List {
    head: u32,
    sort_by: u32,
    // Whether the nodes in the queue lead runs. If not, their flags belong to an earlier sort.
    is_merging: bool,
}

var<private> list: List;

// Integers that order the stored depths near to far. The bits of a positive float rise with its value.
fn depth_keys(depths: vec4f) -> vec4u {
    let bits = bitcast<vec4u>(max(bitcast<vec4i>(oit_stored(depths, part.depth_parameters)), vec4i()));
    return select(bits, bits ^ vec4u(0x7fffffffu), OIT_REVERSED_Z);
}

// Returns the node's successor.
fn enqueue(index: u32) -> u32 {
    let node = nodes[index];
    var depth = bitcast<f32>(node.x);
    if OIT_SAMPLES > 1u && !IS_QUICK && list.sort_by != BY_NODE {
        depth = oit_lane(oit_sample_depths(node), list.sort_by);
    }
    queue_push(depth_keys(vec4f(depth)).x, node.z, index);
    return oit_next(node);
}

struct Taken {
    index: u32,
    node: OitNode,
}

fn take_nearest() -> Taken {
    let index = queue_pop();
    let node = nodes[index];
    if !IS_QUICK && list.is_merging && (node.y & OIT_RUN_GOES_ON) != 0u {
        enqueue(oit_next(node));
    }
    return Taken(index, node);
}

// How far the unsorted list has been read.
struct Walk {
    node_count: u32,
    rest: u32,
}

fn fill_queue(start: Walk) -> Walk {
    list.is_merging = false;
    var walk = start;
    while walk.rest != OIT_END && walk.node_count < start.node_count + QUEUE_LENGTH {
        walk = Walk(walk.node_count + 1u, enqueue(walk.rest));
    }
    return walk;
}

// Empties the queue into one run, whose last node leads on to `below`. Returns its first.
fn write_run(below: u32) -> u32 {
    let first = queue.index.front.x;
    for (var i = 0u; i < MOST_WALKED && queue.index.front.x != VACANT; i++) {
        let taken = take_nearest();
        let next = queue.index.front.x;
        let link = select(next | OIT_RUN_GOES_ON, below, next == VACANT);
        nodes[taken.index].y = (oit_coverage(taken.node) << OIT_COVERAGE_SHIFT) | link;
    }
    return first;
}

// Returns the length of the list, or 0 if it gave up. That many calls of `take_nearest` then give
// it in order.
fn sort_list(sort_by: u32) -> u32 {
    list.sort_by = sort_by;
    let walk = fill_queue(Walk(0u, list.head));
    if walk.rest == OIT_END {
        return walk.node_count;
    }
    return sort_long_list(walk);
}

// A function of its own, since its array is zeroed on entry.
fn sort_long_list(start: Walk) -> u32 {
    // The first node of each run, above an OIT_END.
    var stack: array<u32, MOST_RUNS + 1u>;
    var height = 0u;
    var walk = start;
    // How many runs as long as the top one have been made.
    var alike = 1u;
    while walk.node_count <= LONGEST_LIST {
        list.head = write_run(stack[height]);
        height++;
        stack[height] = list.head;

        let is_read = walk.rest == OIT_END;
        if !is_read && alike % QUEUE_LENGTH != 0u {
            walk = fill_queue(walk);
            alike = (walk.node_count + QUEUE_LENGTH - 1u) / QUEUE_LENGTH;
            continue;
        }
        alike /= QUEUE_LENGTH;
        // At the end, just enough of the short runs are merged to leave eight.
        let is_last = is_read && height <= QUEUE_LENGTH;
        let wanted = select(select(QUEUE_LENGTH, height + 1u - QUEUE_LENGTH, is_read), height, is_last);
        list.is_merging = true;
        for (var i = min(wanted, QUEUE_LENGTH); i > 0u; i--) {
            enqueue(stack[height]);
            height--;
        }
        if is_last {
            return walk.node_count;
        }
    }
    atomicOr(&tally.faults, select(0u, TOO_LONG, walk.node_count > LONGEST_LIST));
    return 0u;
}
