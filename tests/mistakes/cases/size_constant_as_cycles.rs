use nodeinfo::prelude::*;

const LARGE: NodeSize = SIZE_64;

#[node_info(cycles = LARGE)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
