use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_UNKOWN)] // mistake
#[node_info(size = size_4)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
