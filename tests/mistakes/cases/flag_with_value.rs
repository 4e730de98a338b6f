use nodeinfo::prelude::*;

#[node_info(abstract = true)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
