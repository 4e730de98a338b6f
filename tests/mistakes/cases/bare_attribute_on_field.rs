use nodeinfo::prelude::*;

#[node_info]
struct Node(#[node_info] u32); // mistake

fn main() {
    Node(1).estimated_size();
}
