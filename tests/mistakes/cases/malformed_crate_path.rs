use nodeinfo::prelude::*;

#[node_info(crate = 5)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
