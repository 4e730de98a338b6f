use nodeinfo::prelude::*;

#[node_info(cylces = CYCLES_1, size = SIZE_1, strict)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
