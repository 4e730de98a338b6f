use nodeinfo::prelude::*;

#[node_info(latency = Map<A, B, C>, size = SIZE_1)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
