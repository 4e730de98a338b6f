use nodeinfo::prelude::*;

#[node_info(cycles = 1.5)] // mistake
#[node_info(size = "SIZE_1")] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
