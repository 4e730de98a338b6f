use nodeinfo::prelude::*;

#[node_info(cycles = NodeCycles::compute(width))] // mistake
struct Node {
    width: u32,
}

fn main() {
    Node { width: 1 }.estimated_size();
}
