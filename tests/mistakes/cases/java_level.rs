use nodeinfo::prelude::*;

#[node_info(cycles = NodeCycles.CYCLES_8)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
