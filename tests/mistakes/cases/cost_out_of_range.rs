use nodeinfo::prelude::*;

#[node_info(cycles = -1)] // mistake
#[node_info(size = 5_000_000_000)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
