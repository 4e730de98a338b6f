use nodeinfo::prelude::*;

#[derive(NodeInfo)]
struct Node; // mistake

fn main() {
    Node.estimated_size();
}
