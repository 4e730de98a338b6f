use nodeinfo::prelude::*;

#[node_info(extends = "Base")] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
