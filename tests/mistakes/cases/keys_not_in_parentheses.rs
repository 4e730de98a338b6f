use nodeinfo::prelude::*;

#[derive(NodeInfo)]
#[node_info = "cycles = 1"] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
