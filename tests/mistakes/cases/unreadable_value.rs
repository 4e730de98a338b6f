use nodeinfo::prelude::*;

#[node_info(dynamic_cycles = 1 +, size = SIZE_1)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
