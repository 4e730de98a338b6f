use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_3)] // mistake
#[node_info(size = NodeSize::SIZE_2000)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
