use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_1 size = SIZE_1, strict)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
