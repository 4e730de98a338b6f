use nodeinfo::prelude::*;

#[node_info(transparent)]
struct Node(u32); // mistake

fn main() {
    Node(1).estimated_size();
}
