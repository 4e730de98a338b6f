use nodeinfo::prelude::*;

#[node_info(cycles = CYCLES_1)] // mistake
#[derive(NodeInfo)] // rustc adds an error
struct Node;

fn main() {
    Node.estimated_size();
}
