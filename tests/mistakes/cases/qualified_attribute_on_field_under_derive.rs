use nodeinfo::prelude::*;

#[derive(NodeInfo)]
#[node_info]
struct Node(#[nodeinfo::node_info(input)] u32); // mistake

fn main() {
    Node(1).estimated_size();
}
