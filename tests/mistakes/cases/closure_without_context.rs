use nodeinfo::prelude::*;

#[node_info(dynamic_cycles = |function| 1)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
