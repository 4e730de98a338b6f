use nodeinfo::prelude::*;

#[node_info(cycles = SIZE_4)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
