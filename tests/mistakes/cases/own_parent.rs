use nodeinfo::prelude::*;

#[node_info(extends = Self)] // mistake
struct Node;

fn main() {
    Node.estimated_size();
}
