use nodeinfo::prelude::*;

#[node_info(8)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
