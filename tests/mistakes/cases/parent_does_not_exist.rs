use nodeinfo::prelude::*;

#[node_info(extends = Bsae)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
