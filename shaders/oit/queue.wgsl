// A sorted queue of eight nodes. It is made of vectors and never indexed by a variable, which
// keeps it in registers; an array would go to slow scratch memory.

const QUEUE_LENGTH = 8u;
// Sorts after every depth key.
const VACANT = 0xffffffffu;

struct Column {
    front: vec4u,
    back: vec4u,
}

struct Queue {
    depth: Column,
    color: Column,
    index: Column,
}

const VACANT_COLUMN = Column(vec4u(VACANT), vec4u(VACANT));

var<private> queue = Queue(VACANT_COLUMN, VACANT_COLUMN, VACANT_COLUMN);

// Equal depths are ordered by colour. Node indices change from frame to frame, and would flicker.
fn precedes(depth: vec4u, color: vec4u, other_depth: vec4u, other_color: vec4u) -> vec4<bool> {
    return (depth < other_depth) | ((depth == other_depth) & (color < other_color));
}

// `front` and `back` mark the places whose entries must make way.
fn column_insert(column: Column, value: u32, front: vec4<bool>, back: vec4<bool>) -> Column {
    return Column(
        select(select(column.front, vec4u(value), front), column.front.xxyz, vec4(false, front.xyz)),
        select(select(column.back, vec4u(value), back), vec4(column.front.w, column.back.xyz), vec4(front.w, back.xyz)),
    );
}

fn column_advance(column: Column) -> Column {
    return Column(vec4(column.front.yzw, column.back.x), vec4(column.back.yzw, VACANT));
}

fn queue_push(depth: u32, color: u32, index: u32) {
    let front = precedes(vec4u(depth), vec4u(color), queue.depth.front, queue.color.front);
    let back = precedes(vec4u(depth), vec4u(color), queue.depth.back, queue.color.back);
    queue = Queue(
        column_insert(queue.depth, depth, front, back),
        column_insert(queue.color, color, front, back),
        column_insert(queue.index, index, front, back),
    );
}

// Removes the nearest node, and returns its index.
fn queue_pop() -> u32 {
    let index = queue.index.front.x;
    queue = Queue(column_advance(queue.depth), column_advance(queue.color), column_advance(queue.index));
    return index;
}
